"""What a beginner's review is made of."""

from dataclasses import dataclass

from gomoku import Color
from tutor.coach.analysis.effects import effect_of
from tutor.coach.analysis.findings import FindingKind
from tutor.coach.analysis.grading import Grade
from tutor.coach.analysis.likely_lines import NEARBY
from tutor.coach.analysis.move_review import MoveReview
from tutor.coach.analysis.review import MAX_KEY_MOMENTS, Review
from tutor.coach.text.explanation import Explanation
from tutor.coach.text.narration import NarratedLine, narrate
from tutor.coach.text.praise import Praise, best_moment
from tutor.common.audience import Audience
from tutor.common.concepts import Concept
from tutor.common.shape_words import side_name
from tutor.common.threats import distance
from tutor.i18n import N_, _

FINISH_MOVES = 5

_HABITS = {
    Concept.FIVE: N_("Before every move, look for a point where you can make five."),
    Concept.FOUR: N_("Look for fours first: can you make an open four? Must you block a four?"),
    Concept.THREE: N_(
        "After each of the other side's moves, look along its lines. Block an open three at once."
    ),
    Concept.BLOCKING: N_(
        "Before you block a three, look at both ends. Which one is more dangerous?"
    ),
    Concept.DOUBLE_THREAT: N_(
        "Look for points where two lines cross. One stone there can make two threats at once."
    ),
    Concept.TWO: N_("Keep your stones close together, and get in the other side's way early."),
    Concept.INITIATIVE: N_(
        "Make threats one after another. While the other side must block, you are in charge."
    ),
    Concept.FORBIDDEN: N_("With Black in Renju, check each move: is that point forbidden?"),
}


@dataclass(frozen=True)
class BeginnerReview:
    """`moments` are in the order of the game. One that is no question is only told.

    If there are none, `finish` shows how the game was decided.
    """

    praise: Praise | None
    moments: tuple[MoveReview, ...]
    finish: NarratedLine | None
    practice: Concept

    @classmethod
    def of(cls, review: Review, side: Color) -> "BeginnerReview":
        praised = {move.number for move in review.moves if move.earns_praise}
        moments = review.key_moments(side, Audience.BEGINNER)
        if not any(move.kind is FindingKind.UNBLOCKED for move in moments):
            moments = [*moments, *filter(None, [review.oversight(side)])][:MAX_KEY_MOMENTS]
        moments.sort(key=lambda move: move.number)
        # With no better move to show, a small inaccuracy may still have done something well.
        sound = {move.number for move in review.moves if move.grade is Grade.INACCURACY}
        found = (best_moment(review.final, side, Audience.BEGINNER, it) for it in (praised, sound))
        praise = next(filter(None, found), None) or _good_start(review, side)
        if moments:
            easiest = min(moments, key=lambda move: move.difficulty)
            return cls(praise, tuple(moments), None, _habit_for(easiest))
        return cls(praise, (), _finish(review, side), _next_habit(review, side))

    def question(self, explanation: Explanation) -> str:
        """A second one of a kind comes with no clue."""
        earlier = self.moments[: self.moments.index(explanation.move)]
        asked = (move for move in earlier if move.is_question_for(Audience.BEGINNER))
        if any(move.kind is explanation.move.kind for move in asked):
            return _("Here is another chance to get it right. Where would you play?")
        return explanation.question

    @property
    def advice(self) -> str:
        return _(_HABITS[self.practice])


def _good_start(review: Review, side: Color) -> Praise | None:
    first = next((move for move in review.moves if move.color is side), None)
    if not (first and first.move and first.earns_praise):
        return None
    if distance(first.move, review.final.rules.centre) > NEARBY:
        return None
    text = _("With {move} you started near the centre, where lines have the most room.")
    return Praise(
        review.final.rewind(first.number), first.move, text.format(move=first.move), (), 0
    )


def _finish(review: Review, side: Color) -> NarratedLine | None:
    """The game's own last moves, from the winner's third last."""
    final, winner = review.final, review.loser and review.loser.opponent
    if not (final.outcome and winner):
        return None
    intro = _("You won! Watch how you did it.")
    if winner is not side:
        intro = _("This was hard to see in time. Watch how {opponent} won.")
    start = max(0, len(final.moves) - FINISH_MOVES)
    intro = intro.format(opponent=side_name(side.opponent))
    return narrate(final.rewind(start), final.moves[start:], Audience.BEGINNER, intro=intro)


def _next_habit(review: Review, side: Color) -> Concept:
    """With no error to learn from, the next thing to learn."""
    if review.loser is side:
        return Concept.TWO
    own = (move for move in review.moves if move.color is side and move.earns_praise)
    made = (effect_of(review.before(move), move.move).threats for move in own if move.move)
    return Concept.INITIATIVE if any(len(each) > 1 for each in made) else Concept.DOUBLE_THREAT


def _habit_for(move: MoveReview) -> Concept:
    concept = move.concepts[0]
    if concept is Concept.TRAP:
        return Concept.FORBIDDEN
    return concept if concept in _HABITS else Concept.DOUBLE_THREAT
