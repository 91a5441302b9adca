"""A beginner's review: one thing done well, a few to find, and one thing to practise."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import ttkbootstrap as ttk

from gomoku import Color, Point
from tutor.coach.analysis.effects import effect_of
from tutor.coach.analysis.move_review import MoveReview
from tutor.coach.analysis.review import Review
from tutor.coach.text.beginner_review import BeginnerReview
from tutor.coach.text.explanation import Explanation
from tutor.coach.text.move_effects import effect_sentence
from tutor.coach.text.narration import NarratedLine
from tutor.coach.text.praise import Praise
from tutor.common.audience import Audience
from tutor.common.shape_words import move_name, paragraph
from tutor.course.exercises import Exercise, from_mistake
from tutor.course.feedback import refusal
from tutor.course.jobs import judge_job
from tutor.course.judge import Judgement, judge_without_search
from tutor.course.lesson_store import course
from tutor.i18n import _
from tutor.jobs.engine_process import Request
from tutor.ui.coach.drawing import shape_overlays
from tutor.ui.coach.line import LinePlayer
from tutor.ui.coach.move_panel import MovePanel
from tutor.ui.coach.sentence import Sentence
from tutor.ui.shell.routes import LessonRoute
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import sounds, theme
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.controls import Panel, Paragraph, box, button, clear, label
from tutor.ui.widgets.faces import Mood, face
from tutor.ui.widgets.overlays import Highlight
from tutor.ui.widgets.scrolling import Scroller
from tutor.ui.widgets.stepper import Stepper
from tutor.ui.widgets.theme import px

_MOODS: dict[str, Mood] = {theme.MINT: "glad", theme.CREAM: "thinking"}


class CoachMessage(Panel):
    """The coach's face and a heading, over a sentence or two."""

    def __init__(self, parent: tk.Misc, board: BoardView, fill: str, title: str, text: str) -> None:
        super().__init__(parent, fill)
        row = box(self)
        row.pack(fill="x")
        portrait = label(row)
        portrait.configure(image=face("coach", 44, _MOODS.get(fill, "calm")))
        portrait.pack(side="left", padx=(0, px(8)))
        Paragraph(row, title, font=theme.HEADING).pack(side="left", fill="x", expand=True)
        Sentence(self, text, board, font=theme.LARGE).pack(fill="x", pady=(px(4), 0))


def praise_panel(parent: tk.Misc, board: BoardView, praise: Praise) -> CoachMessage:
    marks = shape_overlays(praise.position, praise.shapes)
    board.show(praise.position, [*marks, Highlight(praise.move, theme.SUCCESS)])
    return CoachMessage(parent, board, theme.MINT, _("You did this well"), praise.text)


class BeginnerReviewPanel(Scroller, Stepper):
    """It draws on a board that the screen owns."""

    def __init__(
        self, screen: Screen, parent: tk.Misc, board: BoardView, review: Review, side: Color
    ) -> None:
        super().__init__(parent)
        self.move_panel: MovePanel | None = None
        self._screen, self._board, self._review = screen, board, review
        self._content = content = BeginnerReview.of(review, side)
        self._pages: list[Callable[[], None]] = [
            *([partial(self._praise, content.praise)] if content.praise else []),
            *(partial(self._open, move) for move in content.moments),
            *([partial(self._replay, content.finish)] if content.finish else []),
            self._practise,
        ]
        self.total = len(self._pages)
        self._asked: MoveReview | None = None
        self._checking: Request | None = None

    def open_step(self) -> None:
        self._pages[self.index]()

    def finish(self) -> None:
        self.go_to(self.total - 1)  # Nothing follows the last page.

    def step(self, direction: int) -> None:
        if self.move_panel and self.move_panel.is_open:
            self.move_panel.step(direction)
        else:
            self.go_to(max(0, self.neighbour(direction)))

    def click(self, point: Point) -> None:
        if self.move_panel:
            self.move_panel.click(point)
        elif (move := self._asked) and point not in self._review.before(move).stones:
            self._stop_checking()
            question = from_mistake(self._review, move)
            answer = partial(self._answered, move, question, point)
            if (
                judgement := Judgement(True)
                if point in question.answers
                else judge_without_search(question, point)
            ):
                answer(judgement)
            else:
                self._board.show(question.position.play(point))
                self._checking = self._screen.submit(judge_job, question, point, on_done=answer)

    def destroy(self) -> None:
        self._stop_checking()
        super().destroy()

    def _stop_checking(self) -> None:
        if self._checking:
            self._checking.cancel()

    def _begin(self) -> None:
        self._stop_checking()
        self.move_panel, self._asked, self._board.hover = None, None, False
        clear(self.body)
        place = _("Step {number} of {total}").format(number=self.index + 1, total=self.total)
        ttk.Label(self.body, text=place, foreground=theme.MUTED).pack(anchor="w", pady=(0, px(4)))

    def _end(self, text: str = "", action: Callable[[], object] | None = None) -> ttk.Frame:
        row = ttk.Frame(self.body)
        row.pack(fill="x", pady=px(10))
        style = "neutral big" if self._asked else "primary big"
        onward = action or self.turn
        button(row, text or _("Next"), onward, style).pack(side="left")
        if self.index:
            button(row, _("Previous"), partial(self.turn, -1), "link").pack(side="right")
        return row

    def _words(self, fill: str, title: str, text: str) -> None:
        CoachMessage(self.body, self._board, fill, title, text).pack(fill="x", pady=(0, px(8)))

    def _praise(self, praise: Praise) -> None:
        self._begin()
        praise_panel(self.body, self._board, praise).pack(fill="x")
        self._end()

    def _open(self, move: MoveReview) -> None:
        if move.is_question_for(Audience.BEGINNER):
            self._ask(move)
        else:
            self._tell(move)

    def _replay(self, line: NarratedLine) -> None:
        self._begin()
        self._words(theme.SKY, _("How the game ended"), line.intro)
        player = LinePlayer(self.body, self._board, font=theme.LARGE)
        player.pack(fill="x")
        player.show(replace(line, intro=""), play=True)
        self._end()

    def _ask(self, move: MoveReview, objection: str = "") -> None:
        self._begin()
        explanation = Explanation.of(self._review, move, Audience.BEGINNER)
        self._asked, self._board.hover = move, True
        self._board.show(explanation.before)
        title = _("Back to move {number}").format(number=move.number)
        self._words(theme.SKY, title, self._content.question(explanation))
        if objection:
            self._words(theme.CREAM, _("Try again"), objection)
        self._end(_("Show me"), partial(self._tell, move))

    def _answered(
        self, move: MoveReview, question: Exercise, point: Point, judgement: Judgement
    ) -> None:
        if judgement.right:
            sounds.play("success")
            done = effect_sentence(question.position, point, Audience.BEGINNER)
            self._found(move, point, done or _("{move} works.").format(move=point))
            return
        again = _("That is what you played in the game.") if point == move.move else ""
        reason = refusal(question, point, judgement.finding, Audience.BEGINNER)
        self._ask(move, paragraph([again, reason]))

    def _found(self, move: MoveReview, point: Point, text: str) -> None:
        self._begin()
        done = effect_of(self._review.before(move), point)
        marks = shape_overlays(done.after, done.threats, done.stopped)
        self._board.show(done.after, [*marks, Highlight(point, theme.SUCCESS)])
        self._words(theme.MINT, _("You found it!"), text)
        self._end(_("And in the game?"), partial(self._tell, move))

    def _tell(self, move: MoveReview) -> None:
        self._begin()
        explanation = Explanation.of(self._review, move, Audience.BEGINNER)
        title = _("In the game, your move {number} was {move}.")
        title = title.format(number=move.number, move=move_name(move.move))
        self.move_panel = MovePanel(
            self.body, self._board, explanation, title=title, color=theme.INK, font=theme.LARGE
        )
        self.move_panel.pack(fill="x")
        self._end()

    def _practise(self) -> None:
        self._begin()
        self._board.show(self._review.final)
        app, concept = self._screen.app, self._content.practice
        self._words(theme.SKY, _("One thing to practise"), self._content.advice)
        lesson = next((each for each in course() if each.concept is concept), None)
        if lesson:
            text = _("Lesson: {title}").format(title=lesson.title)
            row = self._end(text, partial(app.show, LessonRoute(lesson_id=lesson.id)))
            button(row, _("Finish"), app.back, "link").pack(side="left", padx=px(8))
        else:
            self._end(_("Finish"), app.back)
