"""Pairings and standings on the projector. They follow the results as these come in."""

import tkinter as tk
from collections.abc import Sequence
from functools import partial

import ttkbootstrap as ttk

from tutor.classroom.events import words
from tutor.classroom.events.model import Event
from tutor.classroom.events.store import EventStore
from tutor.ui.shell.app import App
from tutor.ui.shell.projector import Slide, SlidesScreen
from tutor.ui.shell.routes import EventProjectorRoute
from tutor.ui.widgets import theme
from tutor.ui.widgets.shortening import shortened
from tutor.ui.widgets.theme import px

ROWS_A_SLIDE = 12
COLUMNS_SHOWN = 4


class EventProjector(SlidesScreen):
    def __init__(self, app: App, route: EventProjectorRoute) -> None:
        self._event, self._number = route.event, route.number
        self._names_tie_breaks = app.shows_advanced
        super().__init__(app, route, route.event.name, len(self._slides()), self._slide_number)
        self.keep_reading(partial(EventStore(app.session).load, route.event.id), self._follow)

    def _slides(self) -> list[Slide]:
        event = self._event
        sheets = [words.pairings(event, self._number)] if self._number else []
        return [
            Slide(sheet.title, partial(_draw, sheet.headings, rows), words.state(event))
            for sheet in (*sheets, words.ranking(event, names_tie_breaks=self._names_tie_breaks))
            for start in range(0, len(sheet.rows) or 1, ROWS_A_SLIDE)
            for rows in [sheet.rows[start : start + ROWS_A_SLIDE]]
        ]

    def _slide_number(self, index: int) -> Slide:
        slides = self._slides()
        return slides[min(index, len(slides) - 1)]

    def _follow(self, event: Event) -> None:
        if event != self._event and len(event.rounds) >= self._number:
            self._event = event
            self.refresh()


def _draw(headings: Sequence[str], rows: Sequence[words.Row], parent: tk.Misc) -> tk.Widget:
    frame = ttk.Frame(parent)
    # GBK has two bytes for each wide character, and a narrow one is about half a font's size.
    lengths = (
        len("".join(shortened(str(cell)) for cell in row).encode("gbk", "replace")) for row in rows
    )
    size = min(26, 900 / max(lengths, default=1))
    for at in range(ROWS_A_SLIDE + 1):
        frame.rowconfigure(at, weight=1, uniform="row")
    for at, row in enumerate([headings, *rows]):
        font = theme.sized_font(px(size if at else 18), bold=bool(at))
        paper, ink = (theme.PAPER if at % 2 else theme.BACKGROUND), theme.INK if at else theme.MUTED
        for column, cell in enumerate(row[:COLUMNS_SHOWN]):
            frame.columnconfigure(column, weight=1)
            text = shortened(str(cell))
            label = ttk.Label(frame, text=text, font=font, background=paper, foreground=ink)
            label.configure(anchor="center")
            label.grid(row=at, column=column, sticky="nsew")
    return frame
