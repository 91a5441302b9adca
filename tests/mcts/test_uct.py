import math
from dataclasses import replace

import pytest
from hypothesis import given, settings

from engine import evaluation_terms, win_rate
from gomoku import GomokuError, Limit, format_moves, parse_point, parse_position
from mcts import GUIDED, PLAIN, UctSearch, UctStepper, bench
from tests.boards import games

POSITION = parse_position("h8i9j6")


def analyse(position, options, nodes):
    return UctSearch(options, seed=5, memory_mb=8).analyse(position, Limit(nodes=nodes))


def distance(point, stones):
    return min(max(abs(point.x - x), abs(point.y - y)) for x, y in stones)


@pytest.mark.parametrize("base", [PLAIN, GUIDED])
@pytest.mark.parametrize("radius", [0, 1, 2, 3])
def test_the_root_has_every_point_within_the_radius(base, radius):
    analysis = analyse(POSITION, replace(base, radius=radius), 500)
    near = {p for p in POSITION.legal_points() if distance(p, POSITION.stones) <= (radius or 15)}
    assert {each.move for each in analysis.candidates} == near
    assert sum(each.visits for each in analysis.candidates) == analysis.nodes == 500


def test_adjacent_points_are_tried_first():
    tried = {
        each.move for each in analyse(parse_position("h8"), PLAIN, 8).candidates if each.visits
    }
    assert [distance(move, [parse_point("h8")]) for move in tried] == [1] * 8


def test_a_lost_position_is_not_called_even_when_the_choice_is_untried():
    analysis = analyse(parse_position("h8a1i8a3j8o1h12o3i12o15j12"), GUIDED, 3)
    assert analysis.candidates[0].visits == 0
    assert (analysis.win_rate, analysis.line) == (0, (analysis.move,))


def test_without_the_five_check_a_block_is_one_move_of_many():
    position = parse_position("h8g8i8a1j8a3k8")
    assert len(analyse(position, PLAIN, 100).candidates) == 1
    assert len(analyse(position, replace(PLAIN, fives=False), 100).candidates) > 50


def test_the_final_choice_is_the_best_well_visited_move_or_the_most_visited():
    best, *others = analyse(POSITION, PLAIN, 5000).candidates
    most = max(each.visits for each in (best, *others))
    assert best.visits >= most / 4
    assert all(each.win_rate <= best.win_rate for each in others if each.visits >= most / 4)
    assert analyse(POSITION, replace(PLAIN, choice="visits"), 5000).candidates[0].visits == most


@pytest.mark.parametrize("options", [PLAIN, GUIDED])
def test_stepping_gives_the_same_tree_as_running(options):
    stepper = UctStepper(POSITION, options, seed=5)
    for _ in range(300):
        steps = [stepper.step() for _ in range(4)]
        assert [step.phase for step in steps] == ["select", "expand", "simulate", "back_up"]
        assert steps[1].path[: len(steps[0].path)] == steps[0].path
    assert stepper.analysis().candidates == analyse(POSITION, options, 300).candidates


def test_plain_selection_is_ucb1():
    stepper = UctStepper(POSITION, seed=1)
    for _ in range(4 * 400):
        stepper.step()
    step = stepper.step()
    children = step.levels[0]
    for child in children:
        assert child.bonus == pytest.approx(math.sqrt(2 * math.log(400) / child.visits))
    assert step.path[0] == max(children, key=lambda child: child.mean + child.bonus).move


@settings(max_examples=25)
@given(position=games(max_moves=30, finished=False))
def test_a_random_playout_is_a_legal_game_with_the_right_reward(position):
    stepper = UctStepper(position, seed=2)
    for _ in range(3):
        _, _, step, _ = (stepper.step() for _ in range(4))
        game = position
        for move in (*step.path, *step.playout):
            assert not game.stones or distance(move, game.stones) <= 3
            game = game.play(move)
        mover = position.to_move if len(step.path) % 2 else position.to_move.opponent
        winner = game.outcome and game.outcome.winner
        assert step.reward == (float(winner is mover) if winner else 0.5)
        assert game.outcome or game.rules.rule == "renju"


def test_a_leaf_is_worth_what_the_coachs_curve_makes_of_its_score():
    stepper = UctStepper(POSITION, GUIDED, seed=1)
    judged = [step for _ in range(200) if (step := stepper.step()).phase == "simulate"]
    quiet = [step for step in judged if not step.playout and 0 < step.reward < 1]
    assert max(len(step.path) for step in quiet) > 3
    for step in quiet:
        leaf = parse_position(format_moves([*POSITION.moves, *step.path]))
        terms = evaluation_terms(leaf, "spatial")
        score = sum(term.value if term.color is leaf.to_move else -term.value for term in terms)
        assert step.reward == pytest.approx(1 - win_rate(score))


@pytest.mark.parametrize("radius", [1, 2, 3])
def test_guided_search_keeps_to_its_radius_below_the_root(radius):
    stepper = UctStepper(POSITION, replace(GUIDED, radius=radius, solver=False), seed=1)
    for _ in range(400):
        stepper.step()
    first = stepper.analysis().move
    replies = stepper.children([first])
    assert 0 < max(distance(each.move, POSITION.play(first).stones) for each in replies) <= radius


def test_the_next_search_starts_from_this_tree():
    searcher = UctSearch(GUIDED)
    first = searcher.analyse(POSITION, Limit(nodes=5000))
    later = searcher.analyse(POSITION.play(first.line[0]).play(first.line[1]), Limit(nodes=10))
    assert sum(each.visits for each in later.candidates) > 50


@pytest.mark.parametrize("options", [PLAIN, GUIDED])
def test_the_search_goes_on_when_its_memory_is_full(options):
    analysis = UctSearch(options, seed=1, memory_mb=1).analyse(POSITION, Limit(nodes=20_000))
    assert analysis.nodes == 20_000
    assert POSITION.is_legal(analysis.move)


def test_the_bench_signature_repeats():
    assert bench(200).nodes == bench(200).nodes


@pytest.mark.parametrize("change", [{"c": -1}, {"c": math.nan}, {"radius": 4}, {"playouts": "x"}])
def test_bad_options_are_refused(change):
    with pytest.raises(GomokuError):
        replace(PLAIN, **change)
