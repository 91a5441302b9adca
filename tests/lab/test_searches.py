"""The lab shows the real searchers: what it displays agrees with running them."""

import pytest

from gomoku import Limit, parse_moves, parse_position
from tests.boards import setup
from tutor.lab.evaluation_breakdown import evaluate
from tutor.lab.sample_positions import FOURS, OPEN_THREE, QUIET, SAMPLES
from tutor.lab.side_by_side import SearchProgress, SolverVerdict, effort_chart, judge, rate_text
from tutor.lab.steps.alphabeta_trace import TEXTBOOK_SWITCHES
from tutor.players import create_player, parse_player


def rulings(position, moves):
    return [judged.verdict for judged in judge(position, parse_moves(moves))]


def test_the_solver_says_who_blocked():
    right, wrong = judge(OPEN_THREE.position, parse_moves("f8a1"))
    assert (right.verdict, wrong.verdict) == (SolverVerdict.DEFENDS, SolverVerdict.LOSES)
    assert wrong.sentence("uct") == "uct is wrong: a1 loses by force, and f8 stops that."


def test_a_defence_is_not_called_safe():
    [block] = judge(OPEN_THREE.position, parse_moves("f8"))
    assert block.sentence("uct") == "uct: f8 stops every win by threats, but may still lose."


def test_the_solver_says_who_won():
    position = setup(black="g8h8i8", white="c3c4c5")
    assert rulings(position, "f8a15") == [SolverVerdict.WINS, SolverVerdict.MISSES_WIN]


def test_nobody_is_blamed_in_a_lost_position_or_praised_in_an_open_one():
    assert rulings(setup(black="a1", white="f8g8h8i8"), "e8") == [SolverVerdict.LOST_ANYWAY]
    assert rulings(parse_position("h8"), "h9a1") == [SolverVerdict.UNKNOWN] * 2


@pytest.mark.parametrize("player", ["uct-plain", "classic:lines=5"])
def test_the_heat_map_and_the_chart_follow_the_reports(player):
    search = SearchProgress(parse_player(player))
    searcher = create_player(player, seed=1, memory_mb=8)
    final = searcher.analyse(QUIET.position, Limit(nodes=3000), on_progress=search.reports.append)
    search.reports.append(final)
    shades = {point: shade for point, shade, _text in search.heat()}
    assert (set(shades), max(shades.values())) == ({each.move for each in final.candidates}, 1)
    [curve] = effort_chart([search], final.color, by_nodes=True).curves
    assert len(curve.points) > 1
    assert curve.labels[max(curve.labels)] == str(final.move)


@pytest.mark.parametrize("sample", SAMPLES)
def test_pruning_never_changes_the_value(sample):
    def value(switches):
        searcher = create_player(
            f"classic:depth=3,{switches},{TEXTBOOK_SWITCHES}", seed=1, memory_mb=4
        )
        return searcher.analyse(sample.position, Limit(nodes=10**8)).candidates[0].score

    assert value("pruning=off") == value("ordering=off") == value("ordering=on")


def test_the_evaluation_names_the_points_of_each_shape():
    parts = {
        part.name: part
        for part in evaluate(OPEN_THREE.position, "learned").parts
        if part.color == "black"
    }
    assert set(parts["open-four"].points) == set(parse_moves("f8j8"))
    assert all(part.title for part in evaluate(FOURS.position, "learned").parts)


def test_a_lost_move_is_called_lost():
    searcher = create_player(f"classic:depth=2,lines=5,{TEXTBOOK_SWITCHES}", seed=1, memory_mb=4)
    *_blocks, other = candidates = searcher.analyse(OPEN_THREE.position, Limit(60)).candidates
    assert (rate_text(candidates[0])[-1], rate_text(other)) == ("%", "loses")


def test_an_untried_move_shows_no_win_rate():
    searcher = create_player("uct", seed=1, memory_mb=8)
    candidates = searcher.analyse(OPEN_THREE.position, Limit(nodes=100)).candidates
    endings = {(bool(each.visits), rate_text(each)[-1]) for each in candidates}
    assert endings == {(True, "%"), (False, "–")}
