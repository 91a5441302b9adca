"""The short names of rules, results and openings, as every screen shows them."""

import re
from collections.abc import Iterable
from string import ascii_uppercase

from gomoku import MAX_SIZE, MIN_SIZE, ClassicalOpening, Outcome, Point, Rule
from tutor.common.shape_words import side_name
from tutor.i18n import N_, _, language, ngettext

_RULES = {Rule.FREESTYLE: N_("Freestyle"), Rule.STANDARD: N_("Standard"), Rule.RENJU: N_("Renju")}


def rule_name(rule: Rule) -> str:
    return _(_RULES[rule])


def rule_names() -> dict[Rule, str]:
    return {rule: rule_name(rule) for rule in Rule}


def size_names(sizes: Iterable[int] = range(MIN_SIZE, MAX_SIZE + 1)) -> dict[int, str]:
    return {size: f"{size}×{size}" for size in sizes}


def letters_of(points: Iterable[Point]) -> dict[Point, str]:
    """A, B, C and so on, as far as the alphabet goes."""
    return dict(zip(points, ascii_uppercase, strict=False))


def outcome_name(outcome: Outcome | None) -> str:
    if outcome is None:
        return ""
    if outcome.winner is None:
        return _("Draw")
    return _("{side} wins").format(side=side_name(outcome.winner))


def opening_name(opening: ClassicalOpening, *, coded: bool = False) -> str:
    name = opening.chinese_name if language() == "zh" else opening.english_name
    if coded:
        return f"{name} ({opening.code})"
    # On the screen, a code such as D8 would look like a point.
    kind = _("direct no. {number}") if opening.code[0] == "D" else _("indirect no. {number}")
    return _("{name} ({code})").format(name=name, code=kind.format(number=opening.code[1:]))


def win_length(plies: int) -> str:
    """A proof's length in the attacker's own moves, as pupils count."""
    count = (plies + 1) // 2
    return ngettext("Win in {count} move", "Win in {count} moves", count).format(count=count)


def legible(text: str) -> str:
    """For the eye: l9 reads as nineteen, so that one column is written L9."""
    return re.sub(r"(?<![A-Za-z])l(?=\d)", "L", text)
