"""The opponents' and the coach's faces: a few ovals and triangles on a square 100 wide."""

from functools import cache
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw, ImageTk

from tutor.ui.widgets.theme import BAR, GOLD, INK, PAPER, px

Mood = Literal["calm", "thinking", "glad", "surprised"]

_FINE = 3  # Pillow has no anti-aliasing, so a face is drawn this many times too large
_PINK, _CREAM, _DARK, _AMBER = "#f5a3ad", "#fff4e0", "#3b3633", "#f08a24"


class _Part(NamedTuple):
    """It is drawn on both sides of the face. An oval or a box has two corners as its `points`."""

    shape: Literal["ellipse", "polygon", "rounded_rectangle"]
    color: str
    points: tuple[float, ...]


def _oval(color: str, x: float, y: float, width: float, height: float = 0) -> _Part:
    across, down = width / 2, (height or width) / 2
    return _Part("ellipse", color, (x - across, y - down, x + across, y + down))


def _spike(color: str, *points: float) -> _Part:
    return _Part("polygon", color, points)


def _box(color: str, *corners: float) -> _Part:
    return _Part("rounded_rectangle", color, corners)


def _head(color: str) -> _Part:
    return _oval(color, 50, 59, 80, 72)


def _round_ears(color: str, inner: str) -> tuple[_Part, ...]:
    return _oval(color, 22, 28, 28), _oval(inner, 22, 28, 15)


def _pointed_ears(color: str, inner: str) -> tuple[_Part, ...]:
    return _spike(color, 11, 50, 13, 6, 45, 27), _spike(inner, 18, 40, 18, 16, 36, 29)


def _snout(color: str = _CREAM, nose: str = _DARK) -> tuple[_Part, ...]:
    return _oval(color, 50, 75, 38, 28), _oval(nose, 50, 67, 10, 7)


def _robot(color: str, *aerial: _Part) -> tuple[_Part, ...]:
    head = _box(color, 12, 28, 88, 94), _box("#eef7fb", 20, 40, 80, 86)
    return _box(_DARK, 48, 14, 52, 32), *aerial, _box(_DARK, 4, 52, 20, 72), *head


_CHEEK = _oval(_PINK, 23, 68, 12, 8)
_STRIPES = _spike(_DARK, 46, 23, 50, 42, 50, 23), _spike(_DARK, 10, 56, 25, 62, 11, 65)

# Each face's parts, from the back to the front. The eyes and the mouth come last.
_FACES: dict[str, tuple[_Part, ...]] = {
    "chick": (
        *(_oval("#f7c531", x, y, 10, 24) for x, y in ((50, 18), (42, 22))),
        _head("#ffd84d"),
        _CHEEK,
        _spike(_AMBER, 42, 63, 58, 63, 50, 73),
    ),
    "rabbit": (
        *(_oval("#ddd0c6", 33, 25, 21, 50), _oval(_PINK, 33, 23, 9, 32)),
        *(_oval("#ddd0c6", 50, 63, 76, 66), _CHEEK, *_snout(PAPER, "#e5788a")),
    ),
    "pig": (
        *(*_pointed_ears("#ee94a2", "#e5788a"), _head("#f9bcc4")),
        *(_oval("#ee8a9b", 50, 67, 24, 15), _oval(_DARK, 46, 67, 3, 6)),
    ),
    "cat": (*_pointed_ears("#9aa5b1", _PINK), _head("#aab5c0"), _CHEEK, *_snout(PAPER, "#e5788a")),
    "panda": (
        *(_oval(_DARK, 22, 28, 28), _oval("#cfc8bd", 50, 59, 83, 75), _head(PAPER)),
        *(_oval(_DARK, 34, 56, 23, 27), _oval(PAPER, 35, 55, 14), *_snout(PAPER)),
    ),
    "fox": (
        *(*_pointed_ears("#e2682a", _DARK), _head("#ee7b35")),
        *(_oval(_CREAM, 34, 73, 40, 32), _oval(_CREAM, 50, 82, 44, 26), *_snout()),
    ),
    "owl": (
        *(_spike("#6f4e8f", 12, 48, 12, 14, 44, 28), _head("#8563a8"), _oval(_CREAM, 35, 55, 32)),
        *(_oval(_CREAM, 50, 78, 34, 24), _spike(_AMBER, 44, 62, 56, 62, 50, 74)),
    ),
    "tiger": (*_round_ears(_AMBER, _CREAM), _head("#f7a033"), *_STRIPES, *_snout()),
    "bear": (*_round_ears("#8a5a36", "#d9b38c"), _head("#a9744a"), *_snout("#ecd2b0")),
    "wolf": (
        *(*_pointed_ears("#566578", _CREAM), _head("#71829a")),
        *(_oval("#e8edf3", 35, 62, 30, 34), *_snout("#e8edf3")),
    ),
    "tree robot": _robot("#4d8fd6", _spike(_DARK, 50, 26, 33, 13, 50, 21), _oval(GOLD, 33, 12, 12)),
    "robot": _robot("#8b95a1", _oval("#e2574c", 50, 12, 14)),
    "coach": (
        *(_oval("#9aa5b1", 16, 48, 32), _oval(_PINK, 16, 48, 18), _oval("#b9c3cd", 50, 62, 74, 70)),
        *(_oval(_DARK, 35, 55, 26), _oval(PAPER, 35, 55, 21), _oval(_DARK, 50, 66, 13, 15)),
        *(_box(BAR, 30, 18, 70, 36), _spike(BAR, 50, 3, 12, 17, 50, 31), _oval(GOLD, 50, 16, 7)),
    ),
    "child": (
        *(_oval("#f0c29c", 12, 62, 14), _oval(_DARK, 50, 50, 80, 74)),
        *(_oval("#fad7b5", 50, 64, 72, 62), _oval(_DARK, 37, 33, 40, 20), _CHEEK),
    ),
}
KINDS = tuple(_FACES)


@cache
def face(kind: str, size: int, mood: Mood = "calm") -> ImageTk.PhotoImage:
    """`kind` is one of `KINDS`, and `size` is in pixels at 100%."""
    return ImageTk.PhotoImage(_draw_face(kind, px(size), mood))


def _draw_face(kind: str, side: int, mood: Mood) -> Image.Image:
    image = Image.new("RGBA", (side * _FINE, side * _FINE))
    draw, unit = ImageDraw.Draw(image), side * _FINE / 100

    def place(*points: float, mirrored: bool = False) -> list[float]:
        flipped = (100 - it if mirrored and at % 2 == 0 else it for at, it in enumerate(points))
        return [it * unit for it in flipped]

    for shape, color, points in (*_FACES[kind], *_eyes_and_mouth(mood)):
        for corners in (place(*points), place(*points, mirrored=True)):
            if shape != "polygon":
                corners[0], corners[2] = sorted(corners[::2])
            rounding = {"radius": 12 * unit} if shape == "rounded_rectangle" else {}
            getattr(draw, shape)(corners, fill=color, **rounding)
    stroke = round(2.6 * unit)
    if mood == "glad":
        for left in (29, 59):
            draw.arc(place(left, 51, left + 12, 63), 190, 350, INK, stroke)
        draw.chord(place(41, 67, 59, 86), 0, 180, "#a8332b")
    elif mood == "calm":
        draw.arc(place(41, 68, 59, 82), 25, 155, INK, stroke)
    return image.resize((side, side), Image.Resampling.BOX)


def _eyes_and_mouth(mood: Mood) -> tuple[_Part, ...]:
    if mood == "thinking":
        return _oval(INK, 36, 52, 8), _box(INK, 45, 78, 55, 80.5)
    eyes = _oval(INK, 35, 55, 9, 11), _oval(PAPER, 36, 52.5, 3.4)
    return {"calm": eyes, "glad": (), "surprised": (*eyes, _oval(INK, 50, 81, 8, 9))}[mood]
