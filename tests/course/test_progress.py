import pytest

from accounts import NotAllowedError, Role
from tutor.common.concepts import Concept
from tutor.course.attempts import AttemptLog
from tutor.course.exercises import Attempt
from tutor.course.lesson_store import course
from tutor.course.mastery import WINDOW, mastery_of
from tutor.course.progress import progress_of
from tutor.data.folder import DataFolder
from tutor.players.game_ratings import RatedResultStore

DAY = 86_400


def attempt(item, solved=True, concept=Concept.VCF, **details):
    return Attempt(str(item), (concept,), solved, **details)


@pytest.fixture
def guest():
    return DataFolder.open().guest()


def test_the_log_keeps_each_attempt_once_in_order(guest):
    late, early = attempt("a", at=3 * DAY), attempt("b", at=5)
    for each in (late, early, late):
        AttemptLog(guest).add(each)
    assert AttemptLog(guest).all() == [early, late]


def test_a_damaged_file_costs_one_day(guest):
    for day in (1, 2):
        AttemptLog(guest).add(attempt(day, at=day * DAY))
    (guest.space("attempts").path / "day-1.pkl").write_bytes(b"rubbish")
    assert [each.item for each in AttemptLog(guest).all()] == ["2"]
    assert len(guest.folder.problems) == 1


def test_mastery_needs_several_exercises_and_forgives_old_misses():
    def level(attempts):
        return mastery_of(attempts)[Concept.VCF].level

    assert level([attempt("same")] * 9) == 0.2
    assert level([attempt(item, hints=1) for item in range(5)]) == 0.5
    misses = [attempt(item, False) for item in range(30)]
    assert level(misses + [attempt(f"new {item}") for item in range(WINDOW)]) == 1


def test_a_newcomer_is_sent_to_the_first_lesson(guest):
    progress = progress_of(guest)
    assert progress.course.next_lesson == course()[0]
    assert (progress.suggested_level, progress.retries_due, progress.puzzle_ratings) == (1, 0, [])


def test_progress_follows_lessons_puzzles_and_games(guest):
    for exercise in course()[0].exercises:
        AttemptLog(guest).add(attempt(exercise.id, concept=Concept.FIVE))
    AttemptLog(guest).add(attempt("p1", at=10, rating=600))
    AttemptLog(guest).add(attempt("p2", False, Concept.SET_UP, at=20, rating=600))
    RatedResultStore(guest).record("game", 3, 1)
    progress = progress_of(guest)
    assert progress.course.next_lesson == course()[1]
    (_, up), (_, down) = progress.puzzle_ratings
    assert down.value < up.value > 600 and progress.puzzles_solved == 1
    assert len(progress.game_ratings) == 1 and progress.suggested_level > 1


def test_only_a_pupil_and_their_teacher_see_their_progress():
    folder = DataFolder.open()
    teacher, _code = folder.register("teacher", "long password", Role.TEACHER)
    pupil, other = (folder.register(name, "long password")[0] for name in ("pupil", "other"))
    AttemptLog(pupil).add(attempt("p", rating=500))
    for outsider in (teacher, other):
        with pytest.raises(NotAllowedError):
            progress_of(outsider, pupil.id)
    pupil.join_class(folder.classes.create(teacher.id, "4B").code)
    assert progress_of(teacher, pupil.id) == progress_of(pupil)
