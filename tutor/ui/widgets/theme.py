"""Colours, fonts and scaling. Write every length as `px(n)`, n being its pixels at 100%."""

import subprocess
import tkinter as tk
from functools import cache
from tkinter import font
from typing import Any

import ttkbootstrap as ttk

from tutor.ui.widgets.probes import chinese_family

BACKGROUND = "#faf7f2"
PAPER = "#ffffff"
INK = "#2b2622"
MUTED = "#6f665d"
BORDER = "#ddd5c9"
BAR = "#33291f"
BAR_TEXT = "#e6dccd"

PRIMARY = "#1f6f5c"
SUCCESS = "#2e8b47"
INFO = "#2569b5"
WARNING = "#d9820b"
DANGER = "#c93a2f"

# Named fonts, for any `font=` option.
BODY = "TkDefaultFont"
BOLD = "TutorBold"
SMALL = "TutorSmall"
LARGE = "TutorLarge"
HEADING = "TutorHeading"
TITLE = "TutorTitle"

_FONTS = {
    BODY: (14, "normal"),
    "TkTextFont": (14, "normal"),
    "TkMenuFont": (14, "normal"),
    "TkHeadingFont": (13, "bold"),
    "TkCaptionFont": (14, "bold"),
    "TkTooltipFont": (12, "normal"),
    BOLD: (14, "bold"),
    SMALL: (12, "normal"),
    LARGE: (17, "normal"),
    HEADING: (17, "bold"),
    TITLE: (24, "bold"),
}

_scale = 1.0
_family = ""


def px(length: float) -> int:
    return round(length * _scale)


def sized_font(pixels: float, *, bold: bool = False) -> tuple[str, int, str]:
    """The interface font at a size in real pixels, for text that grows with a canvas."""
    return _family, -max(1, round(pixels)), "bold" if bold else "normal"


def blend(first: str, second: str, share: float) -> str:
    """The colour `share` of the way from the first "#rrggbb" to the second."""
    pairs = zip(bytes.fromhex(first[1:]), bytes.fromhex(second[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def apply(root: tk.Tk) -> None:
    global _scale
    _scale = _measure_scale(root)
    _set_fonts(root)
    ttk.Theme(
        name="tutor",
        primary=PRIMARY,
        success=SUCCESS,
        info=INFO,
        warning=WARNING,
        danger=DANGER,
        neutral="#7d746a",
        light={"background": BACKGROUND, "foreground": INK},
    ).register()
    style = ttk.Style("tutor-light")
    root.configure(background=BACKGROUND)
    root.option_add("*TCombobox*Listbox.font", BODY)
    for key in ("<Return>", "<KP_Enter>"):
        root.bind_class("TButton", key, "%W invoke; break")
    style.configure(".", space=px(5))  # between an icon and its text
    _style_bar(style)


@cache
def button_style(bootstyle: str, icon: str, icon_only: bool) -> str:
    sample = ttk.Button(bootstyle="primary link" if bootstyle == "link" else bootstyle)
    name = str(sample.cget("style"))
    sample.destroy()
    darken_disabled(name)
    return with_icon(name, icon, 15, icon_only) if icon else name


@cache
def darken_disabled(name: str) -> None:
    """ttkbootstrap's disabled text is too faint to read on a school projector."""
    style = ttk.Style()
    entries: Any = style.map(name, "foreground")
    others = [entry for entry in entries if entry[0] != "disabled"]
    style.map(name, foreground=[("disabled", blend(MUTED, BACKGROUND, 0.4)), *others])


@cache
def with_icon(style: str, icon: str, size: int, icon_only: bool = False) -> str:
    """A button style with an icon. Each `apply_icon` makes Tk lay out every widget again."""
    sample = ttk.Button(text="-", style=style)
    name = str(ttk.apply_icon(sample, icon, size=size, icon_only=icon_only))
    sample.destroy()
    return name


def _measure_scale(root: tk.Tk) -> float:
    system = root.tk.call("tk", "windowingsystem")
    if system == "aqua":
        return 1.0  # macOS scales for us
    if system == "x11" and (dpi := _desktop_dpi()):
        root.tk.call("tk", "scaling", dpi / 72)
    return max(1.0, round(root.winfo_fpixels("1i") / 96 * 4) / 4)


def _desktop_dpi() -> float | None:
    """Linux desktops announce their scaling as Xft.dpi, which Tk 8.6 applies to fonts only."""
    try:
        output = subprocess.run(["xrdb", "-query"], capture_output=True, timeout=1).stdout
        values = [line.split()[-1] for line in output.splitlines() if line.startswith(b"Xft.dpi:")]
        return float(values[0]) if values else None
    except (OSError, ValueError, subprocess.SubprocessError):
        return None


def _set_fonts(root: tk.Tk) -> None:
    """One family serves both languages where it can, so that names in either sit on one line."""
    global _family
    family = chinese_family(root) or ""
    has_good_latin = any(word in family for word in ("YaHei", "Noto Sans", "Source Han", "Micro H"))
    _family = family if has_good_latin else font.nametofont(BODY, root).actual("family")
    existing = font.names(root)
    for name, (size, weight) in _FONTS.items():
        action = "configure" if name in existing else "create"
        root.tk.call(
            "font", action, name, "-family", _family, "-size", -px(size), "-weight", weight
        )


def _style_bar(style: ttk.Style) -> None:
    hover, chosen = blend(BAR, PAPER, 0.1), blend(BAR, PAPER, 0.2)
    fills = [("disabled", BAR), ("selected", chosen), ("hover", hover)]
    style.configure("Bar.TFrame", background=BAR)
    style.configure("Bar.TLabel", background=BAR, foreground=BAR_TEXT)
    style.configure(
        "Bar.TButton",
        background=BAR,
        foreground=BAR_TEXT,
        bordercolor=BAR,
        lightcolor=BAR,
        darkcolor=BAR,
        focuscolor=BAR_TEXT,
        relief="flat",
        padding=(px(9), px(4)),
        width=0,
    )
    style.map(
        "Bar.TButton",
        background=fills,
        bordercolor=fills,
        lightcolor=fills,
        darkcolor=fills,
        foreground=[("disabled", blend(BAR, PAPER, 0.3)), ("selected", PAPER)],
    )
    for name in ("Bar.TFrame", "Bar.TLabel", "Bar.TButton"):
        ttk.register_style(style, name)
