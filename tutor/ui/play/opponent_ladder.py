"""The ladder of opponents: a strip that is always in view, and a dialog with their names."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from typing import Literal

import ttkbootstrap as ttk

from tutor.i18n import _
from tutor.play.opponents import character_of_level
from tutor.play.rating_words import next_rank_line, rank_line
from tutor.players.game_ratings import LevelProgress
from tutor.players.levels import LEVELS
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import Paragraph, box, box_style, button, clear, label, restyle
from tutor.ui.widgets.dialogs import Dialog
from tutor.ui.widgets.faces import face
from tutor.ui.widgets.theme import px


def _star(number: int, standing: LevelProgress) -> str:
    icon, color = ("star-fill", theme.GOLD) if number in standing.beaten else ("star", theme.MUTED)
    return str(ttk.Icon(icon, 16, color))


class LadderStrip(ttk.Frame):
    """Each level's face, number and star. An upright one has the user's rank at its foot.

    A slim one has only the faces, and a star on each that was beaten.
    """

    def __init__(
        self, parent: tk.Misc, on_choose: Callable[[str], object], *, is_upright: bool = False
    ) -> None:
        super().__init__(parent, style=box_style(parent))
        self._on_choose, self._is_upright = on_choose, is_upright
        self._marked: int | None = None
        self._standing, self._is_slim = LevelProgress(), False
        self.rungs: dict[int, ttk.Button] = {}

    def make_slim(self, is_slim: bool) -> None:
        was_slim, self._is_slim = self._is_slim, is_slim
        if self.rungs and is_slim != was_slim:
            self.show(self._standing, self._marked)

    def show(self, standing: LevelProgress, marked: int | None) -> None:
        clear(self)
        self._standing, self._marked = standing, None
        side: Literal["bottom", "left"] = "bottom" if self._is_upright else "left"
        if self._is_upright and not self._is_slim:
            rank = Paragraph(self, rank_line(standing), font=theme.SMALL)
            rank.pack(side="bottom", fill="x", pady=(px(4), 0))
        for number in (level.number for level in LEVELS):
            who, rung = character_of_level(number), box(self)
            rung.pack(side=side, fill="both", expand=True)
            choice = button(rung, who.name, partial(self._on_choose, f"level{number}"), "link")
            choice.configure(
                image=face(who.face, 32), compound="image", padding=px(1 if self._is_slim else 3)
            )
            ttk.ToolTip(choice, text=f"{who.name}\n{who.caption}")
            choice.pack(side="left" if self._is_upright else "top")
            star = label(rung, str(number), theme.SMALL, theme.MUTED, _star(number, standing))
            if not self._is_slim:
                star.pack(side="left" if self._is_upright else "top")
            elif number in standing.beaten:
                star.configure(compound="image")
                star.place(in_=choice, relx=1, rely=1, anchor="se")
            self.rungs[number] = choice
        self.mark(marked)

    def mark(self, number: int | None) -> None:
        if self.rungs and number != self._marked:
            for each in filter(None, (self._marked, number)):
                restyle(self.rungs[each], "primary outline" if each == number else "link")
            self._marked = number


class LadderDialog(Dialog):
    """Every opponent may be chosen. `on_choose` is given a PLAYER text."""

    def __init__(
        self, parent: tk.Misc, standing: LevelProgress, on_choose: Callable[[str], object]
    ) -> None:
        note = f"{rank_line(standing)}\n{next_rank_line(standing)}"
        super().__init__(parent, _("Choose your opponent"), note, width=700)
        self._on_choose = on_choose
        columns = len(LEVELS) // 2
        self.body.columnconfigure(tuple(range(columns)), weight=1, uniform="rung")
        for index, level in enumerate(LEVELS):
            row, column = divmod(index, columns)
            rung = self._rung(level.number, standing)
            rung.grid(row=row, column=column, sticky="new", padx=px(4), pady=px(4))
        self.add_button(_("Cancel"))

    def _rung(self, number: int, standing: LevelProgress) -> ttk.Frame:
        who, rung = character_of_level(number), box(self.body)
        is_suggested = number == standing.suggested_level
        look = "primary outline" if is_suggested else "neutral"
        choice = button(rung, who.name, partial(self._choose, f"level{number}"), look)
        choice.configure(image=face(who.face, 64), compound="top")
        choice.pack(fill="x")
        label(rung, who.caption, theme.SMALL, theme.MUTED, _star(number, standing)).pack()
        advice = _("Suggested for you") if is_suggested else ""
        label(rung, advice, theme.SMALL, theme.PRIMARY).pack()
        if is_suggested:
            self.first_focus = choice
        return rung

    def _choose(self, opponent: str) -> None:
        self.destroy()
        self._on_choose(opponent)
