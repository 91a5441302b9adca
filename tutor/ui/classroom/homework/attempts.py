"""Every attempt that one pupil made at one homework, with the wrong moves on the board."""

from contextlib import suppress
from functools import partial

from accounts import NotAllowedError
from gomoku import GomokuError, Position, parse_point
from tutor.classroom.homework.model import HomeworkAttempt, LessonTask, PupilHomeworkProgress
from tutor.classroom.homework.task_sources import lesson_of, task_name
from tutor.common.game_words import legible
from tutor.data.games import SavedGameStore
from tutor.i18n import _
from tutor.ui.classroom.homework.words import clock_time, status_text
from tutor.ui.shell.app import App
from tutor.ui.shell.routes import HomeworkAttemptsRoute, ReviewRoute, StudyRoute
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import theme
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.board_overlays import Overlay, TextOverlay
from tutor.ui.widgets.controls import Header, button, enable, pack_row
from tutor.ui.widgets.table import Table, TableColumn
from tutor.ui.widgets.theme import px


class HomeworkAttemptsScreen(Screen):
    def __init__(self, app: App, route: HomeworkAttemptsRoute) -> None:
        super().__init__(app)
        self._pupil, work = route.pupil, route.work
        self._positions: dict[str, Position] = {}
        header = Header(self, f"{route.pupil.username} · {work.homework.title}", status_text(work))
        self._review = button(
            header.actions, _("Review"), partial(self._open, ReviewRoute), "primary"
        )
        self._comment = button(header.actions, _("Write notes"), partial(self._open, StudyRoute))
        pack_row(self._comment, self._review, side="right")
        self.board = BoardView(self, side=100)
        columns: list[TableColumn[HomeworkAttempt]] = [
            TableColumn(
                _("When"), lambda each: clock_time(each.at)[5:], 90, key=lambda each: each.at
            ),
            TableColumn(_("Task"), lambda each: task_name(work.homework, each.item), 130),
            TableColumn(_("Result"), lambda each: each.result.label, 85),
            TableColumn(_("Wrong moves"), lambda each: legible(" ".join(each.wrong_moves)), 105),
            TableColumn(_("Hints"), lambda each: each.hints, 50, "center"),
            TableColumn(_("Undos"), lambda each: each.undos, 55, "center"),
            TableColumn(_("Seconds"), lambda each: round(each.seconds), 74, "center"),
        ]
        self.table = Table(
            self,
            columns,
            on_select=self._selected,
            on_open=lambda _each: self._review.invoke(),
            empty_text=_("This pupil has not started yet."),
        )
        self.table.pack(side="left", fill="y", padx=(0, px(12)))
        self.board.pack(fill="both", expand=True)
        self.table.set_rows(work.attempts)
        self._selected([])
        self.run(partial(self._read_positions, work), self._show_positions)

    def _read_positions(self, work: PupilHomeworkProgress) -> dict[str, Position]:
        """By exercise id, and by game id. A game or lesson that has gone has no picture."""
        exercises = work.homework.exercises()
        for task in work.homework.tasks_of(LessonTask):
            with suppress(GomokuError):
                exercises += lesson_of(task).exercises
        positions = {exercise.id: exercise.position for exercise in exercises}
        for game in work.attempts_at(""):
            with suppress(GomokuError, NotAllowedError):  # A game goes with a pupil who moves.
                games = SavedGameStore(self.app.session, self._pupil.id)
                positions[game.id] = games.load(game.id).played()
        return positions

    def _show_positions(self, positions: dict[str, Position]) -> None:
        self._positions = positions
        self.table.select()

    def _selected(self, attempts: list[HomeworkAttempt]) -> None:
        position = self._positions.get(attempts[0].item or attempts[0].id) if attempts else None
        for widget in (self._review, self._comment):
            enable(widget, position and position.moves and not attempts[0].item)
        overlays: list[Overlay] = []
        for number, text in enumerate(attempts[0].wrong_moves if position else (), 1):
            with suppress(GomokuError):
                overlays.append(TextOverlay(parse_point(text), str(number), theme.DANGER))
        self.board.show(position or Position(), overlays)

    def _open(self, route: type[ReviewRoute | StudyRoute]) -> None:
        self.app.show(route(game_id=self.table.selection[0].id, owner_id=self._pupil.id))
