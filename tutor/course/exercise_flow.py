"""One pupil's attempt at one exercise: the flow that puzzles, lessons and retries share."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from gomoku import Ending, Move, Point, Position, format_moves
from tutor.coach.analysis import reasons
from tutor.coach.text.hints import STEPS, Hint, area_around
from tutor.coach.text.narration import NarratedLine, narrate
from tutor.coach.text.proved_facts import fact
from tutor.common import concept_words
from tutor.common.audience import Audience
from tutor.common.game_words import win_length
from tutor.common.shape_words import paragraph, tactic_name
from tutor.common.tactics import tactic_of
from tutor.common.threats import longest_row, urgent_threats
from tutor.course.earlier_lesson_editions import EDITION
from tutor.course.exercises import Attempt, Exercise, ExerciseGoal
from tutor.course.feedback import achievement, idea, refusal
from tutor.course.judge import ExerciseMoveJudgement, for_a_beginner
from tutor.course.lessons import WrongMoveReplies
from tutor.course.wrong_move_texts import wrong_move_text
from tutor.i18n import _


class ExerciseStatus(Enum):
    ASKING = auto()
    REFUTED = auto()
    SOLVED = auto()
    GIVEN_UP = auto()


@dataclass(frozen=True)
class HelpLimits:
    """The most hints and undos, with None for any number, and whether the answer may be shown."""

    hints: int | None = None
    undos: int | None = None
    show_answer: bool = True


ANY_HELP, NO_HELP = HelpLimits(), HelpLimits(0, 0, show_answer=False)
ONE_TRY = HelpLimits(hints=0, undos=0)


class ExerciseInProgress:
    """`question` is what is left of the exercise. Judgements on it come from `judge`."""

    def __init__(
        self,
        exercise: Exercise,
        limits: HelpLimits = ANY_HELP,
        *,
        replies: WrongMoveReplies | None = None,
        success: str = "",
        hint_cost: str = "",
        audience: Audience = Audience.CLUB,
        is_retry: bool = False,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self._replies, self._success, self._hint_cost = replies or {}, success, hint_cost
        self.exercise = self.question = exercise
        self._audience, self._is_retry = audience, is_retry
        self.state = ExerciseStatus.ASKING
        self.hint_step = 0
        self._limits = limits
        self._earlier: list[Exercise] = []
        self._clock, self._started = clock, clock()
        self._hints = self._undos = 0
        self._wrong_moves: list[Point] = []
        self._judgement: ExerciseMoveJudgement | None = None
        self._line: tuple[Move, ...] = ()
        self._right_moves: tuple[Move, ...] = ()
        self._reported = False

    @property
    def is_over(self) -> bool:
        is_stuck = self.state is ExerciseStatus.REFUTED and not self.can_undo
        return is_stuck or self.state in (ExerciseStatus.SOLVED, ExerciseStatus.GIVEN_UP)

    @property
    def can_hint(self) -> bool:
        allowed = self._limits.hints is None or self._hints < self._limits.hints
        last_step = STEPS if self._known_move else 1
        return allowed and self.state is ExerciseStatus.ASKING and self.hint_step < last_step

    @property
    def can_undo(self) -> bool:
        allowed = self._limits.undos is None or self._undos < self._limits.undos
        is_under_way = self.state is ExerciseStatus.ASKING and bool(self._earlier)
        return allowed and (self.state is ExerciseStatus.REFUTED or is_under_way)

    @property
    def can_give_up(self) -> bool:
        """An answer that may be shown is still offered when the last try has missed."""
        return not self.is_over or (
            self.state is ExerciseStatus.REFUTED and self._limits.show_answer
        )

    @property
    def moves(self) -> tuple[Move, ...]:
        """All that follows the start: the play so far, then a refutation or the answer."""
        return (*self.question.position.moves[len(self.exercise.position.moves) :], *self._line)

    @property
    def moves_played(self) -> int:
        """How many of `moves` lead to the question."""
        return len(self.moves) - len(self._line)

    def position(self, moves_shown: int | None = None) -> Position:
        position = self.exercise.position
        for move in self.moves[:moves_shown]:
            position = position.play(move, allow_forbidden=True)
        return position

    def line(self) -> NarratedLine:
        """`moves`, each with its caption."""
        start, played = self.exercise.position, self.moves_played
        attacker = start.to_move if self.question.goal is ExerciseGoal.WIN else None
        so_far = narrate(start, self.moves[:played], self._audience, winner=attacker)
        winner = None if self.state is ExerciseStatus.REFUTED else attacker
        if self._judgement and self._judgement.finding and self._judgement.finding.is_refuted:
            winner = start.to_move.opponent
        rest = narrate(self.question.position, self._line, self._audience, winner=winner)
        return NarratedLine(start, (*so_far.steps, *rest.steps))

    def accepts(self, point: Point) -> bool:
        return self.state is ExerciseStatus.ASKING and point not in self.question.position.stones

    def play(self, move: Point, judgement: ExerciseMoveJudgement) -> None:
        if self._is_retry and self._audience is Audience.BEGINNER:
            judgement = for_a_beginner(self.question, move, judgement)
        self._judgement = judgement
        if judgement.right:
            self._right_moves = (*self.moves, move, *(judgement.line if judgement.rest else ()))
        if judgement.rest:
            self._earlier.append(self.question)
            self.question, self.hint_step = judgement.rest, 0
            return
        # A point that is only pointed at, or is forbidden, gets no stone.
        is_played = not self.exercise.goal.is_pointed_at and self.position().is_legal(move)
        self._line = (move, *judgement.line) if is_played else ()
        self.state = ExerciseStatus.SOLVED if judgement.right else ExerciseStatus.REFUTED
        if not judgement.right:
            self._wrong_moves.append(move)

    def undo(self) -> None:
        """Take back the last move, with its reply or refutation."""
        if self.can_undo:
            self._undos += 1
            if self.state is ExerciseStatus.ASKING:
                self.question, self.hint_step = self._earlier.pop(), 0
                self._right_moves = self.moves
            self.state, self._line, self._judgement = ExerciseStatus.ASKING, (), None

    def hint(self) -> None:
        if self.can_hint:
            self._hints += 1
            self.hint_step += 1

    def give_up(self) -> None:
        """A detour is taken back, so that the answer shows the idea that was meant."""
        if self.can_give_up:
            played = self.moves[: self.moves_played]
            if self._limits.show_answer and played != self.exercise.line()[: len(played)]:
                self.question = self.exercise
            is_played = self._limits.show_answer and not self.exercise.goal.is_pointed_at
            self._line = self.question.line() if is_played else ()
            self.state, self._judgement = ExerciseStatus.GIVEN_UP, None
            outcome, last = self.position().outcome, self._line[-1] if self._line else None
            if last and outcome and outcome.ending is Ending.FORBIDDEN_MOVE:
                foul = reasons.forbidden(self.position(-1), last)
                self._judgement = ExerciseMoveJudgement(False, finding=foul)

    def take_attempt(self) -> Attempt | None:
        """The record of this attempt, once only. Leaving with no hint or wrong move is none."""
        is_begun = self._hints or self._wrong_moves
        if self._reported or not (self.is_over or is_begun):
            return None
        self._reported = True
        now = self._clock()
        return Attempt(
            self.exercise.id,
            self.exercise.concepts,
            self.state is ExerciseStatus.SOLVED,
            tuple(self._wrong_moves),
            self._hints,
            self._undos,
            round(max(0.0, now - self._started), 1),
            now,
            self.exercise.rating,
            line=format_moves(self._right_moves),
            edition=EDITION,
        )

    def lit_stones(self) -> tuple[Point, ...]:
        if self.state is ExerciseStatus.REFUTED and self._line:
            row = longest_row(self.question.position, self._wrong_moves[-1])
            if len(row) > 5:
                return tuple(row)
        finding = self._judgement and self._judgement.finding
        return finding.stones if finding else ()

    def forbidden_point(self) -> Move:
        """The forbidden point that was just clicked, or that was the answer."""
        if self.state is ExerciseStatus.GIVEN_UP and self.exercise.goal is ExerciseGoal.FORBIDDEN:
            return self._known_move if self._limits.show_answer else None
        finding = self._judgement and self._judgement.finding
        return finding.move if finding and finding.foul else None

    def threats_told(self) -> tuple[Point, ...]:
        """The answers of "find the threat", once it is over and they may be shown."""
        is_told = self.is_over and (self._limits.show_answer or self.state is ExerciseStatus.SOLVED)
        is_threat = self.exercise.goal is ExerciseGoal.THREAT
        return self.exercise.answers if is_threat and is_told else ()

    def hinted_points(self) -> tuple[Point, ...]:
        move = self._known_move
        if move is None or self.state is not ExerciseStatus.ASKING or self.hint_step < 2:
            return ()
        return (move,) if self.hint_step >= STEPS else area_around(self.question.position, move)

    def feedback(self) -> str:
        finding = self._judgement.finding if self._judgement else None
        if self.state is ExerciseStatus.REFUTED:
            move = self._wrong_moves[-1]
            written = "" if self._earlier else wrong_move_text(self.exercise, move, self._replies)
            reason = written or refusal(self.question, move, finding, self._audience)
            return paragraph([_("Not quite."), reason])
        reason = fact(finding, self._audience) if finding else ""
        if self.state is ExerciseStatus.SOLVED:
            return paragraph([self._verdict(), self._success or reason or self._achievement()])
        if self.state is ExerciseStatus.GIVEN_UP:
            answer = paragraph([idea(self.exercise, self._audience), reason])
            return answer if self._limits.show_answer else ""
        if self.hint_step:
            return self._hint_text()
        if self._judgement is None:
            return "" if self._hints or self._wrong_moves else self._hint_cost
        before, now = self._earlier[-1].proof, self.question.proof
        if self.question.goal is ExerciseGoal.WIN and before and now and now.plies >= before.plies:
            return _("You can still win, but there was a quicker way. Keep going!")
        return _("Good. Keep going!")

    def _verdict(self) -> str:
        if self._hints:
            return _("Solved, with help.")
        return _("That is it!") if self._wrong_moves else _("Well done!")

    def _achievement(self) -> str:
        first = self._right_moves[0]
        return achievement(self.exercise, first, self.position(), self._audience) if first else ""

    @property
    def _known_move(self) -> Move:
        return next(iter(self.question.answers), None)

    def _hint_text(self) -> str:
        if self.hint_step >= STEPS:
            return _("Click {move}.").format(move=self._known_move)
        return paragraph(
            [self._idea(), _("Look at the marked area.") if self.hint_step > 1 else ""]
        )

    def _idea(self) -> str:
        question, audience = self.question, self._audience
        position, proof, move = question.position, question.proof, self._known_move
        if question.goal is ExerciseGoal.DEFEND:
            return Hint(position, move, threat=proof).situation(audience)
        if proof and question.goal is ExerciseGoal.WIN:
            if proof.plies == 1 or urgent_threats(position):
                return Hint(position, move, win=proof).situation(audience)
            tactic = tactic_name(tactic_of(position, proof), audience)
            return _("{length}, with {tactic}.").format(
                length=win_length(proof.plies), tactic=tactic
            )
        if question.goal is ExerciseGoal.IMPROVE and urgent_threats(position):
            return Hint(position, move).situation(audience)
        ideas = map(concept_words.summary, question.concepts[:1])
        return paragraph(ideas) or _("Look along every line, the slanting ones too.")
