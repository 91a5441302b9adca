"""A board beside a panel, with a note's marks on it and a way to copy its moves."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable, Iterator
from typing import Any

import ttkbootstrap as ttk

from gomoku import Point
from records import Note
from tutor.data.settings import SHOW_COORDINATES
from tutor.i18n import _
from tutor.ui.shell.app import App
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import board_overlays, theme
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.controls import copy_to_clipboard
from tutor.ui.widgets.theme import px


class BaseBoardScreen(Screen):
    """A square `board` on the left, as large as leaves `panel_width` for the `panel`."""

    def __init__(
        self,
        app: App,
        on_play: Callable[[Point], object],
        *,
        on_right_click: Callable[[Point], object] | None = None,
        panel_width: int = 470,
        arrow_keys: bool = True,
    ) -> None:
        super().__init__(app, padding=12)
        self.board = BoardView(self, on_play, on_right_click=on_right_click, arrow_keys=arrow_keys)
        self.board.coordinates = app.session.settings.get(SHOW_COORDINATES)
        self.board.pack(side="left", fill="y", padx=(0, px(14)))
        self.panel = ttk.Frame(self)
        self.panel.pack_propagate(False)
        self.panel.pack(side="left", fill="both", expand=True)
        self._panel_width = panel_width
        self.bind("<Configure>", self._keep_square)

    def _keep_square(self, event: tk.Event[Any]) -> None:
        side = min(event.height - px(24), event.width - px(self._panel_width + 38))
        self.board.configure(width=max(px(100), side))


def copy_moves(screen: Screen, text: str) -> None:
    copy_to_clipboard(screen, text)
    screen.app.toast(_("The moves are on the clipboard."))


def note_overlays(note: Note) -> Iterator[board_overlays.Overlay]:
    for point, mark in note.marks:
        yield board_overlays.SymbolOverlay(point, mark.value, theme.DANGER)
    for point, text in note.labels:
        yield board_overlays.TextOverlay(point, text[:4])
    for start, end in note.arrows:
        yield board_overlays.Arrow(start, end)
