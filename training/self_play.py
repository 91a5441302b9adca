"""Plays classic search against itself, and appends the games to a file for `fit_weights`.

python -m training.self_play games.jsonl --games 2000 --nodes 8000 --seed 1
"""

import json
import random
from pathlib import Path
from typing import Any

import click
from tqdm import trange

from engine import ClassicOptions, ClassicSearch
from gomoku import Limit, Point, Position, Rule, Rules, format_move

RULES = (Rule.FREESTYLE,) * 6 + (Rule.STANDARD, Rule.RENJU)
LONGEST_GAME = 110
STRAY_CHANCE = 0.1
"""A search evaluates many positions that good play would avoid, so some moves go astray."""


def _level_opening(chance: random.Random, searcher: ClassicSearch) -> Position:
    rules = Rules(chance.choice(RULES))
    while True:
        position = Position(rules)
        x, y = chance.randint(2, 12), chance.randint(2, 12)
        for _ in range(chance.randint(2, 7)):
            point = Point(round(chance.gauss(x, 1.8)), round(chance.gauss(y, 1.8)))
            position = position.play(point) if position.is_legal(point) else position
        if abs(searcher.analyse(position, Limit(nodes=1500)).win_rate - 0.5) < 0.2:
            return position


def play_game(
    chance: random.Random, searcher: ClassicSearch, strayer: ClassicSearch, limit: Limit
) -> dict[str, Any]:
    """A game's moves, and for each move after the opening the best move and its score."""
    position = _level_opening(chance, searcher)
    verdicts = []
    while not position.outcome and len(position.moves) < LONGEST_GAME:
        analysis = searcher.analyse(position, limit)
        move = analysis.move
        if move is None:
            break
        verdicts.append([format_move(move), analysis.candidates[0].score])
        if analysis.plies_to_win and analysis.plies_to_win <= 5:
            position = position.play(move)
            break
        if chance.random() < STRAY_CHANCE:
            move = chance.choice(strayer.analyse(position, Limit(nodes=1000)).candidates).move
        position = position.play(move)
    moves = " ".join(map(format_move, position.moves))
    return {"rule": position.rules.rule.value, "moves": moves, "verdicts": verdicts}


@click.command(help=__doc__)
@click.argument("output", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--games", default=2000, show_default=True)
@click.option("--nodes", default=8000, show_default=True)
@click.option("--seed", default=1, show_default=True)
def main(output: Path, games: int, nodes: int, seed: int) -> None:
    chance = random.Random(seed)
    searcher = ClassicSearch(seed=seed, memory_mb=8)
    strayer = ClassicSearch(ClassicOptions(depth=1, lines=6), seed=seed, memory_mb=1)
    with output.open("a", encoding="utf-8") as file:
        for _ in trange(games, disable=None):
            game = play_game(chance, searcher, strayer, Limit(nodes=nodes))
            print(json.dumps(game), file=file, flush=True)


if __name__ == "__main__":
    main()
