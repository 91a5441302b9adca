"""Computes the main lines of the 26 openings under Renju: python -m training.opening_lines

A line is one of White's best fourth moves, and then the search's choice for each side in turn.
"""

import json

from engine import ClassicOptions, ClassicSearch
from gomoku import OPENINGS, Limit, Point, Position, format_moves, twins
from storage import write_atomically
from tutor.course.opening_guide import LINES_FILE, start_of
from tutor.players.game_loop import mover, play_out

LINES, MOVES = 3, 11
FOURTH_MOVE, LATER_MOVE = Limit(nodes=300_000), Limit(nodes=40_000)


def main_lines(start: Position) -> list[str]:
    # A symmetrical opening has each move twice, or four times.
    copies = max(2, *(len(twins(start, point)) for point in start.legal_points()))
    ranking = ClassicSearch(ClassicOptions(lines=copies * LINES), seed=1, memory_mb=16)
    fourths: list[Point] = []
    for candidate in ranking.analyse(start, FOURTH_MOVE).candidates:
        if candidate.move and twins(start, candidate.move).isdisjoint(fourths):
            fourths.append(candidate.move)
    best = mover(ClassicSearch(seed=1, memory_mb=8), LATER_MOVE)
    ends = (play_out(start.play(move), best, best, MOVES) for move in fourths[:LINES])
    return [format_moves(end.moves) for end in ends]


def main() -> None:
    lines = {opening.code: main_lines(start_of(opening)) for opening in OPENINGS}
    write_atomically(LINES_FILE, f"{json.dumps(lines, indent=1)}\n".encode())


if __name__ == "__main__":
    main()
