"""The lab's jobs for the engine process."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from gomoku import Analysis, Limit, Move, Position
from tutor.jobs.engine_worker import JobContext
from tutor.lab import compare, evaluation
from tutor.lab.compare import JudgedMove
from tutor.lab.experiments import EXPERIMENTS
from tutor.lab.state import DefaultSwitches
from tutor.lab.steps.alphabeta_trace import AlphaBetaTrace, record_trace
from tutor.lab.steps.tree_picture import MovePath
from tutor.lab.steps.uct_replay import UctReplay, UctSnapshot
from tutor.players import OPTIONS, PlayerSpec, open_player, prepare_kernels, warm_up
from tutor.players.factory import classic_options, uct_options


def default_switches(_context: JobContext) -> DefaultSwitches:
    """This also makes sure that the kernels are compiled, before several processes want them."""
    prepare_kernels()
    defaults = {}
    for name, switches in OPTIONS.items():
        options = (classic_options if name == "classic" else uct_options)(PlayerSpec(name))
        values = {key: key != "book" and getattr(options, key) for key in switches}
        defaults[name] = {
            key: f"{value:.3g}" if isinstance(value, float) else switches[key].write(value)
            for key, value in values.items()
            if value is not None
        }
    return defaults


def think(
    context: JobContext, spec: PlayerSpec, position: Position, limit: Limit, seed: int
) -> Analysis:
    """A fresh player each time, so that neither side profits from an earlier search."""
    if not spec.is_outside:
        warm_up(position.rules.rule)
    with open_player(spec, seed=seed) as player:
        return player.analyse(position, limit, stop=context.stop, on_progress=context.report)


def judge(context: JobContext, position: Position, moves: Sequence[Move]) -> list[JudgedMove]:
    return compare.judge(position, moves, context.stop)


def measure(context: JobContext, name: str, seed: int) -> None:
    """Reports each row of an experiment as soon as it is measured."""
    for row in EXPERIMENTS[name].rows(seed, context.stop):
        context.report(row)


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


def evaluate(_context: JobContext, position: Position) -> dict[str, evaluation.EvaluationBreakdown]:
    return {kind: evaluation.evaluate(position, kind) for kind in evaluation.KINDS}
