"""One homework, question by question: how many solved it, and where the others played."""

from dataclasses import replace
from functools import partial

from gomoku import Position
from tutor.classroom.homework.question_results import ClassQuestionResult, results_of
from tutor.classroom.reports.worksheet import answer_text
from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.roster.sign_in_names import some_names
from tutor.common import concept_words
from tutor.common.game_words import legible
from tutor.i18n import _
from tutor.ui.shell.app import App
from tutor.ui.shell.navigation import Route
from tutor.ui.shell.routes import ClassQuestionsRoute
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import theme
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.board_overlays import GhostStone, Overlay, TextOverlay
from tutor.ui.widgets.controls import Header, Paragraph, box
from tutor.ui.widgets.table import Table, TableColumn
from tutor.ui.widgets.theme import px


class QuestionResultsScreen(Screen):
    def __init__(self, app: App, route: ClassQuestionsRoute) -> None:
        super().__init__(app)
        self.route = route
        legend = _("A red number counts the pupils who played that wrong move.")
        Header(self, route.homework.title, legend)
        left = box(self)
        left.pack(side="left", fill="y", padx=(0, px(14)))
        self._caption = Paragraph(left)
        self._caption.pack(side="bottom", fill="x", pady=(px(8), 0))
        columns: list[TableColumn[ClassQuestionResult]] = [
            TableColumn(_("Question"), lambda each: each.name, 170),
            TableColumn(_("Tried"), lambda each: len(each.tried), 55, "center"),
            TableColumn(_("Solved"), lambda each: len(each.solved), 60, "center"),
            TableColumn(_("First try"), lambda each: len(each.at_once), 75, "center"),
            TableColumn(_("Wrong moves"), lambda each: legible(each.commonest_text), 160),
        ]
        self.table = Table(left, columns, on_select=self._selected, color=_color, height=3)
        self.table.pack(fill="both", expand=True)
        self.board = BoardView(self, side=100)
        self.board.pack(fill="both", expand=True)

        def show(questions: list[ClassQuestionResult]) -> None:
            self.table.set_rows(questions)
            self.table.select(lambda each: route.item in ("", each.exercise.id))
            self.table.tree.focus_set()

        self.run(partial(results_of, Classroom(app.session, route.class_id), route.homework), show)

    def remember(self) -> Route:
        question = self.table.selected
        return replace(self.route, item=question.exercise.id if question else "")

    def _selected(self, questions: list[ClassQuestionResult]) -> None:
        if not questions:
            self.board.show(Position())
            return
        question, exercise = questions[0], questions[0].exercise
        # A move that was wrong later in the line may be the right one to start with.
        wrong = {p: n for p, n in question.wrong_moves.items() if p not in exercise.answers}
        overlays: list[Overlay] = [
            GhostStone(p, exercise.position.to_move) for p in exercise.answers
        ]
        overlays += [TextOverlay(point, str(count), theme.DANGER) for point, count in wrong.items()]
        self.board.show(exercise.position, overlays)
        topics = map(concept_words.title, exercise.concepts[:1])
        lines = [" · ".join([*topics, legible(exercise.prompt())])]
        lines += [answer_text(exercise)] if exercise.line() else []
        if stuck := [name for name in question.tried if name not in question.solved]:
            lines.append(_("Not solved by: {names}").format(names=some_names(stuck)))
        self._caption.set("\n".join(lines))


def _color(question: ClassQuestionResult) -> str | None:
    """Most of those who tried it went wrong at first."""
    return theme.DANGER if 2 * len(question.at_once) < len(question.tried) else None
