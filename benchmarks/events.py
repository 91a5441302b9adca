"""Simulated Swiss events, with forfeits, withdrawals, late entries and corrected results.

python -m benchmarks.events [EVENTS]
"""

import random
import sys
import time
from collections import Counter
from contextlib import suppress
from itertools import accumulate

from tutor.classroom.errors import ClassroomError
from tutor.classroom.events.model import Entrant, Event, EventKind, Score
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
                event = event.with_score(game.id, *chance.choices(list(Score), SCORE_WEIGHTS))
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
        games = (b for b in event.games() if player in b.players and b.score and b.score.was_played)
        turns = [1 if game.opener == player else -1 for game in games]
        runs = (abs(sum(turns[at : at + 3])) for at in range(len(turns)))
        if 3 in runs or any(abs(lead) > 2 for lead in accumulate(turns)):
            found.add("opened too often or too seldom")
    return found | ({"ended early"} if has_rounds_left(event) else set())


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


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 1000)
