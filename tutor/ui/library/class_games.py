"""Records for a teacher: a class's latest games, those most worth a look first."""

from __future__ import annotations

from dataclasses import replace
from itertools import chain, takewhile

import ttkbootstrap as ttk

from gomoku import Position
from tutor.classroom.reports.class_games import GAMES_EACH, PupilGameSummary, in_order, latest_games
from tutor.classroom.roster.classroom import Classroom
from tutor.i18n import _
from tutor.jobs.engine_worker import JobContext
from tutor.ui.library.whose_games_picker import RecordListChoice
from tutor.ui.shell.app import App
from tutor.ui.shell.navigation import Route
from tutor.ui.shell.routes import PupilGameReviewRoute, RecordsRoute
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import theme
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.board_overlays import crosses
from tutor.ui.widgets.controls import Header, button, enable, row
from tutor.ui.widgets.table import Table, TableColumn
from tutor.ui.widgets.theme import px


class ClassGamesScreen(Screen):
    def __init__(self, app: App, route: RecordsRoute, classroom: Classroom) -> None:
        super().__init__(app, padding=12)
        self.route, self._classroom = route, classroom
        app.state.class_id = classroom.id
        about = _(
            "Each pupil's last {count} games. First come the latest week's plainest errors, "
            "one from each pupil. Games with your notes go to the end."
        )
        header = Header(self, _("Records"), about.format(count=GAMES_EACH))
        RecordListChoice(header.actions, self, RecordsRoute(class_id=classroom.id)).pack()
        bar = row(self, "bottom", 8)
        self._go = button(bar, _("Go through the games"), self._open, "primary")
        self._go.pack(side="left")
        self._count = ttk.Label(bar, text=_("Opening…"), foreground=theme.MUTED)
        self._count.pack(side="right")
        self.preview = BoardView(self, side=280, coordinates=False)
        self.preview.pack(side="right", anchor="n", padx=(px(10), 0))
        columns: list[TableColumn[PupilGameSummary]] = [
            TableColumn(_("Pupil"), lambda game: "✎ " * game.has_notes + game.pupil.username, 90),
            TableColumn(_("Why look"), lambda game: game.why, 360),
            TableColumn(
                _("At move"), lambda game: game.moment and game.moment.number, 60, "center"
            ),
            TableColumn(_("Opponent"), _opponent, 90),
            TableColumn(_("Date"), lambda game: game.entry.date[:10], 80),
        ]
        self.table = Table(
            self,
            columns,
            on_open=lambda _game: self._open(),
            on_select=self._preview,
            color=lambda game: theme.MUTED if game.has_notes else None,
            empty_text=_("No games yet. They arrive in a live lesson, or when you collect work."),
            height=3,
        )
        self.table.pack(fill="both", expand=True)
        self._preview([])
        self.run_job(self._load, self._show, on_progress=self._show)

    def remember(self) -> Route:
        game = self.table.selected
        selected = _key(game) if game and not game.has_notes else ""
        return replace(self.route, class_id=self._classroom.id, selected=selected)

    def on_show(self) -> None:
        self.table.tree.focus_set()

    def _load(self, context: JobContext) -> list[PupilGameSummary]:
        """The list shows at once, and again when its new games have been examined."""
        games = in_order([*chain(*latest_games(self._classroom, examine=False))])
        if any(game.is_waiting for game in games):
            context.report(games)
            pupils = takewhile(lambda _: not context.stop.is_set(), latest_games(self._classroom))
            games = in_order([*chain(*pupils)])
        return games

    def _show(self, games: list[PupilGameSummary]) -> None:
        chosen = self.table.selected
        key = _key(chosen) if chosen and chosen is not self.table.rows[0] else self.route.selected
        self.table.set_rows(games)
        text = _("Games: {count} · With notes: {noted}")
        noted = sum(game.has_notes for game in games)
        self._count.configure(text=text.format(count=len(games), noted=noted))
        self.table.select(lambda _game: True)
        self.table.select(lambda game: _key(game) == key and not game.has_notes)

    def _preview(self, games: list[PupilGameSummary]) -> None:
        enable(self._go, games)
        position = games[0].entry.position() if games else Position()
        if games and (moment := games[0].moment):
            played = position.moves[moment.number - 1]
            self.preview.show(position.rewind(moment.number - 1), crosses(played))
        else:
            self.preview.show(position)

    def _open(self) -> None:
        if game := self.table.selected:
            self.app.show(PupilGameReviewRoute.among(self.table.rows, self.table.rows.index(game)))


def _key(game: PupilGameSummary) -> str:
    """Two classmates have their game under the same id."""
    return f"{game.pupil.id} {game.entry.id}"


def _opponent(game: PupilGameSummary) -> str:
    return getattr(game.entry, game.side.opponent.value) if game.side else ""
