"""The main screen: the board on the left, then the state of the game, then the menu."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import ttkbootstrap as ttk

from gomoku import Color, ForbiddenMoveError, Point, Position
from tutor.course.mistakes import Mistakes
from tutor.i18n import _, explain
from tutor.jobs.engine_process import Request
from tutor.play.game import Game, Terms
from tutor.play.jobs import find_fair_start
from tutor.play.store import player_names
from tutor.play.turns import GameFlow
from tutor.players.experience import Experience
from tutor.players.game_ratings import GameRatings
from tutor.ui.play.coach import CoachCard
from tutor.ui.play.menu import GameCommands, GameMenu, remembered_terms
from tutor.ui.play.status import SearchCard, StatusCard
from tutor.ui.shell.app import App
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import dialogs, theme
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.controls import Form, Scroller, pack_if
from tutor.ui.widgets.overlays import Overlay
from tutor.ui.widgets.theme import px

COLUMN_WIDTH = 250
GAP = 14
SAVE_SECONDS = 15
FEW_MOVES = 3  # a game this short is given up without a question


class PlayScreen(Screen):
    """Opens on the user's current game, on a `position` to play on from, or on homework `terms`.

    The game outlives the screen. Each piece of homework has one of its own.
    """

    def __init__(
        self,
        app: App,
        position: Position | None = None,
        side: Color | None = None,
        terms: Terms | None = None,
        returning: bool = False,
    ) -> None:
        super().__init__(app, padding=12)
        self._homework = terms if terms and terms.homework else None
        self._store = app.game_store()
        self._drawn: tuple[Position, list[Overlay]] | None = None
        self._advised: object = None
        self._finding: Request | None = None
        terms = terms or remembered_terms(app.session.settings)
        key = f"play {terms.homework}"
        first_visit = key not in app.kept
        if first_visit:
            experience = Experience.of(app.folder)
            app.kept[key] = GameFlow(app.engine, Game.new(terms), self._store.save, experience)
        self.flow: GameFlow = app.kept[key]
        if position:
            self._play_on(position, replace(terms, side=side or position.to_move))
        elif self._homework and self.flow.game.over and not returning:
            self.flow.reset(terms)
        self._build(terms)
        self._bind_keys()
        if first_visit and not position:
            resumable = partial(self._store.resumable, terms.homework)
            self.run(resumable, self._resume, on_error=lambda error: self._note(explain(error)))

    def remember(self) -> dict[str, Any]:
        return {"terms": self._homework, "returning": True} if self._homework else {}

    def on_show(self) -> None:
        self.board.focus_set()
        self.flow.attach(self._refresh)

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

    def _build(self, terms: Terms) -> None:
        app, flow = self.app, self.flow
        self.board = BoardView(self, self._play)
        self.board.pack(side="left", fill="y")
        self._panel = Scroller(self)
        self._panel.pack(side="left", fill="both", expand=True, padx=(px(GAP), 0))
        self._news = ttk.Frame(self._panel.body)
        self._status = StatusCard(self._news, flow, app.session.name)
        self._status.pack(fill="x", pady=(0, px(8)))
        self._search = SearchCard(self._news, flow)
        self._coach = CoachCard(self._news, app, flow, self.action, self.hint, self.review)
        self._coach.pack(fill="x", pady=(0, px(8)))
        commands = GameCommands(
            start=self.start,
            start_fair=self.start_fair,
            reset=self.reset,
            undo=self.undo,
            resign=self.resign,
            swap_sides=self.swap_sides,
            save=self.save,
            open_in_lab=self.open_in_lab,
            show_keys=self.show_keys,
        )
        self._menu = GameMenu(self._panel.body, app, flow, self.board, terms, self.action, commands)
        self.bind("<Configure>", self._arrange)

    def _arrange(self, event: tk.Event[Any]) -> None:
        """The panel is two columns where there is room, and otherwise one that scrolls."""
        width, height = event.width - px(24), event.height - px(24)
        column, gap = px(COLUMN_WIDTH), px(GAP)
        two_columns = width - 2 * (column + gap) >= 0.7 * height
        side = min(height, width - (2 if two_columns else 1) * (column + gap) - gap)
        spare = max(0, width - side - (2.8 if two_columns else 1.8) * column)
        self.board.configure(width=max(px(100), side))
        self.board.pack_configure(padx=(round(spare / 2), 0))
        self._panel.pack_configure(padx=(gap, round(spare / 2)))
        body = self._panel.body
        body.columnconfigure(0, weight=1, uniform="column")
        body.columnconfigure(1, weight=int(two_columns), uniform="column" if two_columns else "")
        self._news.grid(row=0, column=0, sticky="new", padx=(0, gap // 2 * two_columns))
        self._menu.grid(row=int(not two_columns), column=int(two_columns), sticky="new")
        self._menu.grid_configure(padx=(gap // 2 * two_columns, 0))

    def _refresh(self) -> None:
        flow, game = self.flow, self.flow.game
        self.board.hover = game.users_turn
        if self._drawn != (wanted := (flow.shown, self._coach.overlays())):
            self._drawn = wanted
            self.board.show(*wanted)
        for part in (self._status, self._search, self._coach, self._menu):
            part.refresh()
        pack_if(self._search, game.terms.opponent, fill="x", pady=(0, px(8)), after=self._status)
        if self._advised != (stage := game.id if game.over else self._advised or "new"):
            self._advised = stage
            self.run(self._look_up_advice, self._show_advice, on_error=lambda _error: None)

    def _look_up_advice(self) -> tuple[int, int]:
        self.app.saves.flush(SAVE_SECONDS)  # the rating must count the game that just ended
        session = self.app.session
        return GameRatings(session).suggested_level(), Mistakes(session).due_count()

    def _show_advice(self, advice: tuple[int, int]) -> None:
        level, self._coach.retries_due = advice
        self._menu.suggest(level)
        self._coach.refresh()

    # Beginning a game

    def _resume(self, game: Game | None) -> None:
        if game and not self.flow.started:
            self.flow.begin(game)
            self._menu.show_opponent(game.terms.opponent)
            self._menu.refresh()
            self.app.toast(_("Your unfinished game is back on the board."))

    def _play_on(self, position: Position, terms: Terms) -> None:
        if self._would_lose_game():
            self.flow.list_in_records()
            self.app.toast(_("The game you were playing is saved in your records."))
        self.flow.begin(Game.new(terms, position))

    def start(self) -> None:
        self._give_up(lambda: self.flow.begin(Game.new(self._menu.terms)))

    def start_fair(self) -> None:
        """From a few stones that leave neither side ahead."""
        terms = self._menu.terms

        def begin(position: Position) -> None:
            self._give_up(lambda: self.flow.begin(Game.new(terms, position)))

        if not (self._finding and self._finding.pending):
            self._finding = self.submit(find_fair_start, terms.rules, on_done=begin, lane="starts")

    def reset(self) -> None:
        self._give_up(lambda: self.flow.reset(self._menu.terms))

    def _would_lose_game(self) -> bool:
        game = self.flow.game
        return not game.over and not game.listed and game.played > FEW_MOVES

    def _give_up(self, then: Callable[[], None]) -> None:
        game, title = self.flow.game, _("Leave this game?")

        def save_first() -> None:
            self.flow.list_in_records()
            then()

        if self._homework and game.played and not game.over:
            message = _("Your teacher will see that it was not finished.")
            dialogs.confirm(self, title, message, _("Leave it"), then)
        elif self._would_lose_game():
            dialog = dialogs.Dialog(self, title, _("It is not finished, and not in your records."))
            dialog.add_button(_("Cancel"))
            dialog.add_button(_("Discard it"), then)
            dialog.add_button(_("Save it first"), save_first, default=True)
        else:
            then()

    # During the game

    def _play(self, point: Point) -> None:
        if self.flow.game.computers_turn and not self.flow.started:
            self.start()
        elif point not in self.flow.game.position.stones:
            try:
                self.flow.play(point)
            except ForbiddenMoveError as error:
                self._note(explain(error))

    def undo(self) -> None:
        if self.flow.game.can_undo or self.flow.held:
            self.flow.undo()

    def hint(self) -> None:
        if self.flow.can_hint:
            self.flow.next_hint()

    def resign(self) -> None:
        message = _("The game ends as a loss, and is saved in your records.")
        dialogs.confirm(self, _("Resign this game?"), message, _("Resign"), self.flow.resign)

    def swap_sides(self) -> None:
        terms = self.flow.game.terms
        self.flow.set_players(terms.opponent, terms.side.opponent, terms.seconds)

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
                "review",
                position=game.position,
                game_id=game.id,
                student=game.terms.side if game.terms.opponent else None,
                black=names[Color.BLACK],
                white=names[Color.WHITE],
                played_at=game.started_at,
            )

    def open_in_lab(self) -> None:
        self.app.show("lab", position=self.flow.game.position)

    def _note(self, text: str) -> None:
        self.app.toast(text, "warning")

    # The keyboard

    def _bind_keys(self) -> None:
        keys: dict[str, Callable[[], object]] = {
            "<h> <H>": self.hint,
            "<u> <U> <Control-z> <BackSpace>": self.undo,
            "<n> <N>": self._menu.numbers.invoke,
            "<r> <R>": self.review,
            "<Control-n> <F2>": self.start,
            "<Control-s>": self.save,
            "<Control-o>": partial(self.app.show, "records"),
            "<Escape>": self.board.focus_set,
            "<F1>": self.show_keys,
        }
        for sequences, command in keys.items():
            for sequence in sequences.split():
                self.key(sequence, command)

    def show_keys(self) -> None:
        dialog = dialogs.Dialog(self, _("Keys"))
        form = Form(dialog.body)
        form.pack(fill="x")
        for meaning, keys in (
            (_("Choose a point"), "← ↑ → ↓"),
            (_("Place a stone"), "Enter, Space"),
            (_("Hint"), "H"),
            (_("Undo"), "U, Ctrl+Z"),
            (_("Move numbers"), "N"),
            (_("Review this game"), "R"),
            (_("Start"), "Ctrl+N, F2"),
            (_("Save record"), "Ctrl+S"),
            (_("View records"), "Ctrl+O"),
            (_("Go to the next control"), "Tab"),
            (_("Return to the board"), "Esc"),
            (_("Back"), "Alt+←"),
        ):
            form.add(meaning, ttk.Label(form, text=keys, font=theme.BOLD, anchor="e"))
        dialog.add_button(_("OK"), default=True)
