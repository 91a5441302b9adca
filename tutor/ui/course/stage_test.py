"""The test that ends a stage, and its certificate."""

from __future__ import annotations

from functools import partial

from tutor.course.certificate import stage_certificate, write_certificates
from tutor.course.exercise_flow import NO_HELP
from tutor.course.exercises import Attempt
from tutor.course.stages import CourseProgress, Stage, StageTestResult, course_progress_of, stage_of
from tutor.i18n import _
from tutor.ui.course.exercise_screen import AHEAD, MISSED, RIGHT, BaseExerciseScreen
from tutor.ui.course.message_page import IntroOrResultPage
from tutor.ui.shell.app import App
from tutor.ui.shell.routes import LessonRoute, StageTestRoute
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import Panel, Paragraph, enable
from tutor.ui.widgets.theme import px


class StageTestScreen(BaseExerciseScreen):
    """One attempt at each question, with no hints. A test that is left goes on where it stopped."""

    def __init__(self, app: App, route: StageTestRoute) -> None:
        super().__init__(app)
        self.test, self._following = route.test, route.following
        self._questions = {step.exercise.id: step for step in route.test.steps if step.exercise}
        self.load(partial(course_progress_of, app.session), self._welcome)

    def _welcome(self, course: CourseProgress) -> None:
        self._course = course
        results = course.results(self.test)
        is_under_way = bool(results) and len(results[-1].answers) < len(self._questions)
        if is_under_way:
            self._start(results[-1].answers)
        elif best := course.best_pass(self.test):
            self._congratulate(best)
        else:
            start = IntroOrResultPage(
                self,
                [("trophy-fill", theme.BORDER)],
                str(self.test.title),
                self._terms(),
                _("There is no clock, and you may take the test again."),
            )
            start.offer(_("Start the test"), partial(self._start, {}))

    def _terms(self) -> str:
        text = _("{total} questions, one try each, and no hints. Get {mark} right to pass.")
        return text.format(total=len(self._questions), mark=self.test.pass_mark)

    def _start(self, answers: dict[str, bool]) -> None:
        self._answers = dict(answers)
        # Those that are answered come first, even if the test's file has changed since.
        self._order = sorted(self._questions, key=lambda item: item not in answers)
        self.begin(str(self.test.title), len(self._order), len(answers))

    def build_panel(self) -> None:
        view = self.view
        words = Panel(view.top, theme.SKY)
        words.pack(fill="x", pady=(0, px(4)))
        self._text = Paragraph(words, font=theme.LARGE)
        self._text.pack(fill="x")
        Paragraph(view.bottom, self._terms(), muted=True).pack(fill="x", pady=(px(8), 0))

    def open_step(self) -> None:
        step = self._questions[self._order[self.index]]
        self.view.show_step(step, NO_HELP)
        self._text.set(str(step.text))

    def color(self, index: int) -> str:
        return {True: RIGHT, False: MISSED, None: AHEAD}[self._answers.get(self._order[index])]

    def show_progress(self) -> None:
        super().show_progress()
        enable(self.view.next, self._order[self.index] in self._answers)

    def note(self, attempt: Attempt) -> None:
        self._course.note(attempt)
        self._answers[attempt.item] = attempt.score == 1

    def finish(self) -> None:
        result = self._course.results(self.test)[-1]
        if result.mark >= self.test.pass_mark:
            self._congratulate(result).celebrate()
            return
        stage = stage_of(self.test.id)
        missed = {
            concept
            for exercise in self.test.exercises
            if not result.answers[exercise.id]
            for concept in exercise.concepts
        }
        lessons = [each for each in stage.lessons if each.concept in missed] if stage else []
        need = _("You need {mark} to pass. A little more practice will do it.")
        end = IntroOrResultPage(
            self,
            [("trophy-fill", theme.BORDER)],
            _("Not yet"),
            self._tally(result),
            need.format(mark=self.test.pass_mark),
        )
        for lesson in lessons[:1]:
            revise = LessonRoute(lesson_id=lesson.id)
            end.offer(_("Go over: {title}").format(title=lesson.title), revise)
        end.offer(_("Take the test again"), partial(self._start, {}))
        end.offer(_("Stop here"), self.app.back)

    def _tally(self, result: StageTestResult) -> str:
        text = _("Test result: {mark} out of {total}")
        return text.format(mark=result.mark, total=len(self._questions))

    def _congratulate(self, result: StageTestResult) -> IntroOrResultPage:
        stage = stage_of(self.test.id)
        trophy = [("trophy-fill", theme.GOLD)]
        end = IntroOrResultPage(
            self, trophy, _("You passed!"), str(self.test.title), self._tally(result)
        )
        if stage:
            end.offer(_("Print my certificate…"), partial(self._print, stage))
        if self._following:
            go_on = LessonRoute(lesson_id=self._following.id)
            end.offer(_("Next lesson"), go_on)
        end.offer(_("Stop here"), self.app.back)
        end.offer(_("Take the test again"), partial(self._start, {}))
        return end

    def _print(self, stage: Stage) -> None:
        session, best = self.app.session, self._course.best_pass(self.test)
        if best:
            earned = stage_certificate("" if session.is_guest else session.name, stage, best)
            write = partial(write_certificates, certificates=[earned])
            self.save_file(_("Print my certificate…"), f"certificate-{stage.number}.html", write)
