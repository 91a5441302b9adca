"""What a beginner's review is made of."""

from dataclasses import dataclass

from gomoku import Color
from tutor.coach.appraisal import MoveReview
from tutor.coach.audience import Audience
from tutor.coach.concepts import Concept
from tutor.coach.findings import Kind
from tutor.coach.grading import Grade
from tutor.coach.praise import Praise, best_moment
from tutor.coach.review import MAX_KEY_MOMENTS, Review
from tutor.coach.sequels import NEARBY
from tutor.coach.threats import distance
from tutor.i18n import N_, _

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
    Concept.FORBIDDEN: N_("With Black in Renju, check each move: is that point forbidden?"),
}


@dataclass(frozen=True)
class Tour:
    """`moments` are in the order of the game. One that is no question is only told."""

    praise: Praise | None
    moments: tuple[MoveReview, ...]
    practice: Concept

    @classmethod
    def of(cls, review: Review, student: Color | None) -> "Tour":
        side = student or Color.BLACK
        praised = {move.number for move in review.moves if move.earns_praise}
        moments = review.key_moments(side, Audience.BEGINNER)
        if not any(move.kind is Kind.UNBLOCKED for move in moments):
            moments = [*moments, *filter(None, [review.oversight(side)])][:MAX_KEY_MOMENTS]
        moments.sort(key=lambda move: move.number)
        if moments:
            practice = _habit_for(min(moments, key=lambda move: move.difficulty))
        else:
            practice = Concept.TWO if review.loser is side else Concept.DOUBLE_THREAT
        # With no better move to show, a small inaccuracy may still have done something well.
        sound = {move.number for move in review.moves if move.grade is Grade.INACCURACY}
        found = (best_moment(review.final, side, Audience.BEGINNER, it) for it in (praised, sound))
        praise = next(filter(None, found), None) or _good_start(review, side)
        return cls(praise, tuple(moments), practice)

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


def _habit_for(move: MoveReview) -> Concept:
    concept = move.concepts[0]
    if concept is Concept.TRAP:
        return Concept.FORBIDDEN
    return concept if concept in _HABITS else Concept.DOUBLE_THREAT
