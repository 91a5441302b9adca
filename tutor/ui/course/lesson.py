"""One lesson, step by step."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from string import ascii_uppercase
from typing import Any

import ttkbootstrap as ttk

from gomoku import Rule
from tutor.coach.concepts import TACTICAL
from tutor.coach.sentences import rule_name
from tutor.course.attempts import Attempts
from tutor.course.exercises import Attempt
from tutor.course.lesson_file import under_rule
from tutor.course.lesson_store import Lessons
from tutor.course.lessons import Lesson, Step, solved_items
from tutor.i18n import _
from tutor.ui.course.exercise import ExerciseView
from tutor.ui.course.rule_choice import learning_rule
from tutor.ui.shell.app import App
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import Paragraph, button, enable
from tutor.ui.widgets.dialogs import Dialog
from tutor.ui.widgets.overlays import Highlight, Label, Overlay
from tutor.ui.widgets.theme import px


class LessonScreen(Screen):
    """Opens the lesson with this id, or the one given. `limits` go to `ExerciseView.start`.

    With `on_attempt` it is homework: it starts afresh, and leads back to where it was opened.
    """

    def __init__(
        self,
        app: App,
        lesson_id: str = "",
        *,
        lesson: Lesson | None = None,
        rule: Rule | None = None,
        step: int | None = None,
        solved: frozenset[str] = frozenset(),
        on_attempt: Callable[[Attempt], object] | None = None,
        **limits: Any,
    ) -> None:
        super().__init__(app)
        self.lesson: Lesson | None = None
        self.index = step
        self._solved = set(solved)
        self._on_attempt, self._limits = on_attempt, limits
        self._following: Lesson | None = None
        self.view = ExerciseView(self, on_attempt=self._note, on_next=partial(self._turn, 1))
        self.view.pack(fill="both", expand=True)
        self._build_panel()
        self.key("<Next>", partial(self._turn, 1))
        self.key("<Prior>", partial(self._turn, -1))
        chosen_rule, session = rule or learning_rule(app), app.session

        def load() -> tuple[Lesson, Lesson | None, set[str]]:
            listed = Lessons(session.folder).catalogue()
            opened = under_rule(lesson or listed.get(lesson_id), chosen_rule)
            earlier = set() if on_attempt else solved_items(Attempts(session).all())
            return opened, listed.after(opened.id), earlier

        self.run(load, lambda loaded: self._begin(*loaded), self._give_up)

    def _build_panel(self) -> None:
        top = self.view.top
        self._title = Paragraph(top, font=theme.TITLE)
        self._title.pack(fill="x")
        self._place = Paragraph(top, muted=True)
        self._place.pack(fill="x")
        self._bar = ttk.Progressbar(top)
        self._bar.pack(fill="x", pady=(px(6), px(12)))
        self._text = Paragraph(top, font=theme.LARGE)
        self._text.pack(fill="x", pady=(0, px(4)))
        self._moral = Paragraph(self.view.bottom, font=theme.LARGE)
        self._moral.pack(fill="x")
        self._previous = button(self.view.footer, _("Previous"), partial(self._turn, -1))
        self._previous.pack(side="left")

    def remember(self) -> dict[str, Any]:
        return {**self.arguments, "step": self.index, "solved": frozenset(self._solved)}

    def _give_up(self, error: Exception) -> None:
        self.app.back()
        self.app.report(error)

    def _begin(self, lesson: Lesson, following: Lesson | None, solved: set[str]) -> None:
        self.lesson, self._following = lesson, following
        self._solved |= solved
        self._title.set(str(lesson.title))
        start = lesson.resume_step(self._solved) if self.index is None else self.index
        self._open_step(lesson, min(start, len(lesson.steps) - 1))

    def _turn(self, pages: int) -> None:
        if self.lesson is None or self.index is None or self.index + pages < 0:
            return
        if self.index + pages < len(self.lesson.steps):
            self._open_step(self.lesson, self.index + pages)
        else:
            self._finish(self.lesson)

    def _open_step(self, lesson: Lesson, index: int) -> None:
        step, total = lesson.steps[index], len(lesson.steps)
        if step.exercise:
            self.view.start(step.exercise, overlays=_overlays(step), **self._limits)
        else:
            self.view.show(step.position, _overlays(step))
        self.index = index
        place = _("Step {number} of {total}").format(number=index + 1, total=total)
        self._place.set(f"{place} · {rule_name(step.position.rules.rule)}")
        self._bar.configure(maximum=total, value=index + 1)
        self._text.set(str(step.text))
        self._moral.set("")
        self.view.next.configure(text=_("Finish") if index + 1 == total else _("Next"))
        enable(self._previous, index)

    def _note(self, attempt: Attempt) -> None:
        if self._on_attempt:
            self._on_attempt(attempt)
        if attempt.solved and self.lesson and self.index is not None:
            self._solved.add(attempt.item)
            if self.view.winfo_exists():
                self._moral.set(str(self.lesson.steps[self.index].after))

    def _finish(self, lesson: Lesson) -> None:
        tally = _("You have solved {solved} of the {total} exercises.").format(
            solved=lesson.solved_count(self._solved), total=len(lesson.exercises)
        )
        is_finished = lesson.is_finished(self._solved)
        title = _("Lesson complete!") if is_finished else _("Nearly there")
        box = Dialog(self, title, tally if lesson.exercises else "")
        leads_on = is_finished and self._on_attempt is None
        box.add_button(_("Leave the lesson"), self.app.back, default=is_finished and not leads_on)
        if not is_finished:
            resume = partial(self._open_step, lesson, lesson.resume_step(self._solved))
            box.add_button(_("Try the rest"), resume, default=True)
        if leads_on and lesson.concept in TACTICAL:
            practise = partial(self.app.replace, "puzzles", topic=lesson.concept)
            box.add_button(_("Practise this"), practise)
        if leads_on and self._following:
            go_on = partial(self.app.replace, "lesson", lesson_id=self._following.id)
            box.add_button(_("Next lesson"), go_on, default=True)


def _overlays(step: Step) -> list[Overlay]:
    # An exercise numbers the student's own moves from 1.
    played = enumerate(() if step.exercise else step.position.moves, 1)
    letters = zip(step.lettered, ascii_uppercase, strict=False)
    return [
        *(Highlight(stone) for stone in step.lit),
        *(Label(move, str(number)) for number, move in played if move),
        *(Label(point, letter, theme.INFO) for point, letter in letters),
    ]
