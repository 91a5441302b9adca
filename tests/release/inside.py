"""All that these tests need from private modules of `tutor`, so that a move changes one file."""

from pathlib import Path
from unittest.mock import patch

from tutor.lab import experiments
from tutor.players.experience import Experience
from tutor.services import reviews
from tutor.services.attempts import attempts_of
from tutor.services.classroom.desk import my_homework
from tutor.services.classroom.material import OwnPuzzles, lesson_of
from tutor.services.classroom.sending import open_feedback
from tutor.services.classroom.teacher import Classroom
from tutor.services.folder import DataFolder
from tutor.services.game_store import GameStore
from tutor.services.games import Games
from tutor.services.mistakes import Mistakes
from tutor.services.ratings import GameRatings
from tutor.services.record_actions import commented, restore_games
from tutor.services.reviews import Reviews
from tutor.services.save_queue import SaveQueue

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
