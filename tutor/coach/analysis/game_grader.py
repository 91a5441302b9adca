"""Grades every move of a game."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import accumulate

from gomoku import Move, Position, StopSignal
from tutor.coach.analysis.analyser import Analyser
from tutor.coach.analysis.findings import Finding, FindingKind
from tutor.coach.analysis.grading import HOLDS, Grade
from tutor.coach.analysis.move_grader import grade_move
from tutor.coach.analysis.move_review import MoveReview
from tutor.coach.analysis.opening_decisions import Decision, DecisionKind, TournamentOpening
from tutor.coach.analysis.opening_grader import grade_opening
from tutor.coach.analysis.review import GameToReview, Review
from tutor.common.concepts import Concept
from tutor.jobs.engine_worker import JobContext


def review_game(
    final: Position,
    opening: TournamentOpening | None = None,
    *,
    stop: StopSignal | None = None,
    on_progress: Callable[[tuple[int, int]], None] | None = None,
    on_move: Callable[[MoveReview], None] = lambda _move: None,
    first: Iterable[int] = (),
) -> Review:
    """Grade every move. Progress is (moves done, moves in all); stopping raises CancelledError.

    `on_move` gets each grade as it is given, after a first one for the moves numbered in `first`.
    """
    analyser, placed = Analyser(stop), opening.stones if opening else 0
    positions = list(accumulate(final.moves[:-1], Position.play, initial=final.rewind(0)))
    for number in first:
        if number > placed:
            on_move(grade_move(analyser, positions[number - 1], final.moves[number - 1]))
    moves: list[MoveReview] = []
    for move in _last_to_first(analyser, list(zip(positions, final.moves, strict=False)), placed):
        moves.append(move)
        on_move(move)
        if on_progress:
            on_progress((len(moves), len(final.moves)))
    decisions = grade_opening(opening, final, stop) if opening else ()
    return Review(final, _still_lost(_as_judged(moves[::-1], decisions)), opening, decisions)


def review_job(context: JobContext, game: GameToReview, first: Iterable[int] = ()) -> Review:
    """For the engine process. It reports each move's grade as it is given."""
    return review_game(
        game.final, game.tournament_opening, stop=context.stop, on_move=context.report, first=first
    )


def _last_to_first(
    analyser: Analyser, turns: list[tuple[Position, Move]], placed: int
) -> Iterator[MoveReview]:
    """Backwards, so that each move is judged knowing what it led to, and the deciding one early."""
    hindsight = None
    for index, (position, move) in reversed(list(enumerate(turns))):
        if index < placed:
            chance = analyser.chance_after(position, move) if hindsight is None else hindsight
            review = _opening_stone(position, move, round(chance, 2))
        else:
            if index:
                analyser.recall(*turns[index - 1])
            review = grade_move(analyser, position, move, hindsight)
        hindsight = round(1 - review.win_rate_before, 2)
        yield review


def _as_judged(moves: list[MoveReview], decisions: Iterable[Decision]) -> list[MoveReview]:
    """The stones of a proposed opening show the chance that its verdict names."""
    proposals = (each for each in decisions if each.act is DecisionKind.PROPOSAL)
    for proposal in sorted(proposals, key=lambda each: -each.number):
        for index, move in enumerate(moves[: proposal.number]):
            chance = round(1 - proposal.value if move.color == proposal.best else proposal.value, 2)
            moves[index] = replace(move, win_rate_before=chance, win_rate=chance)
    return moves


def _still_lost(moves: Iterable[MoveReview]) -> tuple[MoveReview, ...]:
    """An estimate that flickers does not revive a lost game. Only the opponent's error does."""
    found: list[MoveReview] = []
    for move in moves:
        stays_lost = len(found) > 1 and found[-2].was_lost and found[-1].grade.is_good
        if stays_lost and move.earns_praise and max(move.win_rate_before, move.win_rate) < HOLDS:
            move = replace(move, grade=Grade.GOOD, neutral=True)
        found.append(move)
    return tuple(found)


def _opening_stone(position: Position, move: Move, chance: float) -> MoveReview:
    number, color = len(position.moves) + 1, position.to_move
    finding = Finding(FindingKind.OPENING_STONE, Concept.OPENING, color, move)
    return MoveReview(number, color, move, Grade.GOOD, move, chance, chance, 0, (finding,), True)
