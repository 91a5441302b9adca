"""Xiangqi and cờ úp, for two people or against one of the textbook's searches."""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import ttkbootstrap as ttk

from gomoku import GomokuError
from storage import write_atomically
from tutor.data.settings import XIANGQI_GAME
from tutor.i18n import N_, _, explain
from tutor.lab.steps.textbook_run import SEARCH_TITLES
from tutor.lab.textbook.player import ChosenMove
from tutor.lab.xiangqi.board import PieceMove
from tutor.lab.xiangqi.computer import LEVELS, think
from tutor.lab.xiangqi.fen import GAMES, format_fen, parse_fen, start_of
from tutor.lab.xiangqi.game import XiangqiGame
from tutor.lab.xiangqi.state import Xiangqi
from tutor.lab.xiangqi.words import RULES, evaluation_rows, moves_text, status_text, unseen_text
from tutor.ui.lab.page import BaseLabPage
from tutor.ui.lab.xiangqi_board import XiangqiBoard
from tutor.ui.shell.app import App
from tutor.ui.shell.file_dialogs import ask_to_open, ask_to_save
from tutor.ui.shell.form_dialog import FormDialog
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import (
    DropDownChoice,
    MenuItem,
    Paragraph,
    ScrollingText,
    Switch,
    button,
    enable,
    grid_evenly,
    menu_button,
    pack_row,
    row,
)
from tutor.ui.widgets.dialogs import confirm, tell
from tutor.ui.widgets.theme import px

_SIDES = {"red": N_("I play Red"), "black": N_("I play Black"), "both": N_("Two people")}


class XiangqiPage(BaseLabPage):
    def __init__(self, app: App) -> None:
        super().__init__(app, has_position=False)
        self.game = self.lab.xiangqi
        panel = ttk.Frame(self.body, width=px(400))
        panel.pack(side="right", fill="y", padx=(px(8), 0))
        panel.pack_propagate(False)
        self.board = XiangqiBoard(self.body, self._play)
        self.board.pack(fill="both", expand=True)
        self._add_controls(panel)
        self._status = Paragraph(panel, font=theme.BOLD)
        self._status.pack(fill="x", pady=(px(6), 0))
        self._effort = Paragraph(panel, muted=True, font=theme.SMALL)
        self._effort.pack(fill="x")
        self._parts = row(panel)
        self._cells = [ttk.Label(self._parts, anchor="e" if at % 4 else "w") for at in range(20)]
        grid_evenly(self._cells, 4, gap=0)
        self._moves = ScrollingText(panel, height=2)
        self._moves.pack(fill="both", expand=True, pady=(px(6), 0))
        self.key("<Control-z>", self._undo)
        self._refresh()

    def other_exports(self) -> Iterator[MenuItem]:
        yield _("Save…"), self._save

    def _add_controls(self, panel: ttk.Frame) -> None:
        choices, setup = row(panel, gap=0), self.game.setup

        def choice(name: str, titles: dict[Any, str]) -> DropDownChoice[Any]:
            return DropDownChoice(
                choices, titles, getattr(setup, name), partial(self._choose, name)
            )

        games = {name: _(title) for name, title in GAMES.items()}
        self._game_choice = DropDownChoice(choices, games, self.game.name, self._new)
        sides = choice("human", {name: _(title) for name, title in _SIDES.items()})
        searches = choice("search", {name: _(title) for name, title in SEARCH_TITLES.items()})
        levels = choice("level", {n: _("Level {number}").format(number=n) for n in LEVELS})
        grid_evenly([self._game_choice, sides, searches, levels], 2)
        self._computer_choices = searches, levels
        actions = row(panel)
        self._undo_button = button(actions, _("Undo"), self._undo)
        rules = "\n\n".join(map(_, RULES))
        pack_row(
            menu_button(actions, _("Game"), self._game_actions),
            self._undo_button,
            button(actions, _("Rules"), lambda: tell(self, _("Rules"), rules)),
        )
        more = row(panel)
        pack_row(
            button(more, _("Step through a search"), self._step_through),
            Switch(more, _("Characters"), self.board.has_characters, self._set_characters),
        )

    def _game_actions(self) -> Iterator[MenuItem]:
        yield _("New game"), partial(self._new, self.game.name)
        yield _("Position as FEN…"), self._ask_fen
        yield _("Open…"), self._open
        yield _("Save…"), self._save

    def _refresh(self) -> None:
        game, state, setup = self.game, self.game.state, self.game.setup
        self.cancel_requests()
        self.app.save_setting(XIANGQI_GAME, game.to_bytes().decode())
        is_humans = game.is_humans_turn(state)
        self.board.is_flipped = setup.human == "black"
        self.board.show(state, game.played[-1].move if game.played else None, may_move=is_humans)
        self._status.set(status_text(game), theme.DANGER if state.in_check else theme.INK)
        texts = (text for cells in evaluation_rows(state) for text in cells)
        for at, (cell, text) in enumerate(zip(self._cells, texts, strict=True)):
            cell.configure(text=text, font=theme.BODY if 4 <= at < 16 else theme.BOLD)
        self._moves.set("\n".join(filter(None, (moves_text(game), unseen_text(state)))))
        self._moves.text.see("end")
        enable(self._undo_button, game.moves_to_undo)
        for choice in self._computer_choices:
            enable(choice, setup.human != "both")
        if not is_humans and state.moves():
            arguments = state, setup.search, setup.level, random.getrandbits(32)
            self.ask(think, *arguments, on_done=self._answer, lane="lab 0")

    def _play(self, move: PieceMove) -> None:
        self.game.play(move)
        self._refresh()

    def _answer(self, chosen: ChosenMove) -> None:
        if self.game.setup.search == "uct":
            text = _("{move} was chosen after {nodes:,} simulations.")
        else:
            text = _("{move} was chosen at depth {depth}, after {nodes:,} nodes.")
        self._effort.set(text.format(**chosen._asdict()))
        self._play(chosen.move)

    def _undo(self) -> None:
        try:
            self.game.undo()
        except GomokuError as error:
            self.app.toast(explain(error), "warning")
        else:
            self._effort.set("")
            self._refresh()

    def _choose(self, name: str, value: object) -> None:
        setattr(self.game.setup, name, value)
        self._refresh()

    def _set_characters(self, wanted: bool) -> None:
        self.board.has_characters = wanted
        self.board.redraw()

    def _step_through(self) -> None:
        choices = self.lab.textbook
        choices.game, choices.search, self.lab.steps["textbook"] = (
            "xiangqi",
            self.game.setup.search,
            0,
        )
        self.reopen("textbook")

    def _new(self, name: str) -> None:
        self._game_choice.value = self.game.name
        self._start_from(start_of(name))

    def _start_from(self, start: Xiangqi) -> None:
        self._replace_game(XiangqiGame(start, replace(self.game.setup)))

    def _replace_game(self, game: XiangqiGame) -> None:
        def go() -> None:
            self.lab.xiangqi = game
            self.reopen()

        if self.game.is_saved or self.game.state.result:
            go()
        else:
            confirm(
                self,
                _(GAMES[game.name]),
                _("The game on the board is not saved."),
                _("Discard it"),
                go,
            )

    def _ask_fen(self) -> None:
        def accept() -> None:
            dialog.attempt(partial(parse_fen, field.get(), self.game.name), self._start_from)

        dialog = FormDialog(self, _("Position as FEN…").rstrip("…"), width=640)
        field = dialog.add_entry("FEN", format_fen(self.game.state))
        dialog.add_submit(_("Start from here"), accept)

    def _open(self) -> None:
        if path := ask_to_open(self, _("Open…"), {_("Xiangqi"): "*.json"}):
            self.run(partial(XiangqiGame.open, path), self._replace_game)

    def _save(self) -> None:
        def finish(_result: object) -> None:
            self.game.is_saved = self.game.to_bytes() == data
            self.say_saved(path)

        if chosen := ask_to_save(self, _("Save…"), f"{self.game.name}.json"):
            path, data = chosen, self.game.to_bytes()
            self.run(partial(write_atomically, path, data), finish)
