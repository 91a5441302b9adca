"""What the study board asks of the engine process: best moves, forced wins and defences."""

from __future__ import annotations

import time
from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING, Literal, cast

from gomoku import SYMMETRIES, Analysis, Limit, Move, Point, Position, Solution, Verdict
from tutor.common.threats import makes_four
from tutor.jobs.engine_worker import JobContext
from tutor.players.jobs import kept_player

if TYPE_CHECKING:
    from engine import ClassicSearch, Solver

Kind = Literal["vcf", "vct"]

MOST_MOVES = 10
ANALYSIS_SECONDS = 30
SOLVER_SECONDS = 20
_OUTSIDE_SECONDS = (5, 1, 1, 1, 1, 1, 1, 1)  # for each move of its line
_REPORT_SECONDS = 0.2


class CandidateLineStatus(Enum):
    """What is known of a line's first move."""

    ESTIMATED = auto()  # a search gave it a win rate
    SUGGESTED = auto()  # an outside engine would play it
    WINS = auto()
    DEFENDS = auto()  # the opponent then has no win by threats, which is not to say no win
    FORCES = auto()  # the same, but by a four, after which the threat may still stand
    UNDECIDED = auto()


@dataclass(frozen=True)
class CandidateLine:
    """`alike` is the first move and those that are the same on a symmetrical board."""

    moves: tuple[Move, ...]
    alike: tuple[Point, ...]
    status: CandidateLineStatus
    win_rate: float | None = None


@dataclass(frozen=True)
class StudyAnalysis:
    """`verdict` is the solver's: on the mover's win, or for defences on the opponent's threat."""

    lines: tuple[CandidateLine, ...] = ()
    verdict: Verdict | None = None
    depth: int = 0


def alike_points(position: Position) -> dict[Point, tuple[Point, ...]]:
    """Each legal point with its images under the symmetries that leave the position as it is.

    The first of each group stands for it: the one furthest right, as in the named openings.
    """
    size, stones = position.rules.size, position.stones
    keeping = [
        symmetry
        for symmetry in SYMMETRIES
        if all(stones.get(symmetry.point(point, size)) is color for point, color in stones.items())
    ]
    return {
        point: tuple(sorted({each.point(point, size) for each in keeping}, reverse=True))
        for point in position.legal_points()
    }


def best_moves(
    context: JobContext, position: Position, player: str, count: int, left_out: Collection[Point]
) -> StudyAnalysis:
    """Classic search's or UCT's best moves, reported as the search goes on."""
    alike, reported = alike_points(position), 0.0
    searched = _distinct(alike, left_out)

    def answer(analysis: Analysis) -> StudyAnalysis:
        tried = (each for each in analysis.candidates if each.searched_rate is not None)
        ranked = sorted(tried, key=lambda each: each.move != analysis.move)
        lines = [
            CandidateLine(
                each.line or (each.move,),
                alike[each.move],
                CandidateLineStatus.ESTIMATED,
                each.win_rate,
            )
            for each in ranked[:count]
        ]
        if lines and lines[0].moves[:1] == analysis.line[:1]:
            status = (
                CandidateLineStatus.WINS if analysis.plies_to_win else CandidateLineStatus.ESTIMATED
            )
            lines[0] = CandidateLine(analysis.line, lines[0].alike, status, analysis.win_rate)
        return StudyAnalysis(tuple(lines), depth=analysis.depth)

    def report(analysis: Analysis) -> None:
        nonlocal reported
        if time.monotonic() - reported >= _REPORT_SECONDS or player == "classic":
            reported = time.monotonic()
            context.report(answer(analysis))

    spec = f"classic:lines={count}" if player == "classic" else player
    searcher = cast("ClassicSearch", kept_player(context, spec))
    return answer(
        searcher.analyse(
            position,
            Limit(ANALYSIS_SECONDS),
            stop=context.stop,
            on_progress=report,
            exclude=alike.keys() - searched,
        )
    )


def outside_line(context: JobContext, position: Position, player: str) -> StudyAnalysis:
    """The protocol gives only a move, so the engine plays both sides for a few."""
    alike, engine, answer = alike_points(position), kept_player(context, player), StudyAnalysis()
    moves: list[Point] = []
    for seconds in _OUTSIDE_SECONDS:
        if position.outcome or context.stop.is_set():
            break
        move = engine.analyse(position, Limit(seconds), stop=context.stop).move
        if move is None:
            break
        moves.append(move)
        position = position.play(move)
        group = tuple(dict.fromkeys([moves[0], *alike[moves[0]]]))
        context.report(
            answer := StudyAnalysis(
                (CandidateLine(tuple(moves), group, CandidateLineStatus.SUGGESTED),)
            )
        )
    return answer


def forced_wins(
    context: JobContext, position: Position, kind: Kind, left_out: Collection[Point]
) -> StudyAnalysis:
    """The shortest win that is found or, once moves are left out, all the other winning moves."""
    alike, solver, limit = alike_points(position), _solver(context), Limit(SOLVER_SECONDS)
    if left_out:
        moves = _distinct(alike, left_out)
        found = solver.winning_moves(position, limit, kind=kind, moves=moves, stop=context.stop)
        solutions = list(found.values())
    else:
        solutions = [solver.solve(position, limit, kind=kind, stop=context.stop)]
    proofs = sorted(filter(None, (each.proof for each in solutions)), key=lambda each: each.plies)
    lines = tuple(
        CandidateLine(
            proof.main_line(position),
            tuple(dict.fromkeys([proof.move, *alike[proof.move]])),
            CandidateLineStatus.WINS,
        )
        for proof in proofs
    )
    is_open = any(each.verdict is Verdict.UNKNOWN for each in solutions)
    verdict = Verdict.WIN if lines else Verdict.UNKNOWN if is_open else Verdict.NO_THREAT_WIN
    return StudyAnalysis(lines, verdict)


def defences(context: JobContext, position: Position) -> StudyAnalysis:
    """If the opponent threatens a forced win, every move that is not proved to lose to one."""
    alike, solver, stop = alike_points(position), _solver(context), context.stop
    passed = position.as_setup(position.to_move.opponent)
    threat = solver.solve(passed, Limit(SOLVER_SECONDS / 2), shortest=False, stop=stop)
    if not threat.proof:
        return StudyAnalysis(verdict=threat.verdict)

    def line(move: Point, solution: Solution) -> CandidateLine:
        status = CandidateLineStatus.UNDECIDED
        if solution.verdict is Verdict.NO_THREAT_WIN:
            status = (
                CandidateLineStatus.FORCES
                if makes_four(position, move)
                else CandidateLineStatus.DEFENDS
            )
        if (outcome := position.play(move).outcome) and outcome.winner:
            status = CandidateLineStatus.WINS
        return CandidateLine((move,), alike[move], status)

    found = dict.fromkeys(_distinct(alike, ()), Solution(Verdict.UNKNOWN))
    for seconds in (1, SOLVER_SECONDS):  # most moves are settled at once, and can be shown
        moves = [move for move in found if found[move].verdict is Verdict.UNKNOWN]
        found |= solver.defences(position, Limit(seconds), moves=moves, stop=stop)
        lines = [line(move, solution) for move, solution in found.items() if not solution.proof]
        lines.sort(key=lambda each: each.status.value)
        context.report(answer := StudyAnalysis(tuple(lines), Verdict.WIN))
    return answer


def _distinct(alike: dict[Point, tuple[Point, ...]], left_out: Collection[Point]) -> list[Point]:
    """One point of each group, unless any of the group is left out."""
    return [
        point
        for point, group in alike.items()
        if point == group[0] and set(group).isdisjoint(left_out)
    ]


def _solver(context: JobContext) -> Solver:
    from engine import Solver

    return context.keep("study solver", Solver)
