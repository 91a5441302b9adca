"""Starting an event's games on the pupils' computers, and freeing those that it no longer wants."""

from contextlib import suppress
from dataclasses import replace

from tutor.classroom.events.model import Event, EventGame
from tutor.classroom.events.store import EventStore
from tutor.classroom.live.errors import LiveError
from tutor.classroom.live.room import Room
from tutor.common.game_state import GameEnding


def is_for_the_host(event: Event, game: EventGame) -> bool:
    return game.is_open and all(event.entrants[player].pupil_id for player in game.players)


def not_connected(event: Event, room: Room) -> set[int]:
    """Of the players who are pupils."""
    here = {"", *room.present()}
    return {player for player, each in enumerate(event.entrants) if each.pupil_id not in here}


def start_at_host(events: EventStore, event_id: str, round_number: int, room: Room) -> int:
    """Start a round's open games whose two pupils are connected. Gives the number of games."""
    event = events.load(event_id)
    terms = replace(event.terms, event=event.name, round=str(round_number))
    away = not_connected(event, room)
    games = [
        game
        for game in event.rounds[round_number - 1]
        if is_for_the_host(event, game) and away.isdisjoint(game.players)
    ]
    close_at_host(events, room)
    room.referee.call_off_friendlies()
    for game in games:
        opener, other = (event.entrants[player].pupil_id for player in game.players)
        room.pair(opener, other, terms, game.id)
    return len(games)


def close_at_host(events: EventStore, room: Room) -> None:
    """Free the pupils whose game has been given a result by hand, or is no longer paired."""
    running = [game.id for game in room.referee.games() if game.terms.event and not game.verdict]
    wanted = {game.id for event in events.all() for game in event.games() if game.is_open}
    for game_id in set(running) - wanted:
        with suppress(LiveError):  # it ended just now
            room.referee.decide(game_id, GameEnding(called_off=True))
