"""Asking for a file or a folder, and saying where something was saved."""

import tkinter as tk
import webbrowser
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from tkinter import filedialog

from tutor.i18n import _
from tutor.ui.shell.screen import Screen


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
