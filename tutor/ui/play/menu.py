"""The game's menu. What every player needs is in plain sight, and the rest is one click away."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import ttkbootstrap as ttk

from gomoku import Color
from tutor.i18n import _
from tutor.play.game import TWO_PEOPLE
from tutor.ui.play import words
from tutor.ui.play.commands import BaseGameScreen
from tutor.ui.play.opponent_ladder import LadderDialog
from tutor.ui.play.options import GameOptionsDialog
from tutor.ui.play.shortcut_list import show_keys
from tutor.ui.shell.routes import LabRoute
from tutor.ui.widgets import styles, theme
from tutor.ui.widgets.controls import (
    Form,
    MenuItem,
    Paragraph,
    button,
    enable,
    menu_button,
    restyle,
)
from tutor.ui.widgets.segmented_choice import SegmentedChoice
from tutor.ui.widgets.theme import px

LADDER = "ladder"

Command = Callable[[], object]


class GameMenu(ttk.Frame):
    def __init__(self, parent: tk.Misc, screen: BaseGameScreen) -> None:
        super().__init__(parent)
        self._screen, self._act, self._flow = screen, screen.action, screen.flow
        self.columnconfigure(tuple(range(6)), weight=1, uniform="sixth")
        self._add_choices()
        self._add_buttons()

    def refresh(self) -> None:
        flow, game, terms = self._flow, self._flow.game, self._screen.terms
        textbook = terms.opponent and f"{terms.opponent.removesuffix('-plain')}-plain"
        self._opponent.value = LADDER if terms.level else textbook
        self._side.value = terms.side
        self._side.rename(Color.WHITE, _("Computer") if terms.opponent else _("Friend"))
        self._terms_link.configure(text=words.terms_line(terms))
        enable(self._terms_link, not terms.homework)
        left = game.undos_left
        undo = _("Undo") if left is None else _("Undo ({count})").format(count=left)
        self._undo.configure(text=undo)
        is_awaited = game.computers_turn and not flow.started
        restyle(self._start, "primary" if is_awaited else "neutral", "play-fill")
        enable(self._undo, game.can_undo or flow.held)
        enable(self._reset, flow.started)
        enable(self._save, game.position.stones)

    def _add_choices(self) -> None:
        form, terms = Form(self), self._screen.terms
        title = terms.title or _("Homework")
        top = Paragraph(self, title, font=theme.HEADING) if terms.homework else form
        top.grid(row=0, columnspan=6, sticky="ew", padx=px(2), pady=(0, px(4)))
        kinds = {
            LADDER: _("Ladder"),
            "uct-plain": "UCT",
            "classic-plain": _("Classic"),
            TWO_PEOPLE: _("Friend"),
        }
        self._opponent = form.add(
            _("Opponent"), SegmentedChoice(form, kinds, self._act(self._pick_kind))
        )
        sides = {Color.BLACK: _("Me"), Color.WHITE: _("Computer")}
        self._side = form.add(
            _("Who moves first"), SegmentedChoice(form, sides, self._act(self._pick_side))
        )

    def _add_buttons(self) -> None:
        screen = self._screen

        def add(text: str, icon: str, command: Command, row: int, at: int, span: int) -> ttk.Button:
            control = button(self, text, self._act(command), icon=icon)
            control.configure(padding=(0, px(4)))
            control.grid(row=row, column=at, columnspan=span, sticky="ew", padx=px(2), pady=px(2))
            return control

        self._start = add(_("Start"), "play-fill", screen.start, 1, 0, 2)
        self._reset = add(_("Reset"), "arrow-repeat", screen.reset, 1, 2, 2)
        self._undo = add(_("Undo"), "arrow-counterclockwise", screen.undo, 1, 4, 2)
        self._save = add(_("Save record"), "floppy", screen.save, 2, 0, 3)
        add(_("View records"), "collection", screen.view_records, 2, 3, 3)
        self._terms_link = button(self, "-", self._open_options, "link", icon="sliders")
        self._terms_link.grid(row=3, columnspan=4, sticky="w")
        link = styles.button_style("link", "chevron-down", False)
        menu_button(self, _("More"), self._more, link).grid(
            row=3, column=4, columnspan=2, sticky="e"
        )

    def _more(self) -> list[MenuItem | None]:
        flow, game, screen = self._flow, self._flow.game, self._screen
        free, running = not screen.terms.homework, flow.started and not game.over
        is_ordinary = game.position.stones and not game.opening
        may_swap = game.terms.opponent and not (game.terms.opening or screen.has_fixed_players)
        open_in_lab = partial(screen.app.show, LabRoute(position=game.position))
        numbers = _("Hide move numbers") if screen.board.numbers else _("Show move numbers")

        def item(text: str, command: Command, allowed: object = True) -> MenuItem:
            return text, self._act(command) if allowed else None

        return [
            item(_("Resign"), screen.resign, running and game.is_under_way),
            item(_("Offer a draw"), screen.offer_draw, flow.may_offer_draw),
            item(_("Pass"), partial(flow.play, None), game.users_turn and is_ordinary),
            item(_("Swap sides"), screen.swap_sides, running and free and may_swap),
            None,
            item(_("Game options"), self._open_options, free),
            item(_("Fair start"), screen.start_fair, free),
            item(_("Guided game"), screen.start_guided, free),
            None,
            item(numbers, screen.toggle_numbers),
            item(_("Open in lab"), open_in_lab, free and not game.over),
            item(_("Keys"), partial(show_keys, self)),
        ]

    def _open_options(self) -> None:
        self._screen.board.focus_set()
        GameOptionsDialog(self._screen, self._screen.terms, self._act(self._screen.choose))

    def _pick_kind(self, kind: str) -> None:
        if kind == LADDER:
            LadderDialog(self, self._screen.standing, self._act(self._pick_kind))
        else:
            self._screen.choose_opponent(kind)

    def _pick_side(self, side: Color) -> None:
        self._screen.choose(replace(self._screen.terms, side=side))
