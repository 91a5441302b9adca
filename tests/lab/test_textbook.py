"""The compiled searches, with their extras off, against the textbook's plain Python."""

import random
from dataclasses import dataclass, replace
from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import ClassicOptions, trace_search
from gomoku import Color, Limit, Point, Position, Rule, Rules
from mcts import UctOptions, UctStepper
from tests.boards import games
from tutor.lab.evaluation_breakdown import evaluate
from tutor.lab.sample_positions import EARLY, ENDGAME, QUIET
from tutor.lab.textbook.alphabeta import alphabeta
from tutor.lab.textbook.game import Gomoku, Tree
from tutor.lab.textbook.minimax import best_move, minimax
from tutor.lab.textbook.uct import uct
from tutor.players import create_player

TEXTBOOK_SWITCHES = ClassicOptions(
    ordering=False, table=False, null=False, extensions=False, reductions=False, solver=False
)
NOISE = 8


def run(position, **switches):
    return trace_search(
        position, replace(TEXTBOOK_SWITCHES, **switches), Limit(nodes=10**6), seed=1
    )


def ends_of(trace):
    """The values of the nodes that tried no move, for the root's side, in the order seen."""
    ends = (event for event in trace.events if event.reason in ("leaf", "outcome"))
    return {event.path: event.score * (-1) ** len(event.path) for event in ends}


@dataclass
class Listed:
    """A game given by its ends alone. It notes which of them a search looks at."""

    ends: dict
    seen: list
    path: tuple = ()

    def is_max(self):
        return len(self.path) % 2 == 0

    def moves(self):
        depth = len(self.path)
        below = (end for end in self.ends if end[:depth] == self.path and end != self.path)
        return list(dict.fromkeys(end[depth] for end in below))

    def play(self, move):
        return Listed(self.ends, self.seen, (*self.path, move))

    def value(self):
        self.seen.append(self.path)
        return self.ends[self.path]


@given(st.recursive(st.integers(-9, 9), lambda inner: st.lists(inner, min_size=1), max_leaves=30))
def test_alpha_beta_is_minimax_on_any_tree(branches):
    assert alphabeta(Tree(branches), 30, -inf, inf) == minimax(Tree(branches), 30)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(games(finished=False, max_moves=30), st.integers(1, 4))
def test_classic_search_gives_the_textbooks_value(position, depth):
    game = Listed(ends_of(run(position, depth=depth, width=3, pruning=False)), [])
    values = {
        run(position, depth=depth, width=3, **switches).analysis.candidates[0].score
        for switches in ({"pruning": False}, {}, {"ordering": True})
    }
    assert values == {minimax(game, depth)} == {alphabeta(game, depth, -inf, inf)}


@pytest.mark.parametrize("sample", [EARLY, QUIET])
@pytest.mark.parametrize("depth", [2, 3])
def test_classic_search_prunes_the_same_leaves(sample, depth):
    every = ends_of(run(sample.position, depth=depth, width=4, pruning=False))
    pruned = list(ends_of(run(sample.position, depth=depth, width=4)))
    first_moves = [path[0] for path in pruned]  # Deepening has ordered the root.
    game = Listed(dict(sorted(every.items(), key=lambda end: first_moves.index(end[0][0]))), [])
    alphabeta(game, depth, -inf, inf)
    assert game.seen == pruned and len(pruned) < len(every)


def test_a_leaf_is_worth_the_evaluation_of_its_position():
    leaves = ends_of(run(EARLY.position, depth=2, width=3, pruning=False, evaluation="static"))
    assert len(leaves) == 9
    for (first, second), value in leaves.items():
        position = EARLY.position.play(first).play(second)
        assert value == pytest.approx(evaluate(position, "static").score, abs=NOISE)


def test_every_search_finds_the_one_win_of_the_endgame():
    game = Gomoku(ENDGAME.position)
    values = {move: minimax(game.play(move), 3) for move in game.moves()}
    assert sorted(values.values()) == [0, 1, 1, 1]  # White is MIN.
    for player in ("classic:depth=4,solver=off,null=off", "uct-plain:fives=off"):
        found = create_player(player, seed=1, memory_mb=4).analyse(game.position, Limit(nodes=500))
        assert found.move == best_move(game, 4)


@dataclass
class Retold:
    """Gomoku with the compiled search's dice: its order of moves, and its playouts whole."""

    stepper: UctStepper
    position: Position
    path: tuple = ()

    def is_max(self):
        return self.position.to_move is Color.BLACK

    def moves(self):
        if self.position.outcome:
            return []
        return [child.move for child in self.stepper.children(self.path)] or ["not listed"]

    def play(self, move):
        position, line = self.position, move if isinstance(move, list) else [move]
        for point in line:
            position = position.play(point)
        return Retold(self.stepper, position, (*self.path, *line))

    def value(self):
        return Gomoku(self.position).value()


@pytest.mark.parametrize(("sample", "c"), [(ENDGAME, 1.4), (EARLY, 0.3)])
def test_compiled_uct_grows_the_textbooks_tree(sample, c):
    options = UctOptions(c=c, radius=1, fives=False, playouts="random", priors=False, solver=False)
    stepper = UctStepper(sample.position, options, seed=3)
    steps = [stepper.step() for _ in range(4 * 80)]
    playouts = (list(step.playout) for step in steps[2::4] if step.playout)

    def compare(node, path):
        compiled = {child.move: child for child in stepper.children(path) if child.visits}
        assert compiled.keys() == node.children.keys()
        for move, child in node.children.items():
            assert compiled[move].visits == child.visits
            assert compiled[move].mean == pytest.approx(child.reward / child.visits)
            compare(child, (*path, move))

    compare(uct(Retold(stepper, sample.position), 80, c, lambda _moves: next(playouts)), ())


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.sampled_from(list(Rule)), st.integers(0, 999))
def test_the_fast_state_follows_the_rules(rule, seed):
    position, dice = Position(Rules(rule, 7)), random.Random(seed)
    state = Gomoku(position)
    while moves := state.moves():
        stones = position.stones
        near = {Point(x + dx, y + dy) for x, y in stones for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
        assert moves == sorted(filter(position.is_legal, near or {position.rules.centre}))
        move = dice.choice(moves if dice.random() < 0.9 else position.legal_points())
        state, position = state.play(move), position.play(move)
        assert state.winner == (position.outcome and position.outcome.winner)
    assert state.position == position and (position.outcome or rule is Rule.RENJU)
