"""The study board as a library's browser, and its questions to the engine."""

import sys

import pytest

from gomoku import Rule, Rules, Verdict, format_moves, parse_moves, parse_point, parse_position
from tests.trees import game, library
from tutor.data.folder import DataFolder
from tutor.data.games import SavedGameStore
from tutor.jobs.engine_worker import JobContext
from tutor.lab.bots import EXAMPLE_BOT
from tutor.library import analysis
from tutor.library.analysis import CandidateLineStatus
from tutor.library.study import Study
from tutor.players.factory import close_player

OPEN_THREE = "h8 a1 i8 a3 j8"


@pytest.fixture
def games():
    return SavedGameStore(DataFolder.open().guest())


@pytest.fixture(scope="module")
def context():
    return JobContext()


def line(study):
    return format_moves(study.record.tree.line(study.node), " ")


def firsts(answer):
    return {str(point) for each in answer.lines for point in each.alike}


def test_a_mirrored_line_is_followed_and_the_stones_stay_in_place(games):
    study = Study(games, library("h8 h9 h10", "h8 h9 j10 i10 b3"))
    study.turn()
    typed = parse_position("h8 i8 j10 j9")
    on_screen = study.symmetry.position(typed).stones
    study.play_all(typed.moves)
    assert (line(study), study.is_changed) == ("h8 h9 j10 i10", False)
    assert study.symmetry.position(study.position).stones == on_screen


def test_another_order_of_moves_is_followed_only_in_a_library(games):
    record = library("h8 i9 b3 n14", "h8 a1")
    for is_library, expected in ((True, "h8 i9 b3"), (False, "b3 i9 h8")):
        study = Study(games, record)
        study.is_library = is_library
        study.play_all(parse_moves("b3 i9 h8"))
        assert line(study) == expected


def test_a_line_is_added_in_one_step_and_leaves_a_played_game_alone(games):
    study = Study.open(games, games.save(game("h8 i9", opponent="uct")))
    study.go_to(1)
    study.add_line(parse_moves("i9 a1 a2"))
    assert (line(study), len(study.record.tree) - 1, len(study.record.moves)) == ("h8", 5, 2)
    study.undo()
    assert not study.is_changed


@pytest.mark.parametrize("player", ["classic", "uct"])
def test_best_moves_merge_twins_and_leave_moves_out(context, player, monkeypatch):
    monkeypatch.setattr(analysis, "Limit", lambda _seconds, real=analysis.Limit: real(nodes=3000))
    answer = analysis.best_moves(context, parse_position("h8"), player, 3, [parse_point("g7")])
    assert len(answer.lines) == 3
    assert len(firsts(answer)) == sum(len(each.alike) for each in answer.lines) >= 12
    assert firsts(answer).isdisjoint({"g7", "g9", "i7", "i9"})


def test_best_moves_leave_out_what_uct_never_tried(context, monkeypatch):
    monkeypatch.setattr(analysis, "Limit", lambda _seconds, real=analysis.Limit: real(nodes=1))
    assert len(analysis.best_moves(context, parse_position("h8 i9 j6"), "uct", 5, ()).lines) == 1


def test_a_win_by_fours_and_the_others(context):
    position = parse_position(OPEN_THREE + " a5")
    (win,) = analysis.forced_wins(context, position, "vcf", ()).lines
    assert parse_position(format_moves([*position.moves, *win.moves])).outcome.winner == "black"
    assert firsts(analysis.forced_wins(context, position, "vcf", [parse_point("g8")])) == {"k8"}
    quiet = analysis.forced_wins(context, parse_position("h8 i9"), "vct", ())
    assert (quiet.lines, quiet.verdict) == ((), Verdict.NO_THREAT_WIN)


def test_defences(context):
    answer = analysis.defences(context, parse_position(OPEN_THREE, Rules(Rule.RENJU)))
    assert firsts(answer) == {"g8", "k8"}
    assert {each.status for each in answer.lines} == {CandidateLineStatus.DEFENDS}
    lost = analysis.defences(context, parse_position(OPEN_THREE + " a5 k8"))
    assert (lost.lines, lost.verdict) == ((), Verdict.WIN)
    assert analysis.defences(context, parse_position("h8")).verdict is Verdict.NO_THREAT_WIN


def test_an_outside_engine_gives_a_line_and_no_win_rate():
    context, position = JobContext(), parse_position("h8 a1 i8 a3 j8 a5 k8 l8")
    try:
        answer = analysis.outside_line(context, position, f'cmd:"{sys.executable}" "{EXAMPLE_BOT}"')
    finally:
        close_player(*context.keep("players", dict).values())
    assert [(format_moves(each.moves), each.win_rate) for each in answer.lines] == [("g8", None)]
