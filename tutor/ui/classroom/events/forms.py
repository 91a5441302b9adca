"""The dialogs of an event: its settings, who is here, a table by hand, and a challenge."""

import tkinter as tk
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from functools import reduce
from typing import TypeVar

import ttkbootstrap as ttk

from tutor.classroom.events import ladder, words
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
from tutor.i18n import _, explain
from tutor.ui.classroom.homework.words import InstructionsField
from tutor.ui.classroom.live.game_terms_form import LiveGameTermsForm
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import DropDownChoice, Form, Paragraph, enable
from tutor.ui.widgets.dialogs import Dialog
from tutor.ui.widgets.table import Table, TableColumn
from tutor.ui.widgets.theme import px

T = TypeVar("T")
TIE_BREAKS_SHOWN = 3


class EventSettingsDialog(Dialog):
    """`save` runs on a thread. If it refuses, the dialog stays open and says why."""

    def __init__(
        self,
        screen: Screen,
        title: str,
        event: Event,
        save: Callable[[Event], Event],
        on_saved: Callable[[Event], object],
    ) -> None:
        super().__init__(screen, title, width=760)
        self._screen, self._event, self._save, self._on_saved = screen, event, save, on_saved
        self._note = Paragraph(self.body, muted=True)
        self._note.pack(side="bottom", fill="x", pady=(px(8), 0))
        self._form = form = Form(self.body)
        form.pack(side="left", fill="x", expand=True, anchor="n", padx=(0, px(20)))
        self._name = self.first_focus = form.add(_("Event"), ttk.Entry(form))
        self._name.insert(0, event.name)
        self._kind = form.add(
            _("System"), DropDownChoice(form, words.kind_names(), event.kind, self._follow)
        )
        counts = {count: str(count) for count in range(1, MAX_SWISS_ROUNDS + 1)}
        self._rounds = self._choice(_("Rounds"), counts, event.planned_rounds)
        self._cycles = self._choice(
            _("Each pair meets"), {1: _("Once"), 2: _("Twice")}, event.cycles
        )
        self._terms = LiveGameTermsForm(self.body, event.terms, screen.app)
        self._terms.pack(side="left", fill="x", expand=True, anchor="n")
        self._form = self._terms.advanced
        self._win = self._choice(
            _("Win, draw, loss"), {1: "1, ½, 0", 2: "2, 1, 0"}, event.win_points
        )
        names: dict[TieBreak | None, str] = dict([(None, "–"), *words.tie_break_names().items()])
        self._tie_breaks = [
            self._choice(_("Tie-break {number}").format(number=at + 1), names, None)
            for at in range(max(TIE_BREAKS_SHOWN, len(event.tie_breaks)))
        ]
        enable(self._kind, not event.rounds)
        self._follow(event.kind)
        self.add_submit(_("Save"), self._accept)

    def _choice(self, title: str, options: Mapping[T, str], value: T) -> DropDownChoice[T]:
        return self._form.add(title, DropDownChoice(self._form, options, value))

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
        self._note.set(notes[kind], theme.MUTED)

    def _accept(self) -> None:
        event, name = self._event, self._name.get()
        chosen = (choice.value for choice in self._tie_breaks)
        settings = {
            "kind": self._kind.value,
            "tie_breaks": tuple(dict.fromkeys(filter(None, chosen))),
            "planned_rounds": self._rounds.value,
            "cycles": self._cycles.value,
            "win_points": self._win.value,
            "terms": self._terms.terms,
        }
        self._screen.run(
            lambda: self._save(replace(event, name=name, **settings)),  # type: ignore[arg-type]
            self._saved,
            self._refused,
        )

    def _saved(self, event: Event) -> None:
        self.destroy()
        self._on_saved(event)

    def _refused(self, error: Exception) -> None:
        if self.winfo_exists():
            self._note.set(explain(error), theme.DANGER)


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
        self._here = {event.entrants[player] for player in event.present if player not in away}
        columns: list[TableColumn[Entrant]] = [
            TableColumn(_("Here"), lambda each: "✓" * (each in self._here), 60, "center"),
            TableColumn(_("Name"), lambda each: each.name, 240),
        ]
        self.table = Table(self.body, columns, height=9)
        self.table.pack(fill="x")
        self.table.set_rows(self._events.candidates(event))
        self.table.tree.bind("<ButtonRelease-1>", self._clicked)
        self.table.tree.bind("<space>", lambda _event: self.toggle())
        text = _("Guests, and pupils of your other classes: write one name on each line.")
        Paragraph(self.body, text, muted=True).pack(fill="x", pady=(px(8), px(2)))
        self.names = InstructionsField(self.body, "")
        self.names.pack(fill="x")
        self.first_focus = self.table.tree
        self.add_submit(verb, self._accept)

    def toggle(self) -> None:
        for row, entrant in zip(self.table.tree.selection(), self.table.selection, strict=True):
            self._here ^= {entrant}
            self.table.tree.set(row, 0, "✓" * (entrant in self._here))

    def _clicked(self, click: "tk.Event[ttk.Treeview]") -> None:
        if self.table.tree.identify_region(click.x, click.y) == "cell":
            self.toggle()

    def _accept(self) -> None:
        def change(event: Event) -> Event:
            for player, entrant in enumerate(event.entrants):
                if entrant in listed:
                    event = event.with_absent(player)
            return reduce(Event.with_entrant, [*here, *self._events.entrants(names)], event)

        listed, names = list(self.table.rows), self.names.words.splitlines()
        here = [entrant for entrant in listed if entrant in self._here]
        self.destroy()
        self._on_done(change)


def ask_for_table(
    parent: tk.Misc, event: Event, game: EventGame | None, on_players: Callable[[int, int], object]
) -> None:
    """It starts from the players of `game`."""

    def accept() -> None:
        players = opener.value, other.value
        dialog.destroy()
        on_players(*players)

    message = _("Those whom these two leave are paired again. Tables that have a result stay.")
    dialog = Dialog(parent, _("Change a table"), message)
    names = {player: event.entrants[player].name for player in event.active}
    order = list(
        dict.fromkeys([*(p for p in (game.players if game else ()) if p in names), *names])
    )
    form = Form(dialog.body)
    form.pack(fill="x")
    opener = form.add(_("Opens"), DropDownChoice(form, names, order[0]))
    other = form.add(_("Opponent"), DropDownChoice(form, names, order[1]))
    dialog.add_submit(_("OK"), accept)


def ask_for_challenge(
    parent: tk.Misc, event: Event, challenger: int, on_holder: Callable[[int], object]
) -> None:
    def accept() -> None:
        holder = choice.value
        dialog.destroy()
        on_holder(holder)

    order = ladder.rungs(event)
    above = order[: order.index(challenger)][-ladder.REACH :]
    question = _("Whom does {name} challenge?").format(name=event.entrants[challenger].name)
    dialog = Dialog(parent, _("A challenge"), question)
    choice = DropDownChoice(
        dialog.body, {player: event.entrants[player].name for player in above}, above[-1]
    )
    choice.pack(fill="x")
    dialog.add_submit(_("OK"), accept)
