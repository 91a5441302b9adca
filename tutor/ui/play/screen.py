"""The main screen: the board on the left, then the state of the game, then the menu."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import ttkbootstrap as ttk

from gomoku import Color, IllegalMoveError, Point, Position
from tutor.coach.analysis.opening_decisions import TournamentOpening
from tutor.i18n import _, explain
from tutor.jobs.engine_process import EngineRequest
from tutor.play.game import GUIDED, Game, GameTerms
from tutor.play.jobs import find_fair_start
from tutor.play.store import player_names, record_of
from tutor.play.turns import DRAW_FROM_MOVE, TurnController
from tutor.players.game_ratings import LevelProgress, RatedResultStore
from tutor.players.lost_game_memory import Experience
from tutor.ui.play import words
from tutor.ui.play.coach import CoachCard
from tutor.ui.play.confirmations import ask_before_help, ask_before_leaving, would_be_lost
from tutor.ui.play.menu import GameMenu, remembered_terms
from tutor.ui.play.opening_rule_steps import OpeningRulePromptPanel, opening_overlays, wants_a_point
from tutor.ui.play.opponent_ladder import LadderStrip
from tutor.ui.play.result import ResultCard
from tutor.ui.play.shortcut_list import show_keys
from tutor.ui.play.status import StatusCard
from tutor.ui.shell.app import App
from tutor.ui.shell.navigation import Route
from tutor.ui.shell.routes import PlayRoute, RecordsRoute, ReviewRoute
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import dialogs, sounds
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.board_overlays import Overlay
from tutor.ui.widgets.scrolling import ScrollableFrame
from tutor.ui.widgets.theme import px

NARROWEST_COLUMN, WIDEST_COLUMN = 366, 420
GAP, LADDER_WIDTH = 14, 104
SAVE_SECONDS = 15
TICK_MILLISECONDS = 200


class PlayScreen(Screen):
    """Opens on the user's current game, on a `position` to play on from, or on new `terms`.

    The game outlives the screen. Each piece of homework has one of its own. Other terms give way
    to a game that is unfinished.
    """

    def __init__(self, app: App, route: PlayRoute) -> None:
        super().__init__(app, padding=12)
        terms = route.terms
        self._homework = terms if terms and terms.homework else None
        self.errand = None if route.position else terms
        self._store = app.game_store()
        self._drawn: tuple[Position, list[Overlay]] | None = None
        self._result: ResultCard | None = None
        self._was_running = False
        self._finding: EngineRequest | None = None
        terms = terms or remembered_terms(app.session.settings)
        flows = app.state.flows
        first_visit = terms.homework not in flows
        if first_visit:
            experience = Experience.of(app.folder)
            flows[terms.homework] = TurnController(
                app.engine, Game.new(terms), self._store.save, experience
            )
        self.flow: TurnController = flows[terms.homework]
        if route.position:
            self._play_on(route.position, replace(terms, side=route.side or route.position.to_move))
        elif self.errand and not route.returning:
            if self.flow.game.over or not self.flow.game.is_under_way:
                self.flow.reset(terms)
            else:
                self._say_resumed()
        self._build(terms)
        self._bind_keys()
        look_up = partial(self._look_up, resuming=first_visit and not route.position)
        self.run(look_up, self._arrive, on_error=lambda error: self._note(explain(error)))

    def remember(self) -> Route:
        return PlayRoute(terms=self.errand and self._menu.terms, returning=True)

    def on_show(self) -> None:
        self.board.focus_set()
        self.flow.attach(self._refresh)
        self._tick()

    def _tick(self) -> None:
        self.later(TICK_MILLISECONDS, self._tick)
        if self.flow.game.clock and self.flow.tick():
            self._status.show_clocks()

    def on_leave(self) -> None:
        self.flow.detach()

    def action(self, command: Callable[..., object]) -> Callable[..., None]:
        """A control's command, which also hands the keyboard back to the board."""

        def act(*values: object) -> None:
            self.board.focus_set()
            command(*values)
            if self.winfo_exists():
                self._refresh()

        return act

    # Layout

    def _build(self, terms: GameTerms) -> None:
        app, flow = self.app, self.flow
        self.board = BoardView(self, self._play)
        self.board.pack(side="left", fill="y")
        self._panel = ttk.Frame(self)
        self._panel.pack(side="left", fill="both", expand=True, padx=(px(GAP), 0))
        # Only the cards scroll, so the whole menu shows however much the coach has to say.
        self.cards = ScrollableFrame(self._panel, tall=2)
        column = self.cards.body
        column.columnconfigure(0, weight=1)
        column.rowconfigure(1, weight=1)
        self._status = StatusCard(column, flow, app.session.name, self._name_friend)
        self._status.grid(row=0, sticky="ew", pady=(0, px(8)))
        self._coach = CoachCard(column, app, flow, self.board, self.action, self.hint)
        self._coach.grid(row=1, sticky="nsew", pady=(0, px(8)))
        self._guide = OpeningRulePromptPanel(column, self.action(flow.answer))
        self._guide.grid(row=1, sticky="nsew", pady=(0, px(8)))
        self._menu = GameMenu(self._panel, self, terms)
        self._menu.pack(side="bottom", fill="x")
        self.cards.pack(fill="both", expand=True)
        self._ladder = LadderStrip(self, self.action(self._menu.choose_opponent), is_upright=True)
        self.bind("<Configure>", self._arrange)

    def _arrange(self, event: tk.Event[Any]) -> None:
        """The board is as large as fits, and stands in the middle with the column beside it.

        The ladder stands on its other side, if there is room left.
        """
        width, height = event.width - px(24 + GAP), event.height - px(24)
        side = min(height, width - px(NARROWEST_COLUMN))
        has_room = width - side - px(NARROWEST_COLUMN) >= px(LADDER_WIDTH)
        ladder = px(LADDER_WIDTH) if has_room and not self._homework else 0
        margin = max(0, width - ladder - side - px(WIDEST_COLUMN)) // 2
        if ladder:
            self._ladder.place(x=margin, width=ladder - px(GAP), height=side)
        else:
            self._ladder.place_forget()
        self.board.configure(width=max(px(100), side))
        self.board.pack_configure(padx=(margin + ladder, 0))
        self._panel.pack_configure(padx=(px(GAP), margin))

    def _refresh(self) -> None:
        flow, game = self.flow, self.flow.game
        opening = None if game.over else game.opening
        self.board.hover = game.users_turn and (not opening or wants_a_point(opening))
        if self.board.forbidden == game.terms.forbidden_loses:
            self.board.forbidden = not game.terms.forbidden_loses
            self.board.redraw()
        overlays = opening_overlays(opening) if opening else self._coach.overlays()
        if self._drawn != (wanted := (flow.shown, overlays)):
            if self._drawn and len(flow.shown.moves) == len(self._drawn[0].moves) + 1:
                sounds.play("stone")
            self._drawn = wanted
            self.board.show(*wanted)
        for part in (self._coach, self._status, self._menu):
            part.refresh()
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

    # The end of a game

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

    def go_on(self) -> None:
        """Back to what asked for the game. The result has been seen, so the board is cleared."""
        if not self._homework:
            self.flow.reset(self._menu.terms)
        self.app.back()

    def rematch(self, level: int) -> None:
        self._menu.choose_opponent(f"level{level}")
        self.start()

    # Beginning a game

    def _look_up(self, resuming: bool) -> tuple[LevelProgress, Game | None]:
        homework = self._menu.terms.homework
        unfinished = self._store.resumable(homework) if resuming else None
        return RatedResultStore(self.app.session).standing(), unfinished

    def _arrive(self, found: tuple[LevelProgress, Game | None]) -> None:
        standing, game = found
        self.show_standing(standing)
        if game and not self.flow.started:
            self._begin(game)
            self._say_resumed()

    def show_standing(self, standing: LevelProgress) -> None:
        self._menu.standing = standing
        self._ladder.show(standing, self.flow.game.terms.level)

    def _say_resumed(self) -> None:
        if self.flow.game.is_at_stake:
            self.app.toast(_("Your unfinished game is back on the board. It is still rated."))
        else:
            self.app.toast(_("Your unfinished game is back on the board."))

    def _play_on(self, position: Position, terms: GameTerms) -> None:
        game = Game.new(terms, position)
        if self.flow.game.is_at_stake:
            self.give_up(partial(self._begin, game))
            return
        if would_be_lost(self.flow.game):
            self.flow.list_in_records()
            self.app.toast(_("The game you were playing is saved in your records."))
        self.flow.begin(game)

    def start_guided(self) -> None:
        self.give_up(lambda: self._begin(Game.new(GUIDED)))

    def _begin(self, game: Game) -> None:
        self.flow.begin(game)
        self._menu.follow_game()
        self._menu.refresh()

    def start(self) -> None:
        self.give_up(lambda: self.flow.begin(Game.new(self._next_terms)))

    def start_fair(self) -> None:
        """From a few stones that leave neither side ahead."""
        terms = self._menu.terms

        def begin(position: Position) -> None:
            self.give_up(lambda: self.flow.begin(Game.new(terms, position)))

        if not (self._finding and self._finding.pending):
            self._finding = self.submit(find_fair_start, terms.rules, on_done=begin, lane="starts")

    def reset(self) -> None:
        self.give_up(lambda: self.flow.reset(self._next_terms))

    @property
    def _next_terms(self) -> GameTerms:
        """A newcomer who starts a guided game again keeps their guide."""
        game = self.flow.game
        return replace(self._menu.terms, guided=game.terms.guided and not game.over)

    def give_up(self, then: Callable[[], None]) -> None:
        """Asks before `then` replaces the game."""
        ask_before_leaving(self, self.flow, partial(self._leave_game, then))

    def _leave_game(self, then: Callable[[], None]) -> None:
        is_resigning = self.flow.game.is_at_stake
        then()
        if is_resigning:
            self.app.toast(_("You resigned. The game is in your records."))

    # During the game

    def _play(self, point: Point) -> None:
        if self.flow.game.computers_turn and not self.flow.started:
            self.start()
        elif self.board.hover and point not in self.flow.game.position.stones:
            try:
                self.flow.play(point)
            except IllegalMoveError as error:
                self._note(explain(error))

    def undo(self) -> None:
        def undo() -> None:
            if self.flow.game.can_undo or self.flow.held:  # The clock may have run out meanwhile.
                self.flow.undo()

        if self.flow.game.can_undo or self.flow.held:
            ask_before_help(self, self.flow, _("Undo"), self.action(undo))

    def hint(self) -> None:
        def hint() -> None:
            if self.flow.can_hint:
                self.flow.next_hint()

        if reason := not self._homework and self.app.why_no_help():
            self._note(reason)
        elif self.flow.can_hint:
            ask_before_help(self, self.flow, _("Take the hint"), self.action(hint))

    def resign(self) -> None:
        message = _("The game ends as a loss, and is saved in your records.")
        dialogs.confirm(self, _("Resign this game?"), message, _("Resign"), self.flow.resign)

    def offer_draw(self) -> None:
        flow, game = self.flow, self.flow.game
        offerer = words.names_by_seat(game, self.app.session.name)[game.state.seat_on_turn]
        if not game.terms.opponent:
            message = _("{name} offers a draw. Does the other player agree?").format(name=offerer)
            dialogs.confirm(self, _("A draw?"), message, _("Agree"), flow.offer_draw)
        elif len(game.position.moves) < DRAW_FROM_MOVE:
            text = _("It is too early: the computer takes no draw before move {number}.")
            self.app.toast(text.format(number=DRAW_FROM_MOVE))
        elif not flow.offer_draw():
            self.app.toast(_("The computer wants to play on."))

    def swap_sides(self) -> None:
        terms = self.flow.game.terms
        self.flow.set_players(terms.opponent, terms.side.opponent, terms.seconds)

    def _name_friend(self) -> None:
        def name(text: str) -> None:
            self._menu.choose(self._menu.terms.with_friend(text))

        dialogs.ask_text(self, _("Friend's name"), _("Who is playing with you?"), self.action(name))

    def save(self) -> None:
        def acknowledge(saved: bool) -> None:
            if saved:
                self.app.toast(_("Saved in your records."), "success")

        if self.flow.game.position.stones:
            self.flow.list_in_records()
            self.run(partial(self.app.saves.flush, SAVE_SECONDS), acknowledge)

    def review(self) -> None:
        game = self.flow.game
        if game.over and game.position.moves:
            names = player_names(game, self.app.session.name)
            self.app.show(
                ReviewRoute(
                    position=game.position,
                    game_id=game.id,
                    student=game.terms.side if game.terms.opponent else None,
                    black=names[Color.BLACK],
                    white=names[Color.WHITE],
                    played_at=game.started_at,
                    tournament_opening=TournamentOpening.of(record_of(game, self.app.session.name)),
                )
            )

    def _note(self, text: str) -> None:
        self.app.toast(text, "warning")

    # The keyboard

    def _bind_keys(self) -> None:
        keys: dict[str, Callable[[], object]] = {
            "<h>": self.hint,
            "<u> <Control-z> <BackSpace>": self.undo,
            "<n>": self._menu.toggle_numbers,
            "<r>": self.review,
            "<Control-n> <F2>": self.start,
            "<Control-s>": self.save,
            "<Control-o>": partial(self.app.show, RecordsRoute(owner_id=self.app.session.id)),
            "<Escape>": self.board.focus_set,
            "<F1>": partial(show_keys, self),
        }
        for sequences, command in keys.items():
            for sequence in sequences.split():
                self.key(sequence, command)
