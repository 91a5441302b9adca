from dataclasses import replace

import pytest
from hypothesis import given, settings

from engine import ClassicOptions, ClassicSearch, bench, move_priors, trace_search, win_rate
from gomoku import GomokuError, Limit, Position, parse_position
from tests.boards import games

AMPLE = Limit(nodes=10**8)
POSITION = parse_position("h8i9j6i7")


def analyse(position, **options):
    return ClassicSearch(ClassicOptions(**options), seed=3, memory_mb=1).analyse(position, AMPLE)


@settings(max_examples=15)
@given(position=games(max_moves=20, finished=False, sizes=(7, 9)))
@pytest.mark.parametrize("knowledge", [False, True])
def test_pruning_ordering_and_the_table_never_change_the_value(knowledge, position):
    common = {"depth": 2 if knowledge else 3, "extensions": knowledge, "solver": knowledge}
    minimax = analyse(position, pruning=False, table=False, **common)
    for switches in ({}, {"ordering": False}, {"table": False}, {"pruning": False}):
        found = analyse(position, **common, **switches)
        assert found.candidates[0].score == minimax.candidates[0].score


def test_a_width_keeps_the_most_promising_moves_of_every_node():
    plain = {"pruning": False, "table": False, "extensions": False, "solver": False}
    options = ClassicOptions(depth=3, width=3, evaluation="learned", **plain)  # as `move_priors`
    paths = {event.path for event in trace_search(POSITION, options, AMPLE).events}
    assert len(paths) == 1 + 3 + 9 + 27
    for path in (each for each in paths if len(each) < 3):
        priors = move_priors(Position(POSITION.rules, POSITION.moves + path))
        kept = [priors[each[-1]] for each in paths if each and each[:-1] == path]
        assert sorted(kept) == sorted(priors.values())[-3:]


@settings(max_examples=15)
@given(position=games(max_moves=20, finished=False, sizes=(7, 9)))
def test_no_switch_changes_the_value_within_a_width(position):
    common = {"depth": 5, "width": 3, "extensions": False, "solver": False}
    switches = ({"pruning": False, "table": False}, {"ordering": False}, {})
    assert len({analyse(position, **common, **each).candidates[0].score for each in switches}) == 1


def test_pruning_and_ordering_each_save_nodes():
    switches = ({"pruning": False}, {"ordering": False}, {})
    minimax, unordered, ordered = (analyse(POSITION, depth=3, **each).nodes for each in switches)
    assert minimax > unordered > ordered


def test_the_best_lines_have_their_minimax_scores():
    every = analyse(POSITION, depth=3, lines=400, pruning=False).candidates
    best = analyse(POSITION, depth=3, lines=4).candidates
    assert [each.score for each in best] == [each.score for each in every[:4]]
    assert {(each.move, each.score) for each in best} <= {(each.move, each.score) for each in every}
    assert all(each.line[0] == each.move for each in best)


def test_a_trace_is_the_search_itself():
    trace = trace_search(POSITION, ClassicOptions(depth=3), AMPLE, seed=3)
    plain = analyse(POSITION, depth=3)
    assert (trace.analysis.candidates, trace.analysis.nodes) == (plain.candidates, plain.nodes)
    assert sum(trace.nodes_by_depth) == plain.nodes
    assert (trace.events[-1].path, trace.events[-1].score) == ((), plain.candidates[0].score)
    cut_offs = [event for event in trace.events if event.reason == "cut-off"]
    assert cut_offs
    assert all(event.score >= event.beta for event in cut_offs)


def test_a_trace_keeps_to_its_limit():
    trace = trace_search(POSITION, ClassicOptions(depth=3), AMPLE, max_events=10)
    assert len(trace.events) == 10


def test_the_win_rate_is_symmetric_and_never_certain():
    assert win_rate(0) == 0.5
    assert win_rate(150) + win_rate(-150) == pytest.approx(1)
    assert 0.99 < win_rate(30_000) < 1


def test_a_search_that_ends_as_its_favourite_loses_does_not_call_the_position_lost():
    search = ClassicSearch(ClassicOptions(evaluation="learned"), seed=1, memory_mb=1)
    position = parse_position("h8i7i10g8k8j9k10k9l9m10j10h10j11i12l8")
    for nodes in (*range(200, 1000, 50), 50_000):
        assert search.analyse(position, Limit(nodes=nodes)).win_rate > 0.05


def test_the_bench_signature_repeats():
    assert bench(2000).nodes == bench(2000).nodes


@pytest.mark.parametrize("change", [{"depth": 0}, {"depth": 61}, {"lines": 0}, {"width": 0}])
def test_bad_options_are_refused(change):
    with pytest.raises(GomokuError, match="must be 1 to"):
        replace(ClassicOptions(), **change)
