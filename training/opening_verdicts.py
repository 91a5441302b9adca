"""The book's verdict on a named Renju opening, under the RIF rule.

White plays any fourth move. Black offers two fifth moves, and White keeps the weaker, so a fourth
move is worth Black's second-best answer. The likelier fourth moves are searched ever more deeply,
and the last three are followed by best-first minimax.
"""

from functools import partial
from typing import Any

from engine import ClassicOptions, ClassicSearch
from gomoku import (
    ClassicalOpening,
    Limit,
    Move,
    Point,
    Position,
    Rule,
    Rules,
    format_moves,
    parse_position,
    twins,
)
from storage import parser, plain
from training.best_first import BestFirstTree
from training.resumable_runs import TrainingRun
from tutor.common.threats import distance
from tutor.players.book import OpeningLine
from tutor.players.game_loop import mover, play_out

OFFERS = 2
REACH = 2
"""Fourth moves that are further from every stone are not tried."""
KEPT = (12, 6, 3, 3)
"""The fourth moves that are kept after each round. The next round has four times the nodes."""
LINE_MOVES = 11
STEPS, STEP_SHARE = 60, 6
"""The steps of best-first minimax. Its searches get this much less than the last round."""


def repeated_points(position: Position) -> list[Point]:
    """All but one of each set of points that make the same shape."""
    legal = set(position.legal_points())
    return [point for point in legal if point != min(twins(position, point) & legal)]


def search_offers(position: Position, nodes: int) -> Any:
    search = ClassicSearch(ClassicOptions(lines=OFFERS, curve="self-play"), seed=0, memory_mb=64)
    found = search.analyse(position, Limit(nodes=nodes), exclude=repeated_points(position))
    kept = found.candidates[-1]
    return _stored_line(position, kept.line, kept.win_rate)


def follow_offers(fourths: list[Position], nodes: int) -> Any:
    """Each step goes to the fourth move that is then best for White."""
    search = ClassicSearch(ClassicOptions(curve="self-play"), seed=0, memory_mb=64)
    trees = {
        each: BestFirstTree(each, search, nodes, OFFERS - 1, repeated_points(each))
        for each in fourths
    }
    for _step in range(STEPS):
        min(trees.values(), key=BestFirstTree.rate).deepen()
    ranked = sorted(trees.items(), key=lambda item: item[1].rate())
    return [_stored_line(position, tree.line(), tree.rate()) for position, tree in ranked]


def _stored_line(position: Position, line: tuple[Move, ...], rate: float) -> Any:
    return plain(OpeningLine(format_moves((*position.moves, *line)[:LINE_MOVES]), round(rate, 3)))


def played_on(line: OpeningLine, nodes: int) -> OpeningLine:
    """A search's own line can stop early, which leaves too little to show."""
    position = parse_position(line.moves, Rules(Rule.RENJU))
    search = mover(ClassicSearch(seed=0, memory_mb=64), Limit(nodes=nodes))
    end = play_out(position, search, search, LINE_MOVES)
    return OpeningLine(format_moves(end.moves), line.win_rate)


def best_lines(run: TrainingRun, opening: ClassicalOpening, nodes: int) -> list[OpeningLine]:
    """White's best fourth moves, the best first. The last round has `nodes` for each."""
    start = Position(Rules(Rule.RENJU), opening.moves)
    fourths = [
        start.play(point)
        for point in sorted({*start.legal_points()} - {*repeated_points(start)})
        if min(distance(point, stone) for stone in start.stones) <= REACH
    ]
    for number, kept in enumerate(KEPT, 1):
        budget = max(1, nodes // 4 ** (len(KEPT) - number))
        jobs = {
            f"offers-{format_moves(each.moves)}-{budget}": partial(search_offers, each, budget)
            for each in fourths
        }
        lines = map(parser(OpeningLine), run.results(opening.code, jobs))
        ranked = sorted(zip(lines, fourths, strict=True), key=lambda pair: pair[0].win_rate)[:kept]
        fourths = [position for _line, position in ranked]
    step_nodes = max(1, nodes // STEP_SHARE)
    follow = partial(follow_offers, fourths, step_nodes)
    [followed] = run.results(opening.code, {f"followed-{opening.code}-{nodes}": follow})
    return [played_on(parser(OpeningLine)(line), step_nodes) for line in followed]
