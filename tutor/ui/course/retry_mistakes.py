"""Retrying mistakes: those of one review, those that are due, or those of a weakness.

A quick look is asked in the same way, but with one try and no hint.
"""

from __future__ import annotations

import math
import random
import time
from functools import partial

from gomoku import Color
from tutor.coach.audience_choice import audience_of
from tutor.coach.review_store import ReviewStore
from tutor.course.attempts import SECONDS_A_DAY, AttemptLog
from tutor.course.exercise_flow import ANY_HELP, ONE_TRY
from tutor.course.exercises import Attempt, Exercise
from tutor.course.mistake_exercises import MistakeExerciseStore, retries_of
from tutor.data.session import Session
from tutor.i18n import N_, _, ngettext
from tutor.profile import words
from tutor.profile.practice import practice_for
from tutor.profile.quick_look import next_look
from tutor.ui.coach.review_refresh import refresh_reviews
from tutor.ui.course.exercise_screen import BaseExerciseScreen
from tutor.ui.course.message_page import IntroOrResultPage
from tutor.ui.shell.app import App
from tutor.ui.shell.navigation import Route
from tutor.ui.shell.routes import RetryMistakesRoute
from tutor.ui.widgets import theme
from tutor.ui.widgets.board_overlays import crosses
from tutor.ui.widgets.controls import label
from tutor.ui.widgets.theme import px


class _BegunRetryRoute(RetryMistakesRoute):
    kept: tuple[list[Exercise], int, dict[int, Attempt]]


class RetryMistakesScreen(BaseExerciseScreen):
    """With a `limit`, only so many of the due mistakes are asked."""

    PLACE, HAS_TRACK = N_("Position {number} of {total}"), False
    NEXT, LAST = N_("Next position"), N_("Finish")

    def __init__(self, app: App, route: RetryMistakesRoute) -> None:
        super().__init__(app)
        self._mistakes = MistakeExerciseStore(app.session)
        self._trait, self._is_look = route.trait, route.is_look
        if isinstance(route, _BegunRetryRoute):
            exercises, index, self.attempts = route.kept
            self._start(exercises, index)
        elif route.is_look:
            look = partial(_look, app.session)
            self.load(look, lambda found: self._start(found[: route.limit]))
        elif route.trait:
            self.load(partial(practice_for, app.session, route.trait), self._start)
        elif review := route.review:
            self._start(retries_of(review, route.side or Color.BLACK, audience_of(app.session)))
        else:
            ask = partial(self.run, self._mistakes.due, lambda due: self._start(due[: route.limit]))
            refresh = partial(refresh_reviews, self, ReviewStore(app.session), on_done=ask)
            self.run(self._mistakes.outdated, refresh)

    def remember(self) -> Route:
        if not self.total:
            return self.app.route
        kept = self._exercises, self.index, self.attempts
        return _BegunRetryRoute(trait=self._trait, is_look=self._is_look, kept=kept)

    def _start(self, exercises: list[Exercise], index: int = 0) -> None:
        self._exercises = exercises
        title = words.name(self._trait) if self._trait else _("Retry my mistakes")
        self.begin(_("Quick look") if self._is_look else title, len(exercises), index)

    def detail(self) -> str:
        return words.advice(self._trait) if self._trait else ""

    def open_step(self) -> None:
        exercise = self._exercises[self.index]
        played = crosses(exercise.played, color=theme.MUTED)
        limits = ONE_TRY if self._is_look else ANY_HELP
        self.view.start(exercise, limits, overlays=played, is_retry=not self._is_look)

    def finish(self) -> None:
        if self.total:
            title = _("You solved {found} of {total}.")
            found = sum(attempt.solved for attempt in self.attempts.values())
            title = title.format(found=found, total=self.total)
        else:
            title = _("Nothing to retry just now.")
        page = IntroOrResultPage(self, [("eye-fill", theme.PRIMARY)], title, self.detail())
        page.offer(_("Finish"), self.app.back)
        if self._trait or self._is_look:
            return

        def show_outlook(due: float | None) -> None:
            label(page.body, _outlook(due), theme.LARGE).pack(pady=(px(12), 0))
            if due is not None and due <= time.time():
                page.offer(_("Retry more"), RetryMistakesRoute())

        self.load(self._mistakes.next_due, show_outlook)


def _look(session: Session) -> list[Exercise]:
    return next_look({attempt.item for attempt in AttemptLog(session).all()}, random.Random())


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
