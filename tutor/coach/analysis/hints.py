"""Finds the move that a hint suggests."""

from gomoku import Point, Position, StopSignal
from tutor.coach.analysis.engine_access import Analyser
from tutor.coach.analysis.findings import HintedMove
from tutor.coach.analysis.grading import HOLDS, HOPELESS
from tutor.coach.analysis.likely_lines import LikelyLine


def suggest_move(position: Position, *, stop: StopSignal | None = None) -> HintedMove:
    """The advice that the review grades against. A defence gets a deep look first."""
    analyser = Analyser(stop)
    analyser.deepen(position)
    advice = analyser.advice(position)
    threat = None if advice.proof else analyser.threat(position)
    move, chance = advice.move, advice.win_rate
    if threat and move:
        move, chance = _defence(analyser, position, move)
    likely = LikelyLine.of(position, move, analyser.likely_play(position.play(move)))
    return HintedMove(position, move, chance, advice.proof, threat, likely.line)


def _defence(analyser: Analyser, position: Position, advised: Point) -> tuple[Point, float]:
    chances = analyser.defences(position)
    best = max(chances, key=chances.__getitem__)
    if chances[best] < HOPELESS:
        return analyser.longest_block(position) or advised, 0.0
    move = advised if chances.get(advised, 0) >= HOLDS else best
    return move, chances[move]
