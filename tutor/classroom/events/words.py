"""An event in words and rows: the same for the window, the projector, the terminal and paper."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tutor.classroom.events.model import (
    EntrantRoundResult,
    Event,
    EventGame,
    EventGameResult,
    EventKind,
    TieBreak,
)
from tutor.classroom.events.pairing import is_finished, open_games
from tutor.classroom.events.standings import standings
from tutor.i18n import _

Row = Sequence[str | int | float]


@dataclass(frozen=True)
class EventTable:
    title: str
    headings: Sequence[str]
    rows: Sequence[Row]


def kind_names() -> dict[EventKind, str]:
    return {
        EventKind.SWISS: _("Swiss"),
        EventKind.ROUND_ROBIN: _("Round robin"),
        EventKind.LADDER: _("Club ladder"),
    }


def tie_break_names() -> dict[TieBreak, str]:
    return {
        TieBreak.BUCHHOLZ: _("Buchholz"),
        TieBreak.MEDIAN: _("Median"),
        TieBreak.TRUNCATED: _("Truncated"),
        TieBreak.BERGER: _("Berger"),
        TieBreak.DIRECT: _("Head to head"),
        TieBreak.WINS: _("Games won"),
    }


def round_title(number: int) -> str:
    return _("Round {number}").format(number=number)


def state(event: Event) -> str:
    if is_finished(event):
        return _("All rounds played")
    if not event.rounds:
        return _("Not started")
    if count := open_games(event):
        text = _("Round {number}, results missing: {count}")
        return text.format(number=len(event.rounds), count=count)
    return _("After round {number}").format(number=len(event.rounds))


def plain_number(value: float) -> int | float:
    return int(value) if value == int(value) else value


def score_text(event: Event, game: EventGame) -> str:
    if game.other is None:
        return _("Bye")
    if game.score is None:
        return ""
    if not game.score.was_played:
        return game.score.replace("/", " : ").replace("-", "−")
    return " : ".join(_points(event, each) for each in game.score.points)


def _points(event: Event, points: float) -> str:
    return "½" if points * event.win_points == 0.5 else f"{points * event.win_points:g}"


def pairings(event: Event, number: int) -> EventTable:
    def name(player: int | None) -> str:
        return "" if player is None else event.entrants[player].name

    rows = [
        (at, name(game.opener), score_text(event, game), name(game.other))
        for at, game in enumerate(event.rounds[number - 1], 1)
    ]
    headings = _("Table no."), _("Opens"), _("Result"), _("Opponent")
    return EventTable(round_title(number), headings, rows)


def _name(event: Event, player: int) -> str:
    entrant = event.entrants[player]
    if entrant.absent and not entrant.withdrawn and not is_finished(event):
        return _("{name} (absent)").format(name=entrant.name)
    return _("{name} (withdrawn)").format(name=entrant.name) if entrant.withdrawn else entrant.name


def ranking(event: Event, *, names_tie_breaks: bool = True) -> EventTable:
    """Only arbiters know the tie-breaks by name. For others they are numbered."""
    tie_breaks = (
        tie_break_names()[each] if names_tie_breaks else _("Tie-break {number}").format(number=at)
        for at, each in enumerate(event.tie_breaks, 1)
    )
    headings = _("Rank"), _("Name"), _("Pts"), *tie_breaks
    rows = [
        (each.place, _name(event, each.player), *map(plain_number, (each.points, *each.tie_breaks)))
        for each in standings(event)
    ]
    return EventTable(_("Standings"), headings, rows)


def cross_table(event: Event) -> EventTable:
    """A round robin has a column for each opponent, and the others one for each round."""
    ranked, plain = standings(event), ranking(event)
    lines = {each.player: line for line, each in enumerate(ranked, 1)}

    def points(result: EntrantRoundResult) -> str:
        if result.points is None:
            return "…"
        return _points(event, result.points) if result.was_played else "−+"[int(result.points)]

    def round_cell(result: EntrantRoundResult) -> str:
        if result.opponent is None:
            return _("Bye") if result.points else ""
        return f"{lines.get(result.opponent, '?')}{'●' if result.opened else '○'}{points(result)}"

    def cells(player: int, round_results: Sequence[EntrantRoundResult]) -> list[str]:
        if event.kind is not EventKind.ROUND_ROBIN:
            return list(map(round_cell, round_results))
        met = (
            (points(each) for each in round_results if each.opponent == other) for other in lines
        )
        return ["×" if o == player else " ".join(m) for o, m in zip(lines, met, strict=True)]

    count = len(lines) if event.kind is EventKind.ROUND_ROBIN else len(event.rounds)
    rows = [
        (line, name, *cells(each.player, each.round_results), *figures, place)
        for line, (each, (place, name, *figures)) in enumerate(
            zip(ranked, plain.rows, strict=True), 1
        )
    ]
    rank, name_heading, *figure_headings = plain.headings
    headings = "#", name_heading, *map(str, range(1, count + 1)), *figure_headings, rank
    return EventTable(_("Cross-table"), headings, rows)


def score_labels(
    event: Event, game: EventGame, shown: Callable[[str], str] = str
) -> dict[EventGameResult, str]:
    """For the buttons that enter a result."""
    opener, other = (shown(event.entrants[player].name) for player in game.players)
    won, absent = _("{name} won"), _("{name} was absent")
    return {
        EventGameResult.OPENER_WON: won.format(name=opener),
        EventGameResult.DRAW: _("A draw"),
        EventGameResult.OTHER_WON: won.format(name=other),
        EventGameResult.OPENER_ABSENT: absent.format(name=opener),
        EventGameResult.OTHER_ABSENT: absent.format(name=other),
        EventGameResult.BOTH_ABSENT: _("Both were absent"),
    }
