"""UCT, one phase at a time."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial

from gomoku import format_moves
from tutor.i18n import _
from tutor.lab import workbench
from tutor.lab.uct_steps import MAX_SIMULATIONS, PHASES, Arm, Frame, Line, mover_at, narrate
from tutor.ui.lab.stepping import SHOWN_CHILDREN, SteppingPage
from tutor.ui.lab.tree import Twig
from tutor.ui.shell.app import App
from tutor.ui.widgets import theme
from tutor.ui.widgets.overlays import Heat, Highlight, Overlay, ghost_line
from tutor.ui.widgets.table import Column


def _decimal(number: float) -> str:
    return "∞" if math.isinf(number) else f"{number:.3f}"


class UctPage(SteppingPage):
    def __init__(self, app: App) -> None:
        actions: dict[str, Callable[[], object]] = {
            _("Restart"): lambda: self._go(0),
            _("Previous"): lambda: self._go(self.progress.step - 1),
            _("Next phase"): lambda: self._go(self.progress.step + 1),
            _("Finish the simulation"): partial(self._simulate, 1),
            "+10": partial(self._simulate, 10),
            "+100": partial(self._simulate, 100),
        }
        columns: list[Column[Arm]] = [
            Column(_("Point"), lambda arm: arm.move, 50),
            Column("n", lambda arm: arm.visits, 40, "e"),
            Column(_("Mean"), lambda arm: _decimal(arm.mean), 58, "e", lambda arm: arm.mean),
            Column(_("Bonus"), lambda arm: _decimal(arm.bonus), 58, "e", lambda arm: arm.bonus),
            Column("UCB", lambda arm: _decimal(arm.ucb), 58, "e", lambda arm: arm.ucb),
        ]
        super().__init__(app, ("uct-plain", "uct"), actions, columns)
        self.frame_shown = Frame()
        self._picked: Line | None = None
        self._focus: Line = ()
        self.on_position()

    def on_position(self) -> None:
        self._go(self.progress.step)

    def pick(self, key: Line) -> None:
        self._go(self.progress.step, key)

    def open_row(self, row: Arm) -> None:
        self.pick((*self._focus, row.move))

    def _simulate(self, count: int) -> None:
        self._go((self.progress.step // len(PHASES) + count) * len(PHASES))

    def _go(self, step: int, picked: Line | None = None) -> None:
        self.progress.step = max(0, min(step, MAX_SIMULATIONS * len(PHASES)))
        self._picked = picked
        self.ask(workbench.uct_frame, self.progress.step, picked or (), on_done=self._show)

    def _show(self, frame: Frame) -> None:
        self.frame_shown, self.progress.step = frame, frame.steps
        self._focus = frame.path[:-1] if self._picked is None else self._picked
        self.story.set(narrate(frame, self.lab.position))
        self.heading.set(self._heading(frame))
        self.tree.show(self._twig((), _("Root")))
        arms = frame.arms[self._focus]
        self.table.set_rows(sorted(arms, key=lambda arm: -arm.ucb))
        self.table.select(
            lambda arm: (*self._focus, arm.move) == frame.path[: len(self._focus) + 1]
        )
        line = format_moves(self._focus, " ")
        self.caption.set(
            _("Moves after {line}").format(line=line) if line else _("Moves at the root")
        )
        if frame.has_priors:
            formula = _(
                "UCB = mean + c·P·√N / (1 + n). A move has n visits and prior P; its parent has N."
            )
        else:
            formula = _("UCB = mean + c·√(ln N / n). A move has n visits; its parent has N.")
        self.footnote.set(formula)
        self.board.show(self.lab.position, self._overlays(frame))

    def _heading(self, frame: Frame) -> str:
        if not frame.steps:
            return " → ".join(map(_, PHASES.values()))
        return _("Simulation {number}, phase {index} of 4: {phase}").format(
            number=(frame.steps - 1) // len(PHASES) + 1,
            index=list(PHASES).index(frame.phase) + 1,
            phase=_(PHASES[frame.phase]),
        )

    def _overlays(self, frame: Frame) -> list[Overlay]:
        mover = self.lab.position.to_move
        if self._picked is None and frame.phase != "back_up":
            rings = [Highlight(move) for move in frame.path if move]
            return [*ghost_line(frame.path + frame.playout, mover), *rings]
        line = self._picked or ()
        tried = [arm for arm in frame.arms[line] if arm.visits]
        most = max((arm.visits for arm in tried), default=1)
        heat = [Heat(arm.move, arm.visits / most, str(arm.visits)) for arm in tried]
        return [*ghost_line(line, mover), *heat]

    def _twig(self, line: Line, text: str) -> Twig[Line]:
        """The most visited children, with any that the path or the picked line passes through."""
        frame, children = self.frame_shown, []
        arms = sorted(frame.arms.get(line, ()), key=lambda arm: -arm.visits)
        for rank, arm in enumerate(arms):
            child = (*line, arm.move)
            if child in frame.arms or (arm.visits and rank < SHOWN_CHILDREN):
                figures = f"n={arm.visits}  {arm.mean:.0%}" if arm.visits else _("new")
                children.append(self._twig(child, f"{arm.move}  {figures}"))
        if hidden := len(arms) - len(children):
            children.append(Twig(line, _("{count} more").format(count=hidden), ink=theme.MUTED))
        stone = mover_at(self.lab.position, line) if line else None
        is_lit = bool(frame.steps) and frame.path[: len(line)] == line
        return Twig(line, text, stone, children, is_lit, line == self._focus)
