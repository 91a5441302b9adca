"""An evaluation taken apart: which shapes add what to each side's score."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from gomoku import Color, Point, Position
from tutor.common.win_rate_words import estimated_percent
from tutor.i18n import N_, _
from tutor.lab.side_by_side import score_text

if TYPE_CHECKING:
    from engine import Evaluation as Kind

KINDS: dict[Kind, str] = {
    "spatial": N_("spatial"),
    "learned": N_("learned"),
    "tuned": N_("tuned"),
    "static": N_("static"),
}

PART_TITLES = {
    "five": N_("Makes five"),
    "open-four": N_("Makes an open four or two fours"),
    "four-three": N_("Makes a four and an open three"),
    "four-plus": N_("Makes a four and a smaller shape"),
    "four": N_("Makes a four"),
    "double-three": N_("Makes two open threes"),
    "open-three-plus": N_("Makes an open three and a smaller shape"),
    "open-three": N_("Makes an open three"),
    "closed-three-plus": N_("Makes a closed three and a smaller shape"),
    "double-two": N_("Makes two open twos"),
    "closed-three": N_("Makes a closed three"),
    "open-two": N_("Makes an open two"),
    "forbidden": N_("Is forbidden"),
    "none": N_("All other points"),
    "initiative": N_("Initiative: the strongest threats, and the move"),
}


class EvaluationPart(NamedTuple):
    """What the empty points on which `color` could make one kind of shape add to its score."""

    color: Color
    name: str
    points: tuple[Point, ...]
    value: int

    @property
    def title(self) -> str:
        return _(PART_TITLES[self.name])


@dataclass(frozen=True)
class EvaluationBreakdown:
    """`score` and `win_rate` belong to the side to move."""

    parts: tuple[EvaluationPart, ...]
    score: int
    win_rate: float
    is_forced: bool = False
    """A five to make or block, or an open four to make. The weights leave those to the search, and
    may count them as nothing, so the win rate is not shown."""

    def of(self, color: Color) -> list[EvaluationPart]:
        return [part for part in self.parts if part.color is color]

    def total(self, color: Color) -> int:
        return sum(part.value for part in self.of(color))

    def summary(self, mover: Color) -> str:
        if self.is_forced:
            return _(
                "A five or an open four can be made. That is for a search to settle,"
                " so these values give no win rate."
            )
        if mover is Color.BLACK:
            text = _("Black {own} − White {other} = {score}: a win rate of {rate} for Black")
        else:
            text = _("White {own} − Black {other} = {score}: a win rate of {rate} for White")
        totals = {"own": self.total(mover), "other": self.total(mover.opponent)}
        rate = estimated_percent(self.win_rate)
        return text.format(**totals, score=score_text(self.score), rate=rate)


def evaluate(position: Position, kind: Kind) -> EvaluationBreakdown:
    from engine import evaluation_terms, win_rate

    terms = evaluation_terms(position, kind)
    parts = tuple(EvaluationPart(term.color, term.name, term.points, term.value) for term in terms)
    score = sum(part.value if part.color is position.to_move else -part.value for part in parts)
    is_forced = any(
        part.name == "five" or (part.name, part.color) == ("open-four", position.to_move)
        for part in parts
    )
    return EvaluationBreakdown(parts, score, win_rate(score), is_forced)
