"""The grade of one move. The review, the guard and "retry" all ask here, so they agree."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from gomoku import Color, Move, Position, Proof, five_points
from tutor.coach import reasons
from tutor.coach.concepts import Concept
from tutor.coach.encoding import StoredMove
from tutor.coach.examiner import CLOSER_LOOK, PROMISING, Advice, Examiner
from tutor.coach.findings import Finding, Kind
from tutor.coach.grading import (
    BLUNDER_DROP,
    HOPELESS,
    INACCURACY_DROP,
    MISTAKE_DROP,
    Grade,
    grade_for,
)

# A move that keeps this chance may well be a slower win, which is not punished.
STILL_WINNING = 0.95
# A smaller drop may be the search's own noise, so a longer one must confirm the mistake.
CLEAR_DROP = 0.2
# An error of judgement counts as about as hard to see as a proof of this length.
UNPROVED_PLIES = 20

_Rate = Annotated[float, Meta(ge=0, le=1)]


@dataclass(frozen=True)
class MoveReview:
    """Both win rates are the mover's. `drop` is what the move is blamed for."""

    number: int
    color: Color
    move: StoredMove
    grade: Grade
    best: StoredMove
    win_rate_before: Annotated[_Rate, Meta(extra={"key": "before"})]
    win_rate: Annotated[_Rate, Meta(extra={"key": "after"})]
    drop: _Rate = 0.0
    findings: tuple[Finding, ...] = ()

    @property
    def concepts(self) -> tuple[Concept, ...]:
        return tuple(dict.fromkeys(finding.concept for finding in self.findings))

    @property
    def proof(self) -> Proof | None:
        return self.findings[0].proof if self.findings else None

    @property
    def difficulty(self) -> tuple[float, float]:
        """Sorts errors by how hard they were to see: short proofs first, then large drops."""
        return self.proof.plies if self.proof else UNPROVED_PLIES, -self.drop


@dataclass(frozen=True)
class _Verdict:
    grade: Grade
    chance: float
    drop: float = 0.0
    findings: tuple[Finding, ...] = ()


def appraise(examiner: Examiner, position: Position, move: Move) -> MoveReview:
    advice = examiner.advice(position)
    verdict = _judge(examiner, position, move, advice)
    return MoveReview(
        len(position.moves) + 1,
        position.to_move,
        move,
        verdict.grade,
        move if verdict.grade is Grade.BEST else advice.move,
        round(advice.win_rate, 4),
        round(verdict.chance, 4),
        round(max(0.0, verdict.drop), 4),
        verdict.findings,
    )


def _judge(examiner: Examiner, position: Position, move: Move, advice: Advice) -> _Verdict:
    if move and not position.is_legal(move):
        foul = (reasons.forbidden(position, move, advice.move),)
        if move in five_points(position, Color.WHITE) and not advice.proof:
            return _Verdict(Grade.GOOD, 0.0, findings=foul)
        return _Verdict(Grade.BLUNDER, 0.0, max(advice.win_rate, BLUNDER_DROP), foul)
    if advice.proof:
        return _with_a_win_in_hand(examiner, position, move, advice, advice.proof)
    chance = examiner.chance_after(position, move)
    if move == advice.move or move in five_points(position, position.to_move.opponent):
        return _Verdict(Grade.BEST, chance, findings=reasons.effect(position, move))
    if refutation := examiner.deep_win(position.play(move)):
        return _after_allowing_a_win(examiner, position, move, advice, refutation)
    drop = advice.win_rate - chance
    if drop >= INACCURACY_DROP:
        if move and advice.win_rate >= PROMISING:
            if proof := examiner.win_with(position, move, CLOSER_LOOK):
                return _Verdict(Grade.BEST, 1.0, findings=(reasons.wins(position, proof),))
            chance = _reconsidered(examiner, position, move, chance)
        # Searches from the two sides differ a little, so compare like with like before blaming.
        drop = min(advice.win_rate, examiner.chance_after(position, advice.move)) - chance
    if MISTAKE_DROP <= drop < CLEAR_DROP and advice.win_rate < PROMISING:
        best, played = (examiner.second_opinion(position, each) for each in (advice.move, move))
        if best - played < drop:
            drop, chance = best - played, max(chance, min(played, advice.win_rate))
    grade = grade_for(drop)
    if grade.is_good:
        return _Verdict(grade, chance, drop, reasons.effect(position, move))
    return _Verdict(grade, chance, drop, reasons.weaker(examiner, position, move, advice))


def _reconsidered(examiner: Examiner, position: Position, move: Move, chance: float) -> float:
    """A move that stays ahead gets the benefit of a longer search before it is blamed."""
    if not 0.5 < chance < STILL_WINNING:
        return chance
    return max(chance, examiner.second_opinion(position, move))


def _with_a_win_in_hand(
    examiner: Examiner, position: Position, move: Move, advice: Advice, win: Proof
) -> _Verdict:
    own = win if move == win.move else move and examiner.win_with(position, move, CLOSER_LOOK)
    if own and own.plies <= win.plies:
        return _Verdict(Grade.BEST, 1.0, findings=(reasons.wins(position, own),))
    chance = 1.0 if own else examiner.chance_after(position, move)
    chance = _reconsidered(examiner, position, move, chance)
    # An estimate is no excuse for walking past a five.
    if chance >= (1 if win.plies == 1 else STILL_WINNING):
        slower = reasons.passed_over(Kind.SLOWER_WIN, position, move, win)
        return _Verdict(Grade.GOOD, chance, findings=(slower,))
    findings = [reasons.passed_over(Kind.MISSED_WIN, position, move, win)]
    if refutation := examiner.deep_win(position.play(move)):
        if refutation.plies < win.plies:
            # What was easier to see comes first.
            findings.insert(0, reasons.with_defences(examiner, position, move, refutation, advice))
        else:
            findings.append(reasons.allowed_win(position, move, refutation))
    return _Verdict(Grade.BLUNDER, chance, max(1 - chance, BLUNDER_DROP), tuple(findings))


def _after_allowing_a_win(
    examiner: Examiner, position: Position, move: Move, advice: Advice, refutation: Proof
) -> _Verdict:
    if advice.win_rate >= HOPELESS:
        grade, drop = Grade.BLUNDER, max(advice.win_rate, BLUNDER_DROP)
    elif _gives_up_early(position, advice, refutation):
        grade, drop = Grade.MISTAKE, MISTAKE_DROP
    else:
        lost = reasons.already_lost(position, move, refutation)
        return _Verdict(Grade.GOOD, 0.0, findings=(lost,))
    finding = reasons.with_defences(examiner, position, move, refutation, advice)
    return _Verdict(grade, 0.0, drop, (finding,))


def _gives_up_early(position: Position, advice: Advice, refutation: Proof) -> bool:
    """In a lost game, overlooking a plain four or three is still something to learn from."""
    if refutation.plies == 1:
        fives = five_points(position, position.to_move.opponent)
        return len(fives) == 1 and position.is_legal(fives[0])
    longest = advice.refutation.plies if advice.refutation else float("inf")
    return refutation.plies == 3 and longest >= 7
