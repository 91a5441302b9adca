"""Tests a reason that has no proof, so that a chance difference between two lines is never told."""

from tutor.coach.analysis.engine_access import Analyser
from tutor.coach.analysis.findings import FindingKind
from tutor.coach.analysis.grading import HOLDS, INACCURACY_DROP
from tutor.coach.analysis.likely_lines import LikelyLine

# Two depths must both leave this much between the two moves.
CLEAR_GAP = 0.08
# What is named must account for this share of the gap.
SHARE_OF_GAP = 0.4


def is_the_cause(
    analyser: Analyser, kind: FindingKind, played: LikelyLine, better: LikelyLine
) -> bool:
    """Whether the gap between the moves is real, and would go if what `kind` names were not so."""
    after, other = (each.before.play(each.move) for each in (played, better))
    # Every chance here is the opponent's.
    given, kept = analyser.chances(after)[-2:], analyser.chances(other)[-2:]
    # With both moves in trouble, a deeper search often closes the gap.
    is_hopeless = kept[-1] > 1 - HOLDS and kind is not FindingKind.FAR_AWAY
    if is_hopeless or min(given) - max(kept) < CLEAR_GAP:
        return False
    share = SHARE_OF_GAP * (given[-1] - kept[-1])

    def is_due_to_reply() -> bool:
        return given[-1] - analyser.chance_without(after, played.line[0]) >= share

    match kind:
        case FindingKind.ALLOWED_ATTACK | FindingKind.KEY_POINT:
            return analyser.is_sure_of_choice(after) and is_due_to_reply()
        case FindingKind.MISSED_ATTACK:
            return not is_due_to_reply()
        case FindingKind.IDLE:  # A pass would do nearly as well.
            return analyser.chance(played.before.play(None)) - given[-1] < share
        case FindingKind.EARLY_THREAT if not played.effects[0].made:
            return given[-1] < 1 - INACCURACY_DROP  # Waste alone does not lose a game.
        case FindingKind.EARLY_THREAT | FindingKind.COUNTERED | FindingKind.HELPED_ATTACK:
            # The mover is to move again, so the two stones are the whole difference.
            return analyser.is_sure_of_choice(after)
    return kind is not FindingKind.UNCLEAR
