"""The layout of both step-through pages: a board, a tree, and the numbers of one node."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import ttkbootstrap as ttk

from tutor.i18n import _
from tutor.jobs.engine_process import Job, Request
from tutor.players import PlayerSpec
from tutor.ui.lab.controls import PlayerPicker, seed_choice
from tutor.ui.lab.page import LabPage
from tutor.ui.lab.tree import TreeView
from tutor.ui.shell.app import App
from tutor.ui.widgets import theme
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.controls import Paragraph, button
from tutor.ui.widgets.table import Column, Table
from tutor.ui.widgets.theme import px

SHOWN_CHILDREN = 5


class SteppingPage(LabPage):
    """`actions` are Restart, Back, the main step and then longer ones, each with a key."""

    def __init__(
        self,
        app: App,
        searchers: Sequence[str],
        actions: Mapping[str, Callable[[], object]],
        columns: Sequence[Column[Any]],
    ) -> None:
        super().__init__(app)
        self.progress = self.lab.stepping[self.lab.page]
        self._request: Request | None = None
        left, right = ttk.Frame(self.body), ttk.Frame(self.body)
        left.grid(row=0, column=0, sticky="nsew", padx=(0, px(12)))
        right.grid(row=0, column=1, sticky="nsew")
        self.body.columnconfigure(0, weight=1, uniform="thirds")
        self.body.columnconfigure(1, weight=2, uniform="thirds")
        self.body.rowconfigure(0, weight=1)
        self._add_board(left, searchers)
        self._add_buttons(right, actions)
        self._add_views(right, columns)

    def pick(self, key: Any) -> None:
        """Called with a node of the tree that was clicked."""

    def open_row(self, row: Any) -> None:
        """Called with a row of the table that was double-clicked."""

    def ask(self, job: Job, *arguments: object, on_done: Callable[[Any], object]) -> None:
        """Only the latest question is answered."""
        if self._request:
            self._request.cancel()
        lab = self.lab
        if lab.position.outcome:
            self.board.show(lab.position)
            self.tree.show(None)
            self.table.set_rows(())
            self.heading.set(_("Game over"))
            self.story.set(_("The game is over. Take back a move to search."))
        else:
            subject = lab.position, self.progress.spec, lab.seed
            self._request = self.submit(job, *subject, *arguments, on_done=on_done, lane="lab 0")

    def _add_board(self, frame: ttk.Frame, searchers: Sequence[str]) -> None:
        row = ttk.Frame(frame)
        row.pack(fill="x")
        seed = seed_choice(row, self.lab.seed, self._change_seed)
        seed.pack(side="right", anchor="n")
        picker = PlayerPicker(
            row, self.progress.spec, self.lab.defaults, self._change_player, searchers
        )
        picker.pack(fill="x", padx=(0, px(6)))
        self.footnote = Paragraph(frame, muted=True, font=theme.SMALL)
        self.footnote.pack(side="bottom", fill="x", pady=(px(4), 0))
        self.board = BoardView(frame, self.play, side=120, arrow_keys=False)
        self.board.pack(fill="both", expand=True)
        self.board.show(self.lab.position)

    def _add_buttons(self, frame: ttk.Frame, actions: Mapping[str, Callable[[], object]]) -> None:
        row = ttk.Frame(frame)
        row.pack(fill="x")
        keys = ("<Home>", "<Left>", "<Right>", "<Down>", "<Next>", "<End>")
        for key, (text, action) in zip(keys, actions.items(), strict=True):
            style = "primary" if key == "<Right>" else "neutral"
            button(row, text, action, style).pack(side="left", padx=(0, px(4)))
            self.key(key, action)

    def _add_views(self, frame: ttk.Frame, columns: Sequence[Column[Any]]) -> None:
        self.heading = Paragraph(frame, _("Preparing the engine"), font=theme.BOLD)
        self.heading.pack(fill="x", pady=(px(6), 0))
        # Room for two lines keeps the tree still while the sentences change.
        box = ttk.Frame(frame)
        box.pack(fill="x")
        box.rowconfigure(0, minsize=px(50))
        box.columnconfigure(0, weight=1)
        self.story = Paragraph(box)
        self.story.grid(sticky="new")
        side = ttk.Frame(frame)
        side.pack(side="right", fill="y", padx=(px(8), 0))
        self.caption = Paragraph(side, font=theme.SMALL)
        self.caption.pack(fill="x")
        self.table = Table(side, columns, on_open=self.open_row, height=2)
        self.table.pack(fill="both", expand=True)
        self.tree: TreeView[Any] = TreeView(frame, self.pick)
        self.tree.pack(fill="both", expand=True)

    def _change_player(self, spec: PlayerSpec) -> None:
        self.progress.spec, self.progress.step = spec, 0
        self.on_position()

    def _change_seed(self, seed: int) -> None:
        self.lab.set_seed(seed)
        self.on_position()
