"""Pictures of what was earned: a medal, a week of practice, and a row of figures."""

import tkinter as tk
from collections.abc import Container, Iterable
from datetime import date, timedelta

import ttkbootstrap as ttk

from tutor.i18n import _
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import Panel, box, label
from tutor.ui.widgets.theme import px

_IDLE = theme.blend(theme.BACKGROUND, theme.BORDER, 0.5)
_FAINT = theme.blend(theme.BORDER, theme.MUTED, 0.35)


def icon_label(parent: tk.Misc, icon: str, size: int, color: str) -> ttk.Label:
    picture = label(parent)
    picture.configure(image=ttk.Icon(icon, size, color))
    return picture


def medal(parent: tk.Misc, icon: str, is_earned: bool = True) -> Panel:
    tile = Panel(parent, theme.GOLD if is_earned else _IDLE, padding=8)
    icon_label(tile, icon, 24, theme.BAR if is_earned else _FAINT).pack()
    return tile


def week(parent: tk.Misc, days: Container[date], today: date) -> ttk.Frame:
    """The last seven days, with a tick for each day of practice. A gap costs nothing."""
    names, row = _("Mo Tu We Th Fr Sa Su").split(), box(parent)
    for column in range(7):
        day = today - timedelta(days=6 - column)
        icon, color = ("check-circle-fill", theme.PRIMARY) if day in days else ("circle", _FAINT)
        ink = theme.INK if day == today else theme.MUTED
        mark = label(row, names[day.weekday()], theme.SMALL, ink, ttk.Icon(icon, 26, color))
        mark.configure(compound="top")
        mark.grid(row=0, column=column)
        row.columnconfigure(column, weight=1, uniform="day")
    return row


def figures(parent: tk.Misc, items: Iterable[tuple[str, str, str]]) -> ttk.Frame:
    """Side by side: an icon, a large figure, and its name under them."""
    row = box(parent)
    for column, (icon, figure, name) in enumerate(items):
        value = label(row, figure, theme.TITLE, picture=ttk.Icon(icon, 24, theme.WARNING))
        value.grid(row=0, column=column, padx=(0, px(26)), sticky="w")
        label(row, name).grid(row=1, column=column, padx=(0, px(26)), sticky="w")
    return row
