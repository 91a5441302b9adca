"""The summary of a lesson: who came, who needs help, and what to repeat."""

from functools import partial

import ttkbootstrap as ttk

from tutor.classroom.live.errors import LiveError
from tutor.classroom.live.messages import Classwork
from tutor.classroom.live.room import tally_of
from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.teaching.lesson_log import AskedQuestion, LessonLogStore
from tutor.classroom.teaching.summary import (
    ENOUGH_ANSWERS,
    FirstTryScore,
    LessonSummary,
    summary_of,
)
from tutor.common.game_words import legible
from tutor.course.lesson_store import course
from tutor.course.lessons import MultilingualText
from tutor.i18n import _
from tutor.ui.classroom.live import words
from tutor.ui.classroom.live.shared_widgets import marks_of
from tutor.ui.shell.app import App
from tutor.ui.shell.navigation import Route
from tutor.ui.shell.routes import (
    ClassesRoute,
    LessonRoute,
    LessonSummaryRoute,
    SolvePuzzlesRoute,
    TeachLessonRoute,
)
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import theme
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.controls import Card, Header, Paragraph, button, pack_if, pack_row
from tutor.ui.widgets.scrolling import ScrollableFrame
from tutor.ui.widgets.theme import px


class LessonSummaryScreen(Screen):
    def __init__(self, app: App, route: LessonSummaryRoute) -> None:
        super().__init__(app)
        self._route = route

        def load() -> LessonSummary:
            classroom = Classroom(app.session, route.class_id)
            for log in LessonLogStore(classroom).all():
                if log.id == route.log_id:
                    return summary_of(classroom, log)
            raise LiveError("This lesson has no summary.")

        self.run(load, self._build)

    def _build(self, summary: LessonSummary) -> None:
        header = Header(self, _("Lesson summary"), words.log_title(summary.log))
        done = button(
            header.actions, _("Close"), partial(self.app.replace, TeachLessonRoute()), "primary"
        )
        pack_row(done, side="right")
        scroller = ScrollableFrame(self)
        scroller.pack(fill="both", expand=True)
        self._body = scroller.body
        self._who_came(summary)
        self._who_needs_help(summary)
        self._what_to_repeat(summary)
        for title in summary.log.homework.values():
            text = _(
                "“{title}” was set. Pupils get it in a live lesson, or from the USB stick that you "
                "make under Classes."
            )
            self._say(self._card(_("Homework")), text.format(title=title))

    def _card(self, title: str) -> ttk.Frame:
        card = Card(self._body, title)
        card.pack(fill="x", pady=(0, px(8)))
        return card.body

    def _say(self, card: ttk.Frame, text: str, *, muted: bool = False) -> None:
        Paragraph(card, text, muted=muted).pack(fill="x", pady=px(2))

    def _who_came(self, summary: LessonSummary) -> None:
        card, count = self._card(_("Who came")), len(summary.came)
        attendance = ClassesRoute(class_id=self._route.class_id, page="attendance")
        button(card, _("Attendance"), partial(self.app.show, attendance)).pack(side="right")
        if not count:
            self._say(card, _("Nobody is marked as present on this day."))
            return
        text = _("{count} of {total}: {names}")
        names = words.names(pupil for pupil, _score in summary.came)
        self._say(card, text.format(count=count, total=count + len(summary.absent), names=names))
        if summary.absent:
            self._say(
                card, _("Not marked as present: {names}").format(names=words.names(summary.absent))
            )

    def _who_needs_help(self, summary: LessonSummary) -> None:
        def name_them() -> None:
            cover.destroy()
            for pupil, score in summary.need_help:
                self._say(listing, f"{pupil.name} · {_first_tries(score)}")

        card = self._card(_("Who needs help"))
        unknown = [pupil for pupil, score in summary.came if not score.is_enough]
        if len(unknown) == len(summary.came):
            self._say(card, _too_few())
            return
        listing = ttk.Frame(card)
        listing.pack(fill="x")
        cover = button(listing, _("Show the names (turn the projector off first)"), name_them)
        pack_if(cover, summary.need_help, anchor="w")
        text = _("Listed are those with fewer than half right at the first try today.")
        nobody = _("Nobody had fewer than half right at the first try.")
        self._say(card, text if summary.need_help else nobody, muted=bool(summary.need_help))
        if unknown:
            text = _("Fewer than {count} answers, which is too few to tell: {names}")
            self._say(
                card, text.format(count=ENOUGH_ANSWERS, names=words.names(unknown)), muted=True
            )

    def _what_to_repeat(self, summary: LessonSummary) -> None:
        card = self._card(_("What to repeat"))
        asked = [each[1] for each in summary.questions] + [each[2] for each in summary.exercises]
        judged = [score for score in asked if score.is_enough]
        if not judged:
            self._say(card, _too_few())
        elif not any(score.is_weak for score in judged):
            self._say(
                card,
                _("Each question and exercise with enough answers went well for half or more."),
            )
        for question, score in summary.questions:
            if score.is_weak:
                self._add_question(card, question)
        for work, number, score in summary.exercises:
            if score.is_weak:
                self._add_exercise(card, work, number, score)

    def _add_exercise(
        self, card: ttk.Frame, work: Classwork, number: int, score: FirstTryScore
    ) -> None:
        item, title = work.for_everyone[number - 1], _("Puzzles")
        route: Route = SolvePuzzlesRoute(puzzle_ids=(item,))
        for lesson in course():
            for at, step in enumerate(lesson.steps if lesson.id == work.lesson else ()):
                if step.exercise and step.exercise.id == item:
                    title, route = str(lesson.title), LessonRoute(lesson_id=lesson.id, step=at)
        name = _("{lesson}, exercise {number}").format(lesson=title, number=number)
        text = f"{name} · {_first_tries(score)}"
        button(card, text, partial(self.app.show, route), "link").pack(anchor="w")

    def _add_question(self, card: ttk.Frame, question: AskedQuestion) -> None:
        row, shown, tally = ttk.Frame(card), question.shown, tally_of(question.points)
        row.pack(fill="x", pady=px(4))
        board = BoardView(row, side=260)
        board.pack(side="left", padx=(0, px(12)))
        marks = marks_of(shown.lit, shown.lettered, tally, question.answer.points)
        board.show(shown.position, marks)
        Paragraph(row, legible(str(MultilingualText(shown.words))), font=theme.HEADING).pack(
            fill="x"
        )
        self._say(row, words.answers(tally, question.answer))


def _too_few() -> str:
    return _("Too few answers were recorded to tell. With a projector alone, none are recorded.")


def _first_tries(score: FirstTryScore) -> str:
    text = _("{count} of {total} right at the first try")
    return text.format(count=score.right, total=score.total)
