"""Asking for a file or a folder, and opening one."""

import tkinter as tk
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from tkinter import filedialog

import click

from gomoku import GomokuError
from tutor.i18n import _
from tutor.ui.widgets.dialogs import confirm


def open_file(path: Path) -> None:
    """As a double-click would. By its path, since Windows cannot open a `file:` address with
    Chinese in it.
    """
    if click.launch(str(path.absolute())):
        raise GomokuError(
            "No program on this computer opened {path}. Open it in a web browser.", path=str(path)
        )


def ask_to_open(
    parent: tk.Misc, title: str, kinds: Mapping[str, str], start: Path | None = None
) -> Path | None:
    """`kinds` maps a description to patterns such as "*.csv *.txt"."""
    types = [*kinds.items(), (_("All files"), "*")]
    name = filedialog.askopenfilename(parent=parent, title=title, filetypes=types, initialdir=start)
    return Path(name) if name else None


def ask_to_save(parent: tk.Misc, title: str, name: str, kind: str = "") -> Path | None:
    """`name` is the one to suggest, or only a suffix. `kind` describes files with its suffix."""
    stem, _dot, suffix = name.rpartition(".")
    chosen = filedialog.asksaveasfilename(
        parent=parent,
        title=title,
        initialfile=name if stem else "",
        defaultextension=f".{suffix}",
        filetypes=[(kind or suffix, f"*.{suffix}")],
    )
    return Path(chosen) if chosen else None


def ask_to_save_privately(
    parent: tk.Misc, title: str, name: str, save: Callable[[Path], object]
) -> None:
    """For codes, marks and backups. A dialog opens where the last did, often the class's stick."""
    from tutor.sync.bundles import BundleKind  # slow to import

    path = ask_to_save(parent, title, name)
    if path and any(path.parent.glob(f"*{BundleKind.HOMEWORK.suffix}")):
        text = _("This folder holds a homework file, so pupils could read what you save in it.")
        again = partial(ask_to_save_privately, parent, title, name, save)
        confirm(parent, _("Keep this away from pupils"), text, _("Somewhere else…"), again)
    elif path:
        save(path)


def ask_to_open_many(parent: tk.Misc, kinds: Mapping[str, str]) -> list[Path]:
    types = [*kinds.items(), (_("All files"), "*")]
    return list(map(Path, filedialog.askopenfilenames(parent=parent, filetypes=types)))


def ask_for_folder(parent: tk.Misc, title: str, must_exist: bool = False) -> Path | None:
    name = filedialog.askdirectory(parent=parent, title=title, mustexist=must_exist)
    return Path(name) if name else None
