"""`event`: club tournaments between people. `tournament` is the engines' round robin."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial, reduce, wraps
from pathlib import Path
from typing import Any

import click

from accounts import name_key
from gomoku import OpeningRule
from tutor.classroom.errors import ClassroomError
from tutor.classroom.events import ladder, printing, words
from tutor.classroom.events.model import (
    USUAL_TIE_BREAKS,
    Event,
    EventGameResult,
    EventKind,
    TieBreak,
)
from tutor.classroom.events.pairing import is_finished, with_next_round
from tutor.classroom.events.pairing_by_hand import with_table
from tutor.classroom.events.standings import standings as standings_of
from tutor.classroom.events.store import EventStore
from tutor.classroom.live.game import LiveTerms
from tutor.cli.classroom.class_commands import FILE, class_named, emit_rows, emit_saved
from tutor.cli.common import board_options, emit, table, wants_json
from tutor.cli.sign_in import confirm, signed_in, yes_option
from tutor.data.session import Session
from tutor.i18n import N_, _

# A result may be typed as it is printed, in either system of points.
_SCORES: dict[str, EventGameResult | None] = {
    **{score.value: score for score in EventGameResult},
    **dict.fromkeys(("1/2", "1/2-1/2", "0.5-0.5", "½-½", "1-1", "=", "和"), EventGameResult.DRAW),
    "2-0": EventGameResult.OPENER_WON,
    "0-2": EventGameResult.OTHER_WON,
    "opener-absent": EventGameResult.OPENER_ABSENT,
    "opponent-absent": EventGameResult.OTHER_ABSENT,
    "both-absent": EventGameResult.BOTH_ABSENT,
    "none": None,
}
_round_option = click.option(
    "--round",
    "number",
    type=click.IntRange(1),
    metavar="N",
    help=N_("The round; by default, the latest."),
)
_rounds_option = click.option(
    "--rounds", type=int, metavar="N", help=N_("The rounds of a Swiss (5).")
)
_tie_break_option = click.option(
    "--tie-break",
    "tie_breaks",
    type=click.Choice([each.value for each in TieBreak]),
    multiple=True,
    help=N_("Repeat it, in the order in which they count."),
)


@click.group(help=N_("Run a club event: a Swiss, a round robin or a ladder."))
def event() -> None:
    pass


def _in_event(command: Callable[..., None]) -> Callable[..., None]:
    """Signs in, and gives a command the event named EVENT and a way to change it."""

    @wraps(command)
    def run(session: Session, event_name: str, **arguments: Any) -> None:
        events = EventStore(session)
        command(events, events.named(event_name), **arguments)

    return click.argument("event_name", metavar="EVENT")(signed_in(run))


@event.command(help=N_("Create an event. Players are pupils or guests, the strongest first."))
@click.argument("name")
@click.argument("players", nargs=-1, metavar="[NAME]...")
@click.option(
    "--kind",
    type=click.Choice([kind.value for kind in EventKind]),
    default="swiss",
    show_default=True,
)
@click.option("--class", "class_name", metavar="CLASS", help=N_("Enter every pupil of this class."))
@_rounds_option
@click.option("--double", is_flag=True, help=N_("In a round robin, each pair meets twice."))
@click.option("--win", type=click.IntRange(1, 2), default=1, help=N_("The points for a win (1)."))
@_tie_break_option
@board_options
@click.option("--opening-rule", type=click.Choice([rule.value for rule in OpeningRule]))
@click.option("--minutes", default=0.0, help=N_("Each player's time, for games at the host."))
@click.option("--increment", default=0.0, help=N_("The seconds that each move adds."))
@signed_in
def create(session: Session, name: str, players: Sequence[str], **options: Any) -> None:
    events, kind = EventStore(session), EventKind(options["kind"])
    classroom = class_named(session, options["class_name"]) if options["class_name"] else None
    entrants = events.entrants(players)
    opening = OpeningRule(options["opening_rule"]) if options["opening_rule"] else None
    clock = 60 * options["minutes"], options["increment"]
    empty = Event(
        name,
        kind,
        USUAL_TIE_BREAKS[kind],
        cycles=1 + options["double"],
        win_points=options["win"],
        terms=LiveTerms(options["rules"].rule, options["rules"].size, opening, *clock),
        class_id=classroom.id if classroom else "",
    )
    empty = _adjusted(empty, options["rounds"], options["tie_breaks"])
    _emit_events([events.create_for_class(reduce(Event.with_entrant, entrants, empty))])


def _adjusted(event: Event, rounds: int | None, tie_breaks: Sequence[str]) -> Event:
    if rounds is not None and event.kind is not EventKind.SWISS:
        raise ClassroomError("Only a Swiss has a set number of rounds.")
    if tie_breaks and event.kind is EventKind.LADDER:
        raise ClassroomError("A ladder needs no tie-breaks.")
    return replace(
        event,
        planned_rounds=event.planned_rounds if rounds is None else rounds,
        tie_breaks=tuple(dict.fromkeys(map(TieBreak, tie_breaks))) or event.tie_breaks,
    )


@event.command("list", help=N_("List your events."))
@signed_in
def list_events(session: Session) -> None:
    _emit_events(EventStore(session).all())


@event.command("set", help=N_("Change the number of rounds or the tie-breaks."))
@_in_event
@_rounds_option
@_tie_break_option
def adjust(events: EventStore, event: Event, rounds: int | None, tie_breaks: Sequence[str]) -> None:
    _emit_events([events.change(event.id, lambda now: _adjusted(now, rounds, tie_breaks))])


@event.command(help=N_("Enter players, also late, or bring back one who has withdrawn."))
@_in_event
@click.argument("players", nargs=-1, required=True, metavar="NAME...")
def enter(events: EventStore, event: Event, players: Sequence[str]) -> None:
    entering = partial(reduce, Event.with_entrant, events.entrants(players))
    _emit_events([events.change(event.id, entering)])


@event.command(help=N_("Leave a player out of the rounds to come."))
@_in_event
@click.argument("name")
def withdraw(events: EventStore, event: Event, name: str) -> None:
    _emit_events([events.change(event.id, lambda now: now.without(now.player_named(name)))])


@event.command(help=N_("Leave players out of the pairings until they are back."))
@_in_event
@click.argument("names", nargs=-1, required=True, metavar="NAME...")
@click.option("--undo", is_flag=True, help=N_("They are back."))
def absent(events: EventStore, event: Event, names: Sequence[str], undo: bool) -> None:
    def mark(now: Event, name: str) -> Event:
        return now.with_absent(now.player_named(name), absent=not undo)

    _emit_events([events.change(event.id, partial(reduce, mark, names))])


@event.command(help=N_("Never pair these two players in the rounds to come."))
@_in_event
@click.argument("names", nargs=2, metavar="A B")
@click.option("--undo", is_flag=True, help=N_("They may meet after all."))
def apart(events: EventStore, event: Event, names: tuple[str, str], undo: bool) -> None:
    def keep_apart(now: Event) -> Event:
        return now.with_apart(*map(now.player_named, names), apart=not undo)

    _emit_events([events.change(event.id, keep_apart)])


@event.command(help=N_("Pair two players by hand in the current round. The first one opens."))
@_in_event
@click.argument("names", nargs=2, metavar="A B")
def seat(events: EventStore, event: Event, names: tuple[str, str]) -> None:
    def seated(now: Event) -> Event:
        return with_table(now, now.player_named(names[0]), now.player_named(names[1]))

    _emit_round(events.change(event.id, seated))


@event.command(help=N_("Pair the next round."))
@_in_event
def pair(events: EventStore, event: Event) -> None:
    _emit_round(events.change(event.id, with_next_round))


@event.command(help=N_("Take back the latest round's pairings."))
@_in_event
def unpair(events: EventStore, event: Event) -> None:
    _emit_events([events.change(event.id, Event.without_last_round)])


@event.command(help=N_("Add a ladder game between a challenger and a higher player."))
@_in_event
@click.argument("names", nargs=2, metavar="CHALLENGER HOLDER")
def challenge(events: EventStore, event: Event, names: tuple[str, str]) -> None:
    if event.kind is not EventKind.LADDER:
        raise ClassroomError("Only a ladder has challenges.")
    players = list(map(event.player_named, names))
    _emit_round(events.change(event.id, lambda now: ladder.with_challenge(now, *players)))


@event.command(
    help=N_(
        "Enter or correct a result: 1-0, 0-1, draw, opener-absent, opponent-absent, "
        "both-absent or none. The opener comes first."
    )
)
@_in_event
@click.argument("table_number", metavar="TABLE", type=int)
@click.argument("typed", metavar="RESULT")
@_round_option
def result(
    events: EventStore, event: Event, table_number: int, typed: str, number: int | None
) -> None:
    scores = {name_key(text): score for text, score in _SCORES.items()}
    if (key := name_key(typed).replace(":", "-").replace(" ", "")) not in scores:
        raise ClassroomError("{text} is not a result. Write 1-0, 0-1 or draw.", text=typed[:30])
    game = event.game_at(number or len(event.rounds) or 1, table_number)
    _emit_round(events.change(event.id, lambda now: now.with_score(game.id, scores[key])), number)


@event.command(help=N_("Show a round's pairings and results."))
@_in_event
@_round_option
@click.option("-o", "--out", type=FILE, help=N_("Write them to an .html, .csv or .xlsx file."))
def pairings(_events: EventStore, event: Event, number: int | None, out: Path | None) -> None:
    event.game_at(number := number or len(event.rounds) or 1, 1)
    if out:
        printing.save_pairings(event, number, out)
        emit_saved(out)
    else:
        _emit_round(event, number)


@event.command(help=N_("Show the standings."))
@_in_event
def standings(_events: EventStore, event: Event) -> None:
    rows = [
        {
            "place": each.place,
            "name": event.entrants[each.player].name,
            "points": each.points,
            "tie_breaks": dict(zip(event.tie_breaks, each.tie_breaks, strict=True)),
            "withdrawn": event.entrants[each.player].withdrawn,
        }
        for each in standings_of(event)
    ]
    _emit_sheet(rows, words.ranking(event))


@event.command(help=N_("Write the cross-table to an .html, .csv or .xlsx file."))
@_in_event
@click.argument("out", type=FILE)
def export(_events: EventStore, event: Event, out: Path) -> None:
    printing.save_cross_table(event, out)
    emit_saved(out)


@event.command(help=N_("Write a certificate for every player, as a web page to print."))
@_in_event
@click.argument("out", type=FILE)
@click.option(
    "--prizes",
    type=click.IntRange(0),
    default=printing.PRIZES,
    help=N_("How many places are named (3)."),
)
def certificates(_events: EventStore, event: Event, out: Path, prizes: int) -> None:
    printing.save_certificates(event, out, prizes)
    emit_saved(out)


@event.command(help=N_("Delete an event. Its games stay in the pupils' records."))
@_in_event
@yes_option
def delete(events: EventStore, event: Event, yes: bool) -> None:
    confirm(_("Delete {name}?").format(name=event.name), yes)
    events.delete(event.id)
    emit({"erased": event.name}, _("{name} has been erased.").format(name=event.name))


def _emit_events(events: Sequence[Event]) -> None:
    rows = [
        {
            "name": each.name,
            "kind": each.kind,
            "players": len(each.active),
            "absent": [entrant.name for entrant in each.entrants if entrant.absent],
            "apart": each.apart,
            "rounds": len(each.rounds),
            "finished": is_finished(each),
            "state": f"{words.kind_names()[each.kind]} · {words.state(each)}",
        }
        for each in events
    ]
    emit_rows(rows, {"name": _("Event"), "players": _("Players"), "state": _("Status")})


def _emit_round(event: Event, number: int | None = None) -> None:
    sheet = words.pairings(event, number := number or len(event.rounds))
    rows = [
        {
            "round": number,
            "table": at,
            "opener": opener,
            "opponent": other or None,
            "result": game.score,
        }
        for (at, opener, _score, other), game in zip(
            sheet.rows, event.rounds[number - 1], strict=True
        )
    ]
    _emit_sheet(rows, sheet)


def _emit_sheet(rows: Sequence[dict[str, Any]], sheet: words.EventTable) -> None:
    if wants_json():
        emit_rows(rows, {})
    else:
        emit({}, f"{sheet.title}\n{table(sheet.headings, sheet.rows)}")
