"""The lab's jobs for the engine process."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from gomoku import Analysis, Limit, Move, Position
from tutor.jobs.engine_worker import JobContext
from tutor.lab import evaluation_breakdown, side_by_side
from tutor.lab.learning.games import learner
from tutor.lab.learning.rounds import learning_rounds
from tutor.lab.learning.weights import Numbers, untrained
from tutor.lab.matches.background_tournament import ArenaSettings
from tutor.lab.matches.tournament import Tournament
from tutor.lab.side_by_side import JudgedMove
from tutor.lab.steps.alphabeta_trace import AlphaBetaTrace, record_trace
from tutor.lab.steps.tree_picture import MovePath
from tutor.lab.steps.uct_replay import UctReplay
from tutor.lab.steps.uct_snapshot import UctSnapshot
from tutor.lab.which_is_better import ALL_EXPERIMENTS
from tutor.players import PlayerSpec, open_player, warm_up


def arrange(
    context: JobContext, settings: ArenaSettings, position: Position, seed: int
) -> Tournament:
    """Level openings may need a search, and the kernels are compiled before workers want them."""
    return settings.tournament(position, seed, context.stop)


def think(
    context: JobContext, spec: PlayerSpec, position: Position, limit: Limit, seed: int
) -> Analysis:
    """A fresh player each time, so that neither side profits from an earlier search."""
    if not spec.is_outside:
        warm_up(position.rules.rule)
    with open_player(spec, seed=seed) as player:
        return player.analyse(position, limit, stop=context.stop, on_progress=context.report)


def judge(context: JobContext, position: Position, moves: Sequence[Move]) -> list[JudgedMove]:
    return side_by_side.judge(position, moves, context.stop)


def measure(context: JobContext, name: str, seed: int) -> None:
    """Reports each row of an experiment as soon as it is measured."""
    for row in ALL_EXPERIMENTS[name].rows(seed, context.stop):
        context.report(row)


def learn(context: JobContext, method: str, seed: int) -> None:
    for done in learning_rounds(method, seed, context.stop):
        context.report(done)


def reply(_context: JobContext, weights: Numbers | None, position: Position) -> Move:
    """The move of a learner with these weights, or of an untrained one."""
    return learner(untrained() if weights is None else weights, seed=1)(position).move


def uct_snapshot(
    context: JobContext,
    position: Position,
    spec: PlayerSpec,
    seed: int,
    steps: int,
    picked: MovePath,
) -> UctSnapshot:
    """The search stays in the engine process from one step to the next."""
    start = partial(UctReplay, position, spec, seed)
    if context.keep("uct", start).subject != (position, spec, seed):
        context.forget("uct")
    return context.keep("uct", start).snapshot(steps, picked, context.stop)


def alphabeta_trace(
    context: JobContext, position: Position, spec: PlayerSpec, seed: int
) -> AlphaBetaTrace:
    return record_trace(position, spec, seed, context.stop)


def evaluate(
    _context: JobContext, position: Position
) -> dict[str, evaluation_breakdown.EvaluationBreakdown]:
    return {
        kind: evaluation_breakdown.evaluate(position, kind) for kind in evaluation_breakdown.KINDS
    }
