"""One lesson, step by step."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

import ttkbootstrap as ttk

from tutor.coach.audience_choice import audience_of
from tutor.coach.text.narration import narrate
from tutor.common import concept_words
from tutor.common.concepts import TACTICAL
from tutor.common.game_words import rule_name
from tutor.course.exercises import Attempt
from tutor.course.lesson_file import under_rule
from tutor.course.lesson_store import Lessons
from tutor.course.lessons import Lesson, LessonStep
from tutor.course.stages import MOST_STARS, CourseProgress, course_progress_of
from tutor.i18n import _
from tutor.ui.coach.line import LinePlayer
from tutor.ui.course.exercise import ExerciseView
from tutor.ui.course.rule_choice import learning_rule
from tutor.ui.course.speech_bubble import SpeechBubble
from tutor.ui.course.steps import (
    AHEAD,
    RIGHT,
    SEEN,
    MessagePage,
    ProgressHeading,
    show_step,
    star_row,
)
from tutor.ui.course.thumbnails import thumbnail
from tutor.ui.shell.app import App
from tutor.ui.shell.navigation import Route
from tutor.ui.shell.routes import LessonRoute, PuzzleSetRoute, StageTestRoute
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import Panel, Paragraph, button, enable, label, pack_if
from tutor.ui.widgets.theme import px


class LessonScreen(Screen):
    """Opens the lesson with this id, or the one given. `limits` go to `ExerciseView.start`.

    With `on_attempt` it is homework: it starts afresh, and leads back to where it was opened.
    """

    def __init__(self, app: App, route: LessonRoute) -> None:
        super().__init__(app)
        self.route = route
        self.lesson: Lesson | None = None
        self.index = route.step
        self._solved = set(route.solved)
        self._on_attempt = route.on_attempt
        self._course = CourseProgress([])
        self._following: Lesson | None = None
        self._step_order: list[int] = []
        self._build()
        self.key("<Next>", partial(self._turn, 1))
        self.key("<Prior>", partial(self._turn, -1))
        chosen_rule, session = route.rule or learning_rule(app), app.session

        def load() -> tuple[Lesson, Lesson | None, CourseProgress]:
            listed = Lessons(session.folder).catalogue()
            opened = under_rule(route.lesson or listed.get(route.lesson_id), chosen_rule)
            course = CourseProgress([]) if route.on_attempt else course_progress_of(session)
            return opened, listed.after(opened.id), course

        self.run(load, lambda loaded: self._begin(*loaded), self._give_up)

    def _build(self) -> None:
        self.view = view = ExerciseView(self, on_attempt=self._note, on_next=partial(self._turn, 1))
        view.pack(fill="both", expand=True)
        self._heading = ProgressHeading(view.top)
        self._text = SpeechBubble(view.top, view.board)
        self._text.pack(fill="x", pady=(0, px(4)))
        self._previous = button(view.footer, _("Previous"), partial(self._turn, -1), "link")
        self._previous.pack(side="left")
        self.player = LinePlayer(view.bottom, view.board)
        self._reminder = Panel(view.bottom, padding=10)
        self._sketch = label(self._reminder)
        self._sketch.pack(side="left", anchor="n", padx=(0, px(12)))
        label(self._reminder, _("Remember"), theme.BOLD).pack(anchor="w")
        self._idea = Paragraph(self._reminder, font=theme.LARGE)
        self._idea.pack(fill="x")

    def remember(self) -> Route:
        return replace(self.route, step=self.index, solved=frozenset(self._solved))

    def _give_up(self, error: Exception) -> None:
        self.app.back()
        self.app.report(error)

    def _begin(self, lesson: Lesson, following: Lesson | None, course: CourseProgress) -> None:
        if lesson.is_test and self._on_attempt is None:
            self.app.replace(StageTestRoute(test=lesson, following=following))
            return
        self.lesson, self._following, self._course = lesson, following, course
        self._solved |= course.solved
        self._step_order = list(range(len(lesson.steps)))
        start = lesson.resume_step(self._solved) if self.index is None else self.index
        self._open_step(lesson, min(start, len(lesson.steps) - 1))

    def _turn(self, pages: int) -> None:
        if self.lesson is None or self.index is None or not self.view.winfo_exists():
            return
        place = self._step_order.index(self.index) + pages
        if place >= len(self._step_order):
            self._finish(self.lesson)
        elif place >= 0:
            self._open_step(self.lesson, self._step_order[place])

    def _open_step(self, lesson: Lesson, index: int) -> None:
        step = lesson.steps[index]
        self._offer_replay(step)
        show_step(
            self.view,
            step,
            max_hints=self.route.max_hints,
            max_undos=self.route.max_undos,
            show_answer=self.route.show_answer,
        )
        self.index = index
        self._heading.title.set(str(lesson.title))
        self._show_place(lesson, index)
        self._text.say(str(step.text), face=not step.exercise)
        self._remind(lesson, index)
        self.view.next.configure(text=_("Finish") if index == self._step_order[-1] else _("Next"))
        enable(self._previous, index != self._step_order[0])

    def _offer_replay(self, step: LessonStep) -> None:
        """A diagram of an attack can also be played a move at a time, with the coach's captions."""
        position = step.position
        is_line = not step.exercise and len(position.moves) > 2 and position.black
        self.player.pause()
        self._reminder.pack_forget()
        pack_if(self.player, is_line, fill="x", pady=(px(8), 0))
        if is_line:
            line = narrate(position.rewind(0), position.moves, audience_of(self.app.session))
            self.player.show(line, shown=len(line.steps))

    def _show_place(self, lesson: Lesson, index: int) -> None:
        def color(at: int, step: LessonStep) -> str:
            if step.exercise:
                return RIGHT if step.exercise.id in self._solved else AHEAD
            return SEEN if at < index else AHEAD

        place = _("Step {number} of {total}").format(number=index + 1, total=len(lesson.steps))
        rule = rule_name(lesson.steps[index].position.rules.rule)
        colors = [color(at, step) for at, step in enumerate(lesson.steps)]
        self._heading.show(f"{place} · {rule}", colors, index)

    def _remind(self, lesson: Lesson, index: int) -> None:
        """The lesson's idea stays in sight: in an exercise, beside the diagram that showed it."""
        shown = [step for step in lesson.steps[:index] if not step.exercise]
        if lesson.steps[index].exercise and shown and shown[-1].position.stones:
            self._picture = thumbnail(self, shown[-1].position, px(104), shown[-1].lettered)
            self._sketch.configure(image=self._picture)
        else:
            self._sketch.configure(image=ttk.Icon("lightbulb-fill", 40, theme.GOLD))
        self._idea.set(str(lesson.summary) or concept_words.summary(lesson.concept))
        self._reminder.pack(fill="x", pady=(px(8), 0))

    def _note(self, attempt: Attempt) -> None:
        self._course.note(attempt)
        if self._on_attempt:
            self._on_attempt(attempt)
        if attempt.solved and self.lesson and self.index is not None:
            self._solved.add(attempt.item)
            if self.view.winfo_exists():
                self._show_place(self.lesson, self.index)

    def _finish(self, lesson: Lesson) -> None:
        self.view.finish()
        is_finished, is_homework = lesson.is_finished(self._solved), self._on_attempt is not None
        stars = self._course.stars(lesson)
        tally = _("You have solved {solved} of the {total} exercises.").format(
            solved=lesson.solved_count(self._solved), total=len(lesson.exercises)
        )
        has_stars = bool(lesson.exercises) and not is_homework
        can_improve = has_stars and is_finished and stars < MOST_STARS
        end = MessagePage(
            self,
            star_row(stars, MOST_STARS) if has_stars else [("book", theme.PRIMARY)],
            _("Lesson complete!") if is_finished else _("Nearly there"),
            tally if lesson.exercises else "",
            _("For the third star, solve them with no hint and no wrong move.") * can_improve,
        )
        if is_finished:
            end.celebrate()
        else:
            end.offer(_("Try the rest"), partial(self._go_over, lesson, self._solved))
        if self._following and not is_homework:
            go_on = partial(self.app.replace, LessonRoute(lesson_id=self._following.id))
            end.offer(_("Take the test") if self._following.is_test else _("Next lesson"), go_on)
        if can_improve:
            again = partial(self._go_over, lesson, self._course.solved_alone)
            end.offer(_("Go for three stars"), again)
        if is_finished and not is_homework and lesson.concept in TACTICAL:
            practise = partial(self.app.replace, PuzzleSetRoute(topic=lesson.concept))
            end.offer(_("Practise this"), practise)
        end.offer(_("Stop here"), self.app.back)

    def _go_over(self, lesson: Lesson, done: set[str]) -> None:
        """Only the exercises that are not done yet."""
        steps = enumerate(lesson.steps)
        self._step_order = [
            at for at, step in steps if step.exercise and step.exercise.id not in done
        ]
        for child in self.winfo_children():
            child.destroy()
        self._build()
        self._open_step(lesson, self._step_order[0])
