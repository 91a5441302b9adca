"""Swiss pairing, on FIDE's basic rules, as the cheapest matching of the whole field.

A round-by-round method can leave a small field with no legal round before the last, as FIDE's
Dutch system does. So a pairing is taken only if the rounds after it can still be paired.
"""

import random
from collections import Counter
from collections.abc import Sequence
from itertools import chain, combinations, islice

from tutor.classroom.errors import ClassroomError
from tutor.classroom.events.cheapest_pairing import Pair, cheapest_matching, matchings_by_cost
from tutor.classroom.events.model import EntrantRoundResult, Event, EventGame, Round

# Each kind of cost outweighs all of the next kind in a round. The matching counts in 127 bits.
_BAD_TURN_COST, _BYE_COST, _FLOAT_COST, _GAP_COST, _TURN_COST = 2**114, 2**108, 2**52, 2**35, 2**23
_FLOAT_BITS = 48
PLANS_TRIED = 60
_MUST = 4


def pair_round(event: Event) -> Round:
    round_results = event.round_results()
    half_points = [round(2 * sum(each.points or 0 for each in own)) for own in round_results]
    # From here on a player is known by their rank. The bye is a player below the last.
    ranked = sorted(event.present, key=lambda player: -half_points[player])
    size = len(ranked) + len(ranked) % 2
    histories = [round_results[player] for player in ranked]
    costs = _costs(event, ranked, histories, [half_points[player] for player in ranked])
    pairs = _lasting_matching(costs, size, event.planned_rounds - len(event.rounds) - 1)
    if 2 * len(pairs) < size:
        raise ClassroomError(
            "No further round can be paired without a second meeting or a second bye. "
            "Enter more players, or end the event by lowering its number of rounds."
        )
    games = []
    for number, (high, low) in enumerate(sorted(pairs, key=lambda pair: pair[1] == len(ranked))):
        if low == len(ranked):
            games.append(EventGame(ranked[high], None))
            continue
        high_opens = opens_first(histories[high], histories[low], if_level=number % 2 == 0)
        opener, opponent = (high, low) if high_opens else (low, high)
        games.append(EventGame(ranked[opener], ranked[opponent]))
    return tuple(games)


def opens_first(
    one: Sequence[EntrantRoundResult], other: Sequence[EntrantRoundResult], if_level: bool
) -> bool:
    lean = _claim_to_open(one) - _claim_to_open(other)
    return lean > 0 if lean else if_level


def may_have_bye(history: Sequence[EntrantRoundResult]) -> bool:
    return not any(each.points == 1 and not each.was_played for each in history)


def _costs(
    event: Event,
    ranked: Sequence[int],
    histories: Sequence[Sequence[EntrantRoundResult]],
    scores: Sequence[int],
) -> dict[Pair, int]:
    """Every pair that is allowed. In the last round, even the limits on turns yield to scores."""
    claims, floats = list(map(_claim_to_open, histories)), _float_costs(scores)
    met = [{each.opponent for each in own} for own in histories]
    halves = [scores.count(score) // 2 for score in scores]
    is_last = len(event.rounds) + 1 == event.planned_rounds
    bad_turn = _TURN_COST * len(ranked) if is_last else _BAD_TURN_COST
    costs = {}
    for high, low in combinations(range(len(ranked)), 2):
        if ranked[low] in met[high] or event.are_apart(ranked[high], ranked[low]):
            continue
        gap = scores[high] - scores[low]
        clash = min(abs(claims[high]), abs(claims[low])) * (claims[high] * claims[low] > 0)
        # In a score group the top half meets the bottom half. Across groups, neighbours meet.
        misfit = low - high - (1 if gap else halves[high])
        turns = bad_turn if clash >= _MUST else _TURN_COST * bool(clash)
        costs[high, low] = floats[high] - floats[low] + _GAP_COST * gap**2 + turns + misfit**2
    bye = len(ranked)
    for rank, own in enumerate(histories if bye % 2 else ()):
        if may_have_bye(own):
            below = scores[rank] - scores[-1]
            has_missed = EntrantRoundResult() in own  # One who came late should not sit out again.
            costs[rank, bye] = _BYE_COST * below + _TURN_COST * 2 * (bye * (1 + has_missed) - rank)
    return costs


def _float_costs(scores: Sequence[int]) -> list[int]:
    """By rank, the cost of moving down to the lowest score group.

    Leaving a group costs more than all the moves below it, so the top group is served first.
    With very many groups there are bits for only a few moves out of each.
    """
    groups = sorted(set(scores))
    base = min(len(scores) // 2 + 1, int(2 ** (_FLOAT_BITS / max(1, len(groups) - 2))))
    return [_FLOAT_COST * sum(base**step for step in range(groups.index(s))) for s in scores]


def _claim_to_open(history: Sequence[EntrantRoundResult]) -> int:
    """Positive to open, negative not to. From `_MUST` on, a refusal would break a rule."""
    turns = [1 if each.opened else -1 for each in history if each.was_played]
    if len(turns) > 1 and turns[-1] == turns[-2]:
        return -turns[-1] * (_MUST + abs(sum(turns)))
    return -2 * sum(turns) or -sum(turns[-1:])


def _lasting_matching(costs: dict[Pair, int], size: int, rounds_after: int) -> list[Pair]:
    """The cheapest matching found that leaves a way to pair the remaining rounds."""
    best = cheapest_matching(costs)
    if 2 * len(best) < size or _can_go_on(costs.keys() - best, size, rounds_after):
        return best
    if not (plan := _plan(set(costs), size, rounds_after + 1)):
        return best
    for pairs in islice(matchings_by_cost(costs), PLANS_TRIED):
        if _can_go_on(costs.keys() - pairs, size, rounds_after):
            return pairs
    return min(plan, key=lambda pairs: sum(map(costs.__getitem__, pairs)))


def _can_go_on(allowed: set[Pair], size: int, rounds: int) -> bool:
    # By Dirac's theorem a round exists while each player has half the field left to meet.
    is_roomy = _fewest_opponents(allowed, size) - (rounds - 1) >= size / 2
    return not rounds or is_roomy or bool(_plan(allowed, size, rounds))


def _fewest_opponents(allowed: set[Pair], size: int) -> int:
    counts = Counter(chain.from_iterable(allowed))
    return min(counts[rank] for rank in range(size))


def _plan(allowed: set[Pair], size: int, rounds: int) -> list[list[Pair]]:
    """So many rounds with no pair twice, or none if random tries do not find them."""
    dice = random.Random(0)
    if _fewest_opponents(allowed, size) < rounds:
        return []
    for _attempt in range(PLANS_TRIED):
        left, plan = dict.fromkeys(sorted(allowed), 0), list[list[Pair]]()
        while len(plan) < rounds:
            pairs = cheapest_matching({pair: dice.randrange(1000) for pair in left})
            if 2 * len(pairs) < size:
                break
            plan.append(pairs)
            for pair in pairs:
                del left[pair]
        else:
            return plan
    return []
