"""All that these tests need from private modules of `tutor`, so that a move changes one file."""

from pathlib import Path
from unittest.mock import patch

from tutor.classroom.homework.material import OwnPuzzles, lesson_of
from tutor.classroom.homework.pupil_side import my_homework
from tutor.classroom.homework.teacher_side import Classroom
from tutor.classroom.transfer.sending import open_parcel as open_feedback
from tutor.coach import review_store as reviews
from tutor.coach.review_store import Reviews
from tutor.course.attempts import Attempts
from tutor.course.mistakes import Mistakes
from tutor.data.folder import DataFolder
from tutor.data.games import Games
from tutor.jobs.save_queue import SaveQueue
from tutor.lab import experiments
from tutor.library.bulk import commented, restore_games
from tutor.play.store import GameStore
from tutor.players.experience import Experience
from tutor.players.game_ratings import GameRatings

__all__ = [
    "Classroom",
    "DataFolder",
    "Experience",
    "GameRatings",
    "Games",
    "Mistakes",
    "OwnPuzzles",
    "Reviews",
    "attempts_of",
    "commented",
    "lesson_of",
    "open_feedback",
    "restore_games",
]


def game_in_progress(session):
    return GameStore(session, SaveQueue()).resumable()


def guest_of(folder):
    """The guest of the computer and login that the stored folder was written on."""
    with patch("platform.node", lambda: "classroom"), patch.object(Path, "home", lambda: "home"):
        return folder.guest()


def raise_coach_version(monkeypatch):
    monkeypatch.setattr(reviews, "COACH_VERSION", reviews.COACH_VERSION + 1)


def shorten_experiments(monkeypatch):
    for name, size in {"TRIALS": 1, "SIMULATIONS": 200, "GAMES": 2, "GAME_SIMULATIONS": 20}.items():
        monkeypatch.setattr(experiments, name, size)
    for experiment in experiments.EXPERIMENTS.values():
        monkeypatch.setitem(vars(experiment), "settings", experiment.settings[:1])


def marks_at_desk(session):
    return {work.homework.title: work.mark for work in my_homework(session)}


def attempts_of(session):
    return Attempts(session).all()
