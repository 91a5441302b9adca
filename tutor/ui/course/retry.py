"""Retrying mistakes: those of one review, or those that the schedule has brought back."""

from __future__ import annotations

import math
import time
from collections.abc import Callable

import ttkbootstrap as ttk

from gomoku import Color
from tutor.coach.audience_choice import audience_of
from tutor.course.exercises import Attempt, Exercise
from tutor.course.mistakes import Mistakes, retries_of
from tutor.i18n import _, ngettext
from tutor.ui.course.exercise import ExerciseView
from tutor.ui.shell.app import App
from tutor.ui.shell.navigation import Route
from tutor.ui.shell.routes import RetryRoute
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import Paragraph, button
from tutor.ui.widgets.overlays import Symbol
from tutor.ui.widgets.theme import px

SECONDS_A_DAY = 86_400


class RetryScreen(Screen):
    """`sitting` is the exercises, the one reached and the number found, to carry on from.

    With a `limit`, only so many of the due mistakes are asked.
    """

    def __init__(self, app: App, route: RetryRoute) -> None:
        super().__init__(app)
        self._mistakes = Mistakes(app.session)
        self._exercises: list[Exercise] = []
        self._index = 0
        self._found: set[str] = set()
        self.view: ExerciseView | None = None
        if route.sitting:
            exercises, self._index, self._found = route.sitting
            self._begin(exercises)
        elif route.review:
            self._begin(
                retries_of(route.review, route.side or Color.BLACK, audience_of(app.session))
            )
        else:
            self.run(self._mistakes.due, lambda due: self._begin(due[: route.limit]))

    def remember(self) -> Route:
        if not self._exercises:
            return self.app.route
        return RetryRoute(sitting=(self._exercises, self._index, self._found))

    def _begin(self, exercises: list[Exercise]) -> None:
        self._exercises = exercises
        self.view = ExerciseView(
            self, on_attempt=self._count, on_next=self._next, next_text=_("Next position")
        )
        self.view.pack(fill="both", expand=True)
        Paragraph(self.view.top, _("Retry my mistakes"), font=theme.TITLE).pack(fill="x")
        self._place = Paragraph(self.view.top, muted=True)
        self._place.pack(fill="x")
        self._ask(self.view)

    def _next(self) -> None:
        if self.view:
            self._index += 1
            self._ask(self.view)

    def _ask(self, view: ExerciseView) -> None:
        if self._index >= len(self._exercises):
            self.view = None
            view.destroy()
            self._finish()
            return
        exercise = self._exercises[self._index]
        place = _("Position {number} of {total}")
        self._place.set(place.format(number=self._index + 1, total=len(self._exercises)))
        played = [Symbol(exercise.played, "cross", theme.MUTED)] if exercise.played else []
        view.start(exercise, overlays=played)

    def _count(self, attempt: Attempt) -> None:
        if attempt.score:
            self._found.add(attempt.item)

    def _finish(self) -> None:
        page = ttk.Frame(self)
        page.pack(expand=True)
        if total := len(self._exercises):
            title = _("You found {found} of {total} at the first try.")
            title = title.format(found=len(self._found), total=total)
        else:
            title = _("Nothing to retry just now.")
        ttk.Label(page, text=title, font=theme.TITLE).pack()
        outlook = ttk.Label(page, font=theme.LARGE, wraplength=px(640), justify="center")
        outlook.pack(pady=px(12))
        button(page, _("Finish"), self.app.back, "primary").pack()

        def foretell(due: float | None) -> None:
            outlook.configure(text=_outlook(due))
            if due is not None and due <= time.time():
                more = button(page, _("Retry more"), lambda: self.app.replace(RetryRoute()), "link")
                more.pack(pady=px(6))

        # The last attempt may still be on its way to the disk.
        self._when_saved(lambda: self.run(self._mistakes.next_due, foretell))

    def _when_saved(self, action: Callable[[], object]) -> None:
        if self.app.background.busy:
            self.later(20, lambda: self._when_saved(action))
        else:
            action()


def _outlook(due: float | None) -> str:
    if due is None:
        return _("Review a game, and its mistakes will wait for you here.")
    wait = due - time.time()
    if wait <= 0:
        return _("More positions are waiting.")
    if wait < SECONDS_A_DAY / 2:
        return _("The next position comes back later today.")
    days = math.ceil(wait / SECONDS_A_DAY - 0.5)
    return ngettext(
        "The next position comes back in {count} day.",
        "The next position comes back in {count} days.",
        days,
    ).format(count=days)
