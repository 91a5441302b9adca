"""Where the parts of a homework come from: a small form for each source."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from typing import Any

import ttkbootstrap as ttk

from gomoku import Color, Position, Rule, Rules
from tutor.classroom.errors import no_mistakes_yet
from tutor.classroom.homework import task_sources
from tutor.classroom.homework.model import GameTask, LessonTask
from tutor.classroom.homework.task_sources import Difficulty, TeacherPuzzleStore
from tutor.classroom.homework.teacher_side import TeacherHomeworkService
from tutor.classroom.plans.printing import DIFFICULTY_NAMES
from tutor.classroom.reports.class_report import ClassReport
from tutor.classroom.roster.classroom import Classroom
from tutor.common import concept_words
from tutor.common.concepts import TACTICAL, Concept
from tutor.common.game_words import size_names
from tutor.common.shape_words import side_name
from tutor.course.exercises import Exercise
from tutor.course.lesson_store import LessonCatalogue, LessonStore
from tutor.i18n import _
from tutor.players.levels import LEVELS
from tutor.ui.shell.progress_dialog import submit_with_progress
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets.controls import Card, DropDownChoice, Form, button, enable, pack_row, toolbar
from tutor.ui.widgets.theme import px

Part = LessonTask | Exercise | GameTask

_COUNTS = {count: str(count) for count in (1, 2, 3, 4, 5, 6, 8, 10, 15, 20)}


class HomeworkSourceForms(Card):
    def __init__(
        self,
        parent: tk.Misc,
        screen: Screen,
        classroom: Classroom,
        rule: DropDownChoice[Rule],
        on_add: Callable[[list[Part]], None],
        on_edit: Callable[[], None],
    ) -> None:
        super().__init__(parent)
        self._screen, self._classroom, self._rule = screen, classroom, rule
        self._on_add, self._on_edit = on_add, on_edit
        self._sources: dict[str, Callable[[Form, ttk.Frame], None]] = {
            _("Puzzles from the collection"): self._shipped,
            _("The class's own mistakes"): self._mistakes,
            _("Puzzles that I made"): self._own,
            _("A lesson"): self._lessons,
            _("Games against the computer"): self._games,
        }
        self._choice = DropDownChoice(self.body, dict(enumerate(self._sources)), 0, self.show)
        self._choice.pack(fill="x", pady=(0, px(6)))
        self._panel = ttk.Frame(self.body)

    @property
    def shown(self) -> int:
        return self._choice.value

    def show(self, index: int) -> None:
        self._choice.value = index
        self._panel.destroy()
        self._panel = ttk.Frame(self.body)
        self._panel.pack(fill="x")
        form = Form(self._panel)
        form.pack(fill="x")
        list(self._sources.values())[index](form, toolbar(self._panel, bottom=True))

    def solve(self, position: Position) -> None:
        """Make a puzzle of a position from the editor, if the coach can prove an answer."""

        def solved(exercise: Exercise) -> None:
            self._on_add([exercise])
            keep = partial(TeacherPuzzleStore(self._classroom.session).add, exercise)
            self._screen.run(keep, lambda _kept: self.show(self.shown))

        job = task_sources.solve_own_puzzle
        submit_with_progress(self._screen, _("Solving the puzzle"), job, position, solved)

    def _adder(self, row: ttk.Frame, add: Callable[[], object]) -> ttk.Button:
        adder = button(row, _("Add"), add, icon="plus-lg")
        pack_row(adder, side="right")
        return adder

    def _find(self, find: Callable[..., list[Part]], *choices: DropDownChoice[Any]) -> None:
        self._screen.run(partial(find, *(choice.value for choice in choices)), self._on_add)

    def _theme(self, form: Form) -> DropDownChoice[Concept | None]:
        themes: dict[Concept | None, str] = {None: _("Mixed")}
        themes |= {concept: concept_words.title(concept) for concept in TACTICAL}
        return form.add_choice(_("Theme"), themes, None)

    def _shipped(self, form: Form, row: ttk.Frame) -> None:
        def draw(count: int, rule: Rule, theme: Concept | None, hard: Difficulty) -> list[Part]:
            earlier = TeacherHomeworkService(self._classroom).all()
            return [*task_sources.draw_puzzles(count, rule, theme, hard, earlier)]

        theme = self._theme(form)
        names = {each: _(name) for each, name in DIFFICULTY_NAMES.items()}
        level = form.add_choice(_("Difficulty"), names, Difficulty.EASY)
        count = form.add_choice(_("How many"), _COUNTS, 5)
        self._adder(row, partial(self._find, draw, count, self._rule, theme, level))

    def _mistakes(self, form: Form, row: ttk.Frame) -> None:
        def draw(count: int, theme: Concept | None) -> list[Part]:
            if examples := ClassReport(self._classroom).examples(count, theme):
                return [example.exercise for example in examples]
            raise no_mistakes_yet()

        theme = self._theme(form)
        count = form.add_choice(_("How many"), _COUNTS, 5)
        self._adder(row, partial(self._find, draw, count, theme))

    def _own(self, form: Form, row: ttk.Frame) -> None:
        def offer(found: list[Exercise]) -> None:
            if choice.winfo_exists():
                puzzles[:] = found
                names = (
                    f"{n}. {concept_words.title(p.concepts[0])}" for n, p in enumerate(found, 1)
                )
                choice.set_options(dict(enumerate(names)), len(found) - 1)
                enable(adder, found)
                enable(forget, found)

        def delete() -> None:
            remove = partial(own.remove, puzzles[choice.value])
            self._screen.run(remove, lambda _removed: self.show(self.shown))

        own = TeacherPuzzleStore(self._classroom.session)
        puzzles: list[Exercise] = []
        choice: DropDownChoice[int] = form.add_choice(_("Puzzle"), {}, 0)
        adder = self._adder(row, lambda: self._on_add([puzzles[choice.value]]))
        forget = button(row, _("Delete"), delete)
        pack_row(button(row, _("Make a puzzle…"), self._on_edit), forget)
        offer([])
        self._screen.run(own.all, offer)

    def _lessons(self, form: Form, row: ttk.Frame) -> None:
        def add(task: LessonTask) -> None:
            self._on_add([task])
            if caution := task_sources.caution_for(task):
                self._screen.app.toast(caution, "warning")

        def offer(found: LessonCatalogue) -> None:
            if form.winfo_exists():
                tasks = [task_sources.lesson_task(each) for each in found.lessons if each.exercises]
                titles = {task: task.title for task in tasks}
                choice = form.add_choice(_("Lesson"), titles, tasks[0])
                self._adder(row, lambda: add(choice.value))

        self._screen.run(LessonStore(self._classroom.session.folder).catalogue, offer)

    def _games(self, form: Form, row: ttk.Frame) -> None:
        def task() -> Part:
            return GameTask(level.value, count.value, Rules(size=size.value), side.value)

        levels = {each.number: f"{each.number}. {each.name}" for each in LEVELS}
        level = form.add_choice(_("Opponent"), levels, 1)
        count = form.add_choice(_("How many"), _COUNTS, 2)
        sides = {color: side_name(color) for color in Color}
        side = form.add_choice(_("Pupils play"), sides, Color.BLACK)
        size = form.add_choice(_("Board"), size_names(), Rules().size)
        self._adder(row, lambda: self._on_add([task()]))
