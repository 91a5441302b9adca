"""Whose move it is, and what the computer is thinking."""

import tkinter as tk

import ttkbootstrap as ttk
from PIL import ImageTk

from gomoku import Color
from tutor.i18n import _, explain
from tutor.play.store import opponent_name
from tutor.play.turns import GameFlow, Wait
from tutor.ui.play import words
from tutor.ui.widgets import sprites, theme
from tutor.ui.widgets.controls import Card, Paragraph, button, pack_if
from tutor.ui.widgets.theme import px


class StatusCard(Card):
    def __init__(self, parent: tk.Misc, flow: GameFlow, user: str) -> None:
        super().__init__(parent, padding=10)
        self._flow, self._user = flow, user
        self._stones = {
            color: ImageTk.PhotoImage(sprites.shrink(sprites.stone(color), px(28)), master=self)
            for color in Color
        }
        self._headline = ttk.Label(self.body, font=theme.HEADING, compound="left")
        self._headline.pack(fill="x")
        self._detail = Paragraph(self.body)
        self._detail.pack(fill="x")
        self._caption = Paragraph(self.body, muted=True, font=theme.SMALL)
        self._caption.pack(fill="x")
        self._retry = button(self.body, _("Try again"), flow.proceed, icon="arrow-repeat")

    def refresh(self) -> None:
        flow, game = self._flow, self._flow.game
        stone = self._stones[game.winner or game.position.to_move]
        won = game.winner and (game.score == 1 or not game.terms.opponent)
        color = theme.PRIMARY if won else theme.INK
        self._headline.configure(text=f" {words.headline(flow)}", image=stone, foreground=color)
        if flow.problem:
            self._detail.set(explain(flow.problem), theme.DANGER)
        else:
            self._detail.set(words.detail(game), theme.INK)
        self._caption.set(words.caption(game, self._user))
        pack_if(self._retry, flow.problem and game.computers_turn, fill="x", pady=(px(6), 0))


class SearchCard(Card):
    """Depth, effort and win rate: live while the computer thinks, and kept after it moves."""

    def __init__(self, parent: tk.Misc, flow: GameFlow) -> None:
        super().__init__(parent, padding=10)
        self._flow = flow
        self.body.columnconfigure((0, 1, 2), weight=1)
        self._title = ttk.Label(self.body, font=theme.BOLD)
        self._title.grid(row=0, column=0, columnspan=2, sticky="w")
        self._hurry = button(self.body, _("Move now"), flow.hurry, "link")
        self._hurry.configure(padding=0)
        self._figures: list[tuple[ttk.Label, ttk.Label]] = []
        for column in range(3):
            value = ttk.Label(self.body, font=theme.LARGE)
            value.grid(row=1, column=column, sticky="w")
            name = ttk.Label(self.body, font=theme.SMALL, foreground=theme.MUTED)
            name.grid(row=2, column=column, sticky="w")
            self._figures.append((name, value))
        for column, width in enumerate((46, 92, 70)):
            self.body.columnconfigure(column, minsize=px(width))
        self._bar = ttk.Progressbar(self.body, maximum=1, length=px(100))
        self._bar.grid(row=3, columnspan=3, sticky="ew", pady=(px(6), 0))

    def refresh(self) -> None:
        flow, terms = self._flow, self._flow.game.terms
        analysis = flow.analysis
        self._title.configure(text=opponent_name(terms.opponent))
        effort = _("Simulations") if terms.opponent.startswith("uct") else _("Nodes")
        names = _("Depth"), effort, _("Its win rate")
        values = ("–", "–", "–")
        if analysis:
            values = str(analysis.depth), f"{analysis.nodes:,}", f"{analysis.win_rate:.0%}"
        for (name, value), title, figure in zip(self._figures, names, values, strict=True):
            name.configure(text=title)
            value.configure(text=figure)
        self._bar.configure(value=analysis.win_rate if analysis else 0)
        if flow.waiting is Wait.REPLY and not terms.level:
            self._hurry.place(relx=1, y=0, anchor="ne")
        else:
            self._hurry.place_forget()
