"""Setting homework: its terms on the left, what to add in the middle, and what is in it."""

from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import partial

import ttkbootstrap as ttk

from gomoku import Position, Rule, Rules
from tutor.classroom.homework.model import GameTask, Homework, LessonTask
from tutor.classroom.homework.teacher_side import TeacherHomeworkService
from tutor.classroom.reports.class_report import MistakeExample
from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.roster.date_parsing import parse_date
from tutor.common import concept_words
from tutor.common.game_words import rule_names
from tutor.common.shape_words import side_name
from tutor.course.exercises import Exercise
from tutor.i18n import _
from tutor.ui.classroom.homework.fields import DueField, InstructionsField
from tutor.ui.classroom.homework.recipient_picker import Recipients, RecipientsChoice
from tutor.ui.classroom.homework.task_source_forms import HomeworkSourceForms, Part
from tutor.ui.classroom.homework.worksheet import print_worksheet
from tutor.ui.shell.app import App
from tutor.ui.shell.navigation import Route
from tutor.ui.shell.routes import AssignHomeworkRoute, PositionEditorRoute
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import theme
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.board_overlays import ghost_line
from tutor.ui.widgets.controls import (
    Card,
    Form,
    Header,
    Paragraph,
    button,
    enable,
    halves,
    pack_row,
    toolbar,
)
from tutor.ui.widgets.scrolling import ScrollableFrame
from tutor.ui.widgets.table import Table, TableColumn
from tutor.ui.widgets.theme import px

_LIMITS = (0, 1, 2, 3, 5, 10)
_USUAL_DAYS = 7


@dataclass
class HomeworkDraft:
    """It outlives the screen, as when the teacher goes to the position editor and comes back."""

    title: str = ""
    due: str = field(default_factory=lambda: str(date.today() + timedelta(_USUAL_DAYS)))
    rule: Rule = Rule.FREESTYLE
    hints: int | None = None
    undos: int | None = None
    instructions: str = ""
    recipients: Recipients = field(default_factory=Recipients)
    source: int = 0
    parts: list[Part] = field(default_factory=list)
    edited: Position | None = None  # from the editor, and not yet solved


class _DraftRoute(AssignHomeworkRoute):
    draft: HomeworkDraft


class AssignHomeworkScreen(Screen):
    def __init__(self, app: App, route: AssignHomeworkRoute) -> None:
        super().__init__(app)
        draft = route.draft if isinstance(route, _DraftRoute) else None
        self._classroom = Classroom(app.session, route.class_id)
        self._draft = draft or HomeworkDraft(
            parts=[*app.state.picked_puzzles.get(route.class_id, ())]
        )
        header = Header(self, _("Set homework for {name}").format(name=self._classroom.name))
        self._assign_button = button(header.actions, _("Set homework"), self._assign, "primary")
        self._print = button(header.actions, _("Print puzzles…"), self._print_all, icon="printer")
        pack_row(self._print, self._assign_button, side="right")
        scroller = ScrollableFrame(self, width=400)
        scroller.pack(side="left", fill="y", padx=(0, px(14)))
        self._build_terms(scroller.body).pack(fill="x", pady=(0, px(10)))
        self.sources = HomeworkSourceForms(
            scroller.body, self, self._classroom, self._rule, self._add, self._edit
        )
        self.sources.pack(fill="x")
        self.sources.show(self._draft.source)
        self._build_contents()
        self._add([])
        if position := self._draft.edited:
            self._draft.edited = None
            self.sources.solve(position)

    def remember(self) -> Route:
        draft = self._draft
        draft.title, draft.due, draft.rule = self._title.get(), self._due.get(), self._rule.value
        draft.hints, draft.undos = self._hints.value, self._undos.value
        draft.instructions, draft.recipients = self._instructions.words, self._recipients.chosen
        draft.source = self.sources.shown
        return _DraftRoute(class_id=self._classroom.id, draft=draft)

    def on_show(self) -> None:
        self._title.focus_set()

    def _build_terms(self, parent: ttk.Frame) -> Card:
        card, draft = Card(parent), self._draft
        form = Form(card.body)
        form.pack(fill="x")
        self._title = form.add_entry(_("Title"), draft.title)
        self._recipients = RecipientsChoice(form, self, self._classroom, draft.recipients)
        form.add(_("Set to"), self._recipients)
        self._due = form.add(_("Due"), DueField(form, draft.due))
        self._rule = form.add_choice(_("Rule"), rule_names(), draft.rule)
        limits: dict[int | None, str] = {None: _("No limit"), **{n: str(n) for n in _LIMITS}}
        self._hints = form.add_choice(_("Hints"), limits, draft.hints)
        self._undos = form.add_choice(_("Undos"), limits, draft.undos)
        return card

    def _build_contents(self) -> None:
        listing, preview = halves(self)
        ttk.Label(listing, text=_("Instructions")).pack(anchor="w")
        self._instructions = InstructionsField(listing, self._draft.instructions)
        self._instructions.pack(fill="x", pady=(px(4), px(8)))
        self._remove_button = button(toolbar(listing, bottom=True), _("Remove"), self._remove)
        pack_row(self._remove_button)
        columns: list[TableColumn[Part]] = [TableColumn(_("In this homework"), _describe, 150)]
        self.table = Table(
            listing,
            columns,
            on_select=self._selected,
            multiple=True,
            empty_text=_("Add lessons, puzzles or games."),
            height=3,
        )
        self.table.pack(fill="both", expand=True)
        self._caption = Paragraph(preview, font=theme.SMALL)
        self._caption.pack(side="bottom", fill="x")
        self.board = BoardView(preview, side=100)
        self.board.pack(fill="both", expand=True)

    def _edit(self) -> None:
        def keep(position: Position) -> None:
            self._draft.edited = position
            self.app.back()

        self.app.show(PositionEditorRoute(position=Position(Rules(self._rule.value)), on_done=keep))

    def _add(self, parts: list[Part]) -> None:
        # A part takes the place of any with the same key, so there is one task of games at most.
        self._draft.parts = list({_key(p): p for p in [*self._draft.parts, *parts]}.values())
        self.table.set_rows(self._draft.parts)
        enable(self._assign_button, self._draft.parts)
        enable(self._print, self._puzzles)
        self._selected([])
        self.table.select(lambda part: any(part is added for added in parts))

    def _remove(self) -> None:
        removed = set(map(_key, self.table.selection))
        self._draft.parts = [part for part in self._draft.parts if _key(part) not in removed]
        self._add([])

    def _selected(self, parts: list[Part]) -> None:
        enable(self._remove_button, parts)
        if parts and isinstance(puzzle := parts[0], Exercise):
            self.board.show(puzzle.position, ghost_line(puzzle.line(), puzzle.position.to_move))
            self._caption.set(puzzle.prompt())
        else:
            self.board.show(Position())
            self._caption.set("")

    @property
    def _puzzles(self) -> list[Exercise]:
        return [part for part in self._draft.parts if isinstance(part, Exercise)]

    def _print_all(self) -> None:
        title = self._title.get().strip() or self._classroom.name
        print_worksheet(self, title, [*map(MistakeExample, self._puzzles)])

    def _assign(self) -> None:
        def assigned(homework: Homework) -> None:
            self.app.state.homework_id = homework.id
            self.app.state.picked_puzzles.pop(self._classroom.id, None)
            self.app.back()

        def refused(error: Exception) -> None:
            enable(self._assign_button, True)
            self.app.report(error)

        parts, rule = self._draft.parts, self._rule.value
        games = next((part for part in parts if isinstance(part, GameTask)), None)
        work = partial(
            TeacherHomeworkService(self._classroom).assign,
            self._title.get(),
            lessons=[replace(part, rule=rule) for part in parts if isinstance(part, LessonTask)],
            puzzles=self._puzzles,
            games=games and replace(games, rules=replace(games.rules, rule=rule)),
            max_hints=self._hints.value,
            max_undos=self._undos.value,
            due=parse_date(self._due.get()),
            instructions=self._instructions.words,
            pupils=self._recipients.chosen.pupils or None,
            group=self._recipients.chosen.group,
        )
        enable(self._assign_button, False)
        self.run(work, assigned, refused)


def _key(part: Part) -> str:
    if isinstance(part, GameTask):
        return "games"
    return part.id if isinstance(part, Exercise) else f"lesson {part.lesson_id}"


def _describe(part: Part) -> str:
    if isinstance(part, GameTask):
        return f"{part.describe()} · {side_name(part.side)}"
    if isinstance(part, LessonTask):
        return _("Lesson: {title}").format(title=part.title)
    theme_name = "".join(map(concept_words.title, part.concepts[:1]))
    return (_("Mistake: {theme}") if part.played else _("Puzzle: {theme}")).format(theme=theme_name)
