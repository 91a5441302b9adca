"""Colours, fonts and scaling. Write every length as `px(n)`, n being its pixels at 100%.

Screens are laid out for 1024x768. On a larger display everything grows with it.
"""

import subprocess
import tkinter as tk
from functools import cache
from tkinter import font
from typing import Any

import ttkbootstrap as ttk

from tutor.ui.widgets.system_checks import chinese_family

BACKGROUND = "#fdf9f1"
PAPER = "#ffffff"
INK = "#2b2622"
MUTED = "#6f665d"
BORDER = "#e2d8c6"
BAR = "#17493f"
BAR_TEXT = "#e3f1ea"

PRIMARY = "#15805f"
SUCCESS = "#2e8b47"
INFO = "#2569b5"
WARNING = "#d9820b"
DANGER = "#c93a2f"
GOLD = "#f2b226"

# Pale fills for a `Panel`.
MINT = "#e2f3e8"
SKY = "#e4effb"
CREAM = "#fdf0cf"

# Named fonts, for any `font=` option.
BODY = "TkDefaultFont"
BOLD = "TutorBold"
SMALL = "TutorSmall"
LARGE = "TutorLarge"
HEADING = "TutorHeading"
TITLE = "TutorTitle"
DISPLAY = "TutorDisplay"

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
    DISPLAY: (32, "bold"),
}

DESIGN_SCREEN = (1024, 768)
DESKTOP_MARGINS = (16, 78)
LEAST_HEIGHT = 640  # of a window that shows a game's whole menu
MOST_GROWTH = 1.5  # beyond the desktop's own scaling; a large monitor is read from close by

_scale = 1.0
_desktop = 1.0
_magnification = 1.0
_font_correction = 1.0
_family = ""


def px(length: float) -> int:
    return round(length * _scale * _magnification)


def sized_font(pixels: float, *, bold: bool = False) -> tuple[str, int, str]:
    """The interface font at a size in real pixels, for text that grows with a canvas."""
    return _family, -max(1, round(pixels * _font_correction)), "bold" if bold else "normal"


def blend(first: str, second: str, share: float) -> str:
    """The colour `share` of the way from the first "#rrggbb" to the second."""
    pairs = zip(bytes.fromhex(first[1:]), bytes.fromhex(second[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def apply(root: tk.Tk) -> None:
    _set_scale(root)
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
    root.bind_class("TButton", "<Return>", "%W invoke; break")
    style.configure(".", space=px(5))  # between an icon and its text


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
    # Tk stipples a disabled button's icon, unless the image option itself has one for that state.
    styles = ttk.Style()
    by_state: Any = styles.map(name, "image")
    images = [part for *states, image in by_state for part in (" ".join(states), image)]
    styles.configure(name, image=(styles.lookup(name, "image"), *images))
    styles.map(name, image=[])
    return name


def magnify(root: tk.Tk, factor: float) -> None:
    """Enlarge the text, and all that is built from now on, for a projector. 1 undoes it."""
    global _magnification
    if factor != _magnification:
        _magnification = factor
        _set_fonts(root)


def scale_for(width: int, height: int, dpi: float) -> float:
    """The desktop's own scaling, in eighths. It is more where the display has room for that, and
    less where a screen would not fit.
    """
    desktop = _desktop_scale(dpi)
    room = min(width / DESIGN_SCREEN[0], height / DESIGN_SCREEN[1], desktop * MOST_GROWTH)
    most = min(width / DESIGN_SCREEN[0], (height - DESKTOP_MARGINS[1] * desktop) / LEAST_HEIGHT)
    return max(1.0, int(min(max(desktop, room), most) * 8) / 8)


def _desktop_scale(dpi: float) -> float:
    return max(1.0, round(dpi / 96 * 4) / 4)


def window_room(root: tk.Tk) -> list[int]:
    """The display's width and height, less a title bar and a task bar."""
    screen = root.winfo_screenwidth(), root.winfo_screenheight()
    margins = (round(margin * max(_scale, _desktop)) for margin in DESKTOP_MARGINS)
    return [side - margin for side, margin in zip(screen, margins, strict=True)]


def _set_scale(root: tk.Tk) -> None:
    """ttkbootstrap sizes its paddings and pictures by Tk's scaling, so that is set too."""
    global _scale, _desktop, _font_correction
    system = root.tk.call("tk", "windowingsystem")
    if system == "aqua":
        return  # macOS scales for us
    announced = _desktop_dpi() if system == "x11" else None
    dpi = announced or root.winfo_fpixels("1i")
    _desktop = _desktop_scale(dpi)
    _scale = scale_for(root.winfo_screenwidth(), root.winfo_screenheight(), dpi)
    root.tk.call("tk", "scaling", _scale * 96 / 72)
    if announced and tk.TkVersion < 8.7:
        # Tk 8.6 turns a font's pixels into points by its scaling, and Xft turns them back by dpi.
        _font_correction = _scale * 96 / announced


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
        pixels = sized_font(px(size))[1]
        root.tk.call("font", action, name, "-family", _family, "-size", pixels, "-weight", weight)
