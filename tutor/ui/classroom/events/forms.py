"""The dialogs of an event: its settings, who is here, and a table by hand."""

from collections.abc import Callable, Collection
from dataclasses import replace
from functools import reduce
from typing import Any

from tutor.classroom.events import words
from tutor.classroom.events.model import (
    MAX_SWISS_ROUNDS,
    USUAL_TIE_BREAKS,
    Entrant,
    Event,
    EventGame,
    EventKind,
    TieBreak,
)
from tutor.classroom.events.store import EventStore
from tutor.i18n import _
from tutor.ui.classroom.homework.fields import InstructionsField
from tutor.ui.classroom.live.game_terms_form import LiveGameTermsForm
from tutor.ui.shell.form_dialog import FormDialog
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import Paragraph, enable
from tutor.ui.widgets.dialogs import Dialog
from tutor.ui.widgets.table import TableColumn, TickTable
from tutor.ui.widgets.theme import px

TIE_BREAKS_SHOWN = 3


class EventSettingsDialog(FormDialog):
    """`save` runs on a thread."""

    def __init__(
        self,
        screen: Screen,
        title: str,
        event: Event,
        save: Callable[[Event], Event],
        on_saved: Callable[[Event], object],
    ) -> None:
        super().__init__(screen, title, width=760)
        self._event, self._save, self._on_saved = event, save, on_saved
        form = self.form
        form.pack(side="left", expand=True, anchor="n", padx=(0, px(20)), pady=(0, px(8)))
        self._event_name = self.add_entry(_("Event"), event.name)
        self._kind = form.add_choice(_("System"), words.kind_names(), event.kind, self._follow)
        counts = {count: str(count) for count in range(1, MAX_SWISS_ROUNDS + 1)}
        self._rounds = form.add_choice(_("Rounds"), counts, event.planned_rounds)
        cycles = {1: _("Once"), 2: _("Twice")}
        self._cycles = form.add_choice(_("Each pair meets"), cycles, event.cycles)
        self._terms = LiveGameTermsForm(self.body, event.terms, screen.app)
        self._terms.pack(side="left", fill="x", expand=True, anchor="n")
        form, points = self._terms.advanced, {1: "1, ½, 0", 2: "2, 1, 0"}
        self._win = form.add_choice(_("Win, draw, loss"), points, event.win_points)
        names: dict[TieBreak | None, str] = dict([(None, "–"), *words.tie_break_names().items()])
        self._tie_breaks = [
            form.add_choice(_("Tie-break {number}").format(number=at + 1), names, None)
            for at in range(max(TIE_BREAKS_SHOWN, len(event.tie_breaks)))
        ]
        enable(self._kind, not event.rounds)
        self._follow(event.kind)
        self.add_submit(_("Save"), self._accept)

    def _follow(self, kind: EventKind) -> None:
        chosen = self._event.tie_breaks if kind is self._event.kind else USUAL_TIE_BREAKS[kind]
        for at, choice in enumerate(self._tie_breaks):
            choice.value = chosen[at] if at < len(chosen) else None
            enable(choice, kind is not EventKind.LADDER)
        enable(self._rounds, kind is EventKind.SWISS)
        enable(self._cycles, kind is EventKind.ROUND_ROBIN)
        notes = {
            EventKind.SWISS: _("Players with the same score meet, and nobody is knocked out."),
            EventKind.ROUND_ROBIN: _("Everyone plays everyone. It suits up to about ten players."),
            EventKind.LADDER: _(
                "Whoever beats a higher player takes their rung. It can run all term."
            ),
        }
        self.note.set(notes[kind], theme.MUTED)

    def _accept(self) -> None:
        chosen = (choice.value for choice in self._tie_breaks)
        settings: dict[str, Any] = {
            "name": self._event_name.get(),
            "kind": self._kind.value,
            "tie_breaks": tuple(dict.fromkeys(filter(None, chosen))),
            "planned_rounds": self._rounds.value,
            "cycles": self._cycles.value,
            "win_points": self._win.value,
            "terms": self._terms.terms,
        }
        self.attempt(lambda: self._save(replace(self._event, **settings)), self._on_saved)


class EventAttendanceDialog(Dialog):
    """Who is here, ticked from the class list. Those who are `away` start with no tick.

    `on_done` is given the change to the event.
    """

    def __init__(
        self,
        screen: Screen,
        event: Event,
        away: Collection[int],
        verb: str,
        on_done: Callable[[Callable[[Event], Event]], object],
    ) -> None:
        message = _("Click a name to tick it. Only those with a tick are paired.")
        if away:
            message += " " + _("Pupils who are not connected have no tick.")
        super().__init__(screen, _("Who is here?"), message)
        self._events, self._on_done = EventStore(screen.app.session), on_done
        here = (event.entrants[player] for player in event.present if player not in away)
        columns: list[TableColumn[Entrant]] = [TableColumn(_("Name"), lambda each: each.name, 240)]
        self.table = TickTable(self.body, _("Here"), columns, self._events.candidates(event), here)
        self.table.pack(fill="x")
        text = _("Guests, and pupils of your other classes: write one name on each line.")
        Paragraph(self.body, text, muted=True).pack(fill="x", pady=(px(8), px(2)))
        self.names = InstructionsField(self.body, "")
        self.names.pack(fill="x")
        self.first_focus = self.table.tree
        self.add_submit(verb, self._accept)

    def _accept(self) -> None:
        def change(event: Event) -> Event:
            for player, entrant in enumerate(event.entrants):
                if entrant in listed:
                    event = event.with_absent(player)
            return reduce(Event.with_entrant, [*here, *self._events.entrants(names)], event)

        listed, here, names = self.table.rows, self.table.ticked, self.names.words.splitlines()
        self.destroy()
        self._on_done(change)


def ask_for_table(
    screen: Screen, event: Event, game: EventGame | None, on_players: Callable[[int, int], object]
) -> None:
    """It starts from the players of `game`."""

    def accept() -> None:
        players = opener.value, other.value
        dialog.destroy()
        on_players(*players)

    message = _("Those whom these two leave are paired again. Tables that have a result stay.")
    dialog = FormDialog(screen, _("Change a table"), message)
    names = {player: event.entrants[player].name for player in event.active}
    seated = [player for player in (game.players if game else ()) if player in names]
    first, second, *_rest = dict.fromkeys([*seated, *names])
    opener = dialog.form.add_choice(_("Opens"), names, first)
    other = dialog.form.add_choice(_("Opponent"), names, second)
    dialog.add_submit(_("OK"), accept)
