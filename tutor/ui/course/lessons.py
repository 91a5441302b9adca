"""The list of lessons, and a teacher's way to add one."""

from __future__ import annotations

import tkinter as tk
from functools import partial

import ttkbootstrap as ttk

from tutor.coach import concepts
from tutor.coach.errors import TeachingError
from tutor.course import lesson_store
from tutor.course.attempts import Attempts
from tutor.course.lesson_store import Catalogue, Lessons
from tutor.course.lessons import Lesson, solved_items
from tutor.i18n import _, explain
from tutor.ui.course.rule_choice import rule_choice
from tutor.ui.shell.app import App
from tutor.ui.shell.files import ask_to_open, ask_to_save
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import dialogs, theme
from tutor.ui.widgets.controls import Card, Header, Paragraph, Scroller, button
from tutor.ui.widgets.theme import px

COLUMNS = 4


class LessonListScreen(Screen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        header = Header(self, _("Lessons"), _("Start at the top. Each lesson builds on the last."))
        header.pack(fill="x")
        if app.session.is_teacher:
            for text, action in (
                (_("Save an example…"), self._save_example),
                (_("Add a lesson…"), self._pick_file),
            ):
                button(header.actions, text, action).pack(side="left", padx=(0, px(8)))
        ttk.Label(header.actions, text=_("Rule")).pack(side="left", padx=px(8))
        rule_choice(header.actions, app).pack(side="left")
        scroller = Scroller(self)
        scroller.pack(fill="both", expand=True)
        self._grid = scroller.body
        self._grid.columnconfigure(tuple(range(COLUMNS)), weight=1, uniform="lesson")
        session = app.session
        self.run(
            lambda: (Lessons(session.folder).catalogue(), solved_items(Attempts(session).all())),
            lambda loaded: self._fill(*loaded),
        )

    def _fill(self, listed: Catalogue, solved: set[str], start: int = 0) -> None:
        """One row now and the next in a moment, so that the window never stalls."""
        up_next = next((each for each in listed.lessons if not each.is_finished(solved)), None)
        for column, lesson in enumerate(listed.lessons[start : start + COLUMNS]):
            card = self._card(start + column + 1, lesson, solved, lesson is up_next)
            card.grid(row=start // COLUMNS, column=column, sticky="nsew", padx=px(4), pady=px(4))
        if start + COLUMNS < len(listed.lessons):
            self.later(1, partial(self._fill, listed, solved, start + COLUMNS))
        elif listed.problems:
            card = Card(self._grid, _("Some lesson files could not be read"))
            card.grid(columnspan=COLUMNS, sticky="ew", padx=px(4), pady=px(4))
            Paragraph(card.body, "\n".join(map(explain, listed.problems))).pack(fill="x")

    def _card(self, number: int, lesson: Lesson, solved: set[str], is_next: bool) -> tk.Widget:
        done, total = lesson.solved_count(solved), len(lesson.exercises)
        card = Card(self._grid, padding=10)
        Paragraph(card.body, f"{number}. {lesson.title}", font=theme.HEADING).pack(fill="x")
        is_own = lesson.id.startswith(lesson_store.OWN_PREFIX)
        about = _("From your teacher") if is_own else concepts.summary(lesson.concept)
        Paragraph(card.body, str(lesson.summary) or about, muted=True, font=theme.SMALL).pack(
            fill="x"
        )
        row = ttk.Frame(card.body)
        row.pack(side="bottom", fill="x", pady=(px(4), 0))
        verb = _("Start") if done == 0 else _("Continue") if done < total else _("Read again")
        opening = partial(self.app.show, "lesson", lesson_id=lesson.id)
        button(row, verb, opening, "primary" if is_next else "neutral").pack(side="right")
        stars = "★" * done + "☆" * (total - done) if total <= 8 else f"★ {done}/{total}"
        color = theme.WARNING if done else theme.MUTED
        ttk.Label(row, text=stars, font=theme.LARGE, foreground=color).pack(side="left")
        return card

    # A teacher's own lessons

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

    def _add(self, lesson: Lesson, problems: list[TeachingError]) -> None:
        def added(_none: None) -> None:
            self.app.toast(_("The lesson has been added."), "success")
            self.app.rebuild()

        install = partial(
            self.run, partial(Lessons(self.app.folder).install, self.app.session, lesson), added
        )
        if problems:
            dialogs.tell(self, _("The lesson was not added"), "\n".join(map(explain, problems)))
        elif Lessons(self.app.folder).would_replace(lesson):
            message = _("There is already a lesson with this file name.")
            dialogs.confirm(self, _("Replace the lesson?"), message, _("Replace"), install)
        else:
            install()
