"""What the blunder guard says of a move that it has stopped."""

from dataclasses import replace

from gomoku import Position
from tutor.coach.analysis.findings import Finding, FindingKind
from tutor.coach.text.narration import NarratedLine, narrate_proof
from tutor.coach.text.proved_facts import fact, fill
from tutor.common.audience import Audience
from tutor.i18n import N_


def warning(finding: Finding, audience: Audience = Audience.CLUB) -> str:
    """What is wrong, leaving the right move for the student to find."""
    if finding.kind is FindingKind.MISSED_WIN:
        return fill(N_("There is a better move: you can win with {tactic}."), finding, audience)
    if finding.kind is FindingKind.UNBLOCKED:
        # The point where the threat is carried out is an answer, so it is not named.
        finding = replace(finding, proof=None)
    return fact(finding, audience)


def warning_line(position: Position, finding: Finding, audience: Audience) -> NarratedLine | None:
    """How the opponent would win. A win of the student's own is left for them to find."""
    if finding.is_refuted and finding.proof:
        start, intro = finding.proof_start(position), warning(finding, audience)
        return narrate_proof(start, finding.proof, audience, intro=intro)
    return None
