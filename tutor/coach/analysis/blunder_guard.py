"""The blunder guard, which checks a move before it is played."""

from gomoku import Move, Position, StopSignal
from tutor.coach.analysis.board_grader import board_review
from tutor.coach.analysis.engine_access import Analyser
from tutor.coach.analysis.findings import Finding
from tutor.coach.analysis.move_grader import grade_move
from tutor.common.audience import Audience


def check_move(
    position: Position,
    move: Move,
    audience: Audience = Audience.IMPROVER,
    *,
    stop: StopSignal | None = None,
) -> Finding | None:
    """Why the move should be taken back, if the rules or a proof that they could see say so."""
    review = board_review(position, move)
    if review.fact:
        return review.findings[0] if review.is_question else None
    review = grade_move(Analyser(stop), position, move)
    visible = (
        finding
        for finding in review.findings
        if finding.foul or (finding.proof and audience.could_see(finding.proof.plies))
    )
    return next(visible, None) if review.grade.is_mistake else None
