"""Threats spent for nothing. Each may cost little, so they are judged as the run that they make."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from gomoku import Move, Position
from tutor.coach.analysis.findings import FindingKind
from tutor.coach.analysis.grading import MISTAKE_DROP, Grade
from tutor.coach.analysis.move_review import MoveReview
from tutor.coach.analysis.reasons import about
from tutor.coach.analysis.stone_effects import effect_of
from tutor.common.concepts import Concept


def with_spent_threats(
    turns: Sequence[tuple[Position, Move]], moves: Sequence[MoveReview]
) -> tuple[MoveReview, ...]:
    """Names the fours and threes of a run that ran out, and left its side clearly worse off."""

    def is_threat(move: MoveReview) -> bool:
        return bool(move.move and effect_of(turns[move.number - 1][0], move.move).threats)

    named = list(moves)
    for side in (moves[::2], moves[1::2]):
        for attacks, group in groupby(side, is_threat):
            run = list(group)
            has_run_out = attacks and len(run) > 1 and run[-1] is not side[-1]
            is_proved = any(move.proof or move.neutral for move in run)
            fall = run[0].win_rate_before - run[-1].win_rate
            if has_run_out and not is_proved and fall >= MISTAKE_DROP and run[-1].win_rate < 0.5:
                for move in run:
                    named[move.number - 1] = _as_spent(turns[move.number - 1][0], move)
    return tuple(named)


def _as_spent(position: Position, move: MoveReview) -> MoveReview:
    """A part of the run is at least an inaccuracy, unless it is the coach's own move."""
    assert move.move
    done = effect_of(position, move.move)
    has_no_reason = move.grade is Grade.GOOD or move.kind is FindingKind.UNCLEAR
    if done.stopped or move.move == move.best or not has_no_reason:
        return move
    if move.grade.is_mistake and move.best and effect_of(position, move.best).threats:
        return move  # The better move is a threat too, so that is not the difference.
    finding = about(FindingKind.SPENT_IN_VAIN, position, move.move, done.threats[0])
    finding = replace(finding, concept=Concept.INITIATIVE, better=move.best)
    grade = Grade.INACCURACY if move.grade.is_good else move.grade
    return replace(move, grade=grade, findings=(finding,))
