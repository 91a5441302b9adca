"""A board with one exercise on it. Puzzles, lessons, retries and homework all use this view."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

import ttkbootstrap as ttk

from gomoku import Point, Position
from tutor.coach.audience_choice import audience_of
from tutor.coach.text.narration import NarratedLine, narrate
from tutor.common.concepts import Concept
from tutor.common.game_words import legible
from tutor.common.shape_words import paragraph
from tutor.course.attempts import AttemptLog
from tutor.course.exercise_flow import ANY_HELP, ExerciseInProgress, ExerciseStatus, HelpLimits
from tutor.course.exercises import MAX_RATING, Attempt, Exercise, ExerciseGoal
from tutor.course.jobs import judge_job, prepare_job
from tutor.course.judge import ExerciseMoveJudgement, judge_without_search, prepare
from tutor.course.lessons import LessonStep, WrongMoveReplies
from tutor.data.settings import STARTING_RATING
from tutor.i18n import _, explain
from tutor.jobs.background_thread import BackgroundJob
from tutor.jobs.engine_process import EngineRequest
from tutor.ui.coach.drawing import line_overlays
from tutor.ui.coach.line_player import reading_time
from tutor.ui.course.exercise_overlays import pointers, step_overlays
from tutor.ui.course.speech_bubble import SpeechBubble
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import sounds, theme
from tutor.ui.widgets.board_and_panel import BoardAndPanel
from tutor.ui.widgets.board_overlays import (
    Overlay,
    TextOverlay,
)
from tutor.ui.widgets.controls import Paragraph, button, enable, label, pack_if, restyle
from tutor.ui.widgets.faces import Mood
from tutor.ui.widgets.theme import px
from tutor.ui.widgets.thumbnails import stone_picture

MOVE_MILLISECONDS = 550
_MOODS: dict[ExerciseStatus, Mood] = {
    ExerciseStatus.SOLVED: "glad",
    ExerciseStatus.REFUTED: "surprised",
}


class ExerciseView(BoardAndPanel):
    """Put widgets in `top` and `bottom`, round the task and Next, and in `footer`, beside Next.

    Each attempt is saved in the pupil's log and given to `on_attempt`, once. For one that is
    left half-way that happens as the view is destroyed, so check `winfo_exists` before drawing.
    """

    def __init__(
        self,
        screen: Screen,
        *,
        on_attempt: Callable[[Attempt], object] | None = None,
        on_next: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(screen, self._play)
        self.practice: ExerciseInProgress | None = None
        self._screen, self._session = screen, screen.app.session
        self._on_attempt = on_attempt
        self._overlays: tuple[Overlay, ...] = ()
        self._work: BackgroundJob | EngineRequest | None = None
        self._timer = ""
        self._shown = 0
        self._build_panel()
        self.next = button(self.footer, _("Next"), lambda: on_next and on_next())
        self.next.configure(width=-10)
        # The second click of a double-click would skip a step unseen.
        self.next.bind("<Double-Button-1>", lambda _event: "break")
        if on_next:
            self.next.pack(side="left", padx=(0, px(8)))
            screen.key("<Return>", self._enter)
            self.board.bind("<Return>", self._enter_on_board)
        self._build_controls()

    def _build_controls(self) -> None:
        self._controls = row = ttk.Frame(self.panel)
        act = self._act
        self._hint = button(row, _("Hint"), partial(act, ExerciseInProgress.hint), icon="lightbulb")
        self._undo = button(row, _("Try again"), partial(act, ExerciseInProgress.undo))
        self._give_up = button(row, _("Show answer"), partial(act, ExerciseInProgress.give_up))
        self._earlier = button(row, "", partial(self.step, -1), "link", icon="chevron-left")
        self._later = button(row, "", partial(self.step, 1), "link", icon="chevron-right")
        for widget in (self._hint, self._undo, self._give_up):
            widget.pack(side="left", padx=(0, px(6)))
        for widget in (self._later, self._earlier):
            widget.pack(side="right")

    def _build_panel(self) -> None:
        panel = self.panel
        self.top, self.footer, self.bottom = (ttk.Frame(panel) for _part in range(3))
        self._task = ttk.Frame(panel)
        self._turn, self._prompt = label(self._task), Paragraph(self._task, font=theme.HEADING)
        self._turn.pack(side="left")
        self._prompt.pack(fill="x", expand=True)
        self._feedback = SpeechBubble(panel, self.board)
        self._feedback.bind("<Configure>", lambda _event: self._keep_in_view(), add=True)
        for widget in (self.top, self.footer, self.bottom):
            widget.pack(fill="x", pady=(0, px(8)))

    def start(
        self,
        exercise: Exercise,
        limits: HelpLimits = ANY_HELP,
        *,
        overlays: Iterable[Overlay] = (),
        replies: WrongMoveReplies | None = None,
        success: str = "",
        hint_cost: str = "",
        is_retry: bool = False,
    ) -> None:
        """Set an exercise. One with no answer key is solved first.

        `replies` are an author's answers to wrong first moves, and `success` is said when it is
        solved. `hint_cost` is said until the first hint is taken.
        """

        def begin(prepared: Exercise) -> None:
            self.practice = ExerciseInProgress(
                prepared,
                limits,
                replies=replies,
                success=success,
                hint_cost=hint_cost,
                audience=audience_of(self._session),
                is_retry=is_retry,
            )
            self._draw()

        self.show(exercise.position, overlays)
        # The crosses would give away an exercise about forbidden points.
        self.board.forbidden = not (
            exercise.goal is ExerciseGoal.FORBIDDEN or Concept.FORBIDDEN in exercise.concepts
        )
        self.board.redraw()
        for part in (self._feedback, self._controls, self._task):
            part.pack(fill="x", pady=(0, px(10)), after=self.top)
        # A choice among lettered points, such as of a fifth move, may be the other side's.
        is_lettered = any(isinstance(each, TextOverlay) for each in self._overlays)
        is_choice = exercise.goal is ExerciseGoal.FIND and is_lettered
        self._turn.configure(
            image="" if is_choice else stone_picture(exercise.position.to_move, 30)
        )
        # With one attempt and no help, as in a test, these two would only ever be grey.
        for widget in (self._hint, self._undo):
            is_of_use = (limits.hints, limits.undos) != (0, 0)
            pack_if(widget, is_of_use, side="left", padx=(0, px(6)), before=self._give_up)
        self._prompt.set(legible(exercise.prompt()))
        self._give_up.configure(text=_("Show answer") if limits.show_answer else _("Give up"))
        if exercise.is_prepared:
            begin(exercise)
        elif exercise.goal.needs_engine:
            self._wait(
                self._screen.submit(prepare_job, exercise, on_done=begin, on_error=self._fail)
            )
        else:
            self._wait(self._screen.run(partial(prepare, exercise), begin, self._fail))

    def show(self, position: Position, overlays: Iterable[Overlay] = ()) -> None:
        """End the exercise, and show a position with nothing to solve."""
        self.finish()
        self.practice, self._shown, self._overlays = None, 0, tuple(overlays)
        for widget in (self._task, self._controls, self._feedback):
            widget.pack_forget()
        self._keep_in_view()
        self._style_next(is_due=True)
        self.board.hover, self.board.forbidden = False, True
        self.board.show(position, self._overlays)

    def show_step(self, step: LessonStep, limits: HelpLimits = ANY_HELP) -> None:
        """A lesson step's board and its exercise. Its text is the caller's to show."""
        overlays, success = step_overlays(step), str(step.after)
        if exercise := step.exercise:
            self.start(exercise, limits, overlays=overlays, replies=step.replies, success=success)
        else:
            self.show(step.position, overlays)

    def finish(self) -> None:
        """Report the attempt as it stands, if that has not been done."""
        self._stop()
        self._report()

    def save(self, attempt: Attempt) -> None:
        """Log an attempt and pass it to `on_attempt`, even if its question is not on the board."""
        app, session = self._screen.app, self._session
        if attempt.rating:
            placed_at = session.settings.get(STARTING_RATING)
            attempt = replace(attempt, starting_rating=min(max(0, placed_at), MAX_RATING))
        app.saves.put(("attempt", attempt.id), attempt, AttemptLog(session).add)
        if self._on_attempt:
            self._on_attempt(attempt)

    def step(self, change: int) -> None:
        """Go back or on through the moves that have been shown."""
        if self.practice and not self.is_waiting:
            self._pause()
            self._shown = max(0, min(len(self.practice.moves), self._shown + change))
            self._draw()

    def destroy(self) -> None:
        self._stop()
        super().destroy()
        self._report()

    def _enter(self) -> bool:
        """Enter goes on, once there is nothing left to solve."""
        is_due = self.winfo_exists() and not self.is_waiting
        if not is_due or (self.practice and not self.practice.is_over):
            return False
        self.next.invoke()
        return True

    def _enter_on_board(self, _event: object) -> str:
        if not self._enter():
            self.board.event_generate("<space>")  # It plays at the cursor.
        return "break"

    # The pupil's moves

    @property
    def is_waiting(self) -> bool:
        return bool(self._work and self._work.pending)

    def _play(self, point: Point) -> None:
        practice = self.practice
        if practice is None or self.is_waiting:
            return
        if practice.state is ExerciseStatus.REFUTED and practice.can_undo:
            is_same = practice.moves[practice.moves_played :][:1] == (point,)
            self._act(ExerciseInProgress.undo)
            if is_same:
                return
        if not practice.accepts(point):
            return
        if self._shown < len(practice.moves):
            self.step(len(practice.moves))
        elif judgement := judge_without_search(practice.question, point):
            self._judged(practice, point, judgement)
        else:
            asked = narrate(practice.exercise.position, (*practice.moves, point))
            self.board.show(asked.steps[-1].position, line_overlays(asked, len(asked.steps)))
            done = partial(self._judged, practice, point)
            self._wait(
                self._screen.submit(
                    judge_job, practice.question, point, on_done=done, on_error=self._fail
                )
            )

    def _judged(
        self, practice: ExerciseInProgress, point: Point, judgement: ExerciseMoveJudgement
    ) -> None:
        practice.play(point, judgement)
        sounds.play("success" if practice.state is ExerciseStatus.SOLVED else "stone")
        self._advance(practice)

    def _act(self, action: Callable[[ExerciseInProgress], None]) -> None:
        if self.practice and not self.is_waiting:
            action(self.practice)
            self._shown = self.practice.moves_played
            if self.practice.state is ExerciseStatus.GIVEN_UP:
                self.board.focus_set()  # The button is grey now, and would swallow Enter.
                self._advance(self.practice)
            else:
                self.step(0)

    def _advance(self, practice: ExerciseInProgress) -> None:
        """Show one more move now, and the rest one by one."""
        self.step(1)
        if self._shown < len(practice.moves):
            # A line that is shown gives time to read. The reply to a right move does not wait.
            is_reply = practice.state is ExerciseStatus.ASKING
            pause = MOVE_MILLISECONDS if is_reply else reading_time(self._feedback.caption.words)
            self._timer = self.after(pause, self._advance, practice)
        if practice.is_over:
            self._report()

    def _wait(self, work: BackgroundJob | EngineRequest) -> None:
        self._work = work
        self.board.hover = False
        self._style_next(is_due=False)
        self._feedback.say(_("The coach is thinking…"), "thinking")
        for widget in (self._hint, self._undo, self._give_up, self._earlier, self._later):
            enable(widget, False)

    def _fail(self, error: Exception) -> None:
        self._draw()
        text = _("This exercise cannot be checked: {cause}").format(cause=explain(error))
        self._feedback.say(text, "surprised")

    def _pause(self) -> None:
        if self._timer:
            self.after_cancel(self._timer)
            self._timer = ""

    def _stop(self) -> None:
        self._pause()
        if self._work:
            self._work.cancel()

    def _report(self) -> None:
        if self.practice and (attempt := self.practice.take_attempt()):
            self.save(attempt)

    # Drawing

    def _draw(self) -> None:
        if (practice := self.practice) is None:
            return
        is_at_end = self._shown == len(practice.moves)
        line, given = practice.line(), self._overlays if self._shown == 0 else ()
        overlays = [*given, *line_overlays(line, self._shown), *pointers(practice, self._shown)]
        self.board.hover = is_at_end and practice.state is ExerciseStatus.ASKING
        self.board.show(practice.position(self._shown), overlays)
        idle = _("Look first, then click a point.")
        if practice.is_over:
            idle = _("We will leave this one here.")
        mood = _MOODS.get(practice.state, "calm" if practice.hint_step else "thinking")
        self._feedback.say(practice.feedback() or idle, mood, _caption(practice, line, self._shown))
        enable(self._hint, practice.can_hint)
        enable(self._undo, practice.can_undo)
        enable(self._give_up, practice.can_give_up)
        enable(self._earlier, self._shown > 0)
        enable(self._later, not is_at_end)
        must_retry = practice.state is ExerciseStatus.REFUTED and practice.can_undo
        restyle(self._undo, "primary" if must_retry else "neutral")
        self._style_next(is_due=practice.is_over)
        self._keep_in_view()

    def _keep_in_view(self) -> None:
        """In a small window, the panel scrolls to the coach's words and Next, or to its top."""
        practice = self.practice
        is_begun = practice and (practice.moves or practice.hint_step or practice.is_over)
        self._scroller.reveal(self.footer if is_begun else self.top)

    def _style_next(self, is_due: bool) -> None:
        restyle(self.next, "primary big" if is_due else "neutral big")


def _caption(practice: ExerciseInProgress, line: NarratedLine, shown: int) -> str:
    """A lone move needs none, since the feedback speaks of it. A reply is told with its move."""
    if not shown or (len(line.steps) == 1 and practice.state is not ExerciseStatus.GIVEN_UP):
        return ""
    is_reply = practice.state is ExerciseStatus.ASKING and shown == len(line.steps)
    return paragraph(step.text for step in line.steps[shown - 1 - is_reply : shown])
