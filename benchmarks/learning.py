"""What the book, its fair starts and experience are worth. All limits are in nodes.

Games share a few openings, so the true intervals are wider than those printed.
"""

import argparse
import random
import tempfile
import time
from pathlib import Path

from benchmarks.levels import report
from gomoku import SYMMETRIES, Color, Limit, Player, Position, Rule, Rules
from storage import Store
from tutor.lab.elo import Tally
from tutor.players import create_player
from tutor.players.book import shipped_book
from tutor.players.game_loop import Mover, mover, play_as, play_out, points_of
from tutor.players.lost_game_memory import Experience, LossAvoidingPlayer

NODES = 3000
WINNER_NODES = 30_000


def classic(seed: int, options: str = "", nodes: int = NODES) -> Mover:
    return mover(create_player(f"classic:{options}", seed=seed, memory_mb=2), Limit(nodes=nodes))


def fairness(rules: Rules, games: int) -> None:
    fair, chance = shipped_book(rules).fair_starts, random.Random(1)
    for name, starts in (("the empty board", [Position(rules)]), ("fair starts", fair)):
        scores = []
        for seed in range(games):
            start = chance.choice(SYMMETRIES).position(starts[seed % len(starts)])
            game = play_out(start, classic(seed, "book=on"), classic(seed, "book=on"))
            scores.append(points_of(Color.BLACK, game))
        report(f"{rules.rule}, Black from {name}", Tally.of(scores))


def book_worth(games: int) -> None:
    scores = []
    for seed in range(games):
        side = list(Color)[seed % 2]
        game = play_as(side, Position(), classic(seed, "book=on"), classic(seed))
        scores.append(points_of(side, game))
    report("classic with the book v without", Tally.of(scores))


def repeats(line: Position, loser: Player, color: Color) -> bool:
    turns = (line.rewind(count) for count in range(len(line.moves)))
    return all(
        mover(loser)(turn).move == move
        for turn, move in zip(turns, line.moves, strict=True)
        if turn.to_move is color
    )


def experience_worth(games: int) -> None:
    """The loser is seeded inside, so that only experience can change its moves."""
    lost = before = after = 0
    seconds = 0.0
    for seed in range(games):
        side, level = list(Color)[seed % 2], create_player("level8", seed=seed)
        empty = Position(Rules(list(Rule)[seed % 3]))
        line = play_as(side, empty, mover(level), classic(seed, nodes=WINNER_NODES))
        if points_of(side, line):
            continue
        with tempfile.TemporaryDirectory() as folder:
            experience = Experience(Store(Path(folder)))
            loser = LossAvoidingPlayer(level, experience)
            lost, before = lost + 1, before + repeats(line, loser, side)
            started = time.process_time()
            experience.learn(line)
            seconds += time.process_time() - started
            after += repeats(line, loser, side)
    print(f"of {lost} lines that beat level 8, {before} won again, and {after} after it learned")
    print(f"learning took {seconds / max(1, lost):.2f} CPU-seconds a game")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=36)
    games = parser.parse_args().games
    for rule in Rule:
        fairness(Rules(rule), games)
    book_worth(2 * games)
    experience_worth(games // 2)


if __name__ == "__main__":
    main()
