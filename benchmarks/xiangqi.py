"""Xiangqi, cờ úp and the textbook's Gomoku: rules against pyffish, speed, mates and strength.

    python -m benchmarks.xiangqi rules|counts|mates|strength|answers|simulations [--count N]

With --nodes, the top level has that many nodes a move in place of its time, so that a busy
machine gives the same result as an idle one.
"""

import argparse
import random
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from gomoku import Limit, parse_position
from tutor.lab.textbook.game import Gomoku
from tutor.lab.textbook.player import TextbookPlayer
from tutor.lab.textbook.uct import uct
from tutor.lab.xiangqi.computer import LEVELS, level_player, xiangqi_match
from tutor.lab.xiangqi.fen import GAMES, format_fen, start_of
from tutor.lab.xiangqi.state import Xiangqi, count_sequences


def random_positions(game: str, seed: int, share: float = 0.25) -> Iterator[Xiangqi]:
    """A share of the positions of random games, and the last of each."""
    dice = random.Random(seed)
    while True:
        state = start_of(game)
        while state.moves():
            state = state.play(dice.choice(state.moves()))
            if not state.turning and (dice.random() < share or not state.moves()):
                yield state


def differs_from_pyffish(state: Xiangqi) -> bool:
    import pyffish

    theirs = pyffish.legal_moves("xiangqi", format_fen(state), [])
    return sorted(theirs) != sorted(map(str, state.legal_moves()))


def _has_lost(state: Xiangqi) -> bool:
    return not any(state.legal_moves())


def _mates(state: Xiangqi) -> bool:
    return any(_has_lost(state.play(move)) for move in state.legal_moves())


def is_lost_next_move(state: Xiangqi) -> bool:
    """By the rules alone, with no search of ours."""
    return all(_mates(state.play(reply)) for reply in state.legal_moves())


def mates_in_two(seed: int) -> Iterator[Xiangqi]:
    for found in random_positions("xiangqi", seed, 0.1):
        state = replace(found, quiet=0, earlier=())
        if not _mates(state) and any(
            is_lost_next_move(state.play(move)) for move in state.legal_moves()
        ):
            yield state


def _rules(count: int) -> None:
    states = list(islice(random_positions("xiangqi", 1), count))
    wrong, checks = sum(map(differs_from_pyffish, states)), sum(each.in_check for each in states)
    print(f"{wrong} of {count} positions differ from pyffish; {checks} are in check")


def _mates_found(count: int, top: TextbookPlayer) -> None:
    choices = [
        (each, top.choose(each, random.Random(1))) for each in islice(mates_in_two(1), count)
    ]
    found = sum(is_lost_next_move(state.play(choice.move)) for state, choice in choices)
    print(f"{found} of {count} mates in two; at most {max(c.nodes for _s, c in choices)} nodes")


def _answers(count: int, game: str, top: TextbookPlayer) -> None:
    slowest, nodes, cpu = 0.0, 0, time.process_time()
    for state in islice(filter(Xiangqi.moves, random_positions(game, 2, 0.03)), count):
        started = time.monotonic()
        nodes += top.choose(state, random.Random(1)).nodes
        slowest = max(slowest, time.monotonic() - started)
    rate = nodes / (time.process_time() - cpu)
    print(f"the slowest of {count} answers took {slowest:.2f} s; {rate:.0f} nodes a CPU second")


def _simulations(count: int) -> None:
    for moves in ("h8", "h8i9j8i8i7h9"):
        started = time.process_time()
        uct(Gomoku(parse_position(moves)), count, choose=random.Random(1).choice)
        print(f"{moves}: {count / (time.process_time() - started):.0f} simulations a CPU second")


def main() -> None:
    counts = {"rules": 10_000, "counts": 4, "mates": 50, "strength": 40, "answers": 20}
    counts["simulations"] = 3000
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("part", choices=counts)
    options.add_argument("--count", type=int)
    options.add_argument("--game", choices=GAMES, default="xiangqi")
    options.add_argument("--search", default="alphabeta")
    options.add_argument("--nodes", type=int)
    asked = options.parse_args()
    count, top = asked.count or counts[asked.part], level_player(asked.search, max(LEVELS))
    if asked.nodes:
        top = replace(top, limit=Limit(nodes=asked.nodes))
    match asked.part:
        case "rules":
            _rules(count)
        case "counts":
            print([count_sequences(start_of(asked.game), depth + 1) for depth in range(count)])
        case "mates":
            _mates_found(count, top)
        case "strength":
            for score in xiangqi_match(asked.game, [top, level_player("minimax", 1)], count, 1):
                print(score.summary(), flush=True)
        case "answers":
            _answers(count, asked.game, top)
        case "simulations":
            _simulations(count)


if __name__ == "__main__":
    main()
