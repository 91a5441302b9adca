"""What an event's Print and Manage menus do."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from tutor.classroom.events import printing
from tutor.classroom.events.at_host import close_at_host
from tutor.classroom.events.model import Event
from tutor.classroom.events.store import EventStore
from tutor.data.chosen_files import file_name
from tutor.i18n import _
from tutor.ui.classroom.events.forms import EventSettingsDialog
from tutor.ui.classroom.live.teacher_bar import running_host
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import dialogs
from tutor.ui.widgets.controls import MenuItem


def to_print(screen: Screen, event: Event, number: int) -> list[MenuItem]:
    def item(title: str, write: Callable[[Path], None], suffix: str = ".html") -> MenuItem:
        save = partial(screen.save_file, title, file_name(event.name, title) + suffix, write)
        return title, save if event.rounds else None

    return [
        item(_("Pairings"), partial(printing.save_pairings, event, number)),
        item(_("Cross-table"), partial(printing.save_cross_table, event)),
        item(_("Cross-table for Excel"), partial(printing.save_cross_table, event), ".xlsx"),
        item(_("Certificates"), partial(printing.save_certificates, event)),
    ]


def edit(screen: Screen, event: Event) -> None:
    def save(draft: Event) -> Event:
        name = events.free_name(draft.name, event.id)
        return events.change(
            event.id,
            lambda now: replace(
                draft, name=name, entrants=now.entrants, rounds=now.rounds, apart=now.apart
            ),
        )

    events = EventStore(screen.app.session)
    EventSettingsDialog(
        screen, _("Event settings"), event, save, lambda _event: screen.app.rebuild()
    )


def delete(screen: Screen, event: Event) -> None:
    def work() -> None:
        events.delete(event.id)
        if host:
            close_at_host(events, host.room)

    events, host = EventStore(screen.app.session), running_host(screen.app)
    title = _("Delete {name}?").format(name=event.name)
    message = _("Its pairings and results are deleted. Its games stay in the pupils' records.")
    go_ahead = partial(screen.run, work, lambda _none: screen.app.back())
    dialogs.confirm(screen, title, message, _("Delete"), go_ahead, danger=True)
