"""The two players of a refereed game, with their colours and clocks."""

import math
import tkinter as tk

from gomoku import Color, Seat
from tutor.classroom.live.game import LiveGame
from tutor.common.shape_words import side_name
from tutor.play.clocks import HURRY_SECONDS, minutes_and_seconds
from tutor.ui.classroom.live import words
from tutor.ui.play.opening_rule_steps import opening_overlays
from tutor.ui.widgets import theme
from tutor.ui.widgets.board_overlays import Overlay
from tutor.ui.widgets.controls import Panel, Paragraph, label
from tutor.ui.widgets.theme import px


def clock_readings(game: LiveGame | None, ticking: float | None) -> tuple[float, ...]:
    """Each seat's whole seconds left, once the running clock has been charged `ticking`."""
    if game is None or (clock := game.state.clock) is None:
        return ()
    if game.to_act is not None:
        clock = clock.spend(game.to_act, ticking or 0)
    return tuple(math.ceil(clock.left(seat)) for seat in Seat)


def overlays_of(game: LiveGame) -> list[Overlay]:
    return opening_overlays(game.asking) if game.asking else []


class PlayersPanel(Panel):
    def __init__(self, parent: tk.Misc) -> None:
        super().__init__(parent, padding=12)
        self.columnconfigure(1, weight=1)
        self._rows = [
            (label(self), Paragraph(self, font=theme.LARGE), label(self, font=theme.TITLE))
            for _color in Color
        ]
        for row, widgets in enumerate(self._rows):
            for column, widget in enumerate(widgets):
                widget.grid(row=row, column=column, sticky="ew", padx=px(3))
        self._terms = Paragraph(self, muted=True, font=theme.SMALL)
        self._terms.grid(columnspan=3, sticky="ew", pady=(px(4), 0))

    def show(self, game: LiveGame, readings: tuple[float, ...]) -> None:
        self._terms.set(words.terms_line(game.terms))
        for color, (side, name, clock) in zip(Color, self._rows, strict=True):
            seat = game.state.seat_with(color)
            ink = theme.PRIMARY if seat is game.to_act else theme.INK
            side.configure(text=side_name(color), foreground=theme.MUTED)
            name.set(game.players[seat].name, ink)
            is_short = readings and readings[seat] <= HURRY_SECONDS
            clock.configure(foreground=theme.DANGER if is_short else ink)
            clock.configure(text=minutes_and_seconds(readings[seat]) if readings else "")
