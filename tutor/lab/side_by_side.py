"""Two players on one position: what each thought as it went, and who was right."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from gomoku import (
    Analysis,
    Candidate,
    Color,
    Limit,
    Move,
    Point,
    Position,
    StopSignal,
    Verdict,
    format_move,
)
from tutor.common.shape_words import side_name
from tutor.export.chart.model import Chart, ChartSeries, short_number
from tutor.i18n import N_, _
from tutor.players import PlayerSpec

SOLVE = Limit(nodes=400_000)
SCAN = Limit(nodes=5_000)
HEAT_LABELS = 12
_LEAST_SPREAD = 100
"""Scores closer together than this do not span all the shades."""
_DECIDED = 10_000
"""Scores beyond any evaluation stand for a win or a loss that the search has seen."""


@dataclass
class SearchProgress:
    """The reports of one player's search so far, the latest last."""

    spec: PlayerSpec
    reports: list[Analysis] = field(default_factory=list)
    is_complete: bool = False
    """Whether it ran to its own end, and was not stopped."""

    @property
    def latest(self) -> Analysis | None:
        return self.reports[-1] if self.reports else None

    def heat(self) -> list[tuple[Point, float, str]]:
        """A shade from 0 to 1 for each candidate, and a label for the leading ones."""
        candidates = self.latest.candidates if self.latest else ()
        most = max((candidate.visits or 0 for candidate in candidates), default=0)
        scores = [candidate.score or 0 for candidate in candidates]
        best = max(scores, default=0)
        spread = max([_LEAST_SPREAD, *(best - score for score in scores if score > -_DECIDED)])
        patches = []
        for rank, candidate in enumerate(candidates):
            shade, text = 0.0, ""
            if candidate.visits:
                shade, text = candidate.visits / most, short_number(candidate.visits)
            elif candidate.score is not None:
                is_lost = candidate.score <= -_DECIDED
                shade = 0 if is_lost else max(0, 1 - (best - candidate.score) / spread)
                text = score_text(candidate.score)
            patches.append((candidate.move, shade, text if rank < HEAT_LABELS else ""))
        return patches


def searches_of(specs: Sequence[PlayerSpec]) -> list[SearchProgress]:
    """Classic search scores only its best `lines`, and a heat map needs several."""
    return [
        SearchProgress(spec.with_option("lines", "10") if spec.is_classic else spec)
        for spec in specs
    ]


def score_text(score: float) -> str:
    if abs(score) >= _DECIDED:
        return "+∞" if score > 0 else "-∞"
    return f"{round(score):+d}" if score else "0"


def measure_text(candidate: Candidate) -> str:
    if candidate.score is not None:
        return score_text(candidate.score)
    return "" if candidate.visits is None else f"{candidate.visits:,}"


def effort_chart(searches: Sequence[SearchProgress], color: Color, *, by_nodes: bool) -> Chart:
    """Each player's belief in its choice, labelled wherever the choice changes."""
    curves = []
    for search in searches:
        reports = [report for report in search.reports if report.nodes]
        efforts = [report.nodes if by_nodes else max(report.seconds, 1e-3) for report in reports]
        points = list(zip(efforts, (report.win_rate for report in reports), strict=True))
        changes = {
            index: format_move(report.move)
            for index, report in enumerate(reports)
            if not index or report.move != reports[index - 1].move
        }
        curves.append(ChartSeries(search.spec.label, points, labels=changes))
    effort = _("Nodes") if by_nodes else _("Seconds")
    rate = _("{side}'s win rate").format(side=side_name(color))
    return Chart(_("How the choice changes with effort"), effort, rate, curves, log_x=True)


class SolverVerdict(Enum):
    """What the threat solver can say of a move."""

    WINS = auto()
    MISSES_WIN = auto()
    DEFENDS = auto()
    LOSES = auto()
    LOSES_PERHAPS_ANYWAY = auto()
    LOST_ANYWAY = auto()
    UNKNOWN = auto()


_SENTENCES = {
    SolverVerdict.WINS: N_("{player} is right: {move} wins by force."),
    SolverVerdict.MISSES_WIN: N_(
        "{player}: no forced win is found after {move}, but {better} has one."
    ),
    SolverVerdict.DEFENDS: N_("{player}: {move} stops every win by threats, but may still lose."),
    SolverVerdict.LOSES: N_("{player} is wrong: {move} loses by force, and {better} stops that."),
    SolverVerdict.LOSES_PERHAPS_ANYWAY: N_(
        "{player}: {move} loses by force. No defence was proved."
    ),
    SolverVerdict.LOST_ANYWAY: N_("{player}: {move} loses by force, as every move does."),
    SolverVerdict.UNKNOWN: N_("{player}: the solver cannot judge {move}."),
}


@dataclass(frozen=True)
class JudgedMove:
    move: Move
    verdict: SolverVerdict
    better: Point | None = None

    def sentence(self, player: str) -> str:
        names = {"move": format_move(self.move), "better": format_move(self.better)}
        return _(_SENTENCES[self.verdict]).format(player=player, **names)


def judge(
    position: Position, moves: Sequence[Move], stop: StopSignal | None = None
) -> list[JudgedMove]:
    """What the solver can prove about each move."""
    from engine import Solver

    solver, points = Solver(memory_mb=32), list(filter(None, moves))
    if proof := solver.solve(position, SOLVE, stop=stop).proof:
        tried = solver.winning_moves(position, SOLVE, moves=points, stop=stop)
        winners = {proof.move} | {point for point, solution in tried.items() if solution.proof}
        return [
            JudgedMove(move, SolverVerdict.WINS)
            if move in winners
            else JudgedMove(move, SolverVerdict.MISSES_WIN, proof.move)
            for move in moves
        ]
    threat = solver.solve(position.as_setup(position.to_move.opponent), SOLVE, stop=stop).proof
    replies = solver.defences(position, SOLVE, moves=points, stop=stop)
    if any(reply.proof for reply in replies.values()):
        replies = solver.defences(position, SCAN, stop=stop) | replies
    defences = [point for point, reply in replies.items() if reply.verdict is Verdict.NO_THREAT_WIN]

    def judge_reply(move: Move) -> JudgedMove:
        if move is None or move not in replies or not replies[move].proof:
            defends = threat and move in defences
            return JudgedMove(move, SolverVerdict.DEFENDS if defends else SolverVerdict.UNKNOWN)
        if defences:
            better = next((point for point in points if point in defences), defences[0])
            return JudgedMove(move, SolverVerdict.LOSES, better)
        if all(point in replies and replies[point].proof for point in position.legal_points()):
            return JudgedMove(move, SolverVerdict.LOST_ANYWAY)
        return JudgedMove(move, SolverVerdict.LOSES_PERHAPS_ANYWAY)

    return list(map(judge_reply, moves))
