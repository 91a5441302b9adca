"""ttkbootstrap draws each style and icon when it is first used, which would stall a whole screen.

So while the user signs in, the common ones are made one at a time, unseen, and thrown away.
"""

import tkinter as tk
from collections.abc import Iterator

import ttkbootstrap as ttk

from tutor.ui.bars import bar_button
from tutor.ui.navigation import SCREENS
from tutor.ui.table import Table
from tutor.ui.widgets import Card, Choice, Switch, button, menu_button

PAUSE_MILLISECONDS = 10


def _samples(parent: tk.Misc) -> Iterator[tk.Widget]:
    for destination in SCREENS.values():
        if destination.icon:
            yield bar_button(parent, "-", destination.icon, str)
    yield Card(parent)
    yield Choice(parent, {}, None)
    yield Switch(parent, "-")
    yield ttk.Progressbar(parent)
    yield Table(parent, [])
    yield menu_button(parent, "-", {})
    yield button(parent, "-", str, "primary outline")


def rehearse(root: tk.Tk) -> None:
    samples = _samples(root)

    def step() -> None:
        if sample := next(samples, None):
            sample.destroy()
            root.after(PAUSE_MILLISECONDS, step)

    root.after(PAUSE_MILLISECONDS, step)
