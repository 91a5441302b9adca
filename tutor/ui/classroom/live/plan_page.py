"""A plan to read before class. Its words and answers wait for a click, in case it is projected."""

import tkinter as tk
from functools import partial

import ttkbootstrap as ttk

from tutor.classroom.plans.model import Plan, PlanStep, QuestionStep
from tutor.classroom.plans.printing import teacher_notes
from tutor.common.game_words import legible
from tutor.i18n import _
from tutor.ui.classroom.live import words
from tutor.ui.classroom.live.shared_widgets import marks_of
from tutor.ui.widgets import theme
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.controls import Paragraph, button, clear
from tutor.ui.widgets.scrolling import ScrollableFrame
from tutor.ui.widgets.theme import px


class PlanPreviewPage(ScrollableFrame):
    def show(self, plan: Plan | None, *, in_full: bool = False) -> None:
        clear(self.body)
        if plan is None:
            about = _(
                "With no plan, you see every board, send positions, ask for moves and pair "
                "the pupils for games."
            )
            _add_line(self.body, about, theme.LARGE)
            return
        _add_line(self.body, words.plan_title(plan), theme.TITLE)
        for heading, text in ((_("Aim"), plan.aim), (_("Before class"), plan.prepare)):
            if str(text):
                _add_line(self.body, f"{heading} · {text}", theme.LARGE)
        if not in_full:
            read = partial(self.show, plan, in_full=True)
            button(self.body, _("Read it, with the answers"), read).pack(anchor="w", pady=px(6))
        for part in plan.parts:
            minutes = _("{count} min").format(count=part.minutes)
            _add_line(
                self.body, f"{part.title} · {minutes}", theme.HEADING if in_full else theme.BODY
            )
            for step in part.steps if in_full else ():
                self._add_step(step)

    def _add_step(self, step: PlanStep) -> None:
        row, seen = ttk.Frame(self.body), step.shown
        row.pack(fill="x", pady=px(4))
        if seen.position.stones:
            board = BoardView(row, side=280)
            board.pack(side="left", anchor="n", padx=(0, px(12)))
            board.numbers, right = True, step.answers if isinstance(step, QuestionStep) else ()
            board.show(seen.position, marks_of(seen.lit, seen.lettered, right=right))
        _add_line(row, str(seen.text), theme.BOLD)
        _add_line(row, str(step.say))
        for label, text in teacher_notes(step):
            _add_line(row, f"{label} · {text}")


def _add_line(parent: tk.Misc, text: str, font: str = theme.BODY) -> None:
    Paragraph(parent, legible(text), font=font).pack(fill="x", pady=(0, px(5)))
