"""How long a review takes, on games that are made on the spot.

python -m benchmarks.review [--games N]
"""

import argparse
import time
from collections.abc import Iterator
from itertools import count, islice
from statistics import median

from gomoku import Position, Rule, Rules
from tutor.coach.analysis.game_grader import draft_review, review_game
from tutor.coach.analysis.move_review import MoveReview
from tutor.players import prepare_kernels
from tutor.players.game_loop import mover, play_out
from tutor.players.levels import LevelPlayer

MOVES = 40


def long_games(rule: Rule) -> Iterator[Position]:
    """The first 40 moves of games between weak, middling and strong levels in turn."""
    for seed in count():
        level = mover(LevelPlayer((2, 4, 6)[seed % 3], seed=seed))
        position = play_out(Position(Rules(rule)), level, level, MOVES)
        if len(position.moves) == MOVES:
            yield position


def timed_review(final: Position) -> tuple[float, float]:
    """The seconds until the review is done, and until it has a key moment to show."""
    started, graded_at = time.perf_counter(), dict[int, float]()

    def note(move: MoveReview) -> None:
        graded_at[move.number] = time.perf_counter() - started

    on_the_board = draft_review(final).key_moments()
    at_once = time.perf_counter() - started
    moments = review_game(final, on_move=note).key_moments()
    searched = min((graded_at[move.number] for move in moments), default=at_once)
    return time.perf_counter() - started, at_once if on_the_board else searched


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3, help="timed games for each rule")
    games = parser.parse_args().games
    prepare_kernels()
    for rule in Rule:
        whole, first = zip(*map(timed_review, islice(long_games(rule), games)), strict=True)
        print(
            f"{rule}: {games} reviews of {MOVES} moves, median {median(whole):.1f} s, "
            f"longest {max(whole):.1f} s; the first key moment after "
            f"{median(first):.1f} s, at most {max(first):.1f} s"
        )


if __name__ == "__main__":
    main()
