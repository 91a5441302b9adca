"""The guard: stops a blunder before it is played."""

from gomoku import Move, Position, StopSignal
from tutor.coach.analysis.examiner import Examiner
from tutor.coach.analysis.findings import Finding, FindingKind
from tutor.coach.analysis.move_review import appraise
from tutor.coach.text.narration import NarratedLine, narrate_proof
from tutor.coach.text.proved_facts import fact, fill
from tutor.common.audience import Audience
from tutor.i18n import N_


def check_move(
    position: Position,
    move: Move,
    audience: Audience = Audience.IMPROVER,
    *,
    stop: StopSignal | None = None,
) -> Finding | None:
    """Why the move should be taken back, if the rules or a proof that they could see say so."""
    review = appraise(Examiner(stop), position, move)
    visible = (
        finding
        for finding in review.findings
        if finding.foul or (finding.proof and audience.could_see(finding.proof.plies))
    )
    return next(visible, None) if review.grade.is_mistake else None


def warning(finding: Finding, audience: Audience = Audience.CLUB) -> str:
    """What is wrong, leaving the right move for the student to find."""
    if finding.kind is FindingKind.MISSED_WIN:
        return fill(N_("Look again: {side} can win with {tactic}."), finding, audience)
    return fact(finding, audience)


def warning_line(position: Position, finding: Finding, audience: Audience) -> NarratedLine | None:
    """How the opponent would win. A win of the student's own is left for them to find."""
    if finding.is_refuted and finding.proof:
        start, intro = finding.proof_start(position), warning(finding, audience)
        return narrate_proof(start, finding.proof, audience, intro=intro)
    return None
