"""ttkbootstrap draws each style and icon when it is first used, which would stall a whole screen.

So while the user signs in, the common ones are made one at a time, unseen, and thrown away.
"""

import tkinter as tk
from collections.abc import Iterator

import ttkbootstrap as ttk

from tutor.ui.shell.bars import bar_button
from tutor.ui.shell.routes import TABS
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import (
    Card,
    DropDownChoice,
    Panel,
    Switch,
    button,
    iconify,
    menu_button,
    tool_button,
)
from tutor.ui.widgets.segmented_choice import SegmentedChoice
from tutor.ui.widgets.table import Table

PAUSE_MILLISECONDS = 10
# The play screen and the study board have the most icons.
ICONS_WITH_TEXT = "play-fill arrow-repeat arrow-counterclockwise floppy collection"
ICONS_ALONE = (
    "chevron-bar-left chevron-left play-fill chevron-right chevron-bar-right easel"
    " symmetry-vertical arrow-clockwise arrow-90deg-right arrow-90deg-left"
)


def _samples(parent: tk.Misc) -> Iterator[tk.Widget]:
    for tab in TABS.values():
        yield bar_button(parent, "-", tab.icon, str)
    yield Card(parent)
    yield DropDownChoice(parent, {}, None)
    yield Switch(parent, "-")
    # The play screen's cards: each colour behind a button makes a style of its own.
    coach, players = Panel(parent, theme.SKY), Panel(parent)
    yield Switch(coach, "-")
    for card, icons in ((coach, "lightbulb play-fill"), (players, "arrow-repeat")):
        yield from (button(card, "-", str, look) for look in ("link", "primary"))
        yield from (button(card, "-", str, icon=icon) for icon in icons.split())
        yield card
    yield SegmentedChoice(parent, {None: "-"}, str)
    yield from (button(parent, "-", str, "link", icon=icon) for icon in ("sliders", "chevron-down"))
    yield ttk.Progressbar(parent)
    yield Table(parent, [])
    yield menu_button(parent, "-", {})
    yield button(parent, "-", str, "primary outline")
    for text, icons in (("-", ICONS_WITH_TEXT), ("", ICONS_ALONE)):
        for icon in icons.split():
            yield button(parent, text, str, icon=icon)

    from tutor.ui.library.click_modes import TOOLS  # too slow to import before the window is up

    for tool, icon, _tip in TOOLS:
        yield iconify(tool_button(parent, "-", tool, tk.StringVar(parent), str), icon)


def preload_styles(root: tk.Tk) -> None:
    samples = _samples(root)

    def step() -> None:
        if sample := next(samples, None):
            sample.destroy()
            root.after(PAUSE_MILLISECONDS, step)

    root.after(PAUSE_MILLISECONDS, step)
