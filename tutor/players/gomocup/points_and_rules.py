"""Points and rules as the Gomocup protocol writes them, for both ends of the conversation."""

import re

from gomoku import Point, Rule, Rules

RULE_CODES = {Rule.FREESTYLE: 0, Rule.STANDARD: 1, Rule.RENJU: 4}
UNLIMITED_MS = 2**31 - 1
OWN, OPPONENT = 1, 2

_NUMBERS = re.compile(r"-?[0-9]{1,9}(\s*,\s*-?[0-9]{1,9})*")


def read_numbers(text: str) -> list[int]:
    """The numbers of `7,8` or `7,8,1`, and none for any other text."""
    return [int(part) for part in text.split(",")] if _NUMBERS.fullmatch(text.strip()) else []


def from_wire(x: int, y: int, rules: Rules) -> Point:
    """The protocol counts rows from the top."""
    return Point(x, rules.size - 1 - y)


def to_wire(point: Point, rules: Rules) -> str:
    return f"{point.x},{rules.size - 1 - point.y}"
