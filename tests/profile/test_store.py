"""The profile of stored games, and what it chooses and says."""

import time
from dataclasses import replace

import pytest
from openpyxl import load_workbook

from accounts import NotAllowedError
from gomoku import Color, parse_position
from records import GameRecord, Result
from tests.profile.games import LEVEL, finish, two_threes
from tests.school import open_school, save_reviewed
from tutor.classroom.reports.class_profile import class_traits
from tutor.classroom.reports.class_report import ClassReport
from tutor.classroom.reports.mark_book import export_marks
from tutor.classroom.reports.term_report import save_term_reports
from tutor.common.concepts import Concept, PositionTrait
from tutor.course.attempts import AttemptLog
from tutor.course.exercises import Attempt
from tutor.course.judge import judge_without_search
from tutor.data.folder import DataFolder
from tutor.data.games import SavedGameStore
from tutor.home.daily_plan import DailyTask, plan_for
from tutor.play.game import GUIDED, Game
from tutor.profile.after_game_notes import notes_on
from tutor.profile.practice import practice_for
from tutor.profile.store import WeaknessProfileCache


@pytest.fixture
def guest():
    return DataFolder.open().guest()


def test_games_that_nobody_reviewed_count_and_one_slip_names_nothing(guest):
    finish(guest, [0])
    profile = WeaknessProfileCache(guest).profile()
    assert (profile.tallies[PositionTrait.DIAGONAL], profile.weaknesses) == ((0, 1), ())
    assert DailyTask.WEAKNESS not in plan_for(guest).steps
    finish(guest, range(1, 5))
    profile = WeaknessProfileCache(guest).profile()
    assert (profile.games, profile.tallies[PositionTrait.STRAIGHT]) == (5, (5, 5))
    assert [it.trait for it in profile.weaknesses] == [PositionTrait.DIAGONAL]
    assert WeaknessProfileCache(guest).profile() == profile  # from the cache


def test_the_profile_chooses_the_days_practice_and_the_card_tells_of_the_cure(guest):
    finish(guest, range(5))
    plan = plan_for(guest)
    assert (plan.weakness, plan.steps[DailyTask.WEAKNESS]) == (PositionTrait.DIAGONAL, False)
    exercises = practice_for(guest, plan.weakness)
    for exercise in exercises:
        assert exercise.prompt() == "Black to play. Block White's open three."
        wrong = next(it for it in exercise.position.legal_points() if it not in exercise.answers)
        assert not judge_without_search(exercise, wrong).right
        AttemptLog(guest).add(Attempt(exercise.id, exercise.concepts, True, at=time.time()))
    assert plan_for(guest).steps[DailyTask.WEAKNESS]
    assert practice_for(guest, plan.weakness)[0].id not in [it.id for it in exercises]
    last = finish(guest, range(5, 15), sees_slant=True)[-1]
    assert notes_on(guest, last)[0].text.startswith("No longer a weakness: Slanting lines.")
    assert DailyTask.WEAKNESS not in plan_for(guest).steps


def test_older_records_count_but_not_imported_helped_or_unfinished_ones(guest):
    def save(number, **fields):
        fields = {"human": Color.BLACK, "black": guest.name, "result": lost} | fields
        return SavedGameStore(guest).save(GameRecord.from_position(two_threes(number), **fields))

    lost = Result.won_by(Color.WHITE)
    kept = [save(number) for number in range(3)]
    for number, fields in enumerate([{"black": "Other"}, {"hints": 1}, {"result": None}], 3):
        save(number, **fields)
    assert WeaknessProfileCache(guest).profile(limit=2).waiting == 4
    assert WeaknessProfileCache(guest).profile().tallies[PositionTrait.DIAGONAL] == (0, 3)
    SavedGameStore(guest).delete(kept[:1])
    (guest.space("games").path / f"{kept[1]}.pkl").write_bytes(b"rubbish")
    (guest.space("report").path / "chances.pkl").write_bytes(b"rubbish")
    assert WeaknessProfileCache(guest).profile().games == 1


def test_the_teacher_sees_what_arrived_from_another_computer(tmp_path):
    school = open_school()
    pupil, other = school.send(tmp_path / "home"), school.pupil(1)
    finish(pupil, range(5))
    save_reviewed(other, {7: Concept.THREE})
    assert not any(it.weak for it in class_traits(school.classroom))
    school.collect(pupil)
    profile = WeaknessProfileCache(school.teacher, pupil.id).profile()
    assert profile == WeaknessProfileCache(pupil).profile()
    worst = class_traits(school.classroom)[0]
    assert (worst.trait, worst.weak) == (PositionTrait.DIAGONAL, [pupil.account.username])
    save_term_reports(school.classroom, tmp_path / "term.html")
    page = (tmp_path / "term.html").read_text(encoding="utf-8")
    assert page.count("Often overlooks") == page.count("Often overlooks: Slanting lines.") == 1
    export_marks(ClassReport(school.classroom), tmp_path / "marks.xlsx")
    rows = load_workbook(tmp_path / "marks.xlsx")["Seen and missed"].values
    assert sum("0 / 5" in row for row in rows) == 1
    with pytest.raises(NotAllowedError):
        WeaknessProfileCache(other, pupil.id)


def test_the_card_praises_only_what_was_done_alone(guest):
    game = Game(LEVEL, two_threes(0), resigned=Color.BLACK)
    well, to_learn = notes_on(guest, game)
    assert well.text == "You saw a threat and blocked it."
    assert to_learn.text.startswith("White had an open three. You did not block it.")
    assert not any(str(point) in to_learn.text for point in to_learn.missed.answers)
    assert notes_on(guest, replace(game, terms=GUIDED)) == (None, to_learn)
    assert notes_on(guest, replace(game, hints=1, first_tries=((6, None),)))[0] is None


def test_a_game_lost_with_no_oversight_teaches_the_double_threat(guest):
    final = parse_position("a1 g8 o1 h8 a15 i9 o15 i10 c3 i8 f8")
    well, to_learn = notes_on(guest, Game(LEVEL, final, resigned=Color.BLACK))
    assert (well, to_learn.number) == (None, 10)
    assert to_learn.text.startswith("White made two open threes with one stone.")
