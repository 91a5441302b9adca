"""A match between two of the textbook's players, in any game."""

from __future__ import annotations

import random
import time
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from tutor.i18n import _
from tutor.lab.elo import Tally
from tutor.lab.textbook.game import State, is_chance
from tutor.lab.textbook.player import ChosenMove


class MatchScore(NamedTuple):
    """The first player's results, and each player's mean time a move."""

    tally: Tally
    seconds: tuple[float, ...]

    def summary(self) -> str:
        text = _("{result}. A move took {own:.3f} s, against {other:.3f} s.")
        return text.format(result=self.tally.summary(), own=self.seconds[0], other=self.seconds[1])

    def to_data(self) -> dict[str, object]:
        return {
            **self.tally.to_data(),
            "seconds_a_move": self.seconds,
            "verdict": self.tally.verdict,
        }


def play_match(
    players: Sequence[Callable[[State, random.Random], ChosenMove]],
    openings: Sequence[State],
    games: int,
    seed: int,
    result_of: Callable[[State], float] = lambda state: state.value(),
) -> Iterator[MatchScore]:
    """The score after each game. `result_of` gives MAX's points for a finished game.

    Each opening is played twice with the same dice, and the first player is MAX first.
    """
    points, spent, turns = [], [0.0, 0.0], [0, 0]
    for game in range(games):
        state, dice = openings[game // 2 % len(openings)], random.Random(f"{seed} {game // 2}")
        while moves := state.moves():
            if is_chance(state):
                state = state.play(dice.choice(moves))
                continue
            player, started = (game + (not state.is_max())) % 2, time.monotonic()
            state = state.play(players[player](state, random.Random(dice.random())).move)
            spent[player] += time.monotonic() - started
            turns[player] += 1
        points.append(1 - result_of(state) if game % 2 else result_of(state))
        means = (round(seconds / max(1, n), 3) for seconds, n in zip(spent, turns, strict=True))
        yield MatchScore(Tally.of(points), tuple(means))
