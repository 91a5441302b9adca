"""What a beginner's review is made of."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from gomoku import Color, Point
from tutor.coach.analysis.board_facts import BoardFactKind, fact_at
from tutor.coach.analysis.findings import FindingKind
from tutor.coach.analysis.move_review import MoveReview
from tutor.coach.analysis.review import MAX_KEY_MOMENTS, Review
from tutor.coach.analysis.stone_effects import effect_of
from tutor.coach.text.praise import Praise, best_moment, surely_right
from tutor.coach.text.proved_facts import fill
from tutor.common.audience import Audience
from tutor.common.concepts import Concept
from tutor.common.tactics import WinningTactic
from tutor.common.threats import stones_of
from tutor.i18n import N_, _

_QUESTIONS = {
    BoardFactKind.MAKE_FIVE: N_("You could have won here! Can you find five?"),
    BoardFactKind.BLOCK_FOUR: N_("{opponent} needs one more stone for five. Where must you play?"),
    BoardFactKind.MAKE_OPEN_FOUR: N_("You have an open three! Where does it become an open four?"),
    BoardFactKind.BLOCK_THREE: N_("{opponent} has an open three. Where must you play?"),
}
_HABITS = {
    Concept.FIVE: N_("Before every move, look for a point where you can make five."),
    Concept.FOUR: N_(
        "Look for fours first. Must you block a four? If not, can you make an open four?"
    ),
    Concept.THREE: N_(
        "Check the other side's new stone: across, down and slanting. Block an open three at once."
    ),
    Concept.BLOCKING: N_(
        "Before you block a three, look at both ends. Which one is more dangerous?"
    ),
    Concept.DOUBLE_THREAT: N_(
        "Look for points where two rows of stones meet. A stone there can make two threats at once."
    ),
    Concept.TWO: N_("Keep your stones close together, and get in the other side's way early."),
    Concept.INITIATIVE: N_(
        "Make threats one after another. While the other side must block, you are in charge."
    ),
    Concept.FORBIDDEN: N_("With Black in Renju, check each move: is that point forbidden?"),
    Concept.TRAP: N_("With White in Renju, look for a four that Black is not allowed to block."),
}


@dataclass(frozen=True)
class BeginnerReview:
    """Each of the `moments` is asked and then told. One of them ended the game."""

    review: Review
    side: Color
    moments: tuple[MoveReview, ...]

    @classmethod
    def of(cls, review: Review, side: Color, met: Sequence[MoveReview] = ()) -> "BeginnerReview":
        """The moments that were `met` while the review was still being made stay in front."""
        lessons, ending = (
            {(move.color, move.fact or move.number) for move in met},
            review.ending(side),
        )
        found = review.key_moments(side, Audience.BEGINNER)
        new = [move for move in found if (move.color, move.fact or move.number) not in lessons]
        new = sorted(new, key=lambda move: move is not ending)[: MAX_KEY_MOMENTS - len(met)]
        new.sort(key=lambda move: move.number)
        return cls(review, side, (*(review.moves[move.number - 1] for move in met), *new))

    @cached_property
    def praise(self) -> Praise | None:
        final, moves = self.review.final, self.review.moves
        earned = {move.number for move in moves if move.earns_praise} | surely_right(
            final, self.side
        )
        asked = {move.number for move in self.moments}
        return best_moment(final, self.side, Audience.BEGINNER, earned - asked)

    def question(self, move: MoveReview) -> str:
        first = move.findings[0]
        if move.fact:
            text = _QUESTIONS[move.fact]
        elif move.color is not self.side:
            text = N_("Now pretend that you are {side}. Where can you win?")
        elif move.grade.is_good:
            text = N_("You won the game here! Can you find the move again?")
        elif first.foul:
            text = N_("Careful: one tempting point is forbidden here. Where would you play?")
        elif all(each.kind is not FindingKind.MISSED_WIN for each in move.findings):
            text = N_("{opponent} is getting ready to win. Where would you block?")
        elif (
            first.tactic
            in (WinningTactic.DOUBLE_FOUR, WinningTactic.FOUR_THREE, WinningTactic.DOUBLE_THREE)
            and not first.is_refuted
        ):
            text = N_("One stone can make two threats for you here. Where does it go?")
        else:
            text = N_("You had a way to win here. Where would you play?")
        return fill(text, first, Audience.BEGINNER)

    def clue(self, move: MoveReview, after_a_try: bool) -> tuple[Point, ...]:
        """The stones to light up. One's own win is first looked for with no help."""
        before = self.review.before(move)
        if (fact := fact_at(before)) and (after_a_try or not fact.kind.is_own):
            return stones_of(fact.shapes)
        first = move.findings[0]
        stones = first.stones if after_a_try or first.is_refuted else ()
        return tuple(stone for stone in stones if stone in before.stones)

    @property
    def practice(self) -> Concept:
        errors = [move for move in self.moments if not move.grade.is_good]
        if errors:
            return _habit_for(min(errors, key=lambda move: move.difficulty))
        return _next_habit(self.review, self.side)

    @property
    def advice(self) -> str:
        return _(_HABITS[self.practice])


def _next_habit(review: Review, side: Color) -> Concept:
    """With no error to learn from, the next thing to learn."""
    has_lost = review.loser is side
    leader = side.opponent if has_lost else side
    good = (move for move in review.moves if move.color is leader and move.earns_praise)
    made = (effect_of(review.before(move), move.move).threats for move in good if move.move)
    if any(len(each) > 1 for each in made):
        return Concept.DOUBLE_THREAT if has_lost else Concept.INITIATIVE
    return Concept.TWO if has_lost else Concept.DOUBLE_THREAT


def _habit_for(move: MoveReview) -> Concept:
    """It follows what was asked: the fact on the board, or else a win of one's own."""
    wins = (it.concept for it in move.findings if it.kind is FindingKind.MISSED_WIN)
    concept = move.concepts[0] if move.fact else next(wins, move.concepts[0])
    if move.fact is BoardFactKind.MAKE_OPEN_FOUR:
        return Concept.FOUR
    if concept is Concept.TRAP and move.color is Color.BLACK:
        return Concept.FORBIDDEN
    return concept if concept in _HABITS else Concept.DOUBLE_THREAT
