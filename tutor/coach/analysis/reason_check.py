"""Tests a reason that has no proof, so that a chance difference between two lines is never told."""

from tutor.coach.analysis.engine_access import SEARCH, Analyser
from tutor.coach.analysis.findings import FindingKind
from tutor.coach.analysis.grading import HOLDS, INACCURACY_DROP
from tutor.coach.analysis.likely_lines import LikelyLine

# Two depths must both leave this much between the two moves.
CLEAR_GAP = 0.08
# With a gap this wide, a reply on the better move's own point needs no further test.
WIDE_GAP = 0.2
# What is named must account for this share of the gap.
SHARE_OF_GAP = 0.4


def is_the_cause(
    analyser: Analyser, kind: FindingKind, played: LikelyLine, better: LikelyLine
) -> bool:
    """Whether the gap between the moves is real, and would go if what `kind` names were not so."""
    after, other = (each.before.play(each.move) for each in (played, better))
    # Every chance here is the opponent's.
    given, kept = analyser.chances(after, SEARCH), analyser.chances(other, SEARCH)
    # With both moves in trouble, a deeper search often closes the gap.
    is_hopeless = kept[-1] > 1 - HOLDS and kind is not FindingKind.FAR_AWAY
    gap = min(given) - max(kept)
    if is_hopeless or gap < CLEAR_GAP or min(len(given), len(kept)) < 2:
        return False
    share = SHARE_OF_GAP * (given[-1] - kept[-1])

    def is_due_to_reply() -> bool:
        return given[-1] - analyser.chance_without(after, played.line[0]) >= share

    match kind:
        case FindingKind.ALLOWED_ATTACK | FindingKind.KEY_POINT:
            is_plain = played.line[0] == better.move and gap >= WIDE_GAP
            return analyser.is_sure_of_choice(after) and (is_plain or is_due_to_reply())
        case FindingKind.MISSED_ATTACK:  # An attack that gains nothing was not missed.
            return kept[-1] < 0.5 and not is_due_to_reply()
        case FindingKind.IDLE:  # A pass would do nearly as well.
            return analyser.chance(played.before.play(None)) - given[-1] < share
        case FindingKind.EARLY_THREAT if not played.effects[0].made:
            return given[-1] < 1 - INACCURACY_DROP  # Waste alone does not lose a game.
        case FindingKind.EARLY_THREAT | FindingKind.COUNTERED | FindingKind.HELPED_ATTACK:
            # The mover is to move again, so the two stones are the whole difference.
            return analyser.is_sure_of_choice(after)
    return kind is not FindingKind.UNCLEAR
