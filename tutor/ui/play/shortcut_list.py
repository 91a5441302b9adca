"""The list of the play screen's keys."""

import tkinter as tk

import ttkbootstrap as ttk

from tutor.i18n import _
from tutor.ui.widgets import dialogs, theme
from tutor.ui.widgets.controls import Form


def show_keys(parent: tk.Misc) -> None:
    dialog = dialogs.Dialog(parent, _("Keys"))
    form = Form(dialog.body)
    form.pack(fill="x")
    for meaning, keys in (
        (_("Choose a point"), "← ↑ → ↓"),
        (_("Place a stone"), "Enter, Space"),
        (_("Hint"), "H"),
        (_("Undo"), "U, Ctrl+Z"),
        (_("Move numbers"), "N"),
        (_("Review this game"), "R"),
        (_("Start"), "Ctrl+N, F2"),
        (_("Save record"), "Ctrl+S"),
        (_("View records"), "Ctrl+O"),
        (_("Go to the next control"), "Tab"),
        (_("Return to the board"), "Esc"),
        (_("Back"), "Alt+←"),
    ):
        form.add(meaning, ttk.Label(form, text=keys, font=theme.BOLD, anchor="e"))
    dialog.add_button(_("OK"), default=True)
