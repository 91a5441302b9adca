"""What the window needs from the computer, and what to do when it is missing."""

from __future__ import annotations

import sys
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from gomoku import GomokuError
from tutor.i18n import explain

if TYPE_CHECKING:
    import tkinter as tk

CHINESE_FAMILIES = (
    "Microsoft YaHei UI",
    "Microsoft YaHei",
    "微软雅黑",
    "PingFang SC",
    "Noto Sans CJK SC",
    "Noto Sans SC",
    "Source Han Sans SC",
    "Source Han Sans CN",
    "WenQuanYi Micro Hei",
    "WenQuanYi Zen Hei",
    "Hiragino Sans GB",
    "Microsoft JhengHei UI",
    "Droid Sans Fallback",
    "SimHei",
    "黑体",
    "SimSun",
    "宋体",
    "AR PL UMing CN",
    "song ti",  # the bitmap font of X, for a Tk built without Xft
)

# In English only: it is shown exactly when Chinese cannot be.
NO_CHINESE_FONT = (
    "No Chinese font was found, so Chinese text may show as boxes. Install one and start again. "
    "Debian or Ubuntu: sudo apt install fonts-noto-cjk. "
    "Fedora: sudo dnf install google-noto-sans-cjk-fonts. "
    "Windows: add Chinese (Simplified) under Settings, Time & language."
)
_ERROR_ICON = 0x10


class CannotOpenWindowError(GomokuError):
    """The window cannot open on this computer."""


@dataclass(frozen=True)
class WindowReport:
    """For `doctor`. A field is None where an earlier check failed; `problem` says what to do."""

    tk_version: str | None = None
    screen: str | None = None
    chinese_font: str | None = None
    problem: str | None = None


def _require_tk() -> str:
    try:
        import tkinter
    except ImportError:
        if sys.platform == "win32":
            raise CannotOpenWindowError(
                "this Python has no Tk: run its installer again, choose Modify, "
                'and tick "tcl/tk and IDLE"'
            ) from None
        raise CannotOpenWindowError(
            "this Python has no Tk: install it with `sudo apt install python3-tk` (Debian, "
            "Ubuntu), `sudo dnf install python3-tkinter` (Fedora) or `brew install python-tk` "
            "(macOS)"
        ) from None
    return str(tkinter.TkVersion)


def open_root() -> tk.Tk:
    """A hidden Tk root window, or a `CannotOpenWindowError` that says how to get one."""
    _require_tk()
    import tkinter as tk

    _declare_dpi_awareness()
    try:
        root = tk.Tk(className="gomoku-tutor")
    except tk.TclError as error:
        raise CannotOpenWindowError(
            "the window cannot open ({cause}): start it from a desktop, or connect with `ssh -X`; "
            "the commands that `gomoku-tutor --help` lists need no display",
            cause=str(error).partition("\n")[0],
        ) from None
    root.withdraw()
    return root


def _declare_dpi_awareness() -> None:
    """Without this, Windows stretches a 100% picture of the window and blurs it."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.SetProcessDPIAware()


def chinese_family(root: tk.Misc) -> str | None:
    from tkinter import font

    installed = set(font.families(root))
    known = next((family for family in CHINESE_FAMILIES if family in installed), None)
    return known or min((family for family in installed if "CJK" in family), default=None)


def check_window() -> WindowReport:
    """Check Tk, the display and the fonts without showing anything."""
    version = None
    try:
        version = _require_tk()
        root = open_root()
    except CannotOpenWindowError as error:
        return WindowReport(version, problem=explain(error))
    try:
        screen = f"{root.winfo_screenwidth()}x{root.winfo_screenheight()}"
        family = chinese_family(root)
        return WindowReport(version, screen, family, None if family else NO_CHINESE_FONT)
    finally:
        root.destroy()


def alert(title: str, text: str) -> None:
    """A message box that needs no working window, for a program with no terminal to write to."""
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, text, title, _ERROR_ICON)
        return
    with suppress(CannotOpenWindowError):
        root = open_root()
        from tkinter import messagebox

        messagebox.showerror(title, text, parent=root)
        root.destroy()
