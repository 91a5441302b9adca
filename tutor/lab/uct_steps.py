"""UCT one phase at a time, as plain data that a window can hold without loading the engine."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from gomoku import Color, Move, Point, Position, StopSignal, format_move, format_moves
from tutor.i18n import N_, _
from tutor.players import PlayerSpec
from tutor.players.factory import uct_options

if TYPE_CHECKING:
    from mcts import Step

PHASES = {
    "select": N_("Selection"),
    "expand": N_("Expansion"),
    "simulate": N_("Playout"),
    "back_up": N_("Back-up"),
}
MAX_SIMULATIONS = 2000

Line = tuple[Move, ...]


class Arm(NamedTuple):
    """A move as selection sees it. `mean` belongs to the player who makes it."""

    move: Point
    visits: int
    mean: float
    bonus: float

    @property
    def ucb(self) -> float:
        return self.mean + self.bonus


@dataclass(frozen=True)
class Frame:
    """The search after `steps` phases. `arms` covers the nodes along `path` and the picked line.

    `reward` belongs to the player of the path's last move.
    """

    steps: int = 0
    phase: str = ""
    path: Line = ()
    playout: Line = ()
    reward: float | None = None
    arms: dict[Line, tuple[Arm, ...]] = field(default_factory=dict)
    has_priors: bool = False
    choice: Move = None
    is_decided: bool = False

    @property
    def simulations(self) -> int:
        return self.steps // len(PHASES)


class UctWalk:
    """A real search that can be shown at any step. Going back replays it from the seed."""

    def __init__(self, position: Position, spec: PlayerSpec, seed: int) -> None:
        self.subject = position, spec, seed
        self._options = uct_options(spec)
        self._restart()

    def frame(self, steps: int, picked: Line = (), stop: StopSignal | None = None) -> Frame:
        is_decided = not self._go_to(min(steps, MAX_SIMULATIONS * len(PHASES)), stop)
        step = self._step
        path = step.path if step else ()
        lines = {line[:length] for line in (path, picked) for length in range(len(line) + 1)}
        arms = {line: self._arms(line) for line in lines}
        if step is None:
            return Frame(arms=arms, has_priors=self._options.priors, is_decided=is_decided)
        is_whole = step.phase == "back_up"
        return Frame(
            *(self._steps, step.phase, path, step.playout, step.reward, arms),
            has_priors=self._options.priors,
            choice=self._stepper.analysis().move if is_whole else None,
            is_decided=is_decided,
        )

    def _restart(self) -> None:
        from mcts import UctStepper

        position, _spec, seed = self.subject
        self._stepper = UctStepper(position, self._options, seed=seed)
        self._steps = 0
        self._step: Step | None = None
        self._selection: Step | None = None

    def _go_to(self, steps: int, stop: StopSignal | None) -> bool:
        """False if the search ends before that."""
        if steps < self._steps:
            self._restart()
        while self._steps < steps and not (stop and stop.is_set()):
            if (step := self._stepper.step()) is None:
                return False
            self._step, self._steps = step, self._steps + 1
            self._selection = {"select": step, "back_up": None}.get(step.phase, self._selection)
        return True

    def _arms(self, line: Line) -> tuple[Arm, ...]:
        # Visits are counted on the way down, so until the back-up selection's own numbers stand.
        seen = self._selection
        if seen and len(line) < len(seen.path) and seen.path[: len(line)] == line:
            children = seen.levels[len(line)]
        else:
            children = () if None in line else self._stepper.children(list(filter(None, line)))
        return tuple(Arm(child.move, child.visits, child.mean, child.bonus) for child in children)


def mover_at(position: Position, line: Line) -> Color:
    """Who makes the last move of a line."""
    return position.to_move if len(line) % 2 else position.to_move.opponent


def narrate(frame: Frame, position: Position) -> str:
    """What the phase just did, in the interface language."""
    if frame.is_decided:
        return _("The search has decided the game, so there is nothing left to simulate.")
    if not frame.steps:
        return _("Each simulation has four phases. Press Next phase to see the first.")
    move = format_move(frame.path[-1] if frame.path else None)
    if frame.phase == "select":
        return _narrate_selection(frame)
    if frame.phase == "expand":
        return _("The position after {move} is now a node of the tree.").format(move=move)
    reward = frame.reward or 0.0
    black = reward if mover_at(position, frame.path) is Color.BLACK else 1 - reward
    if frame.phase == "back_up":
        text = _(
            "Each move on the path gains a visit: Black's gain a reward of {black:.2f}, and"
            " White's {white:.2f}. If the search stopped now, it would play {choice}."
        )
    elif frame.playout:
        text = _(
            "The game is played on for {count} moves outside the tree. The result is worth"
            " {black:.2f} to Black and {white:.2f} to White."
        )
    else:
        text = _(
            "No moves are played out: the position itself is judged to be worth {black:.2f} to"
            " Black and {white:.2f} to White."
        )
    choice = format_move(frame.choice)
    return text.format(black=black, white=1 - black, count=len(frame.playout), choice=choice)


def _narrate_selection(frame: Frame) -> str:
    *before, move = frame.path
    arm = next(arm for arm in frame.arms[tuple(before)] if arm.move == move)
    if arm.visits or frame.has_priors:
        reason = _(
            "From the root, take the highest UCB each time: {line}. For {move}, it is the mean"
            " {mean:.3f} plus the bonus {bonus:.3f}."
        )
    else:
        reason = _(
            "From the root, take the highest UCB each time: {line}. {move} has never been tried,"
            " so its bonus is infinite."
        )
    return reason.format(line=format_moves(frame.path, " → "), **arm._asdict())
