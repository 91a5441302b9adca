"""What the user can do with a game, from the menu, the cards or the keyboard."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from operator import attrgetter

from gomoku import Color, IllegalMoveError, Point, Position
from storage import plain
from tutor.coach.analysis.opening_decisions import TournamentOpening
from tutor.data.settings import GAME_TERMS, SHOW_MOVE_NUMBERS
from tutor.i18n import _, explain
from tutor.jobs.engine_process import EngineRequest
from tutor.play.game import GUIDED, Game, GameTerms
from tutor.play.jobs import find_fair_start
from tutor.play.store import player_names, record_of
from tutor.play.turns import DRAW_FROM_MOVE, TurnController
from tutor.players.game_ratings import LevelProgress
from tutor.ui.play import words
from tutor.ui.play.confirmations import ask_before_help, ask_before_leaving
from tutor.ui.shell.app import App
from tutor.ui.shell.routes import RecordsRoute, ReviewRoute
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import dialogs
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.scrolling import ScrollableFrame

SAVE_SECONDS = 15
_FIXED_AT_THE_START = attrgetter("rules", "side", "opening", "clock", "forbidden_loses")


class BaseGameScreen(Screen):
    """The commands of the play screen, which lays them out.

    `terms` are those of the next game. `requested_terms` are set if another screen asked for it.
    """

    requested_terms: GameTerms | None
    cards: ScrollableFrame

    def __init__(self, app: App, flow: TurnController, terms: GameTerms) -> None:
        super().__init__(app, padding=12)
        self.flow, self.terms = flow, replace(terms, guided=False)
        self.standing = LevelProgress()
        self.board = BoardView(self, self._play)
        self.board.numbers = app.session.settings.get(SHOW_MOVE_NUMBERS)
        self._finding: EngineRequest | None = None

    def refresh(self) -> None:
        raise NotImplementedError

    def show_standing(self, standing: LevelProgress) -> None:
        self.standing = standing

    def action(self, command: Callable[..., object]) -> Callable[..., None]:
        """A control's command, which then shows what it changed. The board keeps the keyboard."""

        def act(*values: object) -> None:
            self.board.focus_set()
            command(*values)
            if self.winfo_exists():
                self.refresh()

        return act

    # The terms

    @property
    def has_fixed_players(self) -> bool:
        game = self.flow.game
        return game.is_rated and game.played > 0 and not game.over

    def choose(self, terms: GameTerms) -> None:
        """The opponent and the time apply at once; the rest must wait for a new game.

        A rated game cannot change hands: other players mean a new game.
        """
        game = self.flow.game
        if self.has_fixed_players and terms.opponent != game.terms.opponent:
            ask_before_leaving(self, self.flow, partial(self._apply, terms, starts_afresh=True))
        else:
            self._apply(terms, game.over or not (game.position.stones or game.played))

    def choose_opponent(self, opponent: str) -> None:
        self.choose(replace(self.terms, opponent=opponent))

    def name_friend(self) -> None:
        name = self.action(lambda text: self.choose(self.terms.with_friend(text)))
        dialogs.ask_text(self, _("Friend's name"), _("Who is playing with you?"), name)

    def keep_opponent_of(self, game: Game) -> None:
        self.terms = replace(self.terms, opponent=game.terms.opponent, friend=game.terms.friend)

    def _apply(self, terms: GameTerms, starts_afresh: bool) -> None:
        app, flow = self.app, self.flow
        before, self.terms, playing = self.terms, terms, flow.game.terms
        app.save_setting(GAME_TERMS, plain(replace(terms, friend="")))
        if starts_afresh:
            flow.reset(terms)
            return
        flow.set_players(terms.opponent, playing.side, terms.seconds, terms.friend)
        if all(_FIXED_AT_THE_START(terms) != _FIXED_AT_THE_START(old) for old in (before, playing)):
            app.toast(_("This applies to the next game."))

    # Beginning a game

    def begin(self, game: Game, note: str = "") -> None:
        """In place of the present game, once the user agrees to leave that."""

        def begin() -> None:
            self.keep_opponent_of(game)
            self.flow.begin(game)
            if note:
                self.app.toast(note)

        ask_before_leaving(self, self.flow, begin)

    def start(self) -> None:
        self.begin(Game.new(self._next_terms))

    def start_guided(self) -> None:
        self.begin(Game.new(GUIDED))

    def start_fair(self) -> None:
        """From a few stones that leave neither side ahead."""
        terms = self.terms

        def begin(position: Position) -> None:
            self.begin(Game.new(terms, position), _("A fair start: neither side seems ahead."))

        if not (self._finding and self._finding.pending):
            self._finding = self.submit(find_fair_start, terms.rules, on_done=begin, lane="starts")

    def reset(self) -> None:
        ask_before_leaving(self, self.flow, partial(self.flow.reset, self._next_terms))

    @property
    def _next_terms(self) -> GameTerms:
        """A newcomer who starts a guided game again keeps their guide."""
        game = self.flow.game
        return replace(self.terms, guided=game.terms.guided and not game.over)

    # During the game

    def _play(self, point: Point) -> None:
        if self.flow.game.computers_turn and not self.flow.started:
            self.start()
        elif self.board.hover and point not in self.flow.game.position.stones:
            try:
                self.flow.play(point)
            except IllegalMoveError as error:
                self.app.toast(explain(error), "warning")

    def undo(self) -> None:
        def undo() -> None:
            if self.flow.game.can_undo or self.flow.held:  # The clock may have run out meanwhile.
                self.flow.undo()

        if self.flow.game.can_undo or self.flow.held:
            ask_before_help(self, self.flow, _("Undo"), self.action(undo))

    @property
    def help_lock(self) -> str:
        """Why no help may be given now. Homework has its own terms."""
        return "" if self.terms.homework else self.app.why_no_help()

    def hint(self) -> None:
        def hint() -> None:
            if self.flow.can_hint:
                self.flow.next_hint()

        if reason := self.help_lock:
            self.app.toast(reason, "warning")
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

    def toggle_numbers(self) -> None:
        self.board.numbers = not self.board.numbers
        self.board.redraw()
        self.app.save_setting(SHOW_MOVE_NUMBERS, self.board.numbers)

    def save(self) -> None:
        def acknowledge(saved: bool) -> None:
            if saved:
                self.app.toast(_("Saved in your records."), "success")

        if self.flow.game.position.stones:
            self.flow.list_in_records()
            self.run(partial(self.app.saves.flush, SAVE_SECONDS), acknowledge)

    def view_records(self) -> None:
        self.app.show(RecordsRoute(owner_id=self.app.session.id))

    # After the game

    def go_on(self) -> None:
        """Back to what asked for the game. The result has been seen, so the board is cleared."""
        if not self.terms.homework:
            self.flow.reset(self.terms)
        self.app.back()

    def rematch(self, level: int) -> None:
        self.choose_opponent(f"level{level}")
        self.start()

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
