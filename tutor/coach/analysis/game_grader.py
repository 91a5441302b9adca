"""Grades every move of a game."""

from collections.abc import Callable
from itertools import accumulate

from gomoku import Move, Point, Position, StopSignal
from tutor.coach.analysis.board_grader import board_review
from tutor.coach.analysis.engine_access import Analyser
from tutor.coach.analysis.findings import Finding, FindingKind
from tutor.coach.analysis.grading import Grade
from tutor.coach.analysis.move_grader import grade_move, try_move
from tutor.coach.analysis.move_review import MoveReview
from tutor.coach.analysis.opening_decisions import TournamentOpening
from tutor.coach.analysis.opening_grader import grade_opening
from tutor.coach.analysis.review import GameToReview, Review
from tutor.coach.analysis.search_plan import (
    FEWEST_NODES,
    NODES_A_MOVE,
    grading_order,
    settle_doubts,
)
from tutor.coach.analysis.spent_threats import with_spent_threats
from tutor.common.concepts import Concept
from tutor.jobs.engine_worker import JobContext


def review_game(
    final: Position,
    opening: TournamentOpening | None = None,
    *,
    stop: StopSignal | None = None,
    on_progress: Callable[[tuple[int, int]], None] | None = None,
    on_move: Callable[[MoveReview], None] = lambda _move: None,
) -> Review:
    """Grade every move. Progress is (moves done, moves in all); stopping raises CancelledError.

    `on_move` gets each move's first grade. Those that decided the game come early.
    """
    placed, turns = opening.stones if opening else 0, _turns(final)
    analyser = Analyser(stop, nodes=max(FEWEST_NODES, NODES_A_MOVE * len(turns)))
    graded: dict[int, MoveReview] = {}

    def chances(index: int) -> tuple[float, float]:
        return analyser.chance(turns[index][0]), analyser.chance_after(*turns[index])

    def grade(index: int) -> MoveReview:
        if index < placed:
            return _opening_stone(*turns[index], *chances(index))
        return grade_move(analyser, *turns[index])

    for index in grading_order(analyser, turns):
        for turn in reversed(turns[max(0, index - 1) : index + 1]):
            analyser.recall(*turn)
        graded[index] = grade(index)
        on_move(graded[index])
        if on_progress:
            on_progress((len(graded), len(turns)))
    analyser.second_core.withdraw()
    settle_doubts(analyser, turns[placed:])
    # Two moves share each position, so a deeper search for one may outdate the other's grade.
    while outdated := [
        at for at, it in graded.items() if (it.win_rate_before, it.win_rate) != chances(at)
    ]:
        graded |= {index: grade(index) for index in outdated}
    moves = with_spent_threats(turns, [graded[index] for index in range(len(turns))])
    return Review(final, moves, opening, grade_opening(opening, final, stop) if opening else ())


def draft_review(final: Position) -> Review:
    """What the board alone shows of a game, to start on while the engine looks at the rest."""
    return Review(final, tuple(board_review(*turn) for turn in _turns(final)))


def review_job(context: JobContext, game: GameToReview) -> Review:
    """For the engine process. It reports each move's grade as it is given."""
    opening = game.tournament_opening
    return review_game(game.final, opening, stop=context.stop, on_move=context.report)


def try_move_job(context: JobContext, position: Position, move: Point) -> MoveReview:
    return try_move(Analyser(context.stop), position, move)


def _turns(final: Position) -> list[tuple[Position, Move]]:
    positions = accumulate(final.moves[:-1], Position.play, initial=final.rewind(0))
    return list(zip(positions, final.moves, strict=False))


def _opening_stone(position: Position, move: Move, before: float, after: float) -> MoveReview:
    number, color = len(position.moves) + 1, position.to_move
    finding = Finding(FindingKind.OPENING_STONE, Concept.OPENING, color, move)
    return MoveReview(number, color, move, Grade.GOOD, move, before, after, 0, (finding,), True)
