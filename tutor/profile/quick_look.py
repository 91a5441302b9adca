"""The quick look: a few plain positions, when the games hint at a weakness but cannot prove it.

Whoever overlooks threats loses too soon to leave much evidence. The question does not say what to
look for, and the first move is counted exactly as a move in a game is.
"""

import random
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import cache

from gomoku import Rule, parse_moves
from tutor.coach.analysis.board_facts import BoardFact, fact_at
from tutor.course.exercises import Attempt, Exercise, QuestionStyle
from tutor.course.puzzles import EASY_RATING, Puzzle, matching
from tutor.profile.seen_and_missed_chances import Chance, chance_of, puts_off, traits_of

POSITIONS_A_LOOK = 8
_PREFIX = "look-"


def is_look(attempt: Attempt) -> bool:
    return attempt.item.startswith(_PREFIX)


def next_look(tried: Collection[str], dice: random.Random) -> list[Exercise]:
    """New positions, as unlike each other as can be, so that every trait is put to the test."""
    left = sorted(_puzzles(), key=lambda _item: dice.random())
    traits = {item: list(traits_of(fact)) for item in left if (fact := _fact(item))}
    counts, chosen = Counter[str](), list[str]()
    while len(chosen) < POSITIONS_A_LOOK:
        fresh = (item for item in traits if item not in chosen)
        item = min(fresh, key=lambda it: (it in tried, sum(counts[t] for t in traits[it])))
        counts.update(traits[item])
        chosen.append(item)
    asked = (replace(_puzzles()[item].exercise(), id=item) for item in chosen)
    return [
        replace(it, concepts=(), rating=None, framing=QuestionStyle.ATTACK_OR_BLOCK) for it in asked
    ]


def chances_at(looks: Iterable[Attempt]) -> Iterator[tuple[float, Chance]]:
    """Each first try with its time. Asking for the answer is no try."""
    known = set()
    for attempt in looks:
        move = (*parse_moves(attempt.line), *attempt.wrong_moves, None)[0]
        fact = _fact(attempt.item)
        if move and fact and attempt.item not in known and not puts_off(fact, move):
            yield attempt.at, replace(chance_of(fact, move), number=0)
        known.add(attempt.item)


@cache
def _puzzles() -> dict[str, Puzzle]:
    easy = (it for it in matching(Rule.FREESTYLE) if it.rating < EASY_RATING)
    return {_PREFIX + it.id: it for it in easy if it.features and it.goal.needs_engine}


@cache
def _fact(item: str) -> BoardFact | None:
    return fact_at(_puzzles()[item].exercise().position) if item in _puzzles() else None
