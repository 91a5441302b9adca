"""What an event prints: a round's pairings, the cross-table and certificates."""

import time
from pathlib import Path

from storage import write_atomically
from tutor.classroom.errors import ClassroomError
from tutor.classroom.events import words
from tutor.classroom.events.model import Event, EventKind
from tutor.classroom.events.pairing import is_finished, open_games
from tutor.classroom.events.standings import standings
from tutor.course.certificate import Certificate, write_certificates
from tutor.export.pages import write_page
from tutor.export.tables import Cell, csv_bytes, xlsx_bytes
from tutor.i18n import _

PRIZES = 3
_PORTRAIT_COLUMNS = 13
_TEMPLATE = Path(__file__).with_name("sheet.html")


def save_pairings(event: Event, number: int, path: Path) -> None:
    _save(event, words.pairings(event, number), "", path)


def save_cross_table(event: Event, path: Path) -> None:
    legend = _("+ and − mark a game that was won or lost without play.")
    if event.kind is not EventKind.ROUND_ROBIN:
        cell = _("A cell gives the opponent's line, ● for the opener or ○, and the points.")
        legend = f"{cell} {legend}"
    _save(event, words.cross_table(event), f"{words.state(event)} · {legend}", path)


def _save(event: Event, sheet: words.EventTable, note: str, path: Path) -> None:
    rows: list[list[Cell]] = [[*row] for row in (sheet.headings, *sheet.rows)]
    match path.suffix.lower():
        case ".csv":
            write_atomically(path, csv_bytes(rows))
        case ".xlsx":
            write_atomically(path, xlsx_bytes({sheet.title: rows}))
        case ".html" | ".htm":
            title, is_wide = f"{event.name} · {sheet.title}", len(rows[0]) > _PORTRAIT_COLUMNS
            write_page(path, _TEMPLATE, title=title, sheet=sheet, note=note, is_wide=is_wide)
        case _other:
            raise ClassroomError("The file's name must end in .html, .csv or .xlsx.")


def save_certificates(event: Event, path: Path, prizes: int = PRIZES) -> None:
    """The first `prizes` places are named. Everyone else who played is thanked for taking part."""
    if open_games(event) or not (
        is_finished(event) or (event.kind is EventKind.LADDER and event.rounds)
    ):
        raise ClassroomError("Certificates are printed once the last result is in.")
    certificates, ranked = [], standings(event)
    for each in ranked:
        if games := sum(result.was_played for result in each.round_results):
            heading = (
                _("finished in place {place} of {event}")
                if each.place <= prizes
                else _("played in {event}")
            )
            record = _("Games played: {games}. Points: {points}. Players: {players}.")
            certificates.append(
                Certificate(
                    event.entrants[each.player].name,
                    heading.format(place=each.place, event=event.name),
                    [record.format(games=games, points=f"{each.points:g}", players=len(ranked))],
                    time.time(),
                )
            )
    write_certificates(path, certificates)
