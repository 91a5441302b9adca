"""All that these tests need from private modules of `tutor`, so that a move changes one file."""

from datetime import timedelta
from pathlib import Path
from unittest.mock import patch

from tutor.classroom.homework.pupil_side import my_homework, without_help
from tutor.classroom.homework.task_sources import TeacherPuzzleStore, lesson_of
from tutor.classroom.homework.teacher_side import TeacherHomeworkService
from tutor.classroom.live import referee, saved_lesson
from tutor.classroom.live.host import Host
from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.transfer.pupil_file_copies import has_unsent
from tutor.classroom.transfer.receiving_homework import open_private_data as open_feedback
from tutor.coach import review_store as reviews
from tutor.coach.review_store import ReviewStore
from tutor.course.attempts import AttemptLog
from tutor.course.mistake_exercises import MistakeExerciseStore
from tutor.course.progress import progress_of
from tutor.course.stages import stages
from tutor.data.folder import DataFolder
from tutor.data.games import SavedGameStore
from tutor.data.settings import SettingDefinition
from tutor.home.activity import ActivityHistory
from tutor.home.badges import earned
from tutor.home.due_openings import drills_of
from tutor.jobs.save_queue import SaveQueue
from tutor.lab import experiments
from tutor.library.bulk_actions import commented, restore_games
from tutor.play.store import PlayedGameSaver
from tutor.players.game_ratings import RatedResultStore
from tutor.players.lost_game_memory import Experience

__all__ = [
    "Classroom",
    "DataFolder",
    "Experience",
    "MistakeExerciseStore",
    "RatedResultStore",
    "ReviewStore",
    "SavedGameStore",
    "TeacherHomeworkService",
    "TeacherPuzzleStore",
    "attempts_of",
    "commented",
    "has_unsent",
    "lesson_of",
    "open_feedback",
    "restore_games",
]


def game_in_progress(session, homework=""):
    return PlayedGameSaver(session, SaveQueue()).resumable(homework)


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
    return AttemptLog(session).all()


def homework_seen_by(session):
    return {
        work.homework.title: {
            "mark": work.mark,
            "status": work.status.value,
            "done": work.done,
            "tries": len(work.attempts),
            "has_running_game": game_in_progress(session, work.homework.id) is not None,
        }
        for work in my_homework(session)
    }


def homework_that_closes_help(session):
    homework = without_help(session)
    return homework and homework.title


def progress_seen_by(session):
    progress, history = progress_of(session), ActivityHistory.of(session)
    course = progress.course
    lessons = [lesson for stage in stages() for lesson in stage.parts]
    return {
        "game_ratings": [[int(at), round(it.value)] for at, it in progress.game_ratings],
        "puzzle_ratings": [[int(at), round(it.value)] for at, it in progress.puzzle_ratings],
        "accuracies": [[int(at), value] for at, value in progress.accuracies],
        "puzzles_solved": progress.puzzles_solved,
        "finished_lessons": [lesson.id for lesson in lessons if course.is_done(lesson)],
        "stars": {lesson.id: stars for lesson in lessons if (stars := course.stars(lesson))},
        "passed_stages": [stage.id for stage in course.passed],
        "finished_games": [[game.game_id, game.score, game.level] for game in history.games],
        "badges": {badge.name: int(at) for badge, at in earned(history).items()},
        "drills": [str(drill.title) for drill in drills_of(session)],
    }


def resumed_lesson(teacher, class_name):
    """What a host that starts now takes over from the lesson that was cut short."""
    host = Host(teacher, Classroom.named(teacher, class_name).id, ("127.0.0.1", 0))
    try:
        controls, games = host.room.controls, host.room.referee.games()
        return {
            "locked": controls.locked,
            "shown": controls.shown.words,
            "running": [[*(each.name for each in game.players), *game.log] for game in games],
        }
    finally:
        host.close()


def setting(session, key, default):
    return session.settings.get(SettingDefinition(key, default))


def make_lessons_last_for_ever(monkeypatch):
    """A host takes over only a lesson of the last few hours."""
    for module in (saved_lesson, referee):
        monkeypatch.setattr(module, "LESSON_LENGTH", timedelta(days=100 * 365))
