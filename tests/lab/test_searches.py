"""The lab shows the real searchers: what it displays agrees with running them."""

from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gomoku import Limit, parse_moves, parse_position
from tests.boards import games, setup
from tutor.export.chart import chart_svg
from tutor.i18n import LANGUAGES, set_language
from tutor.lab import alphabeta_steps, experiments
from tutor.lab.compare import Ruling, Thinking, effort_chart, judge
from tutor.lab.evaluation import evaluate
from tutor.lab.samples import FOURS, OPEN_THREE, QUIET, SAMPLES
from tutor.lab.uct_steps import PHASES, UctWalk, narrate
from tutor.players import create_player, parse_player

BARE = "table=off,extensions=off,solver=off"


def rulings(position, moves):
    return [truth.ruling for truth in judge(position, parse_moves(moves))]


def test_the_solver_says_who_blocked():
    right, wrong = judge(OPEN_THREE.position, parse_moves("f8a1"))
    assert (right.ruling, wrong.ruling) == (Ruling.DEFENDS, Ruling.LOSES)
    assert wrong.sentence("uct") == "uct is wrong: a1 loses by force, and f8 stops that."


def test_the_solver_says_who_won():
    position = setup(black="g8h8i8", white="c3c4c5")
    assert rulings(position, "f8a15") == [Ruling.WINS, Ruling.MISSES_WIN]


def test_nobody_is_blamed_in_a_lost_position_or_praised_in_an_open_one():
    assert rulings(setup(black="a1", white="f8g8h8i8"), "e8") == [Ruling.LOST_ANYWAY]
    assert rulings(parse_position("h8"), "h9a1") == [Ruling.UNKNOWN] * 2


@pytest.mark.parametrize("player", ["uct-plain", "classic:lines=5"])
def test_the_heat_map_and_the_chart_follow_the_reports(player):
    thinker = Thinking(parse_player(player))
    searcher = create_player(player, seed=1, memory_mb=8)
    final = searcher.analyse(QUIET.position, Limit(nodes=3000), on_progress=thinker.reports.append)
    thinker.reports.append(final)
    shades = {point: shade for point, shade, _text in thinker.heat()}
    assert (set(shades), max(shades.values())) == ({each.move for each in final.candidates}, 1)
    [curve] = effort_chart([thinker], by_nodes=True).curves
    assert len(curve.points) > 1
    assert curve.labels[max(curve.labels)] == str(final.move)


@pytest.mark.parametrize("player", ["uct-plain:radius=1", "uct"])
def test_stepping_uct_gives_the_tree_of_a_run_with_that_seed(player):
    frame = UctWalk(QUIET.position, parse_player(player), 7).frame(60 * len(PHASES))
    run = create_player(player, seed=7).analyse(QUIET.position, Limit(nodes=60))
    assert frame.choice == run.move
    stepped = {arm.move: arm.visits for arm in frame.arms[()]}
    assert stepped == {candidate.move: candidate.visits for candidate in run.candidates}


@pytest.mark.parametrize("player", ["uct-plain:radius=1", "uct:solver=off"])
def test_selection_takes_the_highest_ucb_that_is_shown(player):
    walk = UctWalk(QUIET.position, parse_player(player), 1)
    for simulation in range(0, 80, 7):
        frame = walk.frame(simulation * len(PHASES) + 1)
        for depth, move in enumerate(frame.path):
            bounds = {arm.move: arm.ucb for arm in frame.arms[frame.path[:depth]]}
            assert bounds[move] == max(bounds.values())


def test_a_playout_is_a_legal_game_and_going_back_shows_it_again():
    walk = UctWalk(QUIET.position, parse_player("uct-plain"), 1)
    frames = [walk.frame(step) for step in range(9)]
    assert [frame.phase for frame in frames[1:5]] == list(PHASES)
    assert len({narrate(frame, QUIET.position) for frame in frames[:5]}) == 5
    assert walk.frame(3) == frames[3]
    position = QUIET.position
    for move in frames[3].path + frames[3].playout:
        position = position.play(move)
    assert len(position.moves) > len(QUIET.position.moves) + 1


def record(switches):
    return alphabeta_steps.record(QUIET.position, parse_player(f"classic:{switches},{BARE}"), 1)


@pytest.mark.parametrize("sample", SAMPLES)
def test_pruning_never_changes_the_value(sample):
    def value(switches):
        searcher = create_player(f"classic:depth=3,{switches},{BARE}", seed=1, memory_mb=4)
        return searcher.analyse(sample.position, Limit(nodes=10**8)).candidates[0].score

    assert value("pruning=off") == value("ordering=off") == value("ordering=on")


def test_every_value_and_cut_off_that_is_shown_follows_from_the_children():
    trace = record("depth=2,ordering=off")
    inner = [node for node in trace.nodes if node.children]
    for node in inner:
        values = [trace.nodes[child].value for child in node.children]
        assert node.value == (max if node.is_max else min)(values)
        is_outside = node.value >= node.beta if node.is_max else node.value <= node.alpha
        assert (node.reason == alphabeta_steps.CUT_OFF) == is_outside
    assert len(trace.nodes) == trace.counts[-1] < trace.minimax_counts[-1]
    assert "Cut-off" in trace.narrate(trace.next_cut_off(0))
    first, second = (trace.nodes[child] for child in trace.nodes[0].children[:2])
    assert trace.window_at(trace.nodes[0], first.left) == second.window != first.window


def test_a_trace_ends_with_the_result_of_a_run():
    trace = record("depth=2")
    run = create_player(f"classic:depth=2,{BARE}", seed=1).analyse(QUIET.position, Limit(60))
    assert (trace.move, trace.nodes[0].value) == (run.move, run.candidates[0].score)


def test_the_evaluation_names_the_points_of_each_shape():
    parts = {
        part.name: part for part in evaluate(OPEN_THREE.position).parts if part.color == "black"
    }
    assert set(parts["open-four"].points) == set(parse_moves("f8j8"))
    assert all(part.title for part in evaluate(FOURS.position).parts)


@pytest.mark.parametrize("name", experiments.EXPERIMENTS)
def test_an_experiment_quotes_its_own_measurements(name, monkeypatch):
    for constant in ("TRIALS", "GAMES"):
        monkeypatch.setattr(experiments, constant, 2)
    monkeypatch.setattr(experiments, "GAME_SIMULATIONS", 50)
    monkeypatch.setattr(experiments, "SIMULATIONS", 1000)
    experiment = experiments.EXPERIMENTS[name]
    monkeypatch.setitem(vars(experiment), "settings", experiment.settings[:2])
    rows = list(experiment.rows(seed=1))
    key = {"open-three": "belief", "pruning": "pruned", "exploration": "focus", "radius": "moves"}
    for language in LANGUAGES:
        set_language(language)
        assert experiment.cell(key[name], rows[1]) in experiment.conclusion(rows)
        chart = experiment.chart(rows)
        assert chart.title in ElementTree.fromstring(chart_svg(chart)).itertext()


@settings(max_examples=25)
@given(games(finished=False, max_moves=45), st.sampled_from(["uct", "uct-plain"]))
def test_any_position_can_be_stepped_through(position, player):
    walk = UctWalk(position, parse_player(player), 1)
    for step in (0, 1, 2, 3, 4, 81):
        frame = walk.frame(step)
        assert narrate(frame, position)
        assert frame.path[:-1] in frame.arms
    trace = alphabeta_steps.record(position, parse_player("classic:depth=2"), 1)
    for step in range(0, len(trace.steps), 7):
        assert trace.narrate(step) and trace.headline(step)
    assert all(part.title for part in evaluate(position).parts)
