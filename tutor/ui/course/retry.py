"""Retrying mistakes: those of one review, those that are due, or those of a weakness."""

from __future__ import annotations

import math
import time
from functools import partial

import ttkbootstrap as ttk

from gomoku import Color
from tutor.coach.audience_choice import audience_of
from tutor.coach.review_store import Reviews
from tutor.course.attempts import SECONDS_A_DAY
from tutor.course.exercises import Attempt, Exercise
from tutor.course.mistakes import Mistakes, retries_of
from tutor.i18n import N_, _, ngettext
from tutor.profile import words
from tutor.profile.practice import practice_for
from tutor.ui.coach.refresh import refresh_reviews
from tutor.ui.course.exercise_screen import ExerciseScreen
from tutor.ui.course.loading import load_progress
from tutor.ui.shell.app import App
from tutor.ui.shell.navigation import Route
from tutor.ui.shell.routes import RetryRoute
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import button
from tutor.ui.widgets.overlays import Symbol
from tutor.ui.widgets.theme import px


class _BegunRetryRoute(RetryRoute):
    exercises: list[Exercise]
    index: int
    found: set[str]


class RetryScreen(ExerciseScreen):
    """With a `limit`, only so many of the due mistakes are asked."""

    PLACE, HAS_TRACK = N_("Position {number} of {total}"), False
    NEXT = LAST = N_("Next position")

    def __init__(self, app: App, route: RetryRoute) -> None:
        super().__init__(app)
        self._mistakes = Mistakes(app.session)
        self._found: set[str] = set()
        self._trait = route.trait
        if isinstance(route, _BegunRetryRoute):
            self._found = route.found
            self._start(route.exercises, route.index)
        elif route.trait:
            load_progress(self, partial(practice_for, app.session, route.trait), self._start)
        elif review := route.review:
            self._start(retries_of(review, route.side or Color.BLACK, audience_of(app.session)))
        else:
            ask = partial(self.run, self._mistakes.due, lambda due: self._start(due[: route.limit]))
            refresh = partial(refresh_reviews, self, Reviews(app.session), on_done=ask)
            self.run(self._mistakes.outdated, refresh)

    def remember(self) -> Route:
        if not self.total:
            return self.app.route
        return _BegunRetryRoute(
            exercises=self._exercises, index=self.index, found=self._found, trait=self._trait
        )

    def _start(self, exercises: list[Exercise], index: int = 0) -> None:
        self._exercises = exercises
        title = words.name(self._trait) if self._trait else _("Retry my mistakes")
        self.begin(title, len(exercises), index)

    def detail(self) -> str:
        return words.advice(self._trait) if self._trait else ""

    def open_step(self) -> None:
        exercise = self._exercises[self.index]
        played = [Symbol(exercise.played, "cross", theme.MUTED)] if exercise.played else []
        self.view.start(exercise, overlays=played)

    def note(self, attempt: Attempt) -> None:
        if attempt.score:
            self._found.add(attempt.item)

    def finish(self) -> None:
        self.view.destroy()
        page = ttk.Frame(self)
        page.pack(expand=True)
        if self.total:
            title = _("You found {found} of {total} at the first try.")
            title = title.format(found=len(self._found), total=self.total)
        else:
            title = _("Nothing to retry just now.")
        ttk.Label(page, text=title, font=theme.TITLE).pack()
        outlook = ttk.Label(page, font=theme.LARGE, wraplength=px(640), justify="center")
        outlook.pack(pady=px(12))
        button(page, _("Finish"), self.app.back, "primary").pack()
        if self._trait:
            outlook.configure(text=words.advice(self._trait))
            return

        def show_outlook(due: float | None) -> None:
            outlook.configure(text=_outlook(due))
            if due is not None and due <= time.time():
                more = button(page, _("Retry more"), lambda: self.app.replace(RetryRoute()), "link")
                more.pack(pady=px(6))

        load_progress(self, self._mistakes.next_due, show_outlook, patience=math.inf)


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
