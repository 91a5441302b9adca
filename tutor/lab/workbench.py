"""What the lab remembers during a visit, and its jobs for the engine process."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

from gomoku import Analysis, Limit, Move, Position
from tutor.jobs.engine_worker import JobContext
from tutor.lab import alphabeta_steps, compare, evaluation
from tutor.lab.arena import Arena, ArenaSettings
from tutor.lab.compare import Thinking, Truth
from tutor.lab.conclusions import Row
from tutor.lab.experiments import EXPERIMENTS
from tutor.lab.samples import OPEN_THREE, TINY
from tutor.lab.tree import Path
from tutor.lab.uct_steps import Frame, UctWalk
from tutor.players import OPTIONS, PlayerSpec, open_player, parse_player, prepare_kernels, warm_up
from tutor.players.factory import classic_options, uct_options

Defaults = dict[str, dict[str, str]]
"""Each searcher's own setting of each switch that has a fixed one."""


@dataclass
class Stepping:
    """Whom a step-through page follows, and how far it has got."""

    spec: PlayerSpec
    step: int = 0


def _first_steppings() -> dict[str, Stepping]:
    return {page: Stepping(parse_player(case.player)) for page, case in TINY.items()}


@dataclass
class ExperimentRun:
    """The rows of an experiment so far, and the seed that they were measured with."""

    seed: int
    rows: list[Row] = field(default_factory=list)


@dataclass
class Lab:
    """Once a position is chosen, every page shows it. Until then, each has its own sample."""

    position: Position = field(default_factory=lambda: OPEN_THREE.position)
    ahead: tuple[Move, ...] = ()
    """The moves that have been taken back, the next one first."""
    is_chosen: bool = False
    page: str = "compare"
    is_projected: bool = False
    predicts: bool = False
    evaluation: str = "learned"
    seed: int = 1
    limit: Limit = field(default_factory=lambda: Limit(1))
    thinkers: list[Thinking] = field(
        default_factory=lambda: [
            Thinking(parse_player(text)) for text in ("uct-plain", "classic:lines=10")
        ]
    )
    truths: list[Truth] = field(default_factory=list)
    stepping: dict[str, Stepping] = field(default_factory=_first_steppings)
    plan: ArenaSettings = field(default_factory=ArenaSettings)
    arena: Arena | None = None
    arena_origin: tuple[ArenaSettings, int] | None = None
    """The plan and the seed as they were when the arena started."""
    experiment: str = next(iter(EXPERIMENTS))
    measured: dict[str, ExperimentRun] = field(default_factory=dict)
    defaults: Defaults = field(default_factory=dict)

    def turn_to(self, page: str) -> None:
        self.page = page
        if not self.is_chosen:
            self.position = (TINY[page].sample if page in TINY else OPEN_THREE).position

    def return_to_tiny_case(self) -> None:
        self.stepping[self.page].spec = parse_player(TINY[self.page].player)
        self.is_chosen, self.ahead = False, ()
        self.turn_to(self.page)
        self._start_over()

    def set_position(self, position: Position) -> None:
        """Moving along one line, in either direction, keeps the rest of that line ahead."""
        line, count = self.position.moves + self.ahead, len(position.moves)
        is_same_start = position.rewind(0) == self.position.rewind(0)
        is_on_line, self.is_chosen = is_same_start and position.moves == line[:count], True
        self.position, self.ahead = position, line[count:] if is_on_line else ()
        self._start_over()

    def bring(self, position: Position) -> None:
        """A finished game is shown before its last move, where there is something to search."""
        self.set_position(position)
        if position.outcome:
            self.set_position(position.rewind(-1))

    def set_seed(self, seed: int) -> None:
        self.seed = seed
        self._start_over()

    def forget_thoughts(self) -> None:
        self.thinkers, self.truths = [Thinking(thinker.spec) for thinker in self.thinkers], []

    def close(self) -> None:
        if self.arena:
            self.arena.close()

    def _start_over(self) -> None:
        self.forget_thoughts()
        for stepping in self.stepping.values():
            stepping.step = 0


def default_switches(_context: JobContext) -> Defaults:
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


def judge(context: JobContext, position: Position, moves: Sequence[Move]) -> list[Truth]:
    return compare.judge(position, moves, context.stop)


def measure(context: JobContext, name: str, seed: int) -> None:
    """Reports each row of an experiment as soon as it is measured."""
    for row in EXPERIMENTS[name].rows(seed, context.stop):
        context.report(row)


def uct_frame(
    context: JobContext, position: Position, spec: PlayerSpec, seed: int, steps: int, picked: Path
) -> Frame:
    """The search stays in the engine process from one step to the next."""
    start = partial(UctWalk, position, spec, seed)
    if context.keep("uct", start).subject != (position, spec, seed):
        context.forget("uct")
    return context.keep("uct", start).frame(steps, picked, context.stop)


def alphabeta_trace(
    context: JobContext, position: Position, spec: PlayerSpec, seed: int
) -> alphabeta_steps.Trace:
    return alphabeta_steps.record(position, spec, seed, context.stop)


def evaluate(_context: JobContext, position: Position) -> dict[str, evaluation.Evaluation]:
    return {kind: evaluation.evaluate(position, kind) for kind in evaluation.KINDS}
