"""The names of sides, shapes and wins, in the words that an audience knows."""

from collections import Counter
from collections.abc import Iterable, Sequence

from gomoku import Color, Foul, Shape
from tutor.coach.audience import Audience
from tutor.coach.threats import ShapeName, name_of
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


def paragraph(sentences: Iterable[str]) -> str:
    return ("" if language() == "zh" else " ").join(filter(None, sentences))
