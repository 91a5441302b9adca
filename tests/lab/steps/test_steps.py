"""The step-through pages' trees, sums, code and questions agree with the searches."""

import math
import re
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gomoku import Limit
from tests.boards import games
from tutor.lab.sample_positions import QUIET, TINY_CASES
from tutor.lab.steps.alphabeta_scene import alphabeta_scene
from tutor.lab.steps.alphabeta_trace import CUT_OFF, TEXTBOOK_SWITCHES, record_trace
from tutor.lab.steps.tree_picture import NodeStyle, TreeLayout
from tutor.lab.steps.uct_replay import UctReplay
from tutor.lab.steps.uct_scene import next_question, uct_scene
from tutor.lab.steps.uct_snapshot import PHASES
from tutor.players import create_player, parse_player

GUIDED = "uct:priors=on,solver=on,playouts=none"


def tiny_scenes(switches="", asks=False):
    position, player = TINY_CASES["alphabeta"].sample.position, TINY_CASES["alphabeta"].player
    trace = record_trace(position, parse_player(player + switches), 1)
    return trace, [alphabeta_scene(trace, step, asks=asks) for step in range(len(trace.steps))]


def lit_code(scene):
    return " ".join(scene.code.lines[number] for number in sorted(scene.code.lit))


def test_the_tiny_tree_is_whole_from_the_start_and_ends_visited_or_pruned():
    trace, shown = tiny_scenes()
    assert len({tuple(drawn.path for drawn in scene.tree.walk()) for scene in shown}) == 1
    looks = [drawn.style for drawn in shown[-1].tree.walk()]
    assert len(looks) == trace.minimax_counts[-1] <= 40 and NodeStyle.UNSEEN not in looks
    assert looks.count(NodeStyle.PRUNED) == len(looks) - trace.counts[-1] > 0
    skipped = sum(
        child.style is NodeStyle.PRUNED and drawn.style is not NodeStyle.PRUNED
        for drawn in shown[-1].tree.walk()
        for child in drawn.children
    )
    assert f"Moves pruned: {skipped}." in shown[-1].heading


def test_the_tiny_tree_fills_a_slide_without_overlaps():
    layout = TreeLayout(tiny_scenes()[1][-1].tree, 800, 210)
    assert (layout.width, layout.height) == pytest.approx((800, 210))
    for one, other in combinations(layout.boxes, 2):
        assert abs(one.x - other.x) > (one.width + other.width) / 2 or one.y != other.y
    assert all(layout.node_at(box.x, box.y) is box.drawn for box in layout.boxes)


def test_a_cut_off_comes_exactly_when_the_shown_window_closes():
    trace, shown = tiny_scenes(asks=True)
    answers = set()
    for step, scene in enumerate(shown):
        assert lit_code(scene)
        if scene.question:
            alpha, beta = trace.window_at(trace.steps[step].node, step)
            [answer] = scene.question.right
            is_cut, node = "cut-off" in answer, trace.steps[step].node
            assert is_cut == (alpha >= beta) == ("break" in lit_code(shown[step + 1]))
            assert answer in scene.question.choices
            assert trace.text(alpha if node.is_max else beta) in answer
            old = [trace.text(bound) for bound in trace.window_at(node, step - 1)]
            [focus] = (drawn for drawn in scene.tree.walk() if drawn.is_focus)
            assert focus.figures == f"[{old[0]}, {old[1]}]"
            assert scene.explanation.endswith(f"had α = {old[0]} and β = {old[1]}.")
            answers.add(is_cut)
    assert answers == {True, False}


def test_only_a_node_that_skipped_something_shows_a_bound_and_labels_say_who_chooses():
    for drawn in tiny_scenes()[1][-1].tree.walk():
        if drawn.style is not NodeStyle.PRUNED and drawn.children:
            is_whole = all(each.style is not NodeStyle.PRUNED for each in drawn.walk())
            assert not (is_whole and drawn.figures[0] in "≤≥")
            assert drawn.name.endswith("MIN chooses" if len(drawn.path) % 2 else "MAX chooses")


def test_guided_uct_lights_no_line_of_the_textbook():
    walk = UctReplay(QUIET.position, parse_player("uct"), 1)
    for step in range(1, 13):
        scene = uct_scene(walk.snapshot(step))
        assert not scene.code.lit and "not the textbook's" in scene.code.lines[0]


def test_without_pruning_the_code_is_minimax_and_nothing_is_asked():
    _trace, shown = tiny_scenes(",pruning=off", asks=True)
    assert all(lit_code(scene) and not scene.question for scene in shown)
    assert shown[0].code.lines[0].startswith("def minimax")


def test_a_large_tree_counts_its_pruned_moves_and_shows_its_choice_first():
    player = f"classic:depth=2,ordering=off,{TEXTBOOK_SWITCHES}"
    trace = record_trace(QUIET.position, parse_player(player), 1)
    end = alphabeta_scene(trace, len(trace.steps) - 1)
    run = create_player(player, seed=1).analyse(QUIET.position, Limit(60))
    assert end.tree.children[0].path == next(iter(end.rows)) == (run.move,)
    assert trace.root.value == run.candidates[0].score
    pruned = sum(len(node.pruned) for node in trace.nodes)
    assert len(trace.nodes) + pruned == trace.minimax_counts[-1]
    cut = next(node for node in trace.nodes if node.reason == CUT_OFF and node.pruned)
    tree = alphabeta_scene(trace, cut.left).tree
    [box] = (drawn for drawn in tree.walk() if drawn.style is NodeStyle.PRUNED)
    assert box.name == str(len(cut.pruned))


@pytest.mark.parametrize("player", ["uct-plain:radius=1", GUIDED])
def test_stepping_uct_gives_the_tree_of_a_run_with_that_seed(player):
    snapshot = UctReplay(QUIET.position, parse_player(player), 7).snapshot(60 * len(PHASES))
    run = create_player(player, seed=7).analyse(QUIET.position, Limit(nodes=60))
    assert snapshot.choice == run.move
    stepped = {stats.move: stats.visits for stats in snapshot.moves_at[()]}
    assert stepped == {candidate.move: candidate.visits for candidate in run.candidates}


@pytest.mark.parametrize("case", [TINY_CASES["uct"], (QUIET, GUIDED)])
def test_the_sums_of_selection_add_up_and_choose_the_path(case):
    position = case[0].position
    walk, checked = UctReplay(position, parse_player(case[1]), 1), 0
    for simulation in range(0, 120, 7):
        snapshot = walk.snapshot(simulation * len(PHASES) + 1)
        sums = uct_scene(snapshot).sums
        assert [line.partition(":")[0] for line in sums] == list(map(str, snapshot.path))
        for line in (line for line in sums if "∞" not in line):
            mean, c, *rest, n, total = map(float, re.findall(r"-?[\d.]+", line.partition(":")[2]))
            if snapshot.has_priors:
                bonus = rest[0] * math.sqrt(rest[1]) / (1 + n)
            else:
                bonus = math.sqrt(math.log(rest[0]) / n)
            assert mean + c * bonus == pytest.approx(total, abs=0.025)
            checked += 1
        depth = -1
        while (depth := next_question(snapshot, depth + 1)) is not None:
            scene = uct_scene(snapshot, asked=depth)
            assert str(snapshot.path[depth]) in scene.question.right
            assert set(scene.question.choices) & set(scene.question.right)
            assert len(scene.sums) == depth
            assert {row[-1] for row in scene.rows.values()} <= {"?", "loses"}
    assert checked > 20


def test_each_phase_has_its_code_and_going_back_shows_it_again():
    sample, player = TINY_CASES["uct"]
    walk = UctReplay(sample.position, parse_player(player), 1)
    shown = [uct_scene(walk.snapshot(step)) for step in range(41)]
    for scene, phase in zip(shown[1:], PHASES.values(), strict=False):
        assert phase in scene.heading and phase in lit_code(scene)
    assert len(shown[0].tree.children) == 4
    assert "N = " not in shown[0].caption and "N = 10" in shown[40].caption
    assert sum(drawn.style is not NodeStyle.UNSEEN for drawn in shown[40].tree.walk()) == 11
    assert uct_scene(walk.snapshot(3)) == shown[3]


@settings(max_examples=20, derandomize=True, deadline=None)
@given(
    games(finished=False, max_moves=45),
    st.sampled_from(["uct", "uct-plain"]),
    st.sampled_from(
        ["depth=2", "depth=4,width=2,null=on,reductions=on", "depth=3,width=3,lines=2"]
    ),
)
def test_any_position_can_be_stepped_through(position, player, switches):
    walk = UctReplay(position, parse_player(player), 1)
    for step in (0, 1, 2, 3, 4, 81, 82):
        scene = uct_scene(walk.snapshot(step))
        assert scene.explanation and list(TreeLayout(scene.tree, 800, 200).figures())
    trace = record_trace(position, parse_player(f"classic:{switches}"), 1)
    for step in range(max(0, len(trace.steps) - 1), -1, -7):
        scene = alphabeta_scene(trace, step)
        assert scene.explanation and list(TreeLayout(scene.tree, 800, 200).figures())
