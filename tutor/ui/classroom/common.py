"""What the classroom's screens share: picking files, long jobs, and rows of buttons."""

import tkinter as tk
import webbrowser
from collections.abc import Callable, Mapping
from datetime import date, datetime, timedelta
from functools import partial
from pathlib import Path
from tkinter import filedialog
from typing import TypeVar

import ttkbootstrap as ttk

from tutor.i18n import _
from tutor.services.classroom.homework import Homework, Status
from tutor.ui import theme
from tutor.ui.dialogs import ProgressDialog
from tutor.ui.screen import Screen
from tutor.ui.theme import px

T = TypeVar("T")
Progress = Callable[[int, int], None]

_DAYS_OFFERED = 60

STATUS_COLORS = {
    Status.NOT_STARTED: theme.DANGER,
    Status.STARTED: theme.INK,
    Status.HANDED_IN: theme.SUCCESS,
    Status.LATE: theme.WARNING,
}


class _CancelledError(Exception):
    """Raised inside a job, at its next step, once the user has cancelled it."""


def ask_to_open(parent: tk.Misc, title: str, kinds: Mapping[str, str]) -> Path | None:
    """`kinds` maps a description to patterns such as "*.csv *.txt"."""
    types = [*kinds.items(), (_("All files"), "*")]
    name = filedialog.askopenfilename(parent=parent, title=title, filetypes=types)
    return Path(name) if name else None


def ask_to_save(parent: tk.Misc, title: str, name: str) -> Path | None:
    suffix = Path(name).suffix
    chosen = filedialog.asksaveasfilename(
        parent=parent,
        title=title,
        initialfile=name,
        defaultextension=suffix,
        filetypes=[(suffix[1:], f"*{suffix}")],
    )
    return Path(chosen) if chosen else None


def ask_for_folder(parent: tk.Misc, title: str) -> Path | None:
    name = filedialog.askdirectory(parent=parent, title=title)
    return Path(name) if name else None


def say_saved(screen: Screen, path: Path) -> None:
    screen.app.toast(_("Saved {path}").format(path=path), "success")


def open_for_printing(screen: Screen, *paths: Path) -> None:
    """The browser does the printing, since Tk cannot on every system."""
    for path in reversed(paths):
        screen.run(partial(webbrowser.open, path.absolute().as_uri()))
    text = _("Saved {path}. Print it from your browser.")
    screen.app.toast(text.format(path=", ".join(path.name for path in paths)), "success")


def run_with_progress(
    screen: Screen, title: str, work: Callable[[Progress], T], on_done: Callable[[T], object]
) -> None:
    """Run `work(report)` behind a progress bar. Cancelling ends it at its next report."""

    def report(stopped: Callable[[], bool], send: Callable[[object], None], *step: int) -> None:
        if stopped():
            raise _CancelledError
        send(step)

    def finish(result: T) -> None:
        dialog.destroy()
        on_done(result)

    def fail(error: Exception) -> None:
        dialog.destroy()
        if not isinstance(error, _CancelledError):
            screen.app.report(error)

    # Only stopped, never dropped: work that was past its last report still shows its result.
    dialog = ProgressDialog(screen, title, on_cancel=lambda: task.stop())
    task = screen.run_job(
        lambda context: work(partial(report, context.stop.is_set, context.report)),
        finish,
        on_progress=lambda step: dialog.advance(*step),
        on_error=fail,
    )


def pack_row(*widgets: tk.Widget, side: str = "left") -> None:
    """Side by side, in the order given, against the left or the right edge."""
    for widget in widgets if side == "left" else reversed(widgets):
        if side == "left":
            widget.pack(side="left", padx=(0, px(6)))
        else:
            widget.pack(side="right", padx=(px(6), 0))


def toolbar(parent: tk.Misc, *, bottom: bool = False) -> ttk.Frame:
    row = ttk.Frame(parent)
    if bottom:
        row.pack(side="bottom", fill="x", pady=(px(8), 0))
    else:
        row.pack(fill="x", pady=(0, px(8)))
    return row


def clock_time(seconds: float) -> str:
    return f"{datetime.fromtimestamp(seconds):%Y-%m-%d %H:%M}"


def limits_text(homework: Homework) -> str:
    limits = ((_("Hints: {count}"), homework.max_hints), (_("Undos: {count}"), homework.max_undos))
    return " · ".join(text.format(count=count) for text, count in limits if count is not None)


class DueField(ttk.Combobox):
    """A date to type, or to pick from the coming days. Read it with `parse_due`."""

    def __init__(self, parent: tk.Misc, due: date | str | None) -> None:
        days = (date.today() + timedelta(ahead) for ahead in range(_DAYS_OFFERED))
        super().__init__(parent, values=["", *map(str, days)], width=12, height=12)
        self.set(due or "")
