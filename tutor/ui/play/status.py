"""The two players, whose move it is, and what the computer is thinking."""

import tkinter as tk
from collections.abc import Callable

import ttkbootstrap as ttk

from gomoku import Color
from tutor.common.game_words import legible
from tutor.common.shape_words import side_name
from tutor.common.win_rate_words import estimated_percent
from tutor.i18n import _, explain
from tutor.play.clocks import HURRY_SECONDS, minutes_and_seconds
from tutor.play.opponents import opponent_of
from tutor.play.turns import EngineJobKind, TurnController
from tutor.ui.play import words
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import Panel, Paragraph, box, box_style, button, label, pack_if
from tutor.ui.widgets.faces import Mood, face
from tutor.ui.widgets.shortening import shortened
from tutor.ui.widgets.theme import px
from tutor.ui.widgets.thumbnails import stone_picture


class PlayerRow(ttk.Frame):
    """A stone, a name and a caption. `clock` is an empty label at its right end."""

    def __init__(self, parent: tk.Misc) -> None:
        super().__init__(parent, style=box_style(parent))
        self.clock = label(self, font=theme.HEADING)
        self.clock.pack(side="right")
        self._player = label(self, font=theme.BOLD)
        self._player.configure(compound="left")
        self._player.pack(side="left")
        self._caption = label(self, font=theme.SMALL, color=theme.MUTED)
        self._caption.pack(side="left", padx=(px(6), 0))

    def show(self, color: Color, name: str, caption: str, is_on_turn: bool) -> None:
        ink = theme.PRIMARY if is_on_turn else theme.INK
        stone = stone_picture(color, 18)
        self._player.configure(text=shortened(name), image=stone, foreground=ink)
        self._caption.configure(text=caption)


class StatusCard(Panel):
    """`rows` holds the opponent's row, then the user's."""

    def __init__(
        self, parent: tk.Misc, flow: TurnController, user: str, name_friend: Callable[[], object]
    ) -> None:
        super().__init__(parent, padding=10)
        self._flow, self._user = flow, user
        top = box(self)
        top.pack(fill="x")
        self._face = label(top)
        self._face.pack(side="left", padx=(0, px(8)))
        self.rows = PlayerRow(top), PlayerRow(top)
        for row in self.rows:
            row.pack(fill="x", expand=True)
        self._name_friend = button(self.rows[0], _("Add a name"), name_friend, "link")
        self._name_friend.configure(padding=0)
        line = box(self)
        line.pack(fill="x", pady=(px(4), 0))
        self._headline = label(line, font=theme.HEADING)
        self._headline.pack(side="left")
        self._rated = label(line, font=theme.SMALL)
        self._rated.pack(side="right")
        self._detail = Paragraph(self)
        self._detail.pack(fill="x")
        self._search = SearchStatisticsPanel(self, flow)
        self._retry = button(self, _("Try again"), flow.proceed, icon="arrow-repeat")

    def refresh(self) -> None:
        flow, game, terms = self._flow, self._flow.game, self._flow.game.terms
        other, is_mine = opponent_of(terms), game.state.seat_on_turn is game.seat
        mood: Mood = "thinking" if flow.waiting is EngineJobKind.REPLY else "calm"
        self._face.configure(image=face(other.face, 56, mood))
        self.rows[0].show(terms.side.opponent, other.name, other.caption, not is_mine)
        self.rows[1].show(terms.side, self._user, side_name(terms.side), is_mine)
        pack_if(self._name_friend, not (terms.opponent or terms.friend), side="left")
        self._headline.configure(text=words.headline(flow, self._user))
        rated = (_("Rated"), theme.PRIMARY) if flow.is_rated else (_("Not rated"), theme.MUTED)
        self._rated.configure(text=rated[0], foreground=rated[1])
        if flow.problem:
            self._detail.set(explain(flow.problem), theme.DANGER)
        else:
            news = words.how_it_opened(game, self._user)
            self._detail.set(legible(f"{news} {words.detail(game)}".strip()), theme.MUTED)
        self.show_clocks()
        self._search.refresh()
        is_searching = terms.opponent and not (terms.level or game.opening)
        pack_if(self._search, is_searching, fill="x", pady=(px(4), 0))
        pack_if(self._retry, flow.problem and game.computers_turn, fill="x", pady=(px(6), 0))

    def show_clocks(self) -> None:
        game = self._flow.game
        for row, seat in zip(self.rows, (game.seat.other, game.seat), strict=True):
            left = game.clock.left(seat) if game.clock else 0
            ink = theme.INK if seat is game.state.seat_on_turn else theme.MUTED
            row.clock.configure(
                text=minutes_and_seconds(left) if game.clock else "",
                foreground=theme.DANGER if left <= HURRY_SECONDS else ink,
            )


class SearchStatisticsPanel(ttk.Frame):
    """Depth, effort and win rate: live while a search thinks, and kept after it moves."""

    def __init__(self, parent: tk.Misc, flow: TurnController) -> None:
        super().__init__(parent, style=box_style(parent))
        self._flow = flow
        self._figures: list[tuple[ttk.Label, ttk.Label]] = []
        for column, width in enumerate((56, 92, 80)):
            self.columnconfigure(column, minsize=px(width))
            value, name = label(self), label(self, font=theme.SMALL, color=theme.MUTED)
            value.grid(row=0, column=column, sticky="w")
            name.grid(row=1, column=column, sticky="w")
            self._figures.append((name, value))
        self._hurry = button(self, _("Move now"), flow.hurry, "link")

    def refresh(self) -> None:
        flow, analysis = self._flow, self._flow.analysis
        effort = _("Simulations") if flow.game.terms.opponent.startswith("uct") else _("Nodes")
        names = _("Depth"), effort, _("Its win rate")
        values = ("–", "–", "–")
        if analysis:
            rate = estimated_percent(analysis.win_rate)
            values = str(analysis.depth), f"{analysis.nodes:,}", rate
        if analysis and analysis.plies_to_win:  # The solver ends the search, so counts mean little.
            names, values = (names[0], _("Forced win"), names[2]), (values[0], _("Proved"), "100%")
        elif analysis and analysis.is_from_book:
            names, values = (names[0], _("Opening book"), names[2]), ("–", "✓", values[2])
        for (name, value), title, figure in zip(self._figures, names, values, strict=True):
            name.configure(text=title)
            value.configure(text=figure)
        if flow.waiting is EngineJobKind.REPLY:
            self._hurry.place(relx=1, rely=0.5, anchor="e")
        else:
            self._hurry.place_forget()
