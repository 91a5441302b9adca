"""All play all, by Berger's tables. A late entry's games are fitted in, in extra rounds."""

from collections import Counter
from itertools import combinations

from tutor.classroom.events.cheapest_pairing import Pair, cheapest_matching
from tutor.classroom.events.model import Event, EventGame, EventGameResult, Round

_FORFEITS = {
    (True, True): EventGameResult.BOTH_ABSENT,
    (True, False): EventGameResult.OPENER_ABSENT,
    (False, True): EventGameResult.OTHER_ABSENT,
}


def berger_round(size: int, number: int) -> list[Pair]:
    """Opener first, with players and rounds counted from 1. `size` is even.

    >>> berger_round(6, 2)
    [(6, 4), (1, 2), (5, 3)]
    """
    last = size - 1
    lone = next(a for a in range(1, size) if (2 * a - number - 1) % last == 0)
    pairs = [(lone, size) if lone <= size // 2 else (size, lone)]
    for a, b in combinations(range(1, size), 2):
        if (a + b - number - 1) % last == 0:
            pairs.append((a, b) if (a + b) % 2 else (b, a))
    return pairs


def games_due(event: Event) -> Counter[Pair]:
    pairs = combinations(range(len(event.entrants)), 2)
    due = Counter({pair: event.cycles for pair in pairs if not event.are_apart(*pair)})
    return due - Counter((min(b.players), max(b.players)) for b in event.games())


def pair_round(event: Event) -> Round:
    """Whoever has withdrawn stays in the tables and forfeits, so that all are treated alike.

    The games of whoever is absent are put off.
    """
    starters = sum(len(b.players) for b in event.rounds[0]) if event.rounds else len(event.entrants)
    size = starters + starters % 2
    cycle, number = divmod(len(event.rounds), size - 1)
    tabled = [(a - 1, b - 1)[:: -1 if cycle % 2 else 1] for a, b in berger_round(size, number + 1)]
    due = games_due(event)
    left = Counter(player for pair in due.elements() for player in pair)
    # Off the tables, those with the most games left go first.
    most = 2 * max(left.values(), default=0)
    away = {*event.active} - {*event.present}
    costs = {
        (a, b): 0 if {(a, b), (b, a)} & {*tabled} else most * size - left[a] - left[b]
        for a, b in due
        if not away & {a, b}
    }
    opened = Counter(game.opener for game in event.games() if game.other is not None)
    earlier = {game.players for game in event.games()}
    games = []
    for a, b in cheapest_matching(costs):
        if (a, b) in earlier or (b, a) in earlier:
            is_reversed = (a, b) in earlier
        else:
            is_reversed = (b, a) in tabled or ((a, b) not in tabled and opened[b] < opened[a])
        a, b = (b, a) if is_reversed else (a, b)
        absent = event.entrants[a].withdrawn, event.entrants[b].withdrawn
        games.append(EventGame(a, b, _FORFEITS.get(absent)))
    seated = {player for game in games for player in game.players}
    return (*games, *(EventGame(p, None) for p in range(len(event.entrants)) if p not in seated))
