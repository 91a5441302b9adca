"""Grades one move. The review, the guard and "retry" all ask here, so they agree.

The chances are the searches' own. What a move is blamed for is worked out beside them.
"""

from dataclasses import dataclass, replace
from functools import cached_property

from gomoku import Color, Move, Point, Position, Proof, five_points
from tutor.coach.analysis import reasons
from tutor.coach.analysis.board_facts import BoardFactKind
from tutor.coach.analysis.board_grader import board_review
from tutor.coach.analysis.engine_access import CLOSER_LOOK, DEEP_LOOK, Analyser
from tutor.coach.analysis.findings import Finding, FindingKind
from tutor.coach.analysis.grading import (
    BLUNDER_DROP,
    HOLDS,
    HOPELESS,
    INACCURACY_DROP,
    MISTAKE_DROP,
    Grade,
    grade_for,
)
from tutor.coach.analysis.likely_lines import LikelyLine, diagnosis
from tutor.coach.analysis.move_review import MoveReview
from tutor.coach.analysis.reason_check import is_the_cause
from tutor.common.audience import Audience
from tutor.common.threats import makes_four

# A move that keeps this chance may well be a slower win, which is not punished.
STILL_WINNING = 0.9
# The values before and after a move are searched further once they differ by this.
DISAGREEMENT = 0.04
# A fall this large is an error at any depth.
PLAIN_DROP = 0.2


def grade_move(analyser: Analyser, position: Position, move: Move) -> MoveReview:
    review = _MoveGrader(analyser, position, move).grade()
    # Last, since grading may have searched either position further.
    before, after = analyser.chance(position), analyser.chance_after(position, move)
    return replace(review, win_rate_before=before, win_rate=after)


def try_move(analyser: Analyser, position: Position, move: Point) -> MoveReview:
    """A move that was not played, with what would follow it whether it is good or bad."""
    analyser.deepen(position)
    review = grade_move(analyser, position, move)
    if review.line or not position.is_legal(move):
        return review
    play = analyser.likely_play(position.play(move))
    return replace(review, line=LikelyLine.of(position, move, play).line)


def unsettled(analyser: Analyser, position: Position, move: Move) -> list[Position]:
    """Of the positions before and after a move, those that its grade needs a closer look at."""
    after, fall = position.play(move, allow_forbidden=True), analyser.fall(position, move)
    if not INACCURACY_DROP < analyser.chance(position) < 1 or move == analyser.choice(position):
        return [position, after] if abs(fall) >= 2 * DISAGREEMENT else []
    is_unsure = abs(fall) >= DISAGREEMENT / 2 and fall < PLAIN_DROP
    return [position, after] if is_unsure else [position]


@dataclass(frozen=True)
class _MoveGrader:
    analyser: Analyser
    position: Position
    move: Move

    def grade(self) -> MoveReview:
        analyser, position, move = self.analyser, self.position, self.move
        if move and not position.is_legal(move):
            return self._forbidden(move)
        if (plain := board_review(position, move)).fact:
            return self._overlooked(plain)
        self._settle()
        if win := analyser.deep_win(position):
            return self._with_a_win_in_hand(win)
        if analyser.chance(position) == 0:
            return self._without_blame()
        if move in five_points(position, position.to_move.opponent):
            return self._good(Grade.BEST)
        if self._refutation:
            return self._losing(self._refutation)
        if reasons.is_usual_reply(position, move):
            return self._good(Grade.BEST if move == analyser.choice(position) else Grade.GOOD)
        return self._estimated()

    @cached_property
    def _after(self) -> Position:
        return self.position.play(self.move)

    @property
    def _refutation(self) -> Proof | None:
        return self.analyser.deep_win(self._after)

    @property
    def _chance(self) -> float:
        return self.analyser.chance_after(self.position, self.move)

    @property
    def _fall(self) -> float:
        return self.analyser.fall(self.position, self.move)

    @property
    def _unexplained(self) -> float:
        """No move can raise its own side's chance, and the search's own cannot lower it."""
        fall = self._fall
        return abs(fall) if fall <= 0 or self.move == self.analyser.choice(self.position) else 0

    def _settle(self) -> None:
        """Where the move is not the search's, or the two values disagree, search deeper."""
        for _round in range(2):  # What the one search finds may call for the other.
            wanted = unsettled(self.analyser, self.position, self.move)
            self.analyser.look_ahead(wanted[1:], CLOSER_LOOK)
            for position in wanted:
                self.analyser.deepen(position)
        for position in (self.position, self._after):
            if self._unexplained > MISTAKE_DROP:
                self.analyser.deepen(position, DEEP_LOOK)

    def _review(self, grade: Grade, best: Move, *findings: Finding, drop: float = 0) -> MoveReview:
        number, color = len(self.position.moves) + 1, self.position.to_move
        drop = round(max(0.0, drop), 3)
        return MoveReview(number, color, self.move, grade, best, 0, 0, drop, findings)

    def _good(self, grade: Grade, drop: float = 0) -> MoveReview:
        best = self.move if grade is Grade.BEST else self.analyser.choice(self.position)
        review = self._review(grade, best, *reasons.effect(self.position, self.move), drop=drop)
        # With next to no chance left, any move at all costs little.
        return replace(review, neutral=grade is Grade.GOOD and self._chance < INACCURACY_DROP)

    def _without_blame(self) -> MoveReview:
        """Nothing better was found, though only a chance of 0 says that nothing was there."""
        won = self._refutation
        lost = [reasons.already_lost(self.position, self.move, won)] if won else []
        return replace(self._review(Grade.GOOD, self.move, *lost), neutral=True)

    def _forbidden(self, move: Point) -> MoveReview:
        advice = self.analyser.advice(self.position)
        foul = reasons.forbidden(self.position, move, advice.move)
        is_trapped = move in five_points(self.position, Color.WHITE) and not advice.proof
        if is_trapped and advice.move not in five_points(self.position, Color.WHITE):
            return replace(self._review(Grade.GOOD, advice.move, foul), neutral=True)
        drop = max(advice.win_rate, BLUNDER_DROP)
        return self._with_better(self._review(Grade.BLUNDER, advice.move, foul, drop=drop))

    def _overlooked(self, review: MoveReview) -> MoveReview:
        """The board has given the grade. The search only adds which block is best."""
        analyser, position, finding = self.analyser, self.position, review.findings[0]
        review = replace(review, drop=round(max(review.drop, self._fall), 3))
        if review.fact is BoardFactKind.MAKE_OPEN_FOUR and analyser.win_kept(position, self.move):
            return replace(review, grade=Grade.MISTAKE, drop=MISTAKE_DROP)
        if finding.kind is FindingKind.MISSED_WIN or not finding.answers:
            return review
        chances = analyser.defences(position, among=finding.answers)
        saves = self._held(chances)
        best = max(chances, key=chances.__getitem__)
        best = (chances[best] and best) or analyser.longest_block(position) or best
        hopeful = tuple(point for point in chances if chances[point] >= HOPELESS)
        answers = saves or hopeful or tuple(filter(chances.get, chances)) or finding.answers
        findings = [replace(finding, answers=answers, better=best)]
        if win := analyser.deep_win(position):
            findings += [reasons.passed_over(FindingKind.MISSED_WIN, position, self.move, win)]
        review = replace(review, best=best, saves=saves, findings=tuple(findings))
        return self._with_better(review) if saves else review

    def _with_a_win_in_hand(self, win: Proof) -> MoveReview:
        position, move, refutation = self.position, self.move, self._refutation
        own = None if refutation else self.analyser.win_kept(position, move)
        if own and own.plies <= win.plies:
            return self._review(Grade.BEST, move, reasons.wins(position, own))
        is_plain = Audience.BEGINNER.could_see(win.plies)
        if own or self._chance > STILL_WINNING:
            slower = reasons.passed_over(FindingKind.SLOWER_WIN, position, move, win)
            return replace(self._review(Grade.GOOD, win.move, slower), neutral=is_plain)
        findings = [reasons.passed_over(FindingKind.MISSED_WIN, position, move, win)]
        if refutation:
            # What was easier to see comes first.
            place = 0 if refutation.plies < win.plies else 1
            findings.insert(place, reasons.allowed_win(position, move, refutation))
        drop = max(1 - self._chance, BLUNDER_DROP * is_plain)
        return self._review(grade_for(drop), win.move, *findings, drop=drop)

    def _losing(self, refutation: Proof) -> MoveReview:
        """The move is to blame only for the chance that another one keeps under a deep search."""
        chances = self.analyser.defences(self.position, but=self.move)
        drop, saves = max(chances.values(), default=0), self._held(chances)
        if drop < INACCURACY_DROP:
            return self._without_blame()
        best = saves[0] if saves else max(chances, key=chances.__getitem__)
        finding = reasons.allowed_win(self.position, self.move, refutation)
        finding = replace(finding, answers=saves, better=best)
        review = self._review(grade_for(drop), best, finding, drop=drop)
        return self._with_better(replace(review, saves=saves))

    def _held(self, chances: dict[Point, float]) -> tuple[Point, ...]:
        ranked = sorted(chances, key=lambda point: -chances[point])
        held = [point for point in ranked if chances[point] >= HOLDS]
        # A four only puts the question off, so it is named only where no block holds.
        return tuple([point for point in held if not makes_four(self.position, point)] or held[:1])

    def _estimated(self) -> MoveReview:
        analyser, position, move = self.analyser, self.position, self.move
        if self._fall < INACCURACY_DROP:
            is_choice = move == analyser.choice(position)
            return self._good(Grade.BEST) if is_choice else self._good(Grade.GOOD, self._fall)
        best, drop = self._better_move()
        if drop < INACCURACY_DROP and self._fall >= MISTAKE_DROP:
            analyser.deepen(position, DEEP_LOOK)
            best, drop = self._better_move()
        if move != best and self._fall >= 2 * DISAGREEMENT:
            # One search prefers another move by much, and one does not: the move is doubtful.
            drop = max(drop, INACCURACY_DROP)
        if drop < INACCURACY_DROP:
            return self._good(Grade.BEST if move == best else Grade.GOOD, drop)
        played, better = self._likely_line(move), self._likely_line(best)
        finding = diagnosis(played, better)
        if not is_the_cause(analyser, finding.kind, played, better):
            finding = diagnosis(played, better, is_clear=False)
        review = self._review(grade_for(drop), best, finding, drop=drop)
        return replace(review, line=played.line, better_line=better.line)

    def _better_move(self) -> tuple[Move, float]:
        """The coach's move, and how much better it does under a search as long."""
        analyser, position = self.analyser, self.position
        best = analyser.advice(position).move
        analyser.look_ahead([self._after], CLOSER_LOOK)
        for move in (best, self.move):
            analyser.deepen(position.play(move))
        return best, min(self._fall, analyser.chance_after(position, best) - self._chance)

    def _with_better(self, review: MoveReview) -> MoveReview:
        return replace(review, better_line=self._likely_line(review.best).line)

    def _likely_line(self, move: Move) -> LikelyLine:
        return LikelyLine.of(
            self.position, move, self.analyser.likely_play(self.position.play(move))
        )
