"""The course: the next lesson, the map, and a teacher's way to add a lesson."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import ttkbootstrap as ttk

from tutor.common.errors import UnusableMaterialError
from tutor.course import lesson_store
from tutor.course.lesson_store import LessonCatalogue, LessonStore
from tutor.course.lessons import Lesson
from tutor.course.stages import CourseProgress, course_progress_of
from tutor.i18n import _, explain
from tutor.ui.course.course_map import CourseMap
from tutor.ui.course.rule_choice import rule_choice
from tutor.ui.shell.app import App
from tutor.ui.shell.file_dialogs import ask_to_open, ask_to_save
from tutor.ui.shell.routes import LessonEditorRoute, LessonRoute
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import dialogs, theme
from tutor.ui.widgets.controls import (
    Card,
    Paragraph,
    button,
    label,
    menu_button,
    pack_row,
    toolbar,
)
from tutor.ui.widgets.scrolling import ScrollableFrame
from tutor.ui.widgets.theme import px


class CourseScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app, padding=12)
        self._bar = bar = toolbar(self)
        tools = [label(bar, _("Rule")), rule_choice(bar, app)]
        if app.session.is_teacher:
            actions: dict[str, Callable[[], object]] = {
                _("Make a lesson…"): partial(app.show, LessonEditorRoute()),
                _("Change a lesson…"): partial(
                    self.run, LessonStore(app.folder).catalogue, self._edit
                ),
                _("Add a lesson…"): self._pick_file,
                _("Save an example…"): self._save_example,
            }
            tools.append(menu_button(bar, _("My lessons"), actions))
        pack_row(*tools, side="right")
        self._scroller = ScrollableFrame(self)
        self._scroller.pack(fill="both", expand=True)
        session = app.session

        def load() -> tuple[LessonCatalogue, CourseProgress]:
            return LessonStore(session.folder).catalogue(), course_progress_of(session)

        self.load(load, lambda loaded: self._fill(*loaded))

    def _fill(self, listed: LessonCatalogue, course: CourseProgress) -> None:
        if lesson := course.next_lesson:
            text = _("Next: {title}") if course.solved else _("Start here: {title}")
            opening = partial(self._open, lesson)
            lead = button(self._bar, text.format(title=lesson.title), opening, "primary big")
            lead.pack(side="left")
        else:
            label(self._bar, _("You have finished the course!"), theme.TITLE).pack(side="left")
        count = f" {course.total_stars} / {course.most_stars}"
        stars = label(
            self._bar, count, theme.HEADING, picture=ttk.Icon("star-fill", 24, theme.GOLD)
        )
        stars.pack(side="left", padx=px(16))
        own = [lesson for lesson in listed.own if not lesson.is_drill]
        self.map = CourseMap(
            self._scroller.body, course, own, self.app.state.open_stages, self._open
        )
        self.map.pack(fill="x")
        if listed.problems:
            card = Card(self._scroller.body, _("Some lesson files could not be read"))
            card.pack(fill="x", before=self.map, pady=(0, px(8)))
            Paragraph(card.body, "\n".join(map(explain, listed.problems))).pack(fill="x")

    def _open(self, lesson: Lesson) -> None:
        self.app.show(LessonRoute(lesson_id=lesson.id))

    # A teacher's own lessons

    def _edit(self, listed: LessonCatalogue) -> None:
        lessons = [*listed.own, *(each for each in lesson_store.course() if not each.is_test)]
        text = _("A lesson of the course stays as it is: you change a copy of it.")
        titles = {at: str(each.title) for at, each in enumerate(lessons)}

        def edit(at: int) -> None:
            self.app.show(LessonEditorRoute(lesson=lessons[at]))

        dialogs.ask_choice(self, _("Change a lesson…"), text, titles, edit, verb=_("Open"))

    def _save_example(self) -> None:
        if path := ask_to_save(self, _("Save an example…"), "my-lesson.toml"):
            done = _("Saved. Change it in any text editor, then add it here.")
            self.run(partial(lesson_store.save_example, path), lambda _none: self.app.toast(done))

    def _pick_file(self) -> None:
        if path := ask_to_open(self, _("Add a lesson…"), {_("Lesson files"): "*.toml *.txt"}):
            self.run(partial(lesson_store.read_own_lesson, path), self._check)

    def _check(self, lesson: Lesson) -> None:
        self.app.toast(_("The coach is solving the lesson's exercises…"))
        self.submit(lesson_store.check_lesson, lesson, on_done=partial(self._add, lesson))

    def _add(self, lesson: Lesson, problems: list[UnusableMaterialError]) -> None:
        def added(_none: None) -> None:
            self.app.toast(_("The lesson has been added."), "success")
            self.app.rebuild()

        install = partial(
            self.run, partial(LessonStore(self.app.folder).install, self.app.session, lesson), added
        )
        if problems:
            dialogs.tell(self, _("The lesson was not added"), "\n".join(map(explain, problems)))
        elif LessonStore(self.app.folder).would_replace(lesson):
            message = _("There is already a lesson with this file name.")
            dialogs.confirm(self, _("Replace the lesson?"), message, _("Replace"), install)
        else:
            install()
