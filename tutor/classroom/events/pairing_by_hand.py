"""A table that is changed by hand, with as little change to the other tables as can be."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import combinations

from tutor.classroom.errors import ClassroomError
from tutor.classroom.events import round_robin, swiss
from tutor.classroom.events.cheapest_pairing import cheapest_matching
from tutor.classroom.events.model import Event, EventGame, EventKind

_NEW_TABLE_COST, _SECOND_BYE_COST = 10**6, 10**9


def with_table(event: Event, opener: int, other: int, running: Collection[str] = ()) -> Event:
    """Pair two players in the latest round. Tables with a result stay, as do other `running` games.

    Either may have come late. Those whom they leave are paired again, if they are here.
    """
    event.game_at(len(event.rounds) or 1, 1)
    event.check_pair(opener, other)
    event = event.with_absent(opener, absent=False).with_absent(other, absent=False)
    games, chosen = event.rounds[-1], {opener, other}
    for game in (game for game in games if game.score):
        for player in chosen.intersection(game.players):
            name = event.entrants[player].name
            raise ClassroomError("{name} has a result in this round. Clear it first.", name=name)
    if any(game.players == (opener, other) for game in games):
        return event
    earlier = replace(event, rounds=event.rounds[:-1])
    if (min(chosen), max(chosen)) not in _allowed_pairs(earlier, sorted(chosen)):
        one, two = event.entrants[opener].name, event.entrants[other].name
        raise ClassroomError("{one} and {other} have already met.", one=one, other=two)
    broken = [game for game in games if chosen.intersection(game.players)]
    present = {*event.present} - chosen
    # A table with an absent player is left for its forfeit to be entered.
    waiting = [g for g in games if not (g.score or g.id in running) and present >= {*g.players}]
    loose = broken + waiting
    free = sorted(present.intersection(player for game in loose for player in game.players))
    seated = [EventGame(opener, other), *_paired_again(earlier, free, waiting)]
    # Every table that stays keeps its number.
    new = [game for game in seated if game not in games and game.other is not None]
    tables = [
        game if game in seated or game not in loose else new.pop(0) if new else None
        for game in games
        if game.other is not None
    ]
    byes = (game for game in seated if game.other is None)
    return replace(event, rounds=(*earlier.rounds, (*filter(None, tables), *new, *byes)))


def _allowed_pairs(earlier: Event, players: Sequence[int]) -> list[tuple[int, int]]:
    pairs = [pair for pair in combinations(players, 2) if not earlier.are_apart(*pair)]
    if earlier.kind is EventKind.ROUND_ROBIN:
        due = round_robin.games_due(earlier)
        return [pair for pair in pairs if pair in due]
    met = {frozenset(game.players) for game in earlier.games() if earlier.kind is EventKind.SWISS}
    return [pair for pair in pairs if frozenset(pair) not in met]


def _paired_again(earlier: Event, free: list[int], tables: list[EventGame]) -> list[EventGame]:
    results, bye = earlier.round_results(), len(earlier.entrants)
    scores = [round(2 * sum(each.points or 0 for each in own)) for own in results]
    known = {(min(g.players), bye if g.other is None else max(g.players)): g for g in tables}
    is_swiss = earlier.kind is EventKind.SWISS
    # Only in a Swiss must everyone play, so only there may other tables have to change.
    movable = {*free} - {
        p for g in tables if not is_swiss and g.other is not None for p in g.players
    }
    costs = {
        (a, b): _NEW_TABLE_COST + (scores[a] - scores[b]) ** 2
        for a, b in _allowed_pairs(earlier, sorted(movable))
    }
    for player in free if is_swiss and len(free) % 2 else ():
        cost = _NEW_TABLE_COST if swiss.may_have_bye(results[player]) else _SECOND_BYE_COST
        costs[player, bye] = cost + scores[player]
    costs |= {pair: 0 for pair in known if pair[1] != bye or pair in costs}
    games = []
    for a, b in cheapest_matching(costs):
        if (a, b) in known or b == bye:
            games.append(known.get((a, b)) or EventGame(a, None))
        else:
            opens = swiss.opens_first(results[a], results[b], if_level=True)
            games.append(EventGame(a, b) if opens else EventGame(b, a))
    left = sorted({*free} - {player for game in games for player in game.players})
    if left and is_swiss:
        raise ClassroomError(
            "That would leave {names} with nobody whom they may meet.",
            names=", ".join(earlier.entrants[player].name for player in left),
        )
    return games + [EventGame(p, None) for p in left if earlier.kind is EventKind.ROUND_ROBIN]
