"""The lab shows the real searchers: what it displays agrees with running them."""

import pytest

from gomoku import Limit, parse_moves, parse_position
from tests.boards import setup
from tutor.common.win_rate_words import candidate_percent
from tutor.lab.evaluation_breakdown import evaluate
from tutor.lab.sample_positions import FOURS, OPEN_THREE, QUIET, SAMPLES
from tutor.lab.side_by_side import SearchProgress, SolverVerdict, effort_chart, judge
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


@pytest.mark.parametrize(
    ("more", "has_rate"), [("", True), ("b2", False), ("b2j8", False), ("f8j8", False)]
)
def test_a_position_that_only_a_search_can_settle_gets_no_win_rate(more, has_rate):
    position = parse_position(OPEN_THREE.moves + more)
    evaluation = evaluate(position, "learned")
    assert evaluation.is_forced != has_rate
    assert ("%" in evaluation.summary(position.to_move)) == has_rate


def test_lost_moves_are_not_shaded_as_the_best():
    spec, position = parse_player("classic:depth=2,lines=2"), setup("a1 a3 a5", "g8 h8 i8 j8")
    analysis = create_player(spec, seed=1, memory_mb=4).analyse(position, Limit(60))
    assert [patch[1:] for patch in SearchProgress(spec, [analysis]).heat()] == [(0, "-∞")] * 2


def test_a_lost_move_is_told_from_the_blocks():
    searcher = create_player(f"classic:depth=2,lines=5,{TEXTBOOK_SWITCHES}", seed=1, memory_mb=4)
    analysis = searcher.analyse(OPEN_THREE.position, Limit(60))
    best, *_others, lost = (candidate_percent(analysis, each) for each in analysis.candidates)
    assert (best[0].isdigit(), lost) == (True, "<0.1%")


@pytest.mark.parametrize("player", ["uct", "classic:lines=5", "classic:depth=3,lines=5"])
def test_only_a_proved_move_shows_100_percent(player):
    searcher = create_player(player, seed=1, memory_mb=8)
    analysis = searcher.analyse(setup("g8 h8 i8", "g9 h6"), Limit(nodes=2000))
    first, *others = (candidate_percent(analysis, each) for each in analysis.candidates)
    assert first == (">99.9%" if "depth" in player else "100%")
    assert not {"100%", "100.0%", "0%", "0.0%"} & set(others)


def test_an_untried_move_shows_no_win_rate():
    analysis = create_player("uct", seed=1, memory_mb=8).analyse(
        OPEN_THREE.position, Limit(nodes=100)
    )
    shown = {each: candidate_percent(analysis, each) for each in analysis.candidates}
    endings = {(bool(each.visits), text[-1]) for each, text in shown.items()}
    assert endings == {(True, "%"), (False, "–")}
