"""A term's ladder: whoever beats a higher player takes their rung, and those between step down."""

from dataclasses import replace

from tutor.classroom.errors import ClassroomError
from tutor.classroom.events.model import Event, EventGame, Round

REACH = 3


def rungs(event: Event) -> list[int]:
    """From the top. Every result is replayed, so that a corrected one reaches all that followed."""
    order = list(range(len(event.entrants)))
    for game in event.games():
        if game.score and max(points := game.score.points) == 1:
            winner, loser = game.players[:: 1 if points[0] else -1]
            if order.index(winner) > (rung := order.index(loser)):
                order.remove(winner)
                order.insert(rung, winner)
    return [player for player in order if not event.entrants[player].withdrawn]


def pair_round(event: Event) -> Round:
    """Neighbours meet, and the lower one opens. The top rung rests in every other round."""
    order = [player for player in rungs(event) if player in event.present]
    order, games = order[len(event.rounds) % 2 * (len(order) > 2) :], []
    while order:
        high = order.pop(0)
        for low in [each for each in order[:REACH] if not event.are_apart(high, each)][:1]:
            order.remove(low)
            games.append(EventGame(low, high))
    return tuple(games)


def with_challenge(event: Event, challenger: int, holder: int) -> Event:
    """The game joins the latest round, unless one of the two has already played in it."""
    order = rungs(event)
    event.check_pair(challenger, holder)
    for player in (challenger, holder):
        name = event.entrants[player].name
        if any(game.is_open and player in game.players for game in event.games()):
            raise ClassroomError("{name} has a game with no result yet.", name=name)
    if not 0 < order.index(challenger) - order.index(holder) <= REACH:
        raise ClassroomError("A player may challenge up to {count} rungs higher.", count=REACH)
    game = EventGame(challenger, holder)
    if event.rounds and not any({challenger, holder} & {*b.players} for b in event.rounds[-1]):
        return replace(event, rounds=(*event.rounds[:-1], (*event.rounds[-1], game)))
    return replace(event, rounds=(*event.rounds, (game,)))
