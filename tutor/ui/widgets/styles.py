"""The round look of buttons and panels. Each style is made once, when it is first used."""

from functools import cache
from typing import NamedTuple

import ttkbootstrap as ttk
from PIL import Image, ImageDraw, ImageTk

from tutor.ui.widgets import theme
from tutor.ui.widgets.theme import BACKGROUND, BAR, BORDER, INK, PAPER, PRIMARY, blend, px

_ACCENTS = {
    "primary": PRIMARY,
    "success": theme.SUCCESS,
    "info": theme.INFO,
    "warning": "#b36400",
    "danger": theme.DANGER,
}


class _ButtonFace(NamedTuple):
    """A button's background. `lip` is the depth of its lower edge."""

    fill: str
    edge: str
    lip: int = 0


@cache
def button_style(look: str, icon: str, icon_only: bool, surface: str = BACKGROUND) -> str:
    """`look` has an accent's name, "neutral" or "link", and may add "outline" and "big"."""
    words = look.split()
    big = "big" in words
    accent = next((_ACCENTS[word] for word in words if word in _ACCENTS), None)
    if "link" in words:
        name = _link_style(surface)
    elif accent and "outline" not in words:
        name = _key_style(accent, blend(accent, INK, 0.35), PAPER, surface, big)
    else:
        name = _key_style(PAPER, accent or blend(BORDER, INK, 0.08), accent or INK, surface, big)
    return theme.with_icon(name, icon, 20 if big else 15, icon_only) if icon else name


@cache
def bar_style() -> str:
    """The style of a button in the top bar."""
    hover, chosen = blend(BAR, PAPER, 0.1), blend(BAR, PAPER, 0.22)
    faces = {
        "selected": _ButtonFace(chosen, chosen),
        "hover": _ButtonFace(hover, hover),
        "": _ButtonFace(BAR, BAR),
    }
    style, name, ink = ttk.Style(), "Bar.TButton", theme.BAR_TEXT
    _skin(name, faces, BAR, ink)
    style.configure(name, padding=(px(9), px(5)), width=0)
    style.map(name, foreground=[("disabled", blend(BAR, PAPER, 0.3)), ("selected", PAPER)])
    return name


@cache
def segment_style() -> str:
    """The style of one of a row of choices, which is filled while it is selected."""
    idle = blend(BACKGROUND, BORDER, 0.4)
    faces = {
        "selected": _ButtonFace(theme.MINT, PRIMARY),
        "hover": _ButtonFace(PAPER, BORDER),
        "": _ButtonFace(idle, idle),
    }
    style, name = ttk.Style(), "Segment.TButton"
    _skin(name, faces, BACKGROUND, INK, (2, 2, 2, 2))
    style.configure(name, padding=(px(2), px(3)))
    style.map(name, foreground=[("selected", BAR)])
    return name


@cache
def panel_style(fill: str, edge: str, surface: str = BACKGROUND) -> str:
    """The style of a frame with round corners."""
    style, name = ttk.Style(), f"Panel{fill}{edge}{surface}.TFrame".replace("#", "_")
    picture = _rounded(fill, edge, surface, radius=12, middle=160)
    style.element_create(
        f"{name}.face", "image", picture, border=px(13), padding=0, width=0, height=0
    )
    ttk.layout(style, name, ttk.El(f"{name}.face", sticky="nsew"))
    return name


@cache
def plain_style(fill: str) -> str:
    style, name = ttk.Style(), f"Plain{fill}.TFrame".replace("#", "_")
    style.configure(name, background=fill)
    ttk.register_style(style, name)
    return name


@cache
def _key_style(fill: str, edge: str, ink: str, surface: str, big: bool) -> str:
    """A button with round corners and a thick lower edge, which sinks when it is pressed."""
    name = f"Key{fill}{edge}{surface}{int(big)}.TButton".replace("#", "_")
    lip, idle = 3 if big else 2, blend(surface, BORDER, 0.3)
    lit = blend(fill, theme.GOLD if fill == PAPER else PAPER, 0.12)
    faces = {
        "disabled": _ButtonFace(idle, idle),
        "pressed": _ButtonFace(blend(fill, INK, 0.08), edge),
        "hover": _ButtonFace(lit, edge, lip),
        "": _ButtonFace(fill, edge, lip),
    }
    _skin(name, faces, surface, ink, (2, 1, 2, 1 + px(lip)))
    padding = (px(22), px(8)) if big else (px(10), px(4))
    style = ttk.Style()
    style.configure(name, background=surface, padding=padding)
    style.configure(name, font=theme.HEADING if big else theme.BOLD if ink == PAPER else theme.BODY)
    style.map(name, foreground=[("disabled", blend(theme.MUTED, surface, 0.35))])
    return name


@cache
def _link_style(surface: str) -> str:
    style, name = ttk.Style(), f"Link{surface}.TButton".replace("#", "_")
    _skin(name, {"": _ButtonFace(surface, surface)}, surface, PRIMARY)
    style.configure(name, padding=(px(10), px(4)))
    style.map(name, foreground=[("disabled", blend(theme.MUTED, surface, 0.35)), ("hover", INK)])
    return name


def _skin(
    name: str,
    faces: dict[str, _ButtonFace],
    surface: str,
    ink: str,
    padding: tuple[int, ...] = (1, 1, 1, 1),
) -> None:
    """Make a button style whose background is a picture, stretched between its corners.

    The first of `faces` whose state holds is shown, with a ring while it has the keyboard.
    """
    style, element = ttk.Style(), f"{name}.face"
    pictures = {}
    for state, (fill, edge, lip) in faces.items():
        if state not in ("disabled", "pressed"):
            ring = blend(fill, ink, 0.6)
            pictures[f"focus {state}"] = _rounded(fill, edge, surface, lip, ring=ring)
        pictures[state] = _rounded(fill, edge, surface, lip)
    options = {"border": px(11), "padding": padding, "width": 0, "height": 0}
    style.element_create(element, "image", pictures.pop(""), *pictures.items(), **options)
    inner = ttk.El("Button.label", sticky="nsew")
    for part in ("Button.padding", element):
        inner = ttk.El(part, sticky="nsew", children=[inner])
    ttk.layout(style, name, inner)
    style.configure(name, foreground=ink, anchor="center", justify="center")


@cache
def _rounded(
    fill: str,
    edge: str,
    surface: str,
    lip: int = 0,
    radius: int = 8,
    middle: int = 48,
    ring: str = "",
) -> ImageTk.PhotoImage:
    """Opaque, and with a wide middle, since Tk is slow to blend and to tile a small picture."""
    corner, fine = px(radius + 4), 4
    side, line = 2 * corner * fine, max(1, px(1)) * fine
    drawn = Image.new("RGB", (side, side), surface)
    draw = ImageDraw.Draw(drawn)
    draw.rounded_rectangle((0, 0, side - 1, side - 1), px(radius) * fine, edge)
    inside = (line, line, side - 1 - line, side - 1 - line - px(lip) * fine)
    draw.rounded_rectangle(inside, px(radius) * fine - line, fill)
    if ring:
        within = [at + inwards * line for at, inwards in zip(inside, (1, 1, -1, -1), strict=True)]
        draw.rounded_rectangle(within, px(radius) * fine - 2 * line, outline=ring, width=line)
    picture = drawn.reduce(fine)
    for _axis in "xy":
        wide = picture.crop((corner, 0, corner + 1, picture.height))
        wide = wide.resize((picture.width + middle, picture.height))
        wide.paste(picture.crop((0, 0, corner, picture.height)))
        wide.paste(picture.crop((corner, 0, *picture.size)), (corner + middle, 0))
        picture = wide.transpose(Image.Transpose.TRANSPOSE)
    return ImageTk.PhotoImage(picture)
