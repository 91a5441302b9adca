"""The dialog in which an opponent is chosen from the ladder."""

import tkinter as tk
from collections.abc import Callable
from functools import partial

import ttkbootstrap as ttk

from tutor.i18n import _
from tutor.play.opponents import character_of_level
from tutor.players.game_ratings import LadderPlace
from tutor.players.levels import LEVELS
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import box, button, label
from tutor.ui.widgets.dialogs import Dialog
from tutor.ui.widgets.faces import face
from tutor.ui.widgets.theme import px


class LadderDialog(Dialog):
    """Every opponent may be chosen. `on_choose` is given a PLAYER text."""

    def __init__(
        self, parent: tk.Misc, standing: LadderPlace, on_choose: Callable[[str], object]
    ) -> None:
        note = _("They grow stronger as you climb. Beat one with no help to earn its star.")
        super().__init__(parent, _("Choose your opponent"), note, width=700)
        self._on_choose = on_choose
        columns = 4 if len(LEVELS) <= 8 else 5 if len(LEVELS) <= 10 else 6
        self.body.columnconfigure(tuple(range(columns)), weight=1, uniform="rung")
        for index, level in enumerate(LEVELS):
            row, column = divmod(index, columns)
            rung = self._rung(level.number, standing)
            rung.grid(row=row, column=column, sticky="new", padx=px(4), pady=px(4))
        self.add_button(_("Cancel"))

    def _rung(self, number: int, standing: LadderPlace) -> ttk.Frame:
        who, rung = character_of_level(number), box(self.body)
        is_suggested = number == standing.suggested_level
        look = "primary outline" if is_suggested else "neutral"
        choice = button(rung, who.name, partial(self._choose, f"level{number}"), look)
        choice.configure(image=face(who.face, 64), compound="top")
        choice.pack(fill="x")
        caption = label(rung, who.caption, theme.SMALL, theme.MUTED)
        star = theme.GOLD if number in standing.beaten else theme.BORDER
        caption.configure(image=ttk.Icon("star-fill", 14, star), compound="left")
        caption.pack()
        advice = _("Suggested for you") if is_suggested else ""
        label(rung, advice, theme.SMALL, theme.PRIMARY).pack()
        if is_suggested:
            self.first_focus = choice
        return rung

    def _choose(self, opponent: str) -> None:
        self.destroy()
        self._on_choose(opponent)
