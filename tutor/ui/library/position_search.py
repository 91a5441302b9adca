"""Search by position: the games that reach it, the moves played from it, and how they ended."""

from __future__ import annotations

from dataclasses import replace
from functools import cache, partial

import ttkbootstrap as ttk

from gomoku import Move, Position, format_move
from records import GameEntry, NextMoveStats, PositionMatch, PositionSearchResult, search_position
from tutor.i18n import _
from tutor.jobs.background_thread import BackgroundJob
from tutor.ui.library.board_screen import BaseBoardScreen
from tutor.ui.library.captions import game_columns
from tutor.ui.shell.app import App
from tutor.ui.shell.navigation import Route
from tutor.ui.shell.routes import PositionEditorRoute, PositionSearchRoute, StudyRoute
from tutor.ui.widgets import theme
from tutor.ui.widgets.board_overlays import HeatPatch
from tutor.ui.widgets.controls import Header, Paragraph, button, enable, row
from tutor.ui.widgets.scrolling import wheel
from tutor.ui.widgets.table import Table, TableColumn
from tutor.ui.widgets.theme import px

_MOVES_ON_BOARD = 20


class PositionSearchScreen(BaseBoardScreen):
    def __init__(self, app: App, route: PositionSearchRoute) -> None:
        super().__init__(app, self._play, on_right_click=lambda _point: self._take_back())
        self.route = route
        self._games = app.games(route.owner_id)
        self._load = cache(self._games.load)  # only records with variations are opened
        self._entries: list[GameEntry] | None = None
        self._search: BackgroundJob | None = None
        self._position = route.position or Position()
        Header(self.panel, _("Find a position"))
        self._summary = Paragraph(self.panel, muted=True)
        self._summary.pack(fill="x")
        bar = row(self.panel)
        self._back = button(bar, _("Take back"), self._take_back)
        self._back.pack(side="left")
        button(bar, _("Set up a position…"), self._edit).pack(side="left", padx=px(6))
        self._build_tables()
        self.key("<BackSpace>", self._take_back)
        wheel(self.board, lambda step: self._take_back() if step < 0 else None)
        self._go(self._position)
        self.run(self._games.entries, self._loaded)

    def remember(self) -> Route:
        return replace(self.route, position=self._position)

    def on_show(self) -> None:
        self.board.focus_set()

    def _build_tables(self) -> None:
        columns: list[TableColumn[NextMoveStats]] = [
            TableColumn(_("Next move"), lambda each: format_move(each.move), 80),
            TableColumn(_("Games"), lambda each: each.games, 70, "center"),
            TableColumn(_("Black won"), lambda each: each.black_wins, 80, "center"),
            TableColumn(_("Drawn"), lambda each: each.draws, 70, "center"),
            TableColumn(_("White won"), lambda each: each.white_wins, 80, "center"),
        ]
        *facts, date = game_columns(lambda match: match.entry)

        def day(match: PositionMatch) -> str:
            return match.entry.date[:10]

        tables = ttk.Frame(self.panel)
        tables.pack(fill="both", expand=True)
        tables.columnconfigure(0, weight=1)
        self.moves = Table(tables, columns, on_open=lambda each: self._play(each.move), height=2)
        self.matches: Table[PositionMatch] = Table(
            tables,
            [*(replace(each, width=84) for each in facts), replace(date, text=day, width=92)],
            on_open=self._open,
            empty_text=_("No game reaches this position."),
            height=2,
        )
        for index, table in enumerate[ttk.Frame]((self.moves, self.matches)):
            tables.rowconfigure(index, weight=1)
            table.grid(row=index, column=0, sticky="nsew", pady=(px(8), 0))

    def _loaded(self, entries: list[GameEntry]) -> None:
        self._entries = entries
        self._go(self._position)

    def _go(self, position: Position) -> None:
        self._position = position
        self.board.show(position)
        enable(self._back, position.moves)
        self._summary.set(_("Searching…"))
        if self._search:
            self._search.cancel()
        if self._entries is not None:
            search = partial(search_position, self._entries, position, self._load)
            self._search = self.run(search, self._show)

    def _show(self, found: PositionSearchResult) -> None:
        text = _("Games with this position, in any rotation or reflection: {count}")
        self._summary.set(text.format(count=f"{len(found.matches):,}"))
        self.moves.set_rows(found.continuations)
        self.matches.set_rows(found.matches)
        shown = found.continuations[:_MOVES_ON_BOARD]
        heat = (
            HeatPatch(each.move, each.games / shown[0].games, _short(each.games), theme.PRIMARY)
            for each in shown
            if each.move
        )
        self.board.show(self._position, heat)

    def _play(self, move: Move) -> None:
        position = self._position
        if not position.outcome and move not in position.stones:
            self._go(position.play(move, allow_forbidden=True))

    def _take_back(self) -> None:
        self._go(self._position.rewind(-1))

    def _edit(self) -> None:
        app, owner_id = self.app, self._games.owner_id
        app.show(
            PositionEditorRoute(
                position=self._position,
                on_done=lambda position: app.replace(
                    PositionSearchRoute(position=position, owner_id=owner_id)
                ),
            )
        )

    def _open(self, match: PositionMatch) -> None:
        node, owner_id = match.variation or match.move_count, self._games.owner_id
        self.app.show(
            StudyRoute(
                game_id=match.entry.id, owner_id=owner_id, node=node, symmetry=match.symmetry
            )
        )


def _short(count: int) -> str:
    return str(count) if count < 1000 else f"{count // 1000}k"
