"""The place for controls that a primary-school teacher or a child does not need."""

import tkinter as tk

import ttkbootstrap as ttk

from tutor.i18n import _
from tutor.ui.shell.app import App
from tutor.ui.widgets.controls import box, box_style, button, pack_if, restyle
from tutor.ui.widgets.theme import px


class AdvancedSection(ttk.Frame):
    """A link that unfolds `body`. It starts open for a user who shows the advanced tools."""

    def __init__(self, parent: tk.Misc, app: App, *, is_open: bool = False) -> None:
        super().__init__(parent, style=box_style(parent))
        self._link = button(self, _("Advanced"), lambda: self._fold(not self._is_open))
        self._link.configure(padding=(0, px(2)))
        self._link.pack(anchor="w")
        self.body = box(self)
        self._fold(is_open or app.shows_advanced)

    def _fold(self, is_open: bool) -> None:
        self._is_open = is_open
        restyle(self._link, "link", "chevron-down" if is_open else "chevron-right")
        pack_if(self.body, is_open, fill="both", expand=True)
