"""The textbook's searches, set up to play these games."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from math import tanh
from typing import NamedTuple

from gomoku import Limit
from tutor.jobs.engine_worker import JobContext
from tutor.lab.textbook.game import State, is_chance
from tutor.lab.textbook.match import MatchScore, play_match
from tutor.lab.textbook.player import ChosenMove, TextbookPlayer
from tutor.lab.textbook.uct import Chooser
from tutor.lab.xiangqi.fen import start_of
from tutor.lab.xiangqi.state import Xiangqi

SECONDS = 2.5
EXPLORATION = 0.3
"""Evaluations differ by less than wins and losses do, so UCT needs a small constant."""


class XiangqiLevel(NamedTuple):
    depth: int
    simulations: int


LEVELS = {
    1: XiangqiLevel(1, 100),
    2: XiangqiLevel(2, 500),
    3: XiangqiLevel(3, 2500),
    4: XiangqiLevel(30, 1_000_000),
}


def short_playout(state: State, choose: Chooser) -> float:
    while is_chance(state):
        state = state.play(choose(state.moves()))
    # Random games of Xiangqi are long, and
    # seldom end in mate. So evaluate here,
    # and squeeze the value into 0 to 1.
    return (1 + tanh(state.value() / 1000)) / 2


def xiangqi_player(search: str, limit: Limit, depth: int = 30) -> TextbookPlayer:
    return TextbookPlayer(search, limit, depth, EXPLORATION, rollout=short_playout)


def level_player(search: str, level: int) -> TextbookPlayer:
    depth, simulations = LEVELS[level]
    return xiangqi_player(search, Limit(SECONDS, simulations if search == "uct" else None), depth)


def think(context: JobContext, state: Xiangqi, search: str, level: int, seed: int) -> ChosenMove:
    return level_player(search, level).choose(state, random.Random(seed), context.stop)


def xiangqi_match(
    game: str, players: Sequence[TextbookPlayer], games: int, seed: int
) -> Iterator[MatchScore]:
    """Each pair of games starts with a random move by each side, neither of them a capture."""
    dice = random.Random(seed)
    openings = [_opening(game, dice) for _pair in range((games + 1) // 2)]
    return play_match([player.choose for player in players], openings, games, seed, _points)


def _opening(game: str, dice: random.Random) -> Xiangqi:
    while True:
        state = start_of(game)
        while state.plies < 2 or state.turning:
            state = state.play(dice.choice(state.moves()))
        if sum(map(str.isalpha, state.board)) == 32:
            return state


def _points(state: State) -> float:
    return 0.5 if state.value() == 0 else float(state.value() > 0)
