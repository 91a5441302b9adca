"""Simulated Swiss events, with forfeits, withdrawals, late entries and corrected results.

python -m benchmarks.events [EVENTS]
"""

import random
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate, combinations

from tutor.classroom.errors import ClassroomError
from tutor.classroom.events.model import Entrant, Event, EventGameResult, EventKind
from tutor.classroom.events.pairing import has_rounds_left, with_next_round

SCORE_WEIGHTS = (45, 8, 42, 2, 2, 1)
CHANGES_A_ROUND = 0.1


def simulate(seed: int, most_players: int = 64) -> Event:
    chance = random.Random(seed)
    players = chance.randint(5, most_players)
    entrants = tuple(Entrant(f"Player {number}") for number in range(players))
    rounds = min(chance.randint(4, 9), players - 1 + players % 2)
    event = Event("Cup", EventKind.SWISS, planned_rounds=rounds, entrants=entrants)
    with suppress(ClassroomError):  # Those who are left may all have met.
        while has_rounds_left(event):
            event = with_next_round(event)
            games = [game for game in event.rounds[-1] if game.is_open]
            for game in (*games, chance.choice(games)):
                event = event.with_score(
                    game.id, *chance.choices(list(EventGameResult), SCORE_WEIGHTS)
                )
            if chance.random() < CHANGES_A_ROUND:
                event = event.without(chance.choice(event.active))
            if chance.random() < CHANGES_A_ROUND:
                event = event.with_entrant(Entrant(f"Late {len(event.rounds)}"))
    return event


def faults(event: Event) -> set[str]:
    """Judged from the boards alone."""
    meetings = Counter(frozenset(game.players) for game in event.games())
    found = {
        "second bye" if len(who) == 1 else "second meeting" for who, n in meetings.items() if n > 1
    }
    for player in range(len(event.entrants)):
        seats = [sum(player in game.players for game in games) for games in event.rounds]
        is_regular = player in event.active and event.entrants[player].name.startswith("Player")
        if max(seats) > 1 or (is_regular and min(seats) == 0):
            found.add("left out")
        # In the last round the scores come first.
        earlier = (game for games in event.rounds[: event.planned_rounds - 1] for game in games)
        games = (b for b in earlier if player in b.players and b.score and b.score.was_played)
        turns = [1 if game.opener == player else -1 for game in games]
        runs = (abs(sum(turns[at : at + 3])) for at in range(len(turns)))
        if 3 in runs or any(abs(lead) > 2 for lead in accumulate(turns)):
            found.add("opened too often or too seldom")
    return found | ({"ended early"} if has_rounds_left(event) else set())


def _all_pairings(players: list[int | None]) -> Iterator[list[frozenset[int | None]]]:
    if not players:
        yield []
    for other in players[1:]:
        rest = [player for player in players[1:] if player != other]
        yield from ([frozenset({players[0], other}), *pairs] for pairs in _all_pairings(rest))


def is_best_by_brute_force(event: Event) -> bool:
    """Whether no legal pairing of the next round keeps the score groups better. None is the bye."""
    results, everyone = event.round_results(), list[int | None](event.present)
    score = {p: sum(each.points or 0 for each in results[p]) for p in event.present}
    turns = {p: [1 if e.opened else -1 for e in results[p] if e.was_played] for p in score}
    used = {frozenset({game.opener, game.other}) for game in event.games()}
    used |= {frozenset(pair) for pair in combinations(score, 2) if event.are_apart(*pair)}
    rounds_after = event.planned_rounds - len(event.rounds) - 1
    options = list(_all_pairings(everyone + [None] * (len(everyone) % 2)))

    def lasts(taken: set[frozenset[int | None]], rounds: int) -> bool:
        free = (pairs for pairs in options if taken.isdisjoint(pairs))
        return not rounds or any(lasts(taken | {*pairs}, rounds - 1) for pairs in free)

    def breaks_limit(player: int, turn: int) -> bool:
        after = [*turns[player], turn]
        return abs(sum(after)) > 2 or abs(sum(after[-3:])) == 3

    def merit(pairs: list[frozenset[int | None]]) -> tuple[object, ...]:
        sides = [[player for player in pair if player is not None] for pair in pairs]
        games = [(each[0], each[1]) for each in sides if len(each) == 2]
        bad = sum(all(breaks_limit(a, t) or breaks_limit(b, -t) for t in (1, -1)) for a, b in games)
        levels = sorted({*score.values()}, reverse=True)
        return (
            not lasts(used | {*pairs}, rounds_after),
            bad if rounds_after else 0,
            [score[each[0]] for each in sides if len(each) == 1],
            [sum((score[a] >= level) != (score[b] >= level) for a, b in games) for level in levels],
            sum((score[a] - score[b]) ** 2 for a, b in games),
        )

    chosen = [frozenset({g.opener, g.other}) for g in with_next_round(event).rounds[-1]]
    return merit(chosen) == min(merit(pairs) for pairs in options if used.isdisjoint(pairs))


def small_field_rounds(seed: int) -> Iterator[Event]:
    """An event of 4 to 8 players, before each of its rounds."""
    chance = random.Random(seed)
    entrants = tuple(Entrant(f"Player {number}") for number in range(chance.randint(4, 8)))
    rounds = chance.randint(2, min(5, len(entrants) - 1))
    event = Event("Cup", EventKind.SWISS, planned_rounds=rounds, entrants=entrants)
    if rounds < len(entrants) - 2:
        event = event.with_apart(*chance.sample(event.active, 2))
    while has_rounds_left(event):
        yield event
        event = with_next_round(event)
        for game in (game for game in event.rounds[-1] if game.is_open):
            event = event.with_score(game.id, chance.choice(list(EventGameResult)[:3]))


def main(count: int) -> None:
    started, found, rounds = time.process_time(), Counter[str](), 0
    for seed in range(count):
        event = simulate(seed)
        found.update(each := faults(event))
        rounds += len(event.rounds)
        if each:
            print(f"seed {seed}, {len(event.entrants)} players, {len(event.rounds)} rounds: {each}")
    print(f"{count} events, {rounds} rounds, {time.process_time() - started:.0f} s of CPU")
    for fault in ("second meeting", "second bye", "left out", *found):
        print(f"{fault}: {found[fault]}")
    best = [is_best_by_brute_force(e) for seed in range(count) for e in small_field_rounds(seed)]
    print(f"small fields: {sum(best)} of {len(best)} rounds are the best that brute force finds")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
