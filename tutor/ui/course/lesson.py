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
from tutor.course.exercise_flow import ANY_HELP
from tutor.course.exercises import Attempt
from tutor.course.lesson_file import under_rule
from tutor.course.lesson_store import LessonStore
from tutor.course.lessons import Lesson, LessonStep
from tutor.course.stages import MOST_STARS, CourseProgress, course_progress_of
from tutor.i18n import N_, _
from tutor.ui.coach.line_player import NarratedLinePanel
from tutor.ui.course.exercise_screen import AHEAD, RIGHT, BaseExerciseScreen
from tutor.ui.course.message_page import IntroOrResultPage, star_row
from tutor.ui.course.rule_choice import learning_rule
from tutor.ui.course.speech_bubble import SpeechBubble
from tutor.ui.shell.app import App
from tutor.ui.shell.navigation import Route
from tutor.ui.shell.routes import LessonRoute, SolvePuzzlesRoute, StageTestRoute
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import Panel, Paragraph, button, enable, label, pack_if
from tutor.ui.widgets.theme import px
from tutor.ui.widgets.thumbnails import thumbnail


class LessonScreen(BaseExerciseScreen):
    """Opens the lesson with this id, or the one given.

    With `on_attempt` it is homework: it starts afresh, and leads back to where it was opened.
    """

    PLACE, LAST = N_("Step {number} of {total}"), N_("Finish")

    def __init__(self, app: App, route: LessonRoute) -> None:
        super().__init__(app)
        self.route, self._solved = route, set(route.solved)
        self.key("<Next>", self.turn)
        self.key("<Prior>", partial(self.turn, -1))
        chosen_rule, session = route.rule or learning_rule(app), app.session

        def load() -> tuple[Lesson, Lesson | None, CourseProgress]:
            listed = LessonStore(session.folder).catalogue()
            opened = under_rule(route.lesson or listed.get(route.lesson_id), chosen_rule)
            course = CourseProgress([]) if route.on_attempt else course_progress_of(session)
            return opened, listed.after(opened.id), course

        self.run(load, lambda loaded: self._begin(*loaded), self._give_up)

    def build_panel(self) -> None:
        view = self.view
        self._text = SpeechBubble(view.top, view.board)
        self._text.pack(fill="x", pady=(0, px(4)))
        self._previous = button(view.footer, _("Previous"), partial(self.turn, -1), "link")
        self._previous.pack(side="left")
        self.player = NarratedLinePanel(view.bottom, view.board)
        self._reminder = Panel(view.bottom, padding=10)
        self._sketch = label(self._reminder)
        self._sketch.pack(side="left", anchor="n", padx=(0, px(12)))
        label(self._reminder, _("Remember"), theme.BOLD).pack(anchor="w")
        self._idea = Paragraph(self._reminder, font=theme.LARGE)
        self._idea.pack(fill="x")

    def remember(self) -> Route:
        step = self.index if self.total else self.route.step
        return replace(self.route, step=step, solved=frozenset(self._solved))

    def _give_up(self, error: Exception) -> None:
        self.app.back()
        self.app.report(error)

    def _begin(self, lesson: Lesson, following: Lesson | None, course: CourseProgress) -> None:
        if lesson.is_test and self.route.on_attempt is None:
            self.app.replace(StageTestRoute(test=lesson, following=following))
            return
        self.lesson, self._following, self._course = lesson, following, course
        self._solved |= course.solved
        start = lesson.resume_step(self._solved) if self.route.step is None else self.route.step
        self.begin(str(lesson.title), len(lesson.steps), min(start, len(lesson.steps) - 1))

    def open_step(self) -> None:
        step = self.lesson.steps[self.index]
        self._offer_replay(step)
        self.view.show_step(step, self.route.limits or ANY_HELP)
        self._text.say(str(step.text), face=not step.exercise)
        self._remind(self.lesson, self.index)
        enable(self._previous, not self.is_first)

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

    def detail(self) -> str:
        return rule_name(self.lesson.steps[self.index].position.rules.rule)

    def color(self, index: int) -> str:
        if exercise := self.lesson.steps[index].exercise:
            return RIGHT if exercise.id in self._solved else AHEAD
        return super().color(index)

    def _remind(self, lesson: Lesson, index: int) -> None:
        """The lesson's idea stays in sight: in an exercise, beside the diagram that showed it."""
        rules = lesson.steps[index].position.rules
        shown = [step for step in lesson.steps[:index] if not step.exercise]
        # A diagram of another rule is an aside, and does not show the idea.
        shown = [step for step in shown if step.position.rules == rules] or shown
        if lesson.steps[index].exercise and shown and shown[-1].position.stones:
            self._picture = thumbnail(self, shown[-1].position, px(104), shown[-1].lettered)
            self._sketch.configure(image=self._picture)
        else:
            self._sketch.configure(image=ttk.Icon("lightbulb-fill", 40, theme.GOLD))
        self._idea.set(str(lesson.summary) or concept_words.summary(lesson.concept))
        self._reminder.pack(fill="x", pady=(px(8), 0))

    def note(self, attempt: Attempt) -> None:
        self._course.note(attempt)
        if self.route.on_attempt:
            self.route.on_attempt(attempt)
        if attempt.solved:
            self._solved.add(attempt.item)

    def finish(self) -> None:
        self.index = self.neighbour(-1)  # Coming back leads to the last step, not to this page.
        lesson, is_homework = self.lesson, self.route.on_attempt is not None
        is_finished = lesson.is_finished(self._solved)
        is_finished |= not is_homework and self._course.is_done(lesson)
        stars = self._course.stars(lesson)
        tally = _("You have solved {solved} of the {total} exercises.").format(
            solved=lesson.solved_count(self._solved), total=len(lesson.exercises)
        )
        has_stars = bool(lesson.exercises) and not is_homework
        can_improve = has_stars and is_finished and stars < MOST_STARS
        end = IntroOrResultPage(
            self,
            star_row(stars, MOST_STARS) if has_stars else [("book", theme.PRIMARY)],
            _("Lesson complete!") if is_finished else _("Nearly there"),
            tally if lesson.exercises else "",
            _("For the third star, solve them with no hint and no wrong move.") * can_improve,
        )
        if is_finished:
            end.celebrate()
        else:
            end.offer(_("Try the rest"), partial(self._go_over, self._solved))
        if self._following and not is_homework:
            go_on = LessonRoute(lesson_id=self._following.id)
            end.offer(_("Take the test") if self._following.is_test else _("Next lesson"), go_on)
        if can_improve:
            again = partial(self._go_over, self._course.solved_alone)
            end.offer(_("Go for three stars"), again)
        if is_finished and not is_homework and lesson.concept in TACTICAL:
            practise = SolvePuzzlesRoute(topic=lesson.concept)
            end.offer(_("Practise this"), practise)
        end.offer(_("Stop here"), self.app.back)

    def _go_over(self, done: set[str]) -> None:
        """Only the exercises that are not done yet."""
        steps = enumerate(self.lesson.steps)
        left = [at for at, step in steps if step.exercise and step.exercise.id not in done]
        self.skipped = set(range(self.total)) - set(left)
        self.begin(str(self.lesson.title), self.total, left[0])
