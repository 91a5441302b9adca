"""The terms of the game, each with its meaning and a small diagram."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from gomoku import Color, Point, Position, Rule, Rules, parse_moves
from tutor.common.stored_forms import points_from
from tutor.i18n import N_, _, language

DIAGRAM_SIZE = 9


@dataclass(frozen=True)
class GlossaryTerm:
    """`spellings` are parted by "|", the title first. `line` is played from the diagram."""

    spellings: str
    meaning: str
    black: str
    white: str
    line: str
    rule: Rule = Rule.FREESTYLE
    first: Color = Color.BLACK

    @property
    def title(self) -> str:
        title = _(self.spellings).split("|")[0]
        return title[0].upper() + title[1:]

    @property
    def start(self) -> Position:
        black, white = frozenset(points_from(self.black)), frozenset(points_from(self.white))
        return Position(Rules(self.rule, DIAGRAM_SIZE), (), black, white, self.first)

    @property
    def moves(self) -> list[Point | None]:
        return parse_moves(self.line)


TERMS = (
    GlossaryTerm(
        N_("five in a row|makes five|make five|made five"),
        N_("Five stones in one unbroken line win: across, up and down, or slanting."),
        *("c3d4e5f6", "b2d5e4", "g7"),
    ),
    GlossaryTerm(
        N_("open four|open fours"),
        N_("Four in a row with both ends free. One stone cannot block both ends, so it wins."),
        *("c5d5e5", "d6e4", "f5g5b5"),
    ),
    GlossaryTerm(
        N_("four|fours"),
        N_("One more stone would make five, so the other side must block at once."),
        *("c5d5e5", "b5e4", "f5g5"),
    ),
    GlossaryTerm(
        N_("open three|open threes"),
        N_("Three stones with room at both ends. Unless it is blocked, it becomes an open four."),
        *("d5e5", "d6e3", "f5g5"),
    ),
    GlossaryTerm(
        N_("split three|split threes"),
        N_("An open three with a gap in it. Filling the gap makes an open four."),
        *("c5d5", "d6e3", "f5e5"),
    ),
    GlossaryTerm(
        N_("closed three|closed threes"),
        N_("Three stones that can become a four, but not an open four. It need not be answered."),
        *("c5d5", "b5e3", "e5"),
    ),
    GlossaryTerm(
        N_("open two|open twos"),
        N_("Two stones with room round them. One more makes an open three."),
        *("d5", "d6", "e5"),
    ),
    GlossaryTerm(
        N_("four-three"),
        N_("One stone makes a four and an open three. The four is blocked, and the three wins."),
        *("b4c4d4e5e6", "a4c6g5g2", "e4f4e7"),
    ),
    GlossaryTerm(
        N_("double three|two threats at once|two threats with one stone"),
        N_("One stone makes two threats. The other side can block only one of them."),
        *("c4d4e5e6", "c6g6g2", "e4f4e7"),
    ),
    GlossaryTerm(
        N_("double four"),
        N_("One stone makes two fours. Only one of them can be blocked."),
        *("b4c4d4e5e6e7", "a4e8c6g5g2", "e4f4e3"),
    ),
    GlossaryTerm(
        N_("chain of fours|win by fours|VCF"),
        N_("Four after four, each with only one answer, until the last cannot be stopped."),
        *("b3c3d3e4e5c6d6", "a3e2h4b8h7h8", "e3f3e6e7f6"),
    ),
    GlossaryTerm(
        N_("chain of threats|VCT"),
        N_("Threes and fours, one after another, so that the other side only ever defends."),
        *("c3d3e4c6d6", "b8h2h7h8", "e3f3e6e5f6"),
    ),
    GlossaryTerm(
        N_("set-up"),
        N_("A quiet move that is no three or four, but gets a win by fours ready."),
        *("b4c4e5e6", "a4c6g5g2", "d4"),
    ),
    GlossaryTerm(
        N_("initiative"),
        N_("You have it while your threats must be answered, so that you choose what happens."),
        *("c3d3e4", "b7c8", "e3f3e5e6"),
    ),
    GlossaryTerm(
        N_("forbidden"),
        N_("In Renju, Black may not make a double three, a double four or an overline."),
        *("c4d4e5e6", "c6g6g2", "e4", Rule.RENJU),
    ),
    GlossaryTerm(
        N_("overline|six or more in a row"),
        N_(
            "Six or more in a row. It wins in Freestyle, but not in Standard or for Black in Renju."
        ),
        *("b5c5d5f5g5", "c6d4f6g3", "e5", Rule.RENJU),
    ),
    GlossaryTerm(
        N_("trap|forbidden-point trap"),
        N_("White makes a four whose only block is a point forbidden to Black."),
        *("c4d4e5e6a8", "b7c6d5", "f3", Rule.RENJU, Color.WHITE),
    ),
)

# "Four" is a term after these words and in the plural. Elsewhere it is only a number.
_BEFORE_FOUR = re.compile(r"\b(?:an?|the|\w+'s|your|one|each|this|that) $", re.IGNORECASE)


def terms_in(text: str) -> Iterator[tuple[int, int, GlossaryTerm]]:
    """Where each term is first used, in the interface language."""
    pattern, by_spelling = _index(language())
    seen = set()
    for match in pattern.finditer(text):
        word = match[0].lower()
        is_number = word == "four" and not _BEFORE_FOUR.search(text[: match.start()])
        if not is_number and (term := by_spelling[word]) not in seen:
            seen.add(term)
            yield match.start(), match.end(), term


@cache
def _index(_language: str) -> tuple[re.Pattern[str], dict[str, GlossaryTerm]]:
    by_spelling = {word.lower(): term for term in TERMS for word in _(term.spellings).split("|")}
    words = "|".join(map(re.escape, sorted(by_spelling, key=len, reverse=True)))
    pattern = f"(?<![a-z])(?:{words})(?![a-z])"
    return re.compile(pattern, re.IGNORECASE | re.ASCII), by_spelling
