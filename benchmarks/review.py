"""How long a review takes, on games that are made on the spot.

python -m benchmarks.review [--games N]
"""

import argparse
import time
from collections.abc import Iterator
from itertools import count, islice
from statistics import median

from gomoku import Position, Rule, Rules, check_proof
from tutor.coach.analysis.game_grader import draft_review, review_game
from tutor.coach.analysis.move_review import MoveReview
from tutor.coach.analysis.review import Review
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


def timed_review(final: Position) -> tuple[Review, dict[int, float]]:
    """The review, and by number the seconds after which each move was graded; 0 is the end."""
    started, graded_at = time.perf_counter(), dict[int, float]()

    def note(move: MoveReview) -> None:
        graded_at[move.number] = time.perf_counter() - started

    review = review_game(final, on_move=note)
    return review, graded_at | {0: time.perf_counter() - started}


def time_reviews(games: int) -> None:
    for rule in Rule:
        seconds, first_seconds, proofs = [], [], 0
        for final in islice(long_games(rule), games):
            review, graded_at = timed_review(final)
            seconds.append(graded_at[0])
            started = time.perf_counter()
            on_the_board = draft_review(final).key_moments()
            at_once = time.perf_counter() - started
            searched = min((graded_at[m.number] for m in review.key_moments()), default=0)
            first_seconds.append(at_once + (0 if on_the_board else searched))
            for move in review.key_moments():
                if move.proof:
                    check_proof(move.findings[0].proof_start(review.before(move)), move.proof)
                    proofs += 1
        print(
            f"{rule}: {games} reviews of {MOVES} moves, median {median(seconds):.1f} s, "
            f"longest {max(seconds):.1f} s; the first key moment after "
            f"{median(first_seconds):.1f} s, at most {max(first_seconds):.1f} s; "
            f"{proofs} key-moment proofs checked"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3, help="timed games for each rule")
    arguments = parser.parse_args()
    prepare_kernels()
    time_reviews(arguments.games)


if __name__ == "__main__":
    main()
