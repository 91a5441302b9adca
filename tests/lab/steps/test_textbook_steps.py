"""The stepper shows what the textbook's own code did."""

import re
from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.commands import run_cli
from tutor.jobs.engine_worker import JobContext
from tutor.lab.sample_positions import EARLY
from tutor.lab.steps.textbook_run import TextbookRun, record_run, textbook_scene
from tutor.lab.steps.tree_picture import NodeStyle, TreeLayout
from tutor.lab.steps.typed_tree import TreeSyntaxError, parse_tree
from tutor.lab.steps.uct_scene import next_question, uct_scene
from tutor.lab.textbook.alphabeta import alphabeta
from tutor.lab.textbook.minimax import minimax
from tutor.lab.textbook.player import SEARCHES
from tutor.lab.xiangqi.fen import start_of

BRANCHES = st.recursive(
    st.integers(-9, 9).map(str),
    lambda inner: st.builds(
        lambda form, parts: form[0] + " ".join(parts) + form[1],
        st.sampled_from(["[]", "[]", "{}"]),
        st.lists(inner, min_size=1, max_size=3),
    ),
    max_leaves=8,
)


def record(text, search="alphabeta"):
    return record_run(JobContext(), TextbookRun(parse_tree(text), search))


def lit(scene):
    return " ".join(scene.code.lines[number].strip() for number in sorted(scene.code.lit))


def figures(scene):
    return {drawn.path[-1]: drawn.figures for drawn in scene.tree.walk() if drawn.path}


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(BRANCHES, min_size=1, max_size=3))
def test_every_value_shown_is_exact_or_a_true_bound(branches):
    tree = parse_tree(text := f"[{', '.join(branches)}]")
    trace = record(text)
    assert trace.root.value == alphabeta(tree, 11, -inf, inf) == minimax(tree, 11)
    for node in trace.nodes:
        state = tree
        for move in node.path:
            state = state.play(move)
        low, high = node.bounds
        assert low <= minimax(state, 11) <= high and node.value in (low, high)


def test_bounds_are_told_from_exact_values_and_explained():
    trace = record("[5, [[1, 2], 9], [3, 4]]")
    scenes = [textbook_scene(trace, step) for step in range(trace.last_step + 1)]
    shown = figures(scenes[-1])
    assert (shown["B1"], shown["B"], shown["B2"]) == ("2", "≤ 2 ×", "9 ×")
    assert any("gives 2. That value is exact." in scene.explanation for scene in scenes)
    for scene in scenes:
        assert lit(scene) and "expected" not in lit(scene)
        assert ("break" in lit(scene)) == scene.explanation.startswith("Cut-off")
    trace = record("[5, [[[1, 8], [2, 8]]]]")
    told = " ".join(textbook_scene(trace, step).explanation for step in range(len(trace.steps)))
    assert "Every move was tried, but some gave only bounds" in told


def test_a_chance_node_shows_its_sum():
    trace = record("[4, {1/4: 8, 75%: [2, 6]}]", "minimax")
    scene = textbook_scene(trace, trace.root.children[1].left)
    assert "0.25 × 8 + 0.75 × 2 = 3.5" in scene.explanation and "expected" in lit(scene)


def test_uct_draws_outcomes_by_their_odds_and_asks_fair_questions():
    run = record("[0.5, {0.9: 1, 0.1: 0}]", "uct")
    shown = figures(textbook_scene(run, run.last_step))
    often, seldom = (int(shown[move].split("/")[1]) for move in ("B1", "B2"))
    assert 0.85 < often / (often + seldom) < 0.95 and often > 200
    for step in range(8, 80, 4):
        snapshot, coming = run.snapshot(step + 1), textbook_scene(run, step + 1)
        question = uct_scene(snapshot, asked=0).question
        assert not question or question.right == [coming.line[0]]
        assert next_question(snapshot, 1) is None  # Nobody is asked to guess a draw.
        assert ("choose(node.moves)" in lit(coming)) == (coming.line[0] == "B")
        mean, c, total, n, score = map(float, re.findall(r"[\d.]+", coming.sums[0]))
        assert total == step // 4 and 0 < n < total and score > mean and c == 1.41


@pytest.mark.parametrize("search", SEARCHES)
@pytest.mark.parametrize("game", [EARLY.position, start_of("co-up")], ids=["gomoku", "co-up"])
def test_each_search_is_stepped_through_on_a_board_game(game, search, monkeypatch):
    monkeypatch.setattr("tutor.lab.steps.textbook_uct.SIMULATIONS", 60)
    run = record_run(JobContext(), TextbookRun(game, search, depth=2, width=2))
    scenes = [textbook_scene(run, step) for step in range(run.last_step, 0, -7)]
    assert all(
        each.explanation and list(TreeLayout(each.tree, 800, 200).figures()) for each in scenes
    )
    nodes = [drawn for scene in scenes for drawn in scene.tree.walk()]
    assert any("chance" in drawn.name for drawn in nodes) == (game != EARLY.position)
    assert any(drawn.style is NodeStyle.LIT for drawn in nodes)


@pytest.mark.parametrize("text", ["((3 −1) (2 4))", "MAX 【［３，-1］，\r\n[2; 4,]】"])
def test_a_tree_is_read_as_people_type_it(text):
    assert list(parse_tree(text).ends()) == list(parse_tree("[[3, -1], [2, 4]]").ends())


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "begins with"),
        ("[[1, 2]", "not closed"),
        ("[1, 2}", "not closed"),
        ("[1] 2", "2 comes after"),
        ("[1, x]", "x stands where"),
        ("[1.2.3]", "stands where"),
        ("[12345678901]", "stands where"),
        ("[[]]", "at least one"),
        ("[{0.5: 1, 0.4: 2}]", "0.9, not 1"),
        ("[{0.5: 1, 2}]", "every outcome"),
        ("[" * 5000, "10 levels"),
        ("[" + "[1 2 3 4 5 6]" * 20 + "]", "100 ends"),
    ],
)
def test_a_bad_tree_is_refused_with_its_cause(text, cause):
    with pytest.raises(TreeSyntaxError, match=cause):
        parse_tree(text)


def test_a_students_selection_rule_shows_its_own_scores(tmp_path):
    (path := tmp_path / "mean.py").write_text("def selection(r, n, total, c):\n    return r / n\n")
    run = record_run(JobContext(), TextbookRun(parse_tree("[0.25, 0.75]"), "uct", file=path))
    scene = textbook_scene(run, 9)
    assert scene.sums == ["B: selection(0.75, 1, 2, 1.41) = 0.75"]
    assert "UCB" not in " ".join([*scene.columns, scene.explanation])
    assert list(scene.rows.values()) == [("B", "1", "0.750", "0.750"), ("A", "1", "0.250", "0.250")]


def test_the_command_steps_a_tree_with_min_first():
    [shown] = run_cli("textbook", "steps", "tree", "MIN [[3, 9], [5, 4]]", "--json").objects
    assert "It plays B, with the value 5" in shown["text"]
