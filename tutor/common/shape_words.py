"""The names of sides, shapes and wins, in the words that an audience knows."""

from collections import Counter
from collections.abc import Iterable, Sequence

from gomoku import Color, Foul, Move, Point, Shape
from tutor.common.audience import Audience
from tutor.common.tactics import WinningTactic
from tutor.common.threats import ShapeName, name_of
from tutor.i18n import N_, _, language

_ONE_AND_TWO = {
    ShapeName.FIVE: (N_("five in a row"), N_("five in a row")),
    ShapeName.OPEN_FOUR: (N_("an open four"), N_("two open fours")),
    ShapeName.FOUR: (N_("a four"), N_("two fours")),
    ShapeName.OPEN_THREE: (N_("an open three"), N_("two open threes")),
    ShapeName.SPLIT_THREE: (N_("a split three"), N_("two split threes")),
    ShapeName.CLOSED_THREE: (N_("a closed three"), N_("two closed threes")),
    ShapeName.OPEN_TWO: (N_("an open two"), N_("two open twos")),
    ShapeName.CLOSED_TWO: (N_("a closed two"), N_("two closed twos")),
}
_SHAPES = {
    ShapeName.FIVE: N_("five"),
    ShapeName.OPEN_FOUR: N_("open four"),
    ShapeName.FOUR: N_("four"),
    ShapeName.OPEN_THREE: N_("open three"),
    ShapeName.SPLIT_THREE: N_("split three"),
    ShapeName.CLOSED_THREE: N_("closed three"),
    ShapeName.OPEN_TWO: N_("open two"),
    ShapeName.CLOSED_TWO: N_("closed two"),
}
_TACTICS = {
    WinningTactic.FIVE: N_("five in a row"),
    WinningTactic.OPEN_FOUR: N_("an open four"),
    WinningTactic.DOUBLE_FOUR: N_("a double four"),
    WinningTactic.FOUR_THREE: N_("a four-three"),
    WinningTactic.DOUBLE_THREE: N_("a double three"),
    WinningTactic.VCF: N_("a chain of fours"),
    WinningTactic.SET_UP: N_("a quiet set-up move"),
    WinningTactic.VCT: N_("a chain of threats"),
    WinningTactic.TRAP: N_("a forbidden-point trap"),
}
_FOR_IMPROVERS = _TACTICS | {WinningTactic.SET_UP: N_("a quiet move and then a chain of threats")}
_FOR_BEGINNERS = _TACTICS | {
    WinningTactic.DOUBLE_FOUR: N_("two fours at once"),
    WinningTactic.FOUR_THREE: N_("a four and an open three at once"),
    WinningTactic.DOUBLE_THREE: N_("two open threes at once"),
    WinningTactic.VCF: N_("one four after another"),
    WinningTactic.SET_UP: N_("one threat after another"),
    WinningTactic.VCT: N_("one threat after another"),
    WinningTactic.TRAP: N_("a four that Black is not allowed to block"),
}
_FOULS = {
    Foul.DOUBLE_THREE: N_("two open threes"),
    Foul.DOUBLE_FOUR: N_("two fours"),
    Foul.OVERLINE: N_("six or more in a row"),
}


def side_name(color: Color) -> str:
    return _("Black") if color is Color.BLACK else _("White")


def foul_name(foul: Foul) -> str:
    return _(_FOULS[foul])


def known_name(name: ShapeName, audience: Audience) -> ShapeName:
    """To a beginner, a split three is one more open three."""
    is_plain = name is ShapeName.SPLIT_THREE and audience is Audience.BEGINNER
    return ShapeName.OPEN_THREE if is_plain else name


def shapes_phrase(shapes: Sequence[Shape], audience: Audience) -> str:
    """One or two shapes: "a four and an open three", "two open twos"."""
    counts = Counter(known_name(name_of(shape), audience) for shape in shapes[:2])
    names = [_(_ONE_AND_TWO[name][count - 1]) for name, count in counts.items()]
    if len(names) < 2:
        return "".join(names)
    return _("{one} and {other}").format(one=names[0], other=names[1])


def shape_name(shape: ShapeName) -> str:
    return _(_SHAPES[shape])


def a_shape(shape: ShapeName) -> str:
    return _(_ONE_AND_TWO[shape][0])


def row_phrase(shape: ShapeName, row: Sequence[Point], audience: Audience) -> str:
    name = shape_name(known_name(shape, audience))
    return _("the {shape} {first}-{last}").format(shape=name, first=row[0], last=row[-1])


def tactic_name(tactic: WinningTactic, audience: Audience = Audience.CLUB) -> str:
    names = {Audience.BEGINNER: _FOR_BEGINNERS, Audience.IMPROVER: _FOR_IMPROVERS}
    return _(names.get(audience, _TACTICS)[tactic])


def move_name(move: Move) -> str:
    return str(move) if move else _("Passing")


def either(points: Sequence[Point]) -> str:
    *others, last = map(str, points)
    if not others:
        return last
    comma = "、" if language() == "zh" else ", "
    return _("{others} or {last}").format(others=comma.join(others), last=last)


def paragraph(sentences: Iterable[str]) -> str:
    return ("" if language() == "zh" else " ").join(filter(None, sentences))
