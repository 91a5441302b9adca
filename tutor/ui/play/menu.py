"""The menu on the right: the terms of the game, and what can be done with it."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import ttkbootstrap as ttk

from gomoku import MAX_SIZE, MIN_SIZE, Color, Rules
from storage import parser, plain
from tutor.coach.sentences import rule_names
from tutor.data.settings import Settings
from tutor.i18n import _
from tutor.play.game import Terms
from tutor.play.turns import GameFlow
from tutor.ui.play import words
from tutor.ui.shell.app import App
from tutor.ui.widgets import theme
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.controls import Choice, Paragraph, Switch, button, enable
from tutor.ui.widgets.theme import px

T = TypeVar("T")
THINKING_SECONDS = (0.2, 0.5, 1.0, 2.0, 3.0, 5.0, 10.0, 20.0, 30.0, 60.0)

Command = Callable[[], object]
# Wraps a control's command, so that the screen shows what it changed.
Act = Callable[[Callable[..., object]], Callable[..., None]]


@dataclass(frozen=True)
class GameCommands:
    start: Command
    start_fair: Command
    reset: Command
    undo: Command
    resign: Command
    swap_sides: Command
    save: Command
    open_in_lab: Command
    show_keys: Command


def remembered_terms(settings: Settings) -> Terms:
    with suppress(ValueError):
        return parser(Terms)(settings.get("terms", {}))
    return Terms()


class GameMenu(ttk.Frame):
    def __init__(
        self,
        parent: tk.Misc,
        app: App,
        flow: GameFlow,
        board: BoardView,
        terms: Terms,
        act: Act,
        commands: GameCommands,
    ) -> None:
        super().__init__(parent)
        self._app, self._flow, self._board, self._act = app, flow, board, act
        self._homework = terms if terms.homework else None
        self._suggested = ""
        self.columnconfigure((0, 1), weight=1, uniform="half")
        if self._homework:
            title = Paragraph(self, terms.title or _("Homework"), font=theme.HEADING)
            title.grid(row=0, columnspan=2, sticky="ew", padx=px(3))
        self._add_choices(terms)
        self._add_buttons(commands)
        self._add_switches()

    @property
    def terms(self) -> Terms:
        """Those of the next game."""
        rules = Rules(self._rule.value, self._size.value)
        chosen = Terms(rules, self._opponent.value, self._side.value, self._seconds.value)
        return self._homework or chosen

    def suggest(self, level: int) -> None:
        self._suggested = f"level{level}"
        self._suggestion.configure(text=_("Suggested for you: level {number}").format(number=level))
        self.refresh()

    def show_opponent(self, opponent: str) -> None:
        self._opponent.value = opponent

    def refresh(self) -> None:
        game, free = self._flow.game, not self._homework
        terms, running = self.terms, self._flow.started and not game.over
        for choice in (self._opponent, self._rule, self._size):
            enable(choice, free)
        enable(self._side, free and terms.opponent)
        enable(self._seconds, free and terms.opponent and not terms.level)
        enable(self._suggestion, free and self._suggested not in ("", terms.opponent))
        left = game.undos_left
        undo = _("Undo") if left is None else _("Undo ({count})").format(count=left)
        self._undo.configure(text=undo)
        enable(self._undo, game.can_undo or self._flow.held)
        enable(self._fair, free)
        enable(self._reset, self._flow.started)
        enable(self._resign, running and game.played)
        enable(self._pass, game.users_turn and game.position.stones)
        enable(self._swap, running and free and game.terms.opponent)
        enable(self._save, game.position.stones)
        enable(self._lab, free and not game.over)

    def _add_choices(self, terms: Terms) -> None:
        opponents = words.opponents()
        opponents.setdefault(terms.opponent, terms.opponent)
        self._opponent = self._choice(1, 0, _("Opponent"), opponents, terms.opponent, span=2)
        self._suggestion = button(self, "", self._act(self._take_suggestion), "link")
        self._suggestion.configure(padding=0)
        if not self._homework:
            self._suggestion.grid(row=3, columnspan=2, sticky="w", padx=px(3), pady=(px(2), 0))
        sides = {Color.BLACK: _("Me"), Color.WHITE: _("Computer")}
        self._side = self._choice(4, 0, _("Who moves first"), sides, terms.side)
        times = {
            seconds: _("{seconds} s").format(seconds=f"{seconds:g}")
            for seconds in sorted({*THINKING_SECONDS, terms.seconds})
        }
        self._seconds = self._choice(4, 1, _("Thinking time"), times, terms.seconds)
        self._rule = self._choice(6, 0, _("Rule"), rule_names(), terms.rules.rule)
        sizes = {size: f"{size}×{size}" for size in range(MIN_SIZE, MAX_SIZE + 1)}
        self._size = self._choice(6, 1, _("Board size"), sizes, terms.rules.size)

    def _choice(
        self, row: int, column: int, label: str, options: Mapping[T, str], value: T, span: int = 1
    ) -> Choice[T]:
        caption = ttk.Label(self, text=label, font=theme.SMALL, foreground=theme.MUTED)
        caption.grid(row=row, column=column, sticky="w", padx=px(3), pady=(px(4 * (row > 1)), 0))
        choice = Choice(self, options, value, self._act(self._changed), width=6)
        choice.grid(row=row + 1, column=column, columnspan=span, sticky="ew", padx=px(3))
        return choice

    def _add_buttons(self, commands: GameCommands) -> None:
        self.rowconfigure(8, minsize=px(12))
        cells = (divmod(index, 2) for index in (0, *range(2, 12)))

        def add(text: str, icon: str, command: Command, style: str = "neutral") -> ttk.Button:
            row, column = next(cells)
            control = button(self, text, self._act(command), style, icon=icon)
            control.configure(padding=(px(2), px(6)))
            control.grid(row=9 + row, column=column, sticky="ew", padx=px(3), pady=px(3))
            return control

        add(_("Start"), "play-fill", commands.start, "primary").grid_configure(columnspan=2)
        self._fair = add(_("Fair start"), "yin-yang", commands.start_fair)
        self._reset = add(_("Reset"), "arrow-repeat", commands.reset)
        self._undo = add(_("Undo"), "arrow-counterclockwise", commands.undo)
        self._resign = add(_("Resign"), "flag", commands.resign)
        self._pass = add(_("Pass"), "skip-forward", partial(self._flow.play, None))
        self._swap = add(_("Swap sides"), "arrow-left-right", commands.swap_sides)
        self._save = add(_("Save record"), "floppy", commands.save)
        add(_("View records"), "collection", partial(self._app.show, "records"))
        self._lab = add(_("Open in lab"), "cpu", commands.open_in_lab)
        add(_("Keys"), "keyboard", commands.show_keys)

    def _add_switches(self) -> None:
        board, settings = self._board, self._app.session.settings
        board.numbers = settings.get("move-numbers", False)
        self.numbers = Switch(self, _("Move numbers"), board.numbers, self._set_numbers)
        self.numbers.grid(row=15, columnspan=2, sticky="w", padx=px(3), pady=(px(10), 0))

    def _set_numbers(self, shown: bool) -> None:
        self._board.numbers = shown
        self._board.redraw()
        self._app.save_setting("move-numbers", shown)

    def _take_suggestion(self) -> None:
        self._opponent.value = self._suggested
        self._changed(self._suggested)

    def _changed(self, _value: object) -> None:
        """The opponent and the time apply at once; the rest must wait for a new game."""
        app, flow, terms = self._app, self._flow, self.terms
        before, playing = remembered_terms(app.session.settings), flow.game.terms
        app.save_setting("terms", plain(terms))
        if not flow.game.position.stones and not flow.game.played:
            flow.reset(terms)
            return
        flow.set_players(terms.opponent, playing.side, terms.seconds)
        if all((terms.rules, terms.side) != (old.rules, old.side) for old in (before, playing)):
            app.toast(_("This applies to the next game."))
