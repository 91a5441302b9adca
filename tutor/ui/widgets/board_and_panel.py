"""A board as large as fits, with a scrolling panel beside it."""

import tkinter as tk

import ttkbootstrap as ttk

from tutor.ui.widgets.board import BoardView, PointHandler
from tutor.ui.widgets.scrolling import ScrollableFrame
from tutor.ui.widgets.theme import px

PANEL_WIDTH, WIDEST_PANEL, GAP = 400, 560, 20


class BoardAndPanel(ttk.Frame):
    """It fills its parent, and the two stand in the middle. Put widgets in `panel`."""

    def __init__(
        self, parent: tk.Misc, on_play: PointHandler | None = None, width: int = PANEL_WIDTH
    ) -> None:
        super().__init__(parent)
        self.board = BoardView(self, on_play)
        self._scroller, self._width = ScrollableFrame(self, width), width
        self.panel = self._scroller.body
        self.board.pack(side="left", fill="y")
        self._scroller.pack(side="left", fill="both", expand=True)
        self.bind("<Configure>", lambda event: self._fit_board(event.width, event.height))
        self.pack(fill="both", expand=True)

    def _fit_board(self, width: int, height: int) -> None:
        side = max(px(100), min(height, width - px(self._width + GAP)))
        margin = max(0, width - side - px(WIDEST_PANEL + GAP)) // 2
        self.board.configure(width=side)
        self.board.pack_configure(padx=(margin, px(GAP)))
        self._scroller.pack_configure(padx=(0, margin))
