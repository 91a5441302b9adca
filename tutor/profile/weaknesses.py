"""From the chances of many games to a profile: the counts, and the weaknesses that they prove.

A trait is a weakness when its chances are missed more often than the pupil's others, by Fisher's
exact test. The opponent's threats are one also when most of them are missed, by the binomial test.
The games are gone through in order, so the same games always give the same profile.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from math import comb
from typing import NamedTuple

from tutor.profile.chances import Chance, Trait

RECENT_GAMES = 30
# With eleven traits tested after each of ten games, this p gives under one pupil in twenty a false
# weakness. After those games it shrinks, since a test repeated for a year would pass by luck.
NAMING_LEVEL, FIRST_GAMES = 0.009, 10
LEAST_MISSES, LEAST_MISS_RATE = 3, 0.25
# A cure is judged on the latest chances since the weakness was named.
CURE_FEWEST, CURE_MOST, CURE_LEVEL, CURED_MISS_RATE = 10, 20, 0.05, 0.15
# A weakness that is this easily luck in the recent games is dropped, and not called cured.
LAPSE_LEVEL = 0.2


@dataclass(frozen=True)
class ExaminedGame:
    id: str
    at: float
    chances: tuple[Chance, ...]


class Tally(NamedTuple):
    seen: int = 0
    arose: int = 0

    @property
    def missed(self) -> int:
        return self.arose - self.seen

    @property
    def miss_rate(self) -> float:
        return self.missed / max(1, self.arose)


class GameChance(NamedTuple):
    game_id: str
    chance: Chance


@dataclass(frozen=True)
class Weakness:
    """`tally` was the evidence when it was named, and `since` is of the latest chances after that.

    `examples` are misses in two games.
    """

    trait: Trait
    tally: Tally
    examples: tuple[GameChance, ...]
    since: Tally = field(default_factory=Tally)
    cured_in: str = ""  # a game's id


@dataclass(frozen=True)
class Profile:
    """`tallies` cover the latest of the `games`. `waiting` games are still to be examined."""

    games: int = 0
    tallies: dict[Trait, Tally] = field(default_factory=dict)
    weaknesses: tuple[Weakness, ...] = ()
    cured: tuple[Weakness, ...] = ()
    waiting: int = 0


def profile_from(games: Sequence[ExaminedGame]) -> Profile:
    """`games` are oldest first. The same move in the same position counts once."""
    recent: list[GameChance] = []
    evidence: list[GameChance] = []  # the same, less the chances of a weakness before its cure
    named: dict[Trait, tuple[Weakness, list[Chance]]] = {}
    cured: dict[Trait, Weakness] = {}
    for count, game in enumerate(games, 1):
        gone = games[count - RECENT_GAMES - 1].id if count > RECENT_GAMES else None
        known = {(it.item, it.played) for game_id, it in recent if game_id != gone}
        new = [GameChance(game.id, it) for it in game.chances if (it.item, it.played) not in known]
        recent, evidence = ([it for it in old if it[0] != gone] + new for old in (recent, evidence))
        for trait, (weakness, later) in list(named.items()):
            later += [it for _game, it in new if trait in it.traits]
            weakness = replace(weakness, since=_tally(later[-CURE_MOST:]))
            named[trait] = weakness, later
            inside, others = _split(evidence, trait)
            if _is_cured(weakness, others):
                cured[trait] = replace(weakness, cured_in=game.id)
                evidence = _without(evidence, [trait])
                del named[trait]
            elif _p_value(trait, inside, others) > LAPSE_LEVEL:
                del named[trait]
        # Traits overlap, so a further weakness must show among the chances that none explains.
        # One that was named lately may still give way to a trait that explains its misses better.
        level = NAMING_LEVEL * min(1, FIRST_GAMES / count)
        firm = [trait for trait, (_it, later) in named.items() if len(later) >= CURE_FEWEST]
        found = _clearest(_without(evidence, firm), level)
        if found in named:
            found = _clearest(_without(evidence, named), level)
        if found:
            rest = _without(evidence, [found])
            for trait in named.keys() - firm:
                if _p_value(trait, *_split(rest, trait)) > level:
                    del named[trait]
            tally, _others = _split(evidence, found)
            named[found] = Weakness(found, tally, _examples(evidence, found)), []
            cured.pop(found, None)
    weaknesses = (
        replace(it, examples=_examples(evidence, trait) or it.examples)
        for trait, (it, _later) in named.items()
    )
    tallies = {trait: tally for trait in Trait if (tally := _split(recent, trait)[0]).arose}
    return Profile(len(games), tallies, tuple(weaknesses), tuple(cured.values()))


def luck(worse: Tally, better: Tally) -> float:
    """Fisher's one-sided p: how often so many misses would fall in `worse` if both were alike."""
    misses, total = worse.missed + better.missed, worse.arose + better.arose
    counts = range(worse.missed, min(misses, worse.arose) + 1)
    ways = sum(comb(worse.arose, count) * comb(better.arose, misses - count) for count in counts)
    return ways / comb(total, misses)


def _p_value(trait: Trait, inside: Tally, others: Tally) -> float:
    """Whoever overlooks most threats loses too soon to have other chances to compare them with."""
    if trait is not Trait.THREAT:
        return luck(inside, others)
    ways = sum(comb(inside.arose, count) for count in range(inside.seen + 1))
    return min(luck(inside, others), ways / (1 << inside.arose))


def _clearest(evidence: list[GameChance], level: float) -> Trait | None:
    total = _tally(it.chance for it in evidence)
    arose = Counter(trait for it in evidence for trait in it.chance.traits)
    missed = Counter(trait for _game, it in evidence if not it.is_seen for trait in it.traits)
    odds = {}
    for trait, misses in missed.items():
        inside = Tally(arose[trait] - misses, arose[trait])
        if misses >= LEAST_MISSES and inside.miss_rate >= LEAST_MISS_RATE:
            others = Tally(total.seen - inside.seen, total.arose - inside.arose)
            odds[trait] = _p_value(trait, inside, others)
    proved = (trait for trait in odds if odds[trait] <= level and _examples(evidence, trait))
    return min(proved, key=odds.__getitem__, default=None)


def _is_cured(weakness: Weakness, others: Tally) -> bool:
    """Clearly better than it was, and now seldom missed, or no more than anything else."""
    since = weakness.since
    is_usual = since.miss_rate <= max(CURED_MISS_RATE, min(others.miss_rate, LEAST_MISS_RATE))
    return since.arose >= CURE_FEWEST and is_usual and luck(weakness.tally, since) <= CURE_LEVEL


def _examples(evidence: list[GameChance], trait: Trait) -> tuple[GameChance, ...]:
    """The latest two, from different games, or else none: one bad game proves nothing."""
    misses = {it[0]: it for it in evidence if trait in it.chance.traits and not it.chance.is_seen}
    return tuple(misses.values())[-2:] if len(misses) > 1 else ()


def _without(evidence: list[GameChance], traits: Iterable[Trait]) -> list[GameChance]:
    left_out = set(traits)
    return [it for it in evidence if left_out.isdisjoint(it.chance.traits)]


def _split(evidence: list[GameChance], trait: Trait) -> tuple[Tally, Tally]:
    inside = _tally(it for _game, it in evidence if trait in it.traits)
    return inside, _tally(it for _game, it in evidence if trait not in it.traits)


def _tally(chances: Iterable[Chance]) -> Tally:
    seen = [chance.is_seen for chance in chances]
    return Tally(sum(seen), len(seen))
