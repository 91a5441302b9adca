"""How long a review takes, and how many known losing moves it grades as blunders.

python -m benchmarks.review [LOSING_MOVES.tsv] [--games N]

The file has the columns `moves` and `losing_move_number`. The timed games are made on the spot.
"""

import argparse
import csv
import time
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from statistics import median

from gomoku import Position, Rule, Rules, check_proof, parse_position
from tutor.coach.analysis.analyser import Analyser
from tutor.coach.analysis.game_grader import draft_review, review_game
from tutor.coach.analysis.grading import Grade
from tutor.coach.analysis.move_grader import grade_move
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
    started, graded_at = time.process_time(), dict[int, float]()

    def note(move: MoveReview) -> None:
        graded_at[move.number] = time.process_time() - started

    review = review_game(final, on_move=note)
    return review, graded_at | {0: time.process_time() - started}


def time_reviews(games: int) -> None:
    for rule in Rule:
        seconds, first_seconds, proofs = [], [], 0
        for final in islice(long_games(rule), games):
            review, graded_at = timed_review(final)
            seconds.append(graded_at[0])
            started = time.process_time()
            on_the_board = draft_review(final).key_moments()
            at_once = time.process_time() - started
            searched = min((graded_at[m.number] for m in review.key_moments()), default=0)
            first_seconds.append(at_once + (0 if on_the_board else searched))
            for move in review.key_moments():
                if move.proof:
                    check_proof(move.findings[0].proof_start(review.before(move)), move.proof)
                    proofs += 1
        print(
            f"{rule}: {games} reviews of {MOVES} moves, median {median(seconds):.1f} s, "
            f"longest {max(seconds):.1f} s of CPU; the first key moment after "
            f"{median(first_seconds):.1f} s, at most {max(first_seconds):.1f} s; "
            f"{proofs} key-moment proofs checked"
        )


def grade_losing_moves(path: Path) -> None:
    grades: Counter[Grade] = Counter()
    with path.open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            game, index = parse_position(row["moves"]), int(row["losing_move_number"]) - 1
            grades[grade_move(Analyser(), game.rewind(index), game.moves[index]).grade] += 1
    blunders, total = grades.pop(Grade.BLUNDER, 0), sum(grades.values())
    total += blunders
    others = ", ".join(f"{number} {grade}" for grade, number in grades.items()) or "none"
    print(f"losing moves graded blunder: {blunders} of {total} ({blunders / total:.1%})")
    print(f"other grades: {others}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("losing_moves", nargs="?", type=Path)
    parser.add_argument("--games", type=int, default=4, help="timed games for each rule")
    arguments = parser.parse_args()
    prepare_kernels()
    if arguments.losing_moves:
        grade_losing_moves(arguments.losing_moves)
    if arguments.games:
        time_reviews(arguments.games)


if __name__ == "__main__":
    main()
