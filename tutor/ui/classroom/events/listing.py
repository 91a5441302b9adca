"""The page of a class that lists its events."""

from tutor.classroom.events import words
from tutor.classroom.events.model import USUAL_TIE_BREAKS, Event, EventKind
from tutor.classroom.events.store import EventStore
from tutor.classroom.roster.classroom import Classroom
from tutor.i18n import _
from tutor.ui.classroom.class_page import BaseClassPage
from tutor.ui.classroom.events.forms import EventSettingsDialog
from tutor.ui.classroom.live.game_terms_form import usual_terms
from tutor.ui.shell.routes import EventRoute
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets.controls import button, pack_row, toolbar
from tutor.ui.widgets.table import Table, TableColumn


class EventsPage(BaseClassPage):
    def __init__(self, screen: Screen, classroom: Classroom) -> None:
        super().__init__(screen, classroom)
        self._events = EventStore(self.app.session)
        top = toolbar(self)
        pack_row(button(top, _("New event…"), self._ask_for_event, "primary", icon="trophy"))
        columns: list[TableColumn[Event]] = [
            TableColumn(_("Event"), lambda event: event.name, 260),
            TableColumn(_("System"), lambda event: words.kind_names()[event.kind]),
            TableColumn(_("Players"), lambda event: len(event.active), 80),
            TableColumn(_("Status"), words.state, 220),
            TableColumn(_("Date"), lambda event: event.date[:10]),
        ]
        empty = _("No events yet. Run a Swiss, a round robin, or a ladder for the whole term.")
        self.table = Table(self, columns, on_open=self._open, empty_text=empty)
        row = toolbar(self, bottom=True)
        pack_row(button(row, _("Open"), lambda: self._open(self.table.selected)))
        self.table.pack(fill="both", expand=True)
        self.load()

    def load(self) -> None:
        def read() -> list[Event]:
            others = {each.id for each in Classroom.all(self.app.session)} - {self.classroom.id}
            return [event for event in self._events.all() if event.class_id not in others]

        def show(events: list[Event]) -> None:
            self.table.set_rows(events)
            self.table.select()

        self.screen.run(read, show)

    def _open(self, event: Event | None) -> None:
        if event:
            self.app.show(EventRoute(event_id=event.id))

    def _ask_for_event(self) -> None:
        terms, tie_breaks = usual_terms(self.app), USUAL_TIE_BREAKS[EventKind.SWISS]
        draft = Event("", EventKind.SWISS, tie_breaks, terms=terms, class_id=self.classroom.id)
        create = self._events.create_for_class
        EventSettingsDialog(self.screen, _("New event"), draft, create, self._open)
