"""The answer to “Why not here?”. A question was asked, so silence will not do."""

from dataclasses import replace

from tutor.coach.text.explanation import MoveExplanation
from tutor.coach.text.move_effects import effect_sentence
from tutor.coach.text.narration import NarratedLine, narrate
from tutor.common.audience import Audience
from tutor.common.shape_words import move_name, paragraph, side_name
from tutor.i18n import _

PLAIN_MOVES = 2


def answer(tried: MoveExplanation) -> str:
    if tried.text:
        return tried.text
    if tried.move.earns_praise:
        return _("That would be fine too.")
    if not (move := tried.move).grade.is_good:
        text = _("The coach would rather play {best}.").format(best=move_name(move.best))
        return paragraph([effect_sentence(tried.before, move.move, tried.audience), text])
    text = _("Watch what {opponent} might do next.")
    return text.format(opponent=side_name(tried.move.color.opponent))


def what_follows(tried: MoveExplanation) -> NarratedLine:
    """The move, then the play after it. A beginner sees no further than they could have."""
    move, follows = tried.move, tried.consequence
    steps = follows.steps if follows else ()
    if tried.audience is Audience.BEGINNER and not (tried.refutation and tried.is_heard):
        moves = (step.move for step in steps[:PLAIN_MOVES])
        return narrate(tried.before, (move.move, *moves), tried.audience)
    line = narrate(tried.before, [move.move], tried.audience)
    return replace(line, steps=(*line.steps, *steps))
