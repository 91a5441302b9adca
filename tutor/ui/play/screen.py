"""The main screen: the board on the left, then the state of the game, then the menu."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import ttkbootstrap as ttk

from gomoku import Position
from tutor.course.suggested_audience import update_audience
from tutor.i18n import _, explain
from tutor.play.game import Game, GameTerms
from tutor.play.store import remembered_terms
from tutor.play.turns import TurnController
from tutor.players.game_ratings import LevelProgress, RatedResultStore
from tutor.players.lost_game_memory import Experience
from tutor.ui.play import words
from tutor.ui.play.coach import CoachCard
from tutor.ui.play.commands import BaseGameScreen
from tutor.ui.play.confirmations import would_be_lost
from tutor.ui.play.menu import GameMenu
from tutor.ui.play.opening_rule_steps import OpeningRulePromptPanel, opening_overlays, wants_a_point
from tutor.ui.play.opponent_ladder import LadderStrip
from tutor.ui.play.result import ResultCard
from tutor.ui.play.shortcut_list import show_keys
from tutor.ui.play.status import StatusCard
from tutor.ui.shell.app import App
from tutor.ui.shell.navigation import Route
from tutor.ui.shell.routes import PlayRoute
from tutor.ui.widgets import sounds
from tutor.ui.widgets.board_overlays import Overlay
from tutor.ui.widgets.scrolling import ScrollableFrame
from tutor.ui.widgets.theme import px

NARROWEST_COLUMN, WIDEST_COLUMN = 366, 420
GAP, LADDER_WIDTH, SLIM_LADDER_WIDTH = 14, 104, 54
TICK_MILLISECONDS, DRAWING_MILLISECONDS = 200, 50


class PlayScreen(BaseGameScreen):
    """Opens on the user's current game, on a `position` to play on from, or on new `terms`.

    The game outlives the screen. Each piece of homework has one of its own. Other terms give way
    to a game that is unfinished.
    """

    def __init__(self, app: App, route: PlayRoute) -> None:
        terms, flows = route.terms or remembered_terms(app.session.settings), app.state.flows
        store, first_visit = app.game_store(), terms.homework not in flows
        if first_visit:
            experience = Experience.of(app.folder)
            flows[terms.homework] = TurnController(
                app.engine, Game.new(terms), store.save, experience
            )
        super().__init__(app, flows[terms.homework], terms)
        self.requested_terms = None if route.position else route.terms
        self._drawn: tuple[Position, list[Overlay]] | None = None
        self._result: ResultCard | None = None
        self._was_running = False
        if route.position:
            self._play_on(route.position, replace(terms, side=route.side or route.position.to_move))
        elif self.requested_terms and not route.returning:
            if self.flow.game.over or not self.flow.game.is_under_way:
                self.flow.reset(terms)
            else:
                self._say_resumed()
        self.keep_opponent_of(self.flow.game)
        self._build()
        self._bind_keys()

        def look_up() -> tuple[LevelProgress, Game | None]:
            is_resuming = first_visit and not route.position
            unfinished = store.resumable(terms.homework) if is_resuming else None
            return RatedResultStore(app.session).standing(), unfinished

        def read_history() -> None:
            self.run(look_up, self._arrive, lambda error: app.toast(explain(error), "warning"))
            app.run(partial(update_audience, app.session))

        # Threads that read a year's results would slow the first drawing.
        self.later(DRAWING_MILLISECONDS, read_history)

    def remember(self) -> Route:
        return PlayRoute(terms=self.requested_terms and self.terms, returning=True)

    def on_show(self) -> None:
        self.board.focus_set()
        self.flow.attach(self.refresh)
        self._tick()

    def _tick(self) -> None:
        self.later(TICK_MILLISECONDS, self._tick)
        if self.flow.game.clock and self.flow.tick():
            self._status.show_clocks()

    def on_leave(self) -> None:
        self.flow.detach()

    # Layout

    def _build(self) -> None:
        self.board.pack(side="left", fill="y")
        self._panel = ttk.Frame(self)
        self._panel.pack(side="left", fill="both", expand=True, padx=(px(GAP), 0))
        # Only the cards scroll, so the whole menu shows however much the coach has to say.
        self.cards = ScrollableFrame(self._panel, tall=2)
        column = self.cards.body
        column.columnconfigure(0, weight=1)
        column.rowconfigure(1, weight=1)
        self._status = StatusCard(column, self.flow, self.app.session.name, self.name_friend)
        self._status.grid(row=0, sticky="ew", pady=(0, px(8)))
        self._coach = CoachCard(column, self)
        self._coach.grid(row=1, sticky="nsew", pady=(0, px(8)))
        self._guide = OpeningRulePromptPanel(column, self.action(self.flow.answer))
        self._guide.grid(row=1, sticky="nsew", pady=(0, px(8)))
        self._menu = GameMenu(self._panel, self)
        self._menu.pack(side="bottom", fill="x")
        self.cards.pack(fill="both", expand=True)
        self._ladder = LadderStrip(self, self.action(self.choose_opponent), is_upright=True)
        self.bind("<Configure>", self._arrange)

    def _arrange(self, event: tk.Event[Any]) -> None:
        """The board is as large as fits, and stands in the middle with the column beside it.

        The ladder stands on its other side, and is slim where the board needs the room.
        """
        width, height = event.width - px(24 + GAP), event.height - px(24)
        room = width - px(NARROWEST_COLUMN)
        is_slim = room - height < px(LADDER_WIDTH)
        ladder = 0 if self.terms.homework else px(SLIM_LADDER_WIDTH if is_slim else LADDER_WIDTH)
        side = min(height, room - ladder)
        margin = max(0, width - ladder - side - px(WIDEST_COLUMN)) // 2
        if ladder:
            self._ladder.place(x=margin, width=ladder - px(GAP), height=height)
            self._ladder.make_slim(is_slim)
        self.board.configure(width=max(px(100), side))
        self.board.pack_configure(padx=(margin + ladder, 0))
        self._panel.pack_configure(padx=(px(GAP), margin))

    def refresh(self) -> None:
        flow, game = self.flow, self.flow.game
        opening = None if game.over else game.opening
        self.board.hover = game.users_turn and (not opening or wants_a_point(opening))
        if self.board.forbidden == game.terms.forbidden_loses:
            self.board.forbidden = not game.terms.forbidden_loses
            self.board.redraw()
        for part in (self._coach, self._status, self._menu):
            part.refresh()
        overlays = opening_overlays(opening) if opening else self._coach.overlays()
        if self._drawn != (wanted := (flow.shown, overlays)):
            if self._drawn and len(flow.shown.moves) == len(self._drawn[0].moves) + 1:
                sounds.play("stone")
            self._drawn = wanted
            self.board.show(*wanted)
        self._ladder.mark(game.terms.level)
        if opening:
            names = words.names_by_seat(game, self.app.session.name)
            self._guide.show(opening, names, game.users_turn)
        for card, is_shown in (
            (self._status, not game.over),
            (self._coach, not (game.over or opening)),
            (self._guide, opening),
        ):
            card.grid() if is_shown else card.grid_remove()
        self._follow_result()
        self._was_running = not game.over

    def _follow_result(self) -> None:
        """The result takes the place of the players and the coach."""
        game = self.flow.game
        if self._result and not (game.over and game.id == self._result.game.id):
            self._result.destroy()
            self._result = None
        if game.over and not self._result:
            self._result = ResultCard(self.cards.body, self)
            self._result.grid(row=0, rowspan=2, sticky="nsew", pady=(0, px(8)))
            if self._was_running:
                self._result.celebrate()

    # Arriving

    def _arrive(self, found: tuple[LevelProgress, Game | None]) -> None:
        standing, game = found
        self.show_standing(standing)
        if game and not self.flow.started:
            self.keep_opponent_of(game)
            self.flow.begin(game)
            self._say_resumed()

    def show_standing(self, standing: LevelProgress) -> None:
        super().show_standing(standing)
        self._ladder.show(standing, self.flow.game.terms.level)

    def _say_resumed(self) -> None:
        if self.flow.game.is_at_stake:
            self.app.toast(_("Your unfinished game is back on the board. It is still rated."))
        else:
            self.app.toast(_("Your unfinished game is back on the board."))

    def _play_on(self, position: Position, terms: GameTerms) -> None:
        game = Game.new(terms, position)
        if self.flow.game.is_at_stake:
            self.begin(game)
            return
        if would_be_lost(self.flow.game):
            self.flow.list_in_records()
            self.app.toast(_("The game you were playing is saved in your records."))
        self.flow.begin(game)

    # The keyboard

    def _bind_keys(self) -> None:
        keys: dict[str, Callable[[], object]] = {
            "<h>": self.hint,
            "<u> <Control-z> <BackSpace>": self.undo,
            "<n>": self.toggle_numbers,
            "<r>": self.review,
            "<Control-n> <F2>": self.start,
            "<Control-s>": self.save,
            "<Control-o>": self.view_records,
            "<Escape>": self.board.focus_set,
            "<F1>": partial(show_keys, self),
        }
        for sequences, command in keys.items():
            for sequence in sequences.split():
                self.key(sequence, command)
