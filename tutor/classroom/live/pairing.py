"""Pairing a room in one click: like with like by today's results, and a new opponent each time."""

import random
from collections import Counter
from collections.abc import Iterable

from tutor.classroom.live.game import LiveGame


def pairs_among(
    pupil_ids: Iterable[str], earlier: Iterable[LiveGame]
) -> tuple[list[tuple[str, str]], str | None]:
    """Each pair has the opener first. With an odd number, whoever has played most sits out."""
    games, wins, opened = Counter[str](), Counter[str](), Counter[str]()
    met = Counter[frozenset[str]]()
    for game in earlier:
        ids = [player.id for player in game.players]
        games.update(ids)
        met[frozenset(ids)] += 1
        opened.update({ids[0]: 1, ids[1]: -1})
        if game.verdict and game.verdict.winner is not None:
            wins[ids[game.verdict.winner]] += 1

    waiting = sorted(pupil_ids, key=lambda each: (-wins[each], random.random()))
    odd = max(reversed(waiting), key=games.__getitem__) if len(waiting) % 2 else None
    waiting = [each for each in waiting if each != odd]
    pairs = []
    while waiting:
        first = waiting.pop(0)
        _meetings, at = min((met[frozenset((first, each))], at) for at, each in enumerate(waiting))
        second = waiting.pop(at)
        pairs.append((first, second) if opened[first] < opened[second] else (second, first))
    return pairs, odd
