"""The games and the homework behind a cell, a row or a column of the heat map."""

from dataclasses import replace
from functools import partial

import ttkbootstrap as ttk

from records import GameRecord
from tutor.classroom.homework.task_sources import task_name
from tutor.classroom.reports.class_report import GameWithMistakes, HomeworkMistake, PupilReport
from tutor.common import concept_words
from tutor.data.games import SavedGameStore
from tutor.export.chart.model import Chart, ChartSeries
from tutor.i18n import _, explain
from tutor.jobs.background_thread import BackgroundJob
from tutor.ui.classroom.homework.words import clock_time
from tutor.ui.shell.app import App
from tutor.ui.shell.navigation import Route
from tutor.ui.shell.routes import MistakeExamplesRoute, ProgressRoute, PupilGameReviewRoute
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import theme
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.board_overlays import RingOverlay, crosses
from tutor.ui.widgets.chart import LineChart
from tutor.ui.widgets.controls import Header, button, enable, pack_row
from tutor.ui.widgets.table import Table, TableColumn
from tutor.ui.widgets.theme import px

_Case = GameWithMistakes | HomeworkMistake


class MistakeExamplesScreen(Screen):
    def __init__(self, app: App, route: MistakeExamplesRoute) -> None:
        super().__init__(app)
        self.route = route
        self._loading: BackgroundJob | None = None
        whose = route.row.pupil.username if route.row else route.report.classroom.name
        title = f"{whose} · {concept_words.title(route.concept)}" if route.concept else whose
        header = Header(self, title, concept_words.summary(route.concept) if route.concept else "")
        self._review = button(header.actions, _("Review"), self._open_review, "primary")
        pack_row(self._review, side="right")
        self._selected([])
        left = ttk.Frame(self)
        left.pack(side="left", fill="y", padx=(0, px(12)))
        self.board = BoardView(self, side=100)
        self.board.pack(fill="both", expand=True)
        if route.row and not route.concept:
            progress = partial(app.show, ProgressRoute(user_id=route.row.pupil.id))
            pack_row(button(header.actions, _("Seen and missed"), progress), side="right")
            self._add_trend(left, route.row)
        columns: list[TableColumn[_Case]] = [
            TableColumn(_("Pupil"), lambda case: case.pupil.username, 120),
            TableColumn(_("When"), lambda case: clock_time(case.at), 130),
            TableColumn(_("Accuracy"), _accuracy, 75, "center"),
            TableColumn(_("Mistakes"), _mistakes, 220),
        ]
        self.table = Table(
            left,
            columns,
            on_select=self._selected,
            on_open=lambda _case: self._review.invoke(),
            empty_text=_("No reviewed game belongs here."),
            height=3,
        )
        self.table.pack(fill="both", expand=True)

        def find() -> list[_Case]:
            whose = route.row.pupil.id if route.row else None
            games = route.report.cases(whose, route.concept)
            cases: list[_Case] = [*games, *route.report.homework_mistakes(whose, route.concept)]
            return sorted(cases, key=lambda case: case.at, reverse=True)

        def show(cases: list[_Case]) -> None:
            self.table.set_rows(cases)
            self.table.select(lambda case: route.game_id in ("", _game_id(case)))
            self.table.tree.focus_set()

        self.run(find, show)

    def remember(self) -> Route:
        return replace(self.route, game_id=_game_id(self.table.selected))

    def _add_trend(self, parent: ttk.Frame, row: PupilReport) -> None:
        games = [game for game in row.games if game.accuracy is not None]
        ttk.Label(parent, text=_("Accuracy, game by game"), font=theme.BOLD).pack(anchor="w")
        chart = LineChart(
            parent,
            on_click=lambda at: self.table.select(lambda case: _game_id(case) == games[at].id),
            height=130,
        )
        chart.pack(fill="x", pady=(px(4), px(10)))
        curve = ChartSeries(
            "", list(enumerate(row.accuracies, 1)), color=theme.PRIMARY, filled=True
        )
        chart.show(Chart(curves=[curve], y_range=(0, 100)))

    def _selected(self, cases: list[_Case]) -> None:
        enable(self._review, cases and isinstance(cases[0], GameWithMistakes))
        if self._loading:
            self._loading.cancel()
        for case in cases:
            if isinstance(case, HomeworkMistake):
                self.board.show(case.exercise.position, crosses(*case.moves))
                continue
            self._loading = self.run(
                partial(SavedGameStore(self.app.session, case.pupil.id).load, case.game.id),
                partial(self._draw, case),
                lambda error: self.app.toast(explain(error), "warning"),
            )

    def _draw(self, case: GameWithMistakes, record: GameRecord) -> None:
        position = record.played()
        position = position.rewind(case.moves[0]) if case.moves else position
        mistake = position.moves[-1] if case.moves and position.moves else None
        self.board.show(position, [RingOverlay(mistake, theme.DANGER)] if mistake else [])

    def _open_review(self) -> None:
        if isinstance(case := self.table.selected, GameWithMistakes):
            game, number = case.game.id, next(iter(case.moves), None)
            self.app.show(PupilGameReviewRoute(game_id=game, owner_id=case.pupil.id, number=number))


def _game_id(case: _Case | None) -> str:
    return case.game.id if isinstance(case, GameWithMistakes) else ""


def _accuracy(case: _Case) -> float | None:
    return case.game.accuracy if isinstance(case, GameWithMistakes) else None


def _mistakes(case: _Case) -> str:
    moves = ", ".join(map(str, case.moves))
    if isinstance(case, HomeworkMistake):
        return f"{case.homework.title} · {task_name(case.homework, case.exercise.id)}: {moves}"
    return moves and _("At move {moves}").format(moves=moves)
