"""Places, by points and then by the event's tie-breaks. Those still level share a place."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from tutor.classroom.events import ladder
from tutor.classroom.events.model import EntrantRoundResult, Event, EventKind, TieBreak

Figure = tuple[float, ...]


@dataclass(frozen=True)
class Standing:
    """`points` and `tie_breaks` are in the event's own points, of which a win may be two."""

    place: int
    player: int
    points: float
    tie_breaks: tuple[float, ...]
    round_results: Sequence[EntrantRoundResult]


def standings(event: Event) -> list[Standing]:
    round_results = event.round_results()
    points = [_total(own) for own in round_results]
    keys: dict[int, tuple[Figure, ...]] = {
        player: ((total,),) for player, total in enumerate(points)
    }
    if event.kind is EventKind.LADDER:
        keys = {player: ((-rung,),) for rung, player in enumerate(ladder.rungs(event))}
    for tie_break in event.tie_breaks:
        level = {player: {p for p in keys if keys[p] == keys[player]} for player in keys}
        keys = {
            p: (*key, _figure(tie_break, event, round_results, p, level[p]))
            for p, key in keys.items()
        }
    scales = [1 if each is TieBreak.WINS else event.win_points for each in event.tie_breaks]
    ranked: list[Standing] = []
    for key, group in groupby(sorted(keys, key=keys.__getitem__, reverse=True), keys.__getitem__):
        place = len(ranked) + 1
        shown = tuple(
            sum(figure[:1]) * scale for figure, scale in zip(key[1:], scales, strict=True)
        )
        ranked += [
            Standing(place, p, points[p] * event.win_points, shown, round_results[p]) for p in group
        ]
    return ranked


def _total(round_results: Sequence[EntrantRoundResult]) -> float:
    return sum(each.points or 0 for each in round_results)


def _figure(
    tie_break: TieBreak,
    event: Event,
    round_results: list[list[EntrantRoundResult]],
    player: int,
    level: set[int],
) -> Figure:
    """`level` are the players whom nothing has yet separated from this one."""
    own = round_results[player]
    games = [
        (each.points, worth)
        for each in own
        if each.points is not None and (worth := _worth(event, round_results, each)) is not None
    ]
    worths = sorted(worth for _points, worth in games)
    match tie_break:
        case TieBreak.BUCHHOLZ:
            return (sum(worths),)
        case TieBreak.MEDIAN:
            return (sum(worths[1:-1]),)
        case TieBreak.TRUNCATED:
            return tuple(sum(worths[dropped:]) for dropped in range(1, len(own) + 1))
        case TieBreak.BERGER:
            return (sum(points * worth for points, worth in games),)
        case TieBreak.WINS:
            return (sum(each.points == 1 and each.opponent is not None for each in own),)
    have_all_met = all(level - {p} <= {each.opponent for each in round_results[p]} for p in level)
    return (_total([each for each in own if each.opponent in level]) * have_all_met,)


def _worth(
    event: Event, round_results: list[list[EntrantRoundResult]], result: EntrantRoundResult
) -> float | None:
    """The opponent's score. In a Swiss a game that was not played is a draw, against an
    opponent who drew every game, but a missed round is nothing. So is a round robin's bye."""
    if event.kind is not EventKind.SWISS:
        return None if result.opponent is None else _total(round_results[result.opponent])
    if result.opponent is None or not result.was_played:
        return len(event.rounds) / 2 if result != EntrantRoundResult() else 0
    return sum(
        (each.points or 0) if each.was_played else 0.5 for each in round_results[result.opponent]
    )
