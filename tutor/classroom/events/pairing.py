"""The next round of any kind of event."""

from dataclasses import replace

from tutor.classroom.errors import ClassroomError
from tutor.classroom.events import ladder, round_robin, swiss
from tutor.classroom.events.model import Event, EventKind

_PAIRERS = {
    EventKind.SWISS: swiss.pair_round,
    EventKind.ROUND_ROBIN: round_robin.pair_round,
    EventKind.LADDER: ladder.pair_round,
}


def has_rounds_left(event: Event) -> bool:
    if event.kind is EventKind.SWISS:
        return len(event.rounds) < event.planned_rounds
    return event.kind is EventKind.LADDER or not event.rounds or bool(round_robin.games_due(event))


def open_games(event: Event) -> int:
    return sum(game.is_open for game in event.games())


def is_finished(event: Event) -> bool:
    return not has_rounds_left(event) and not open_games(event)


def with_next_round(event: Event) -> Event:
    """A round robin's pairings do not depend on results, so its games may be put off."""
    if not has_rounds_left(event):
        raise ClassroomError("All the rounds have been paired.")
    if event.kind is not EventKind.ROUND_ROBIN and (count := open_games(event)):
        raise ClassroomError("Enter every result first. Games with none: {count}.", count=count)
    players = len(event.active)
    if len(event.present) < 2:
        raise ClassroomError("Pairing needs at least two players.")
    most = players - 1 + players % 2
    if event.kind is EventKind.SWISS and not event.rounds and event.planned_rounds > most:
        raise ClassroomError(
            "{players} players can play at most {rounds} rounds without meeting twice.",
            players=players,
            rounds=most,
        )
    games = _PAIRERS[event.kind](event)
    if all(game.other is None for game in games):
        raise ClassroomError("No two of the players who are here can be paired.")
    return replace(event, rounds=(*event.rounds, games))
