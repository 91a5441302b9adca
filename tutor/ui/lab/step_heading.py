"""The line above a tree: where the search is, or a question for the class, and their tally."""

import tkinter as tk
from collections.abc import Callable
from functools import partial

import ttkbootstrap as ttk

from tutor.i18n import _
from tutor.lab.steps.scene import PredictionQuestion
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import Paragraph, button
from tutor.ui.widgets.theme import px


class SearchStepQuestionBar(ttk.Frame):
    """`on_answer` should take the step that shows who was right."""

    def __init__(self, parent: tk.Misc, on_answer: Callable[[], object]) -> None:
        super().__init__(parent)
        self.question: PredictionQuestion | None = None
        self._on_answer = on_answer
        self._guesses: list[bool] = []
        self.columnconfigure(0, weight=1)
        self.rowconfigure(0, minsize=px(34))  # The tree stands still when buttons appear.
        self._heading = Paragraph(self, _("Preparing the engine"), font=theme.BOLD)
        self._heading.grid(row=0, column=0, sticky="ew")
        self._verdict = ttk.Label(self, font=theme.BOLD)
        self._verdict.grid(row=0, column=1, padx=px(6))
        self._choices = ttk.Frame(self)

    def show(self, heading: str, question: PredictionQuestion | None = None) -> None:
        self.question = question
        self._heading.set(
            question.text if question else heading, theme.INFO if question else theme.INK
        )
        self._verdict.configure(text="")
        self._choices.destroy()
        self._choices = ttk.Frame(self)
        self._choices.grid(row=0, column=2)
        for choice in question.choices if question else ():
            answer = partial(self.answer, choice)
            button(self._choices, choice, answer, "info").pack(side="left", padx=(px(4), 0))

    def answer(self, choice: str) -> None:
        if question := self.question:
            self._guesses.append(is_right := choice in question.right)
            self._on_answer()
            if not is_right:
                text = _("Not quite ({right} of {asked})")
            elif len(question.right) > 1:
                text = _("Right, in a tie ({right} of {asked})")
            else:
                text = _("Right ({right} of {asked})")
            tally = text.format(right=sum(self._guesses), asked=len(self._guesses))
            self._verdict.configure(
                text=tally, foreground=theme.SUCCESS if is_right else theme.DANGER
            )
            self.winfo_toplevel().focus_set()  # The pressed button is gone.
