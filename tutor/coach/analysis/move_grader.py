"""Grades one move. The review, the guard and "retry" all ask here, so they agree."""

from dataclasses import dataclass, replace

from gomoku import Color, Move, Point, Position, Proof, five_points
from tutor.coach.analysis import reasons
from tutor.coach.analysis.analyser import CLOSER_LOOK, PROMISING, Advice, Analyser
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
from tutor.common.audience import Audience
from tutor.common.threats import makes_four

# A move that keeps this chance may well be a slower win, which is not punished.
STILL_WINNING = 0.95
# A smaller drop may be the search's own noise, so a longer one must confirm the mistake.
CLEAR_DROP = 0.2
# The most that the chances shown beside a good move differ by.
NOISE = 0.04


def grade_move(
    analyser: Analyser, position: Position, move: Move, hindsight: float | None = None
) -> MoveReview:
    """`hindsight` is the mover's chance as the rest of the game showed it."""
    return _MoveGrader(analyser, position, move, analyser.advice(position)).grade(hindsight)


def _in_points(chance: float) -> float:
    """Whole points, as they are shown. Only a proof earns 0 or 100."""
    return chance if chance in (0, 1) else min(0.99, max(0.01, round(chance, 2)))


@dataclass(frozen=True)
class _MoveGrader:
    analyser: Analyser
    position: Position
    move: Move
    advice: Advice

    def grade(self, hindsight: float | None) -> MoveReview:
        position, move, advice = self.position, self.move, self.advice
        if move and not position.is_legal(move):
            return self._forbidden(move)
        refutation = self.analyser.deep_win(self._after)
        chance = self.analyser.chance_after(position, move) if hindsight is None else hindsight
        chance = 0.0 if refutation else _in_points(chance)
        if advice.proof:
            return self._with_a_win_in_hand(advice.proof, chance, refutation)
        is_forced = move in five_points(position, position.to_move.opponent)
        if chance < HOPELESS:
            if is_forced or advice.win_rate < HOPELESS:
                return self._in_a_lost_game(chance, refutation)
            return self._losing(chance, refutation)
        if is_forced or move == advice.move:
            return self._good(Grade.BEST, chance)
        if reasons.is_usual_reply(position, move):
            return self._good(Grade.GOOD, chance)
        return self._estimated(chance)

    @property
    def _after(self) -> Position:
        return self.position.play(self.move)

    def _review(
        self, grade: Grade, before: float, after: float, *findings: Finding, drop: float = 0.0
    ) -> MoveReview:
        best = self.move if grade is Grade.BEST else self.advice.move
        number, color = len(self.position.moves) + 1, self.position.to_move
        rates = _in_points(before), _in_points(after), round(max(0.0, drop), 2)
        return MoveReview(number, color, self.move, grade, best, *rates, findings)

    def _good(self, grade: Grade, chance: float, drop: float = 0.0) -> MoveReview:
        before = min(chance + NOISE, max(chance - NOISE, HOPELESS, self.advice.win_rate))
        effect = reasons.effect(self.position, self.move)
        return self._review(grade, min(before, 0.99), chance, *effect, drop=drop)

    def _forbidden(self, move: Point) -> MoveReview:
        advice = self.advice
        foul = reasons.forbidden(self.position, move, advice.move)
        if move in five_points(self.position, Color.WHITE) and not advice.proof:
            return replace(self._review(Grade.GOOD, 0, 0, foul), neutral=True)
        drop = max(advice.win_rate, BLUNDER_DROP)
        return self._with_better(self._review(Grade.BLUNDER, advice.win_rate, 0, foul, drop=drop))

    def _with_a_win_in_hand(
        self, win: Proof, chance: float, refutation: Proof | None
    ) -> MoveReview:
        analyser, position, move = self.analyser, self.position, self.move
        own = None if refutation else analyser.win_kept(position, move)
        if own and own.plies <= win.plies:
            return self._review(Grade.BEST, 1, 1, reasons.wins(position, own))
        if own:
            chance = 1.0
        elif 0.5 < chance < STILL_WINNING:
            chance = _in_points(max(chance, analyser.second_opinion(position, move)))
        is_plain = Audience.BEGINNER.could_see(win.plies)
        # An estimate is no excuse for walking past a five.
        if own or (chance > STILL_WINNING and win.plies > 1):
            slower = reasons.passed_over(FindingKind.SLOWER_WIN, position, move, win)
            return replace(self._review(Grade.GOOD, 1, chance, slower), neutral=is_plain)
        findings = [reasons.passed_over(FindingKind.MISSED_WIN, position, move, win)]
        if refutation:
            # What was easier to see comes first.
            place = 0 if refutation.plies < win.plies else 1
            findings.insert(place, reasons.allowed_win(position, move, refutation))
        drop = round(max(1 - chance, BLUNDER_DROP * is_plain), 2)
        return self._review(grade_for(drop), 1, chance, *findings, drop=drop)

    def _losing(self, chance: float, refutation: Proof | None) -> MoveReview:
        """The move is to blame only if another one holds under a deep search."""
        position = self.position
        chances = self.analyser.defences(position, but=self.move)
        before = _in_points(min(0.99, max(chances.values(), default=0)))
        drop = round(before - chance, 2)
        if before < HOPELESS or not (refutation or drop >= INACCURACY_DROP):
            return self._in_a_lost_game(chance, refutation)
        refutation = refutation or self.analyser.deep_win(self._after, insist=True)
        ranked = sorted(chances, key=lambda point: -chances[point])
        held = [point for point in ranked if chances[point] >= HOLDS]
        # A four only puts the question off, so it is named only where no block holds.
        saves = tuple([point for point in held if not makes_four(position, point)] or held[:1])
        best = (*saves, *ranked)[0]
        if refutation is None:
            review = self._review(grade_for(drop), before, chance, drop=drop)
            return self._explained(replace(review, best=best, saves=saves))
        finding = reasons.allowed_win(position, self.move, refutation)
        finding = replace(finding, answers=saves, better=best)
        review = self._review(Grade.BLUNDER, before, 0, finding, drop=max(drop, BLUNDER_DROP))
        return self._with_better(replace(review, best=best, saves=saves))

    def _in_a_lost_game(self, chance: float, refutation: Proof | None) -> MoveReview:
        """Overlooking a plain four or three is still something to learn from."""
        position, move = self.position, self.move
        before = min(HOPELESS - 0.01, chance + NOISE, max(chance, self.advice.win_rate))
        if refutation and refutation.plies <= 3:
            finding = reasons.allowed_win(position, move, refutation)
            block = self.analyser.longest_block(position, refutation)
            if block and finding.kind is FindingKind.UNBLOCKED:
                finding = replace(finding, better=block)
                review = self._review(Grade.MISTAKE, before, 0, finding, drop=MISTAKE_DROP)
                return replace(review, best=block)
        lost = [reasons.already_lost(position, move, refutation)] if refutation else []
        review = self._review(Grade.GOOD, before, chance, *lost)
        return replace(review, neutral=True, best=move)

    def _estimated(self, chance: float) -> MoveReview:
        analyser, position, move, advice = self.analyser, self.position, self.move, self.advice
        drop = advice.win_rate - chance
        if drop >= INACCURACY_DROP:
            # Searches from the two sides differ a little, so compare like with like before blaming.
            gap = analyser.chance_after(position, advice.move)
            gap -= analyser.chance_after(position, move)
            is_sure = min(drop, gap) >= CLEAR_DROP and advice.win_rate < PROMISING
            if min(drop, gap) >= MISTAKE_DROP and not is_sure:
                gap = analyser.second_opinion(position, advice.move)
                gap -= analyser.second_opinion(position, move)
            drop = min(drop, gap)
        drop = round(min(drop, 0.99 - chance), 2)
        if drop < INACCURACY_DROP:
            return self._good(Grade.GOOD, chance, drop)
        review = self._review(grade_for(drop), chance + drop, chance, drop=drop)
        if advice.move and reasons.is_block(position, advice.move):
            holds = analyser.second_opinion(position, advice.move, CLOSER_LOOK) >= HOLDS
            review = replace(review, saves=(advice.move,) if holds else ())
        return self._explained(review)

    def _explained(self, review: MoveReview) -> MoveReview:
        """An error with no proof is shown by the play that is likely to follow it."""
        position = self.position
        review = replace(self._with_better(review), line=self._likely_line(self.move).line)
        played = LikelyLine(position, self.move, review.line)
        finding = diagnosis(played, LikelyLine(position, review.best, review.better_line))
        return replace(review, findings=(replace(finding, answers=review.saves),))

    def _with_better(self, review: MoveReview) -> MoveReview:
        return replace(review, better_line=self._likely_line(review.best).line)

    def _likely_line(self, move: Move) -> LikelyLine:
        return LikelyLine.of(
            self.position, move, self.analyser.likely_play(self.position.play(move))
        )
