"""A beginner's review: a few moves to find, one thing done well, and one thing to practise."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable
from functools import partial

import ttkbootstrap as ttk

from gomoku import Color, Point
from tutor.coach.analysis.move_review import MoveReview
from tutor.coach.analysis.review import Review
from tutor.coach.analysis.stone_effects import effect_of
from tutor.coach.text.beginner_review import BeginnerReview
from tutor.coach.text.board_marks import LIT_COLOR
from tutor.coach.text.explanation import MoveExplanation
from tutor.coach.text.move_effects import effect_sentence, three_left
from tutor.coach.text.praise import Praise
from tutor.common.audience import Audience
from tutor.common.shape_words import move_name, paragraph, side_name
from tutor.course.exercises import Exercise, from_mistake
from tutor.course.feedback import refusal
from tutor.course.jobs import judge_job
from tutor.course.judge import ExerciseMoveJudgement, for_a_beginner, judge_without_search
from tutor.course.lesson_store import course
from tutor.i18n import _
from tutor.jobs.engine_process import EngineRequest
from tutor.ui.coach.drawing import shape_overlays
from tutor.ui.coach.linked_text import CoachParagraph
from tutor.ui.coach.move_panel import MoveReviewPanel
from tutor.ui.shell.routes import LessonRoute
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import sounds, theme
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.board_overlays import RingOverlay
from tutor.ui.widgets.controls import Panel, Paragraph, box, button, clear, label
from tutor.ui.widgets.faces import Mood, face
from tutor.ui.widgets.scrolling import ScrollableFrame
from tutor.ui.widgets.stepper import Stepper
from tutor.ui.widgets.theme import px

_MOODS: dict[str, Mood] = {theme.MINT: "glad", theme.CREAM: "thinking"}


class CoachMessagePanel(Panel):
    """The coach's face and a heading, over a sentence or two."""

    def __init__(self, parent: tk.Misc, board: BoardView, fill: str, title: str, text: str) -> None:
        super().__init__(parent, fill)
        row = box(self)
        row.pack(fill="x")
        portrait = label(row)
        portrait.configure(image=face("coach", 44, _MOODS.get(fill, "calm")))
        portrait.pack(side="left", padx=(0, px(8)))
        Paragraph(row, title, font=theme.HEADING).pack(side="left", fill="x", expand=True)
        CoachParagraph(self, text, board, font=theme.LARGE).pack(fill="x", pady=(px(4), 0))


class BeginnerReviewPanel(ScrollableFrame, Stepper):
    """It draws on a board that the screen owns."""

    def __init__(
        self, screen: Screen, parent: tk.Misc, board: BoardView, review: Review, side: Color
    ) -> None:
        super().__init__(parent)
        self.move_panel: MoveReviewPanel | None = None
        self._screen, self._board = screen, board
        self._asked: MoveReview | None = None
        self._checking: EngineRequest | None = None
        self._furthest = 0
        self._place = ttk.Label(self)
        self._plan(BeginnerReview.of(review, side))

    def follow(self, review: Review) -> None:
        """Take up the finished review in place of its draft, keeping the pages already met."""
        content = self._content
        if self._furthest < len(content.moments):
            met = content.moments[: self._furthest + 1]
            self._plan(BeginnerReview.of(review, content.side, met))
            self._place.configure(text=self._step_text)

    def _plan(self, content: BeginnerReview) -> None:
        self._content, self._review = content, content.review
        self._pages: list[Callable[[], None]] = [
            *(partial(self._ask, move) for move in content.moments),
            *([partial(self._praise, content.praise)] if content.praise else []),
            self._practise,
        ]
        self.total = len(self._pages)

    @property
    def _step_text(self) -> str:
        return _("Step {number} of {total}").format(number=self.index + 1, total=self.total)

    def open_step(self) -> None:
        self._furthest = max(self._furthest, self.index)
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
                judgement := ExerciseMoveJudgement(True)
                if point in question.answers
                else judge_without_search(question, point)
            ):
                answer(judgement)
            else:
                self._ask(move, status=_("The coach is looking…"))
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
        self._place = ttk.Label(self.body, text=self._step_text, foreground=theme.MUTED)
        self._place.pack(anchor="w", pady=(0, px(4)))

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
        CoachMessagePanel(self.body, self._board, fill, title, text).pack(fill="x", pady=(0, px(8)))

    def _praise(self, praise: Praise) -> None:
        self._begin()
        marks = shape_overlays(praise.position, praise.shapes)
        self._board.show(praise.position, [*marks, RingOverlay(praise.move, theme.SUCCESS)])
        self._words(theme.MINT, _("You did this well"), praise.text)
        self._end()

    def _ask(self, move: MoveReview, objection: str = "", status: str = "") -> None:
        self._begin()
        self._asked, self._board.hover = move, True
        clue = self._content.clue(move, after_a_try=bool(objection))
        self._board.show(self._review.before(move), [RingOverlay(it, LIT_COLOR) for it in clue])
        title = _("Back to move {number}").format(number=move.number)
        self._words(theme.SKY, title, self._content.question(move))
        if objection:
            self._words(theme.CREAM, _("Try again"), objection)
        Paragraph(self.body, status or _("Click the board to answer."), muted=True).pack(fill="x")
        self._end(_("Show me"), partial(self._tell, move))

    def _answered(
        self, move: MoveReview, question: Exercise, point: Point, judgement: ExerciseMoveJudgement
    ) -> None:
        judgement = for_a_beginner(question, point, judgement)
        if judgement.right:
            sounds.play("success")
            done = effect_sentence(question.position, point, Audience.BEGINNER)
            done = paragraph([done, three_left(question.position, point)])
            self._found(move, point, done or _("{move} works.").format(move=point))
            return
        again = _("That is what you played in the game.") if point == move.move else ""
        reason = refusal(question, point, judgement.finding, Audience.BEGINNER)
        self._ask(move, paragraph([again, reason]))

    def _found(self, move: MoveReview, point: Point, text: str) -> None:
        self._begin()
        done = effect_of(self._review.before(move), point)
        marks = shape_overlays(done.after, done.threats, done.stopped)
        self._board.show(done.after, [*marks, RingOverlay(point, theme.SUCCESS)])
        self._words(theme.MINT, _("You found it!"), text)
        self._end(_("And in the game?"), partial(self._tell, move))

    def _tell(self, move: MoveReview) -> None:
        self._begin()
        move = self._review.moves[move.number - 1]  # The draft may have been replaced meanwhile.
        explanation = MoveExplanation.of(self._review, move, Audience.BEGINNER)
        is_own = move.color is self._content.side
        title = (
            _("In the game, you played {move}.")
            if is_own
            else _("In the game, {side} played {move}.")
        )
        title = title.format(side=side_name(move.color), move=move_name(move.move))
        self.move_panel = MoveReviewPanel(
            self.body, self._board, explanation, title=title, font=theme.LARGE, screen=self._screen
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
