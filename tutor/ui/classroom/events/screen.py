"""The organiser's screen: a round's games on the left, and the standings on the right."""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import Any

import ttkbootstrap as ttk

from tutor.classroom.events import ladder, words
from tutor.classroom.events.at_host import (
    close_at_host,
    is_for_the_host,
    not_connected,
    start_at_host,
)
from tutor.classroom.events.model import Event, EventGame, EventGameResult, EventKind
from tutor.classroom.events.pairing import has_rounds_left, open_games, with_next_round
from tutor.classroom.events.pairing_by_hand import with_table
from tutor.classroom.events.standings import standings
from tutor.classroom.events.store import EventStore
from tutor.i18n import _
from tutor.ui.classroom.events import forms, menus
from tutor.ui.classroom.live.teacher_bar import running_host
from tutor.ui.shell.app import App
from tutor.ui.shell.navigation import Route
from tutor.ui.shell.routes import EventProjectorRoute, EventRoute, TeachLessonRoute
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import dialogs, theme
from tutor.ui.widgets.controls import (
    DropDownChoice,
    Header,
    MenuItem,
    Paragraph,
    button,
    enable,
    halves,
    menu_button,
    pack_if,
    pack_row,
    restyle,
    toolbar,
)
from tutor.ui.widgets.shortening import shortened
from tutor.ui.widgets.table import Table, TableColumn
from tutor.ui.widgets.theme import px

_KEYS = {
    EventGameResult.OPENER_WON: "<Key-1>",
    EventGameResult.DRAW: "<equal>",
    EventGameResult.OTHER_WON: "<Key-0>",
}
# A row of a sheet, after the game or the player that it stands for.
_Line = tuple[Any, words.Row]


class EventScreen(Screen):
    def __init__(self, app: App, route: EventRoute) -> None:
        super().__init__(app, padding=12)
        self._events, self._id, self._number = EventStore(app.session), route.event_id, route.number
        self._at_boards: set[int] = set()  # not connected, but here on the teacher's word
        self.run(partial(self._events.load, route.event_id), self._build)

    def remember(self) -> Route:
        return EventRoute(event_id=self._id, number=self._number)

    def _build(self, event: Event) -> None:
        self._event = event
        self._header = header = Header(self, event.name, "-")
        pack_row(
            button(header.actions, _("On the projector"), self._project, icon="easel"),
            menu_button(
                header.actions, _("Print"), lambda: menus.to_print(self, self._event, self._number)
            ),
            menu_button(header.actions, _("Manage"), self._management),
        )
        left, right = halves(self, (9, 11))
        self._add_games(left)
        self._add_players(right)
        for score, key in _KEYS.items():
            self.key(key, partial(self._enter_score, score))
        self._show(event, self._number or len(event.rounds))
        self.keep_reading(lambda: (self._event, self._events.load(self._id)), self._follow_host)

    def _add_games(self, frame: ttk.Frame) -> None:
        top, foot = toolbar(frame), toolbar(frame, bottom=True)
        self._round = DropDownChoice(
            top, {0: ""}, 0, lambda number: self._show(self._event, number), 9
        )
        self._pair = button(top, _("Pair the next round"), self._pair_round, "primary")
        self._host = button(top, _("Play on the computers"), self._start_at_host)
        pack_row(self._round, self._pair, self._host)
        self._scores = {
            score: button(foot, "-", partial(self._enter_score, score)) for score in _KEYS
        }
        self._other = menu_button(foot, _("More"), self._other_scores)
        for column, control in enumerate((*self._scores.values(), self._other)):
            foot.columnconfigure(
                column, weight=column in (0, 2), uniform="win" * (column in (0, 2))
            )
            control.grid(row=0, column=column, sticky="ew", padx=(0, px(4)))
        columns = _columns(
            [_("Table no."), _("Opens"), _("Result"), _("Opponent")], (76, 130, 66, 130)
        )
        empty = _("Check the players on the right, and then pair the first round.")
        self.games = Table(frame, columns, on_select=self._follow_selection, empty_text=empty)
        self.games.pack(fill="both", expand=True)

    def _add_players(self, frame: ttk.Frame) -> None:
        top = toolbar(frame)
        self._withdraw = button(top, _("Withdraw"), self._toggle_withdrawal)
        self._challenge = button(top, _("Challenge…"), self._ask_for_challenge)
        self._apart = button(top, _("Keep apart"), self._toggle_apart)
        who = button(top, _("Who is here…"), self._ask_who_is_here, icon="person-plus")
        pack_row(who, self._withdraw, self._apart)
        self._kept_apart = Paragraph(frame, muted=True)
        self._kept_apart.pack(side="bottom", fill="x")
        pack_if(self._challenge, self._event.kind is EventKind.LADDER, side="left")
        headings = words.ranking(self._event, names_tie_breaks=self.app.shows_advanced).headings
        columns = _columns(headings, (50, 150, 46, *[94] * (len(headings) - 3)))
        self.players = Table(frame, columns, on_select=self._follow_selection, multiple=True)
        self.players.pack(fill="both", expand=True)

    # Showing

    def _show(self, event: Event, number: int | None = None) -> None:
        """The selection stays, or else goes to an open game."""
        self._event = event
        self._number = number = min(number or self._number, len(event.rounds))
        self._header.subtitle.set(
            f"{words.kind_names()[event.kind]} · {words.state(event)}", theme.MUTED
        )
        rounds = {at: words.round_title(at) for at in range(1, len(event.rounds) + 1)}
        self._round.set_options(rounds or {0: "–"}, number)
        games = event.rounds[number - 1] if number else ()
        game = self._selected_game
        if not game or all(each.players != game.players for each in games):
            game = next((each for each in games if each.is_open), None)
        self.games.set_rows(
            zip(games, words.pairings(event, number).rows if number else (), strict=True)
        )
        self.games.select(lambda line: bool(game and line[0].players == game.players))
        players = (each.player for each in standings(event))
        self.players.set_rows(zip(players, words.ranking(event).rows, strict=True))
        pairs = ", ".join(" – ".join(names) for names in event.apart)
        self._kept_apart.set(_("Kept apart: {names}").format(names=pairs) if pairs else "")
        enable(self._pair, has_rounds_left(event))
        restyle(self._pair, "neutral" if open_games(event) else "primary")
        enable(self._host, any(is_for_the_host(event, each) for each in games))
        self._follow_selection()

    @property
    def _selected_game(self) -> EventGame | None:
        line = self.games.selected
        return line[0] if line else None

    def _follow_selection(self, _lines: object = None) -> None:
        event, game = self._event, self._selected_game
        is_game = game is not None and game.other is not None
        labels = words.score_labels(event, game, shortened) if game and is_game else {}
        for score, control in self._scores.items():
            control.configure(
                text=labels.get(score, _("A draw") if score is EventGameResult.DRAW else "–")
            )
            enable(control, is_game)
        enable(self._other, self._number)
        chosen = [line[0] for line in self.players.selection]
        are_out = bool(chosen) and all(event.entrants[player].withdrawn for player in chosen)
        self._withdraw.configure(text=_("Enter again") if are_out else _("Withdraw"))
        enable(self._withdraw, chosen)
        are_apart = len(chosen) == 2 and event.are_apart(*chosen)
        self._apart.configure(text=_("Let them meet") if are_apart else _("Keep apart"))
        enable(self._apart, len(chosen) == 2)
        enable(self._challenge, len(chosen) == 1 and chosen[0] in ladder.rungs(event)[1:])

    def _follow_host(self, events: tuple[Event, Event]) -> None:
        """What was read before a change on this screen is passed over."""
        shown, stored = events
        if shown is self._event and stored != shown:
            self._show(stored)

    # Changing

    def _change(
        self, change: Callable[[Event], Event], then: Callable[[Event], object] | None = None
    ) -> None:
        host = running_host(self.app)

        def work() -> Event:
            event = self._events.change(self._id, change)
            if host:
                close_at_host(self._events, host.room)
            return event

        self.run(work, then or self._show)

    def _show_latest(self, event: Event) -> None:
        self._show(event, len(event.rounds))

    def _pair_round(self) -> None:
        """In a lesson, a pupil who is not connected is paired only on the teacher's word."""

        def paired(event: Event) -> None:
            self._at_boards = self._not_connected.intersection(event.present)
            self._show_latest(event)

        def pair(change: Callable[[Event], Event]) -> None:
            self._change(lambda event: with_next_round(change(event)), paired)

        if away := self._not_connected.intersection(self._event.present) - self._at_boards:
            forms.EventAttendanceDialog(self, self._event, away, _("Pair them"), pair)
        else:
            pair(lambda event: event)

    @property
    def _not_connected(self) -> set[int]:
        host = running_host(self.app)
        return not_connected(self._event, host.room) if host else set()

    def _ask_for_table(self) -> None:
        def seat(opener: int, other: int) -> None:
            host = running_host(self.app)
            running = [game.id for game in host.room.referee.games()] if host else []
            self._change(lambda now: with_table(now, opener, other, running), self._show_latest)

        forms.ask_for_table(self, self._event, self._selected_game, seat)

    def _enter_score(self, score: EventGameResult | None) -> None:
        """The selection moves on at once, so that a pile of results can be typed."""
        if (game := self._selected_game) and game.other is not None:
            later = self.games.rows[self.games.rows.index(self.games.selection[0]) + 1 :]
            following = next((each for each, _row in later if each.is_open), game)
            self.games.select(lambda line: line[0] is following)
            self._change(lambda event: event.with_score(game.id, score))

    def _other_scores(self) -> list[MenuItem | None]:
        event, game = self._event, self._selected_game
        labels = words.score_labels(event, game) if game and game.other is not None else {}
        items: list[MenuItem | None] = [
            (text, partial(self._enter_score, score))
            for score, text in labels.items()
            if not score.was_played
        ]
        clear = partial(self._enter_score, None) if labels else None
        can_seat = self._number == len(event.rounds) and len(event.active) > 1
        seat = _("Change a table…"), self._ask_for_table if can_seat else None
        return [seat, *items, None, (_("Clear the result"), clear)]

    def _ask_who_is_here(self) -> None:
        forms.EventAttendanceDialog(self, self._event, (), _("OK"), self._change)

    def _toggle_apart(self) -> None:
        one, other = (line[0] for line in self.players.selection)
        apart = not self._event.are_apart(one, other)
        self._change(lambda event: event.with_apart(one, other, apart=apart))

    def _toggle_withdrawal(self) -> None:
        chosen = [self._event.entrants[line[0]] for line in self.players.selection]

        def toggle(event: Event) -> Event:
            if all(entrant.withdrawn for entrant in chosen):
                return reduce(Event.with_entrant, chosen, event)
            for entrant in chosen:
                event = event.without(event.player_named(entrant.name))
            return event

        self._change(toggle)

    def _ask_for_challenge(self) -> None:
        def add(holder: int) -> None:
            self._change(
                lambda now: ladder.with_challenge(now, challenger, holder), self._show_latest
            )

        challenger, entrants = self.players.selection[0][0], self._event.entrants
        order = ladder.rungs(self._event)
        above = order[: order.index(challenger)][-ladder.REACH :]
        names = {player: entrants[player].name for player in reversed(above)}
        question = _("Whom does {name} challenge?").format(name=entrants[challenger].name)
        dialogs.ask_choice(self, _("A challenge"), question, names, add)

    def _start_at_host(self) -> None:
        def tell(count: int) -> None:
            text = _("Games started: {count}. Their results come in by themselves.")
            event, away = self._event, self._not_connected
            games = (game for game in event.rounds[number - 1] if is_for_the_host(event, game))
            names = [event.entrants[p].name for game in games for p in game.players if p in away]
            if names:
                waiting = _("Not connected, so their games have not started: {names}")
                text = f"{text}\n" * bool(count) + waiting
                text = text.format(count=count, names=", ".join(names))
                dialogs.tell(self, _("Play on the computers"), text)
            else:
                self.app.toast(text.format(count=count), "success")

        if host := running_host(self.app):
            number = self._number
            self.run(partial(start_at_host, self._events, self._id, number, host.room), tell)
        else:
            message = _("Start a lesson and let the pupils join. Then come back to this event.")
            start = partial(self.app.show, TeachLessonRoute())
            dialogs.confirm(self, _("Play on the computers"), message, _("Start lesson"), start)

    def _management(self) -> list[MenuItem | None]:
        unpair = partial(self._change, Event.without_last_round) if self._event.rounds else None
        return [
            (_("Settings…"), partial(menus.edit, self, self._event)),
            (_("Take back the latest pairings"), unpair),
            None,
            (_("Delete the event…"), partial(menus.delete, self, self._event)),
        ]

    def _project(self) -> None:
        self.app.show(EventProjectorRoute(event=self._event, number=self._number))


def _columns(headings: Sequence[str], widths: tuple[int, ...]) -> list[TableColumn[_Line]]:
    def cell(at: int, line: _Line) -> object:
        return line[1][at]

    return [
        TableColumn(heading, partial(cell, at), width, "w" if width > 100 else "center")
        for at, (heading, width) in enumerate(zip(headings, widths, strict=True))
    ]
