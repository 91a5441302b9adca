"""The position editor: put down stones in any order, and say who is to move."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import ttkbootstrap as ttk

from gomoku import Color, Point, Position, Rule, Symmetry, parse_position
from tutor.common.game_words import outcome_name, rule_names, size_names
from tutor.common.shape_words import side_name
from tutor.i18n import _
from tutor.library.position_editing import with_colors_swapped, with_rules, with_stone
from tutor.ui.library.board_screen import BaseBoardScreen
from tutor.ui.shell.app import App
from tutor.ui.shell.navigation import Route
from tutor.ui.shell.routes import PlayRoute, PositionEditorRoute, PositionSearchRoute, StudyRoute
from tutor.ui.widgets import dialogs
from tutor.ui.widgets.controls import (
    Form,
    Header,
    Paragraph,
    button,
    enable,
    grid_evenly,
    pack_row,
    row,
    tool_button,
)
from tutor.ui.widgets.scrolling import ScrollableFrame
from tutor.ui.widgets.theme import px

_IN_TURN, _ERASE = "in turn", "erase"


class PositionEditorScreen(BaseBoardScreen):
    """`on_done(position)` must open the next screen. Without it, the user chooses what follows."""

    def __init__(self, app: App, route: PositionEditorRoute) -> None:
        super().__init__(app, self._click, on_right_click=partial(self._put, None), panel_width=420)
        self.route = route
        self.position = route.position or Position()
        self._past: list[Position] = []
        self._build_exits(row(self.panel, "bottom"), route.on_done)
        scroller = ScrollableFrame(self.panel)
        scroller.pack(fill="both", expand=True)
        body = scroller.body
        tip = _("Click to put down a stone, and right-click to take one away.")
        Header(body, _("Set up a position"), tip)
        self._build_tools(row(body, gap=0))
        self._build_form(Form(body))
        self._build_actions(body)
        self._summary = Paragraph(body, muted=True)
        self._summary.pack(fill="x", pady=px(10))
        self.key("<Control-z>", self._undo)
        self._refresh()

    def remember(self) -> Route:
        return replace(self.route, position=self.position)

    def on_show(self) -> None:
        self.board.focus_set()

    def _build_tools(self, bar: ttk.Frame) -> None:
        self._tool = tk.StringVar(self, _IN_TURN)
        tools = {_IN_TURN: _("In turn"), **{side.value: side_name(side) for side in Color}}
        for tool, text in (tools | {_ERASE: _("Erase")}).items():
            choice = tool_button(bar, text, tool, self._tool, self._refresh)
            choice.pack(side="left", fill="x", expand=True, padx=(0, px(3)))

    def _build_form(self, form: Form) -> None:
        form.pack(fill="x", pady=(px(10), px(4)))
        sides = {side: side_name(side) for side in Color}
        self._side = form.add_choice(_("To move"), sides, Color.BLACK, self._set_side)
        self._rule = form.add_choice(_("Rule"), rule_names(), Rule.FREESTYLE, self._set_rules)
        self._size = form.add_choice(_("Board size"), size_names(), 15, self._set_rules)

    def _build_actions(self, body: ttk.Frame) -> None:
        def change(how: Callable[[Position], Position]) -> Callable[[], None]:
            return lambda: self._set(how(self.position))

        grid = row(body)
        actions = {
            _("Take back"): self._undo,
            _("Clear the board"): change(lambda position: Position(position.rules)),
            _("Type moves…"): self._type_moves,
            _("Rotate"): change(Symmetry(turns=3).position),
            _("Mirror"): change(Symmetry(mirrored=True).position),
            _("Swap colours"): change(with_colors_swapped),
        }
        buttons = [button(grid, text, action) for text, action in actions.items()]
        grid_evenly(buttons, 3)
        self._take_back = buttons[0]

    def _build_exits(self, bar: ttk.Frame, on_done: Callable[[Position], object] | None) -> None:
        def open_in(
            route: type[StudyRoute | PlayRoute | PositionSearchRoute],
        ) -> Callable[[], None]:
            return lambda: self.app.show(route(position=self.position))

        if on_done:
            done = button(bar, _("Use this position"), lambda: on_done(self.position), "primary")
            exits = [done, button(bar, _("Cancel"), self.app.back)]
        else:
            exits = [
                button(bar, _("Study it"), open_in(StudyRoute), "primary"),
                button(bar, _("Play from here"), open_in(PlayRoute)),
                button(bar, _("Find games"), open_in(PositionSearchRoute)),
            ]
        pack_row(*exits)
        self._for_unfinished = exits[0 if on_done else 1]

    def _refresh(self) -> None:
        position, tool = self.position, self._tool.get()
        self.board.hover = Color(tool) if tool in tuple(Color) else tool == _IN_TURN
        self.board.show(position)
        self._side.value = position.to_move
        self._rule.value, self._size.value = position.rules.rule, position.rules.size
        enable(self._take_back, self._past or position.moves)
        enable(self._for_unfinished, not position.outcome)
        black = sum(side is Color.BLACK for side in position.stones.values())
        counts = _("Black stones: {black} · White stones: {white}")
        counts = counts.format(black=black, white=len(position.stones) - black)
        self._summary.set(" · ".join(filter(None, (counts, outcome_name(position.outcome)))))

    def _set(self, position: Position) -> None:
        if position != self.position:
            self._past.append(self.position)
            self.position = position
        self._refresh()

    def _undo(self) -> None:
        self.position = self._past.pop() if self._past else self.position.rewind(-1)
        self._refresh()

    def _click(self, point: Point) -> None:
        position, tool = self.position, self._tool.get()
        there = position.stones.get(point)
        if tool == _IN_TURN and not there:
            if not position.outcome:
                self._set(position.play(point, allow_forbidden=True))
        elif tool in tuple(Color) and there != tool:
            self._put(Color(tool), point)
        else:
            self._put(None, point)

    def _put(self, color: Color | None, point: Point) -> None:
        position = self.position
        if color is None and position.moves[-1:] == (point,):
            self._set(position.rewind(-1))
        elif position.stones.get(point) is not color:
            self._set(with_stone(position, point, color))

    def _set_side(self, side: Color) -> None:
        if side is not self.position.to_move:
            self._set(self.position.as_setup(side))

    def _set_rules(self, _value: object) -> None:
        rules = replace(self.position.rules, rule=self._rule.value, size=self._size.value)
        self._set(with_rules(self.position, rules))

    def _type_moves(self) -> None:
        dialogs.ask_text(
            self,
            _("Type moves"),
            _("They replace the position. Black comes first, for example h8 i9 j10."),
            lambda text: self._set(parse_position(text, self.position.rules, any_order=True)),
        )
