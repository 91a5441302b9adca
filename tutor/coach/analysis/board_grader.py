"""Grades a move by the facts on the board. It needs no engine, so it can be shown at once."""

from dataclasses import replace

from gomoku import Move, Point, Position, Proof, five_points
from tutor.coach.analysis import reasons
from tutor.coach.analysis.board_facts import BoardFact, fact_at
from tutor.coach.analysis.findings import Finding, FindingKind
from tutor.coach.analysis.grading import MISTAKE_DROP, OVERSIGHT_DROP, Grade, grade_for
from tutor.coach.analysis.move_review import MoveReview
from tutor.common.tactics import tactic_of


def board_review(position: Position, move: Move) -> MoveReview:
    """Its chances stand in for a search's and are never shown. With no fact, it is neutral."""
    number, fact = len(position.moves) + 1, fact_at(position)
    review = MoveReview(number, position.to_move, move, Grade.GOOD, move, 0.5, 0.5)
    if fact is None or not position.is_legal(move):
        return replace(review, neutral=True)
    if move and fact.is_met_by(move):
        if fact.kind.is_own and move in fact.answers:
            won = reasons.wins(position, _plain_win(position, move))
            return replace(review, grade=Grade.BEST, findings=(won,))
        return replace(review, neutral=True)
    best, drop = fact.answers[0], OVERSIGHT_DROP if fact.is_enough else MISTAKE_DROP
    if fact.kind.is_own:
        win = _plain_win(position, best)
        finding = reasons.passed_over(FindingKind.MISSED_WIN, position, move, win)
    else:
        finding = _unblocked(fact, move)
    finding = replace(finding, answers=fact.answers if fact.is_enough else (), better=best)
    grade = grade_for(drop)
    return replace(review, grade=grade, best=best, drop=drop, findings=(finding,), fact=fact.kind)


def _unblocked(fact: BoardFact, move: Move) -> Finding:
    after = fact.position.play(move)
    left = fact_at(after)
    finding = reasons.about(FindingKind.UNBLOCKED, fact.position, move, (left or fact).shapes[0])
    if left is None:  # A second pass has ended the game.
        return finding
    win = _plain_win(after, left.answers[0])
    return replace(finding, tactic=tactic_of(after, win), proof=win)


def _plain_win(position: Position, move: Point) -> Proof:
    """The proof of a five or an open four."""
    if (after := position.play(move)).outcome:
        return Proof(move)
    one, other, *_more = five_points(after, position.to_move)
    return Proof(move, {one: Proof(other)}, Proof(one))
