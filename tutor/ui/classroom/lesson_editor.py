"""Making or changing a lesson by clicking. The coach solves each exercise as it is set up."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable
from copy import deepcopy
from functools import partial

from gomoku import Color, GomokuError, Point, Position, format_moves
from records import GameRecord
from storage import write_atomically
from tutor.common import concept_words
from tutor.common.concepts import Concept
from tutor.common.errors import UnusableMaterialError
from tutor.common.game_words import legible, letters_of, rule_names
from tutor.common.shape_words import side_name
from tutor.common.stored_forms import Data
from tutor.course.exercises import Exercise, ExerciseGoal
from tutor.course.lesson_draft import LessonDraft, check_draft, check_exercise, put, text_of
from tutor.course.lesson_file import ANY_RULE
from tutor.course.lesson_store import OWN_PREFIX, LessonStore
from tutor.course.lessons import Lesson
from tutor.i18n import N_, _, explain
from tutor.jobs.engine_process import EngineRequest
from tutor.library.position_editing import with_stone
from tutor.ui.library.board_screen import BaseBoardScreen
from tutor.ui.shell.app import App
from tutor.ui.shell.progress_dialog import submit_with_progress
from tutor.ui.shell.routes import LessonEditorRoute, PositionEditorRoute, RecordsRoute
from tutor.ui.widgets import dialogs, theme
from tutor.ui.widgets.board_overlays import (
    Overlay,
    RingOverlay,
    TextOverlay,
    crosses,
    ghost_line,
)
from tutor.ui.widgets.controls import (
    DropDownChoice,
    Form,
    MenuItem,
    Paragraph,
    button,
    clear,
    grid_evenly,
    menu_button,
    pack_row,
    row,
    tool_button,
)
from tutor.ui.widgets.scrolling import ScrollableFrame

_GOALS = {
    ("", ""): N_("Only read and look"),
    ("win", ""): N_("Find the win"),
    ("defend", ""): N_("Find the defence"),
    ("make", "five"): N_("Make five"),
    ("make", "open-four"): N_("Make an open four"),
    ("make", "four"): N_("Make a four"),
    ("make", "open-three"): N_("Make an open three"),
    ("block", "four"): N_("Block a four"),
    ("block", "open-three"): N_("Block an open three"),
    ("forbidden", ""): N_("Find a forbidden point"),
    ("find", ""): N_("Find one of my own answers"),
}


class LessonEditorScreen(BaseBoardScreen):
    def __init__(self, app: App, route: LessonEditorRoute) -> None:
        super().__init__(app, self._click, on_right_click=self._erase, panel_width=520)
        self.draft = draft = route.draft or LessonDraft(route.lesson)
        if route.position:
            draft.set_position(route.position)
        self._past: list[tuple[Data, int]] = []
        self._checking: EngineRequest | None = None
        self._may_leave = False
        self._tool = tk.StringVar(self, Color.BLACK.value)
        bar = row(self.panel, "bottom")
        pack_row(
            button(bar, _("Save the lesson"), self._save, "primary"),
            button(bar, _("Undo the change"), self._undo),
            menu_button(bar, _("More"), self._more),
        )
        self._verdict = Paragraph(self.panel, font=theme.BOLD)
        self._verdict.pack(side="bottom", fill="x")
        self._scroller = ScrollableFrame(self.panel)
        self._scroller.pack(fill="both", expand=True)
        self.key("<Control-z>", self._undo)
        self._build()

    def remember(self) -> LessonEditorRoute:
        return LessonEditorRoute(draft=self.draft)

    def may_leave(self, leave: Callable[[], None]) -> bool:
        if self._may_leave or self.draft.data == self.draft.saved:
            return True
        dialogs.ask_about_changes(self, "", partial(self._save, lambda _lesson: leave()), leave)
        return False

    # The form

    def _build(self) -> None:
        draft, step, body = self.draft, self.draft.step, self._scroller.body
        clear(body)
        self._is_typing = False
        form = Form(row(body, gap=0))
        form.pack(fill="x")
        self._text_field(form, _("Title"), draft.data, "title")
        self._text_field(form, _("Remember"), draft.data, "summary")
        topics = {each.value: concept_words.title(each) for each in Concept}
        form.add_choice(
            _("Theme"), topics, draft.data["concept"], partial(put, draft.data, "concept")
        )
        line, count = row(body, gap=10), len(draft.steps)
        steps = {
            n: _("Step {number} of {total}").format(number=n + 1, total=count) for n in range(count)
        }
        DropDownChoice(line, steps, draft.index, self._go_to).pack(
            side="left", fill="both", expand=True
        )
        add = button(line, _("Add a step"), self._change(draft.add_step), icon="plus-lg")
        pack_row(add, button(line, _("From a game…"), self._pick_game), side="right")
        tools = {side.value: side_name(side) for side in Color} | {"letters": _("Letter")}
        tools |= {"answers": _("Mark answers")} if step.get("goal") == ExerciseGoal.FIND else {}
        tools |= {"wrong": _("Wrong moves")} if "goal" in step else {}
        if self._tool.get() not in tools:
            self._tool.set(Color.BLACK.value)
        line = row(body)
        grid_evenly(
            [tool_button(line, tools[t], t, self._tool, self._draw) for t in tools], len(tools)
        )
        self._build_step(Form(row(body)))
        self._draw()
        self._check()

    def _build_step(self, form: Form) -> None:
        draft, step = self.draft, self.draft.step
        form.pack(fill="x")
        position, goal = draft.read().position, (step.get("goal", ""), step.get("target", ""))
        words = form.add(
            _("Your words"), tk.Text(form, height=4, width=1, wrap="word", font=theme.BODY)
        )
        words.insert("1.0", text_of(step, "text"))

        def typed(_event: object) -> None:
            self._type(step, "text", words.get("1.0", "end"))
            words.edit_modified(False)

        words.bind("<<Modified>>", typed)
        goals = {key: _(name) for key, name in _GOALS.items()}
        goals.setdefault(goal, " ".join(goal))  # one that only a file can set
        form.add_choice(_("Pupils must"), goals, goal, self._change(self._set_goal))
        turn = self._change(lambda side: draft.set_position(position.as_setup(side)))
        form.add_choice(_("To move"), {s: side_name(s) for s in Color}, position.to_move, turn)
        rules = {rule.value: name for rule, name in rule_names().items()}
        rules[ANY_RULE] = _("Any rule")
        set_rule = self._change(partial(put, step, "rule"))
        form.add_choice(_("Rule"), rules, str(draft.setting("rule")), set_rule)
        if goal[0]:
            self._text_field(form, _("Once solved, say"), step, "after")
        for key in step.get("wrong", {}):
            name = _("Anywhere else") if key == "other" else legible(key)
            self._text_field(form, f"× {name}", step["wrong"], key)

    def _text_field(self, form: Form, name: str, table: Data, key: str) -> None:
        field = form.add_entry(name)
        text = tk.StringVar(field, text_of(table, key))
        field.configure(textvariable=text)
        text.trace_add("write", lambda *_details: self._type(table, key, text.get()))

    def _type(self, table: Data, key: str, text: str) -> None:
        """All that is typed between two clicks is one change to undo."""
        if not self._is_typing and text.strip() != text_of(table, key).strip():
            self._is_typing = True
            self._past.append((deepcopy(self.draft.data), self.draft.index))
        put(table, key, text)

    def _more(self) -> list[MenuItem]:
        draft = self.draft
        return [
            (_("Move this step up"), self._change(draft.move_step_up) if draft.index else None),
            (_("Remove this step"), self._change(draft.remove_step)),
            (_("Save as a file for a colleague…"), partial(self._save, self._export)),
            (_("Delete the lesson…"), self._delete if draft.lesson_id else None),
        ]

    # Changes

    def _change(self, change: Callable[..., object]) -> Callable[..., None]:
        """An action that can be undone. One that would leave an impossible board is refused."""

        def act(*values: object) -> None:
            self._past.append((deepcopy(self.draft.data), self.draft.index))
            try:
                change(*values)
                self.draft.read("letters")
            except GomokuError as error:
                self.draft.data, self.draft.index = self._past.pop()
                self.app.toast(explain(error), "warning")
            self.later(0, self._build)  # The control may still be handling its event.

        return act

    def _undo(self) -> None:
        if self._past:
            self.draft.data, self.draft.index = self._past.pop()
            self._build()

    def _go_to(self, index: int) -> None:
        self.draft.index = index
        self.later(0, self._build)

    def _set_goal(self, goal: tuple[str, str]) -> None:
        if goal != (self.draft.step.get("goal", ""), self.draft.step.get("target", "")):
            self.draft.set_goal(*goal)
            self._tool.set("answers")

    def _click(self, point: Point) -> None:
        tool, there = self._tool.get(), self.draft.read().position.stones.get(point)
        if tool in tuple(Color):
            self._put_stone(point, None if there == tool else Color(tool))
        elif tool == "wrong" and not there:
            self._change(self.draft.toggle_reply)(point)
        elif tool == "letters" or not there:
            self._change(self.draft.toggle)(tool, point)

    def _erase(self, point: Point) -> None:
        self._put_stone(point, None)

    def _put_stone(self, point: Point, color: Color | None) -> None:
        draft = self.draft
        if draft.read().position.stones.get(point) is not color:
            self._change(
                lambda: draft.set_position(with_stone(draft.read().position, point, color))
            )()

    def _pick_game(self) -> None:
        """The game opens at its end in the position editor, where Take back goes through it."""

        def choose_move(record: GameRecord) -> None:
            self.app.replace(PositionEditorRoute(position=record.played(), on_done=self._come_back))

        self._may_leave = True
        self.app.show(RecordsRoute(on_pick=choose_move))
        self._may_leave = False

    def _come_back(self, position: Position) -> None:
        self.draft.set_position(position)
        self.app.back()

    # The board, and the coach's check

    def _draw(self, *answer: Overlay) -> None:
        step, tool = self.draft.read("letters", "light"), self._tool.get()
        letters = [
            TextOverlay(point, letter) for point, letter in letters_of(step.lettered).items()
        ]
        own = [RingOverlay(point, theme.SUCCESS) for point in self.draft.points("answers")]
        wrong = crosses(*self.draft.replied())
        self.board.hover = Color(tool) if tool in tuple(Color) else False
        self.board.show(
            step.position, [*map(RingOverlay, step.lit), *own, *answer, *wrong, *letters]
        )

    def _check(self) -> None:
        def refused(error: Exception) -> None:
            self._verdict.set(_("Not ready: {cause}").format(cause=explain(error)), theme.DANGER)

        if self._checking:
            self._checking.cancel()
        step = self.draft.step
        if "goal" not in step:
            self._verdict.set(
                _("Click to put down a stone, and right-click to take one away."), theme.MUTED
            )
        elif step["goal"] == ExerciseGoal.FIND and "answers" not in step:
            self._verdict.set(_("Click each point that is a right answer."), theme.MUTED)
        else:
            self._verdict.set(_("The coach is checking…"), theme.MUTED)
            try:
                exercise = self.draft.read("goal", "target", "answers").exercise
            except UnusableMaterialError as error:
                refused(error)
                return
            self._checking = self.submit(
                check_exercise, exercise, on_done=self._checked, on_error=refused
            )

    def _checked(self, found: tuple[Exercise, list[Point]]) -> None:
        exercise, errors = found
        text = _("The coach checked it. A right answer: {points}")
        if errors:
            text = _("Careful: the coach can prove that this is a mistake to play: {points}")
        elif exercise.goal is ExerciseGoal.FIND:
            text = _("The coach can prove nothing against your answers: {points}")
        points = legible(format_moves(errors or exercise.answers, " / "))
        self._verdict.set(text.format(points=points), theme.DANGER if errors else theme.SUCCESS)
        if exercise.goal is not ExerciseGoal.FIND and exercise.goal is not ExerciseGoal.FORBIDDEN:
            self._draw(*ghost_line(exercise.line(), exercise.position.to_move))

    # Saving

    def _save(self, then: Callable[[Lesson], object] | None = None) -> None:
        def checked(found: tuple[list[UnusableMaterialError], list[int]]) -> None:
            problems, doubted = found
            text = _("The coach can prove that one of your answers is a mistake in step {steps}.")
            if problems:
                dialogs.tell(self, _("The lesson was not saved"), "\n".join(map(explain, problems)))
            elif doubted:
                text = text.format(steps=", ".join(map(str, doubted)))
                dialogs.confirm(self, _("Save the lesson"), text, _("Save anyway"), install)
            else:
                install()

        def install() -> None:
            self.run(partial(lessons.install, self.app.session, lesson), saved)

        def saved(_done: None) -> None:
            draft.lesson_id, draft.saved = lesson.id, data
            self.app.toast(_("Saved. To set it as homework, choose “A lesson” there."), "success")
            if then:
                then(lesson)

        draft, data, lessons = self.draft, deepcopy(self.draft.data), LessonStore(self.app.folder)
        try:
            lesson = draft.lesson(draft.lesson_id or lessons.free_id(text_of(data, "title")))
        except UnusableMaterialError as error:
            self.app.report(error)
            return
        title = _("The coach is solving the lesson's exercises…")
        submit_with_progress(self, title, check_draft, lesson, checked)

    def _export(self, lesson: Lesson) -> None:
        name = f"{lesson.id.removeprefix(OWN_PREFIX)}.toml"
        data = lesson.source.encode()
        self.save_file("", name, lambda path: write_atomically(path, data), _("Lesson files"))

    def _delete(self) -> None:
        def remove() -> None:
            lessons = LessonStore(self.app.folder)
            lessons.remove(self.app.session, lessons.catalogue().get(self.draft.lesson_id))

        def removed(_done: None) -> None:
            self._may_leave = True
            self.app.back()

        text = _("Homework that is already set keeps its own copy, and its marks.")
        delete = partial(self.run, remove, removed)
        dialogs.confirm(self, _("Delete the lesson?"), text, _("Delete"), delete, danger=True)
