"""What the screens of records share: a board beside a panel, small controls, and words."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable, Iterator
from typing import Any

import ttkbootstrap as ttk

from gomoku import OPENINGS, Color, Point
from records import GameEntry, GameRecord, Note, Result
from tutor.common.game_words import opening_name, rule_name
from tutor.common.shape_words import side_name
from tutor.data.games import Games
from tutor.data.settings import SHOW_COORDINATES
from tutor.i18n import _
from tutor.ui.shell.app import App
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import overlays, theme
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.controls import button
from tutor.ui.widgets.table import Column
from tutor.ui.widgets.theme import px

_OPENINGS = {opening.code: opening for opening in OPENINGS}


class BoardScreen(Screen):
    """A square `board` on the left, as large as leaves `panel_width` for the `panel`."""

    def __init__(
        self,
        app: App,
        on_play: Callable[[Point], object],
        *,
        on_right_click: Callable[[Point], object] | None = None,
        panel_width: int = 470,
        arrow_keys: bool = True,
    ) -> None:
        super().__init__(app, padding=12)
        self.board = BoardView(self, on_play, on_right_click=on_right_click, arrow_keys=arrow_keys)
        self.board.coordinates = app.session.settings.get(SHOW_COORDINATES)
        self.board.pack(side="left", fill="y", padx=(0, px(14)))
        self.panel = ttk.Frame(self)
        self.panel.pack_propagate(False)
        self.panel.pack(side="left", fill="both", expand=True)
        self._panel_width = panel_width
        self.bind("<Configure>", self._keep_square)

    def _keep_square(self, event: tk.Event[Any]) -> None:
        side = min(event.height - px(24), event.width - px(self._panel_width + 38))
        self.board.configure(width=max(px(100), side))


def games_of(app: App, owner_id: str | None = None) -> Games:
    """Kept for the whole visit, so that its index is read once."""
    key = owner_id or app.session.id
    if key not in app.state.games:
        app.state.games[key] = Games(app.session, owner_id)
    return app.state.games[key]


def row(parent: tk.Misc, side: Any = "top", gap: int = 6) -> ttk.Frame:
    frame = ttk.Frame(parent)
    frame.pack(side=side, fill="x", pady=(px(gap), 0))
    return frame


def icon_button(
    parent: tk.Misc, icon: str, tip: str, command: Callable[[], object], side: Any = "left"
) -> ttk.Button:
    widget = button(parent, "", command, icon=icon)
    widget.configure(text=tip, compound="image")  # the text is for screen readers and tests
    widget.pack(side=side, padx=(0, px(3)), fill="y")
    ttk.ToolTip(widget, text=tip)
    return widget


def tool_button(
    parent: tk.Misc, text: str, tool: str, chosen: tk.StringVar, command: Callable[[], object]
) -> ttk.Radiobutton:
    style = "primary outline toolbutton"
    return ttk.Radiobutton(
        parent, text=text, value=tool, variable=chosen, command=command, bootstyle=style
    )


def note_overlays(note: Note) -> Iterator[overlays.Overlay]:
    for point, mark in note.marks:
        yield overlays.Symbol(point, mark.value, theme.DANGER)
    for point, text in note.labels:
        yield overlays.Label(point, text[:4])
    for start, end in note.arrows:
        yield overlays.Arrow(start, end)


def result_names() -> dict[Result | None, str]:
    wins: dict[Result | None, str]
    wins = {Result.won_by(side): _("{side} wins").format(side=side_name(side)) for side in Color}
    return {**wins, Result.DRAW: _("Draw"), None: _("No result")}


def title_of(game: GameEntry | GameRecord) -> str:
    if game.title or not (game.black or game.white):
        return game.title or _("Untitled")
    return players_of(game)


def players_of(game: GameEntry | GameRecord) -> str:
    return f"● {game.black or '?'}  ○ {game.white or '?'}" if game.black or game.white else ""


def _opening_of(entry: GameEntry) -> str:
    return opening_name(_OPENINGS[entry.opening]) if entry.opening in _OPENINGS else ""


def _listed_title(entry: GameEntry) -> str:
    return entry.title or entry.event or _opening_of(entry) or _("Untitled")


def summary_of(entry: GameEntry) -> str:
    opening = _opening_of(entry)
    lines = [
        " · ".join(filter(None, (rule_name(entry.rule), f"{entry.size}×{entry.size}", opening)))
    ]
    if entry.nodes > entry.length:
        lines.append(_("Moves with variations: {count}").format(count=f"{entry.nodes:,}"))
    if entry.opponent:
        used = _("Hints: {hints} · Undos: {undos}")
        lines.append(used.format(hints=entry.hints, undos=entry.undos))
    return "\n".join(lines)


def game_columns(entry_of: Callable[[Any], GameEntry]) -> list[Column[Any]]:
    """The columns of any table whose rows lead to stored games."""
    results = result_names() | {None: ""}
    return [
        Column(_("Title"), lambda row: _listed_title(entry_of(row)), 130),
        Column(_("Black"), lambda row: entry_of(row).black, 100),
        Column(_("White"), lambda row: entry_of(row).white, 100),
        Column(_("Result"), lambda row: results[entry_of(row).result], 88),
        Column(_("Date"), lambda row: entry_of(row).date[:16], 128),
    ]
