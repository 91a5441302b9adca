"""Leads a player through a tournament opening, one question at a time."""

import tkinter as tk
from collections.abc import Callable, Sequence
from functools import partial

from gomoku import Color, OpeningState, OpeningStep, Point
from tutor.common.game_words import legible, letters_of
from tutor.i18n import _
from tutor.play import opening_words as words
from tutor.ui.widgets import theme
from tutor.ui.widgets.board_overlays import GhostStone, Overlay, RectangleOverlay
from tutor.ui.widgets.controls import Panel, Paragraph, box, button, clear, label, pack_if
from tutor.ui.widgets.theme import px

COUNTS_SHOWN = 8


class OpeningRulePromptPanel(Panel):
    """Buttons answer through `on_answer`. Give clicks on the board to `OpeningState.answer` too."""

    def __init__(self, parent: tk.Misc, on_answer: Callable[[str], object]) -> None:
        super().__init__(parent, theme.SKY, padding=12)
        self._on_answer = on_answer
        self._shown: object = None
        self._title = label(self, font=theme.SMALL, color=theme.MUTED)
        self._title.pack(anchor="w")
        self._task = Paragraph(self, font=theme.HEADING)
        self._task.pack(fill="x", pady=px(2))
        self._news = Paragraph(self)
        self._tip = Paragraph(self, muted=True)
        self._tip.pack(fill="x")
        self._buttons = box(self)

    def show(self, play: OpeningState, names: Sequence[str], is_mine: bool) -> None:
        """An unfinished opening. `names` are by seat, and `is_mine` says who is on turn."""
        if not play.turn or self._shown == (wanted := (play, tuple(names), is_mine)):
            return
        self._shown = wanted
        task, tip = words.instruction(play)
        if not is_mine:
            task = _("Waiting for {name}…").format(name=names[play.turn.seat])
            tip = words.opening_rule_summary(play.rule)
        self._title.configure(text=words.opening_rule_name(play.rule))
        self._task.set(task)
        self._tip.set(tip)
        self._news.set(news := legible(words.news(play, names)))
        pack_if(self._news, news, fill="x", before=self._task)
        self._offer(play.turn.step, play.turn.choices if is_mine else ())

    def _offer(self, step: OpeningStep, choices: Sequence[str]) -> None:
        clear(self._buttons)
        choices = () if step is OpeningStep.PICK else choices[:COUNTS_SHOWN]
        columns = 4 if step is OpeningStep.DECLARE else 2
        for column in range(4):
            used = column < columns
            self._buttons.columnconfigure(column, weight=used, uniform="choice" * used)
        for index, answer in enumerate(choices):
            is_plain = answer.isdecimal() or answer in tuple(Color)
            command = partial(self._on_answer, answer)
            look = "primary" if is_plain else "primary outline"
            control = button(self._buttons, words.choice_label(answer), command, look)
            control.configure(width=1)
            row, column = divmod(index, columns)
            span = 1 if is_plain else columns
            control.grid(row=row, column=column, columnspan=span, sticky="ew")
            control.grid_configure(padx=px(2), pady=px(2))
        pack_if(self._buttons, choices, fill="x", pady=(px(6), 0))


def wants_a_point(play: OpeningState) -> bool:
    return bool(play.turn and play.turn.step not in (OpeningStep.CHOOSE, OpeningStep.DECLARE))


def opening_overlays(play: OpeningState) -> list[Overlay]:
    """The square that the next stone must lie in, or the fifth moves on offer."""
    if play.turn is None:
        return []
    if (reach := play.turn.reach) is not None:
        (x, y), last = play.rules.centre, play.rules.size - 1
        low, high = max(0, x - reach), min(last, y + reach)
        return [RectangleOverlay(Point(low, low), Point(high, high))]
    return [GhostStone(at, Color.BLACK, letter) for at, letter in letters_of(play.offers).items()]
