"""The guard: stops a blunder before it is played."""

from gomoku import Move, Position, StopSignal
from tutor.coach.appraisal import appraise
from tutor.coach.examiner import Examiner
from tutor.coach.findings import Finding, Kind
from tutor.coach.sentences import fact, side_name, tactic_name
from tutor.i18n import _

# A pupil cannot be expected to see a longer win, and stopping for one would only nag.
MAX_PLIES = 11


def check_move(position: Position, move: Move, *, stop: StopSignal | None = None) -> Finding | None:
    """Why the move should be taken back, if a short proof or the rules say so."""
    review = appraise(Examiner(stop), position, move)
    if not review.grade.is_mistake:
        return None
    visible = (
        finding
        for finding in review.findings
        if finding.foul or (finding.proof and finding.proof.plies <= MAX_PLIES)
        if finding.move == move
    )
    return next(visible, None)


def warning(finding: Finding) -> str:
    """What is wrong, leaving the right move for the student to find."""
    if finding.kind is Kind.MISSED_WIN and finding.tactic:
        text = _("Look again: {side} can win with {tactic}.")
        return text.format(side=side_name(finding.color), tactic=tactic_name(finding.tactic))
    return fact(finding)
