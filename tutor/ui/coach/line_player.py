"""A narrated line on a board: a caption a step, which plays by itself or is stepped through."""

from __future__ import annotations

import tkinter as tk
from dataclasses import replace
from functools import partial

import ttkbootstrap as ttk

from tutor.coach.text.narration import NarratedLine
from tutor.i18n import _, language
from tutor.ui.coach.drawing import line_overlays
from tutor.ui.coach.linked_text import CoachParagraph
from tutor.ui.widgets import styles, theme
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.controls import box, button, enable, label, restyle, surface_of
from tutor.ui.widgets.dialogs import Dialog
from tutor.ui.widgets.theme import px


def reading_time(text: str) -> int:
    """Milliseconds for a child to look at the board and read a caption."""
    return 900 + len(text) * (110 if language() == "zh" else 40)


class NarratedLinePanel(ttk.Frame):
    """It draws on a board that the caller owns. `shown` counts the steps on the board.

    The buttons stand above the caption, so that they stay under the pointer as it changes.
    """

    def __init__(self, parent: tk.Misc, board: BoardView, *, font: str = theme.BODY) -> None:
        super().__init__(parent, style=styles.plain_style(surface_of(parent)))
        self.line, self.shown = NarratedLine(board.position), 0
        self._board = board
        self._timer = ""
        row = box(self)
        row.pack(fill="x", pady=(0, px(4)))
        self._play = button(row, _("Play the line"), self._toggle)
        self._earlier = button(row, "", partial(self.step, -1), icon="chevron-left")
        self._later = button(row, "", partial(self.step, 1), icon="chevron-right")
        self._count = label(row, color=theme.MUTED)
        for widget in (self._earlier, self._later, self._play, self._count):
            widget.pack(side="left", fill="y", padx=(0, px(6)))
        self.caption = CoachParagraph(self, board=board, font=font)
        self.caption.pack(fill="x")

    @property
    def is_playing(self) -> bool:
        return bool(self._timer)

    def show(self, line: NarratedLine, *, shown: int = 0, play: bool = False) -> None:
        self.line = line
        self._go(shown, play)

    def step(self, change: int) -> None:
        self._go(self.shown + change, False)

    def play(self) -> None:
        """Carry on from here, or start again after the last step."""
        self._go(self.shown % max(1, len(self.line.steps)) + 1, True)

    def pause(self) -> None:
        """Stop playing. Call it before the board is used for something else."""
        if self._timer:
            self.after_cancel(self._timer)
            self._timer = ""
            self._label()

    def destroy(self) -> None:
        self.pause()
        super().destroy()

    def _toggle(self) -> None:
        if self.is_playing:
            self.pause()
        else:
            self.play()

    def _go(self, shown: int, playing: bool) -> None:
        self.pause()
        line, total = self.line, len(self.line.steps)
        self.shown = shown = max(0, min(total, shown))
        if shown:
            step = line.steps[shown - 1]
            self._board.show(step.position, line_overlays(line, shown))
            self.caption.set(step.text)
        else:
            self._board.show(line.start)
            self.caption.set(line.intro)
        if playing and shown < total:
            self._timer = self.after(reading_time(self.caption.words), self._go, shown + 1, True)
        self._count.configure(text=f"{shown} / {total}")
        enable(self._earlier, shown)
        enable(self._later, shown < total)
        enable(self._play, total)
        self._label()

    def _label(self) -> None:
        is_done = self.shown == len(self.line.steps)
        idle = _("Watch again") if is_done else _("Play the line")
        self._play.configure(text=_("Pause") if self.is_playing else idle)
        restyle(self._play, "neutral", "pause-fill" if self.is_playing else "play-fill")


class NarratedLineDialog(Dialog):
    """A line on a board of its own, so that a game in progress stays as it is."""

    def __init__(self, parent: tk.Misc, title: str, line: NarratedLine) -> None:
        super().__init__(parent, title, width=740)
        self.board = BoardView(self.body, side=420)
        self.board.pack(side="left", padx=(0, px(14)))
        CoachParagraph(self.body, line.intro, self.board, font=theme.BOLD).pack(
            fill="x", pady=(0, px(8))
        )
        self.player = NarratedLinePanel(self.body, self.board, font=theme.LARGE)
        self.player.pack(fill="x")
        self.add_button(_("Close"), default=True)
        self.bind("<Left>", lambda _event: self.player.step(-1))
        self.bind("<Right>", lambda _event: self.player.step(1))
        self.player.show(replace(line, intro=""), shown=1, play=True)
