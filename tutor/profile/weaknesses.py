"""From the chances of many games to a profile: the counts, and the weaknesses that they prove.

A trait is a weakness when its chances are missed more often than the pupil's others, by Fisher's
exact test. The opponent's threats are one also when most of them are missed, by the binomial test.
Quick looks add to the first test as a stratum of their own, since they may be easier or harder than
games. They never name what the games do not show, and count for nothing else.
The games are gone through in order, so the same games always give the same profile.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from math import comb
from typing import NamedTuple

from tutor.common.concepts import PositionTrait
from tutor.profile.seen_and_missed_chances import Chance

RECENT_GAMES = 30
# With eleven traits tested after each of ten games, this p gives under one pupil in twenty a false
# weakness. After those games it shrinks, since a test repeated for a year would pass by luck.
NAMING_LEVEL, FIRST_GAMES = 0.009, 10
# With quick looks there are more tests, on counts large enough to pass by luck. So p is stricter.
LEVEL_WITH_LOOKS = 0.002
LEAST_MISSES, LEAST_MISS_RATE = 3, 0.25
# A cure is judged on the latest chances since the weakness was named.
CURE_FEWEST, CURE_MOST, CURE_LEVEL, CURED_MISS_RATE = 10, 20, 0.05, 0.15
# A weakness that is this easily luck in the recent games is dropped, and not called cured.
LAPSE_LEVEL = 0.2
MOST_LOOKS = 48  # positions in the time of the recent games


@dataclass(frozen=True)
class ExaminedGame:
    """`chances` may end with those of the quick looks that followed the game."""

    id: str
    at: float
    chances: tuple[Chance, ...]


class ChanceCount(NamedTuple):
    seen: int = 0
    arose: int = 0

    @property
    def missed(self) -> int:
        return self.arose - self.seen

    @property
    def miss_rate(self) -> float:
        return self.missed / max(1, self.arose)


class ChanceWithGameId(NamedTuple):
    game_id: str
    chance: Chance


@dataclass(frozen=True)
class Weakness:
    """`tally` was the evidence when it was named, and `since` is of the latest chances after that.

    `examples` are misses in two games.
    """

    trait: PositionTrait
    tally: ChanceCount
    examples: tuple[ChanceWithGameId, ...]
    since: ChanceCount = field(default_factory=ChanceCount)
    cured_in: str = ""  # a game's id


@dataclass(frozen=True)
class WeaknessProfile:
    """`tallies` cover the latest of the `games`. `waiting` games are still to be examined."""

    games: int = 0
    tallies: dict[PositionTrait, ChanceCount] = field(default_factory=dict)
    weaknesses: tuple[Weakness, ...] = ()
    cured: tuple[Weakness, ...] = ()
    waiting: int = 0
    wants_look: bool = False  # The games hint at a weakness, and none is named.


def profile_from(games: Sequence[ExaminedGame]) -> WeaknessProfile:
    """`games` are oldest first. The same move in the same position counts once."""
    recent: list[ChanceWithGameId] = []
    evidence: list[ChanceWithGameId] = []  # the same, less a weakness's chances before its cure
    named: dict[PositionTrait, tuple[Weakness, list[Chance]]] = {}
    cured: dict[PositionTrait, Weakness] = {}
    for count, game in enumerate(games, 1):
        gone = games[count - RECENT_GAMES - 1].id if count > RECENT_GAMES else None
        known = {(it.item, it.played) for game_id, it in recent if game_id != gone}
        new = [
            ChanceWithGameId(game.id, it)
            for it in game.chances
            if (it.item, it.played) not in known
        ]
        recent, evidence = ([it for it in old if it[0] != gone] + new for old in (recent, evidence))
        for trait, (weakness, later) in list(named.items()):
            later += [it for _game, it in new if trait in it.traits and it.number]
            weakness = replace(weakness, since=_tally(later[-CURE_MOST:]))
            named[trait] = weakness, later
            if _is_cured(weakness, _split(evidence, trait)[1]):
                cured[trait] = replace(weakness, cured_in=game.id)
                evidence = _without(evidence, [trait])
                del named[trait]
            elif _p_value(evidence, trait) > LAPSE_LEVEL:
                del named[trait]
        # Traits overlap, so a further weakness must show among the chances that none explains.
        # One that was named lately may still give way to a trait that explains its misses better.
        has_looks = not all(it.chance.number for it in evidence)
        level = (LEVEL_WITH_LOOKS if has_looks else NAMING_LEVEL) * min(1, FIRST_GAMES / count)
        firm = [trait for trait, (_it, later) in named.items() if len(later) >= CURE_FEWEST]
        found = _clearest(_without(evidence, firm), level)
        if found in named:
            found = _clearest(_without(evidence, named), level)
        if found:
            rest = _without(evidence, [found])
            for trait in named.keys() - firm:
                if _p_value(rest, trait) > level:
                    del named[trait]
            tally, _others = _split(evidence, found)
            named[found] = Weakness(found, tally, _examples(evidence, found)), []
            cured.pop(found, None)
    weaknesses = (
        replace(it, examples=_examples(evidence, trait) or it.examples)
        for trait, (it, _later) in named.items()
    )
    tallies = {trait: tally for trait in PositionTrait if (tally := _split(recent, trait)[0]).arose}
    has_room = not named and sum(not it.chance.number for it in recent) < MOST_LOOKS
    wants_look = has_room and any(
        it is not PositionTrait.FORBIDDEN for it in _suspects(evidence, 2)
    )
    return WeaknessProfile(
        len(games), tallies, tuple(weaknesses), tuple(cured.values()), 0, wants_look
    )


def luck(*strata: tuple[ChanceCount, ChanceCount]) -> float:
    """Fisher's one-sided p: how often so many misses would fall in the first tally of each pair,
    all added up, if both of a pair were alike.
    """
    ways = Counter({0: 1})  # by the number of misses in the first tallies
    for worse, better in strata:
        misses, so_far, ways = worse.missed + better.missed, ways, Counter()
        for count in range(min(misses, worse.arose) + 1):
            here = comb(worse.arose, count) * comb(better.arose, misses - count)
            for earlier, times in so_far.items():
                ways[earlier + count] += times * here
    found = sum(worse.missed for worse, _better in strata)
    return sum(times for count, times in ways.items() if count >= found) / ways.total()


def _p_value(evidence: list[ChanceWithGameId], trait: PositionTrait) -> float:
    """Whoever overlooks most threats loses too soon to have other chances to compare them with."""
    inside, others = _split(evidence, trait)
    compared = luck((inside, others), _split(evidence, trait, in_games=False))
    if trait is not PositionTrait.THREAT:
        return compared
    ways = sum(comb(inside.arose, count) for count in range(inside.seen + 1))
    return min(compared, ways / (1 << inside.arose))


def _suspects(evidence: list[ChanceWithGameId], least_misses: int) -> list[PositionTrait]:
    """The traits that the games alone show to be missed often."""
    chances = [it.chance for it in evidence if it.chance.number]
    arose = Counter(trait for it in chances for trait in it.traits)
    missed = Counter(trait for it in chances if not it.is_seen for trait in it.traits)
    often = (it for it in missed if missed[it] >= max(least_misses, LEAST_MISS_RATE * arose[it]))
    return [trait for trait in often if _examples(evidence, trait)]


def _clearest(evidence: list[ChanceWithGameId], level: float) -> PositionTrait | None:
    odds = {trait: _p_value(evidence, trait) for trait in _suspects(evidence, LEAST_MISSES)}
    return min((it for it in odds if odds[it] <= level), key=odds.__getitem__, default=None)


def _is_cured(weakness: Weakness, others: ChanceCount) -> bool:
    """Clearly better than it was, and now seldom missed, or no more than anything else."""
    since = weakness.since
    is_usual = since.miss_rate <= max(CURED_MISS_RATE, min(others.miss_rate, LEAST_MISS_RATE))
    return since.arose >= CURE_FEWEST and is_usual and luck((weakness.tally, since)) <= CURE_LEVEL


def _examples(
    evidence: list[ChanceWithGameId], trait: PositionTrait
) -> tuple[ChanceWithGameId, ...]:
    """The latest two, from different games, or else none: one bad game proves nothing."""
    missed = (it for it in evidence if it.chance.number and not it.chance.is_seen)
    misses = {it.game_id: it for it in missed if trait in it.chance.traits}
    return tuple(misses.values())[-2:] if len(misses) > 1 else ()


def _without(
    evidence: list[ChanceWithGameId], traits: Iterable[PositionTrait]
) -> list[ChanceWithGameId]:
    left_out = set(traits)
    return [it for it in evidence if left_out.isdisjoint(it.chance.traits)]


def _split(
    evidence: list[ChanceWithGameId], trait: PositionTrait, in_games: bool = True
) -> tuple[ChanceCount, ChanceCount]:
    chances = [it for _game, it in evidence if bool(it.number) == in_games]
    inside = _tally(it for it in chances if trait in it.traits)
    return inside, _tally(it for it in chances if trait not in it.traits)


def _tally(chances: Iterable[Chance]) -> ChanceCount:
    seen = [chance.is_seen for chance in chances]
    return ChanceCount(sum(seen), len(seen))
