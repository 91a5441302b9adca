"""How the levels fare on puzzles of each difficulty, and how long the judge takes over their moves.

Run: python -m benchmarks.puzzle_difficulty
"""

import time
from itertools import pairwise
from statistics import median

from gomoku import Limit, Point
from tutor.course.exercises import Exercise
from tutor.course.judge import judge_move, judge_without_search
from tutor.course.puzzles import shipped
from tutor.players import prepare_kernels
from tutor.players.levels import LevelPlayer

BANDS = (0, 500, 800, 1100, 2500)
LEVELS = (1, 3, 5)
SAMPLE = 25


def is_right(exercise: Exercise, move: Point, waits: list[float]) -> bool:
    """Adds to `waits` the time of each judgement that needs a search."""
    if quick := judge_without_search(exercise, move):
        return quick.right
    started = time.process_time()
    right = judge_move(exercise, move).right
    waits.append(time.process_time() - started)
    return right


def main() -> None:
    prepare_kernels(lambda _done, _total: None)
    waits: list[float] = []
    for low, high in pairwise(BANDS):
        band = [each for each in shipped() if low <= each.rating < high and each.goal.needs_engine]
        sample = [band[index * len(band) // SAMPLE].exercise() for index in range(SAMPLE)]
        scores = []
        for level in LEVELS:
            player = LevelPlayer(level, seed=1)
            moves = [player.analyse(each.position, Limit(seconds=60)).move for each in sample]
            pairs = zip(sample, moves, strict=True)
            right = sum(is_right(each, move, waits) for each, move in pairs if move)
            scores.append(f"level {level}: {right}/{SAMPLE}")
        print(f"rated {low} to {high} ({len(band)} puzzles), first move right:", ", ".join(scores))
    waits.sort()
    print(
        f"{len(waits)} judgements needed a search: median {median(waits):.2f} s,",
        f"95% within {waits[len(waits) * 95 // 100]:.2f} s, slowest {waits[-1]:.2f} s",
    )


if __name__ == "__main__":
    main()
