"""The choices made in a tournament opening, and what each was worth."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from gomoku import Color, OpeningRule
from records import GameRecord
from tutor.coach.analysis.grading import Grade, grade_for

# Within this of an even chance, the search cannot tell which colour is the better.
LEVEL = 0.07
FIFTH = 5
_ALWAYS_OFFER = (OpeningRule.RIF, OpeningRule.YAMAGUCHI, OpeningRule.SOOSYRV8)


@dataclass(frozen=True)
class TournamentOpening:
    """The first `stones` moves were placed under the rule, and are not graded as moves."""

    rule: OpeningRule
    log: tuple[str, ...]
    stones: int

    @classmethod
    def of(cls, record: GameRecord) -> Self | None:
        if record.opening_rule is None:
            return None
        log = record.opening_log if record.opening else ()
        has_offers = record.opening_rule in _ALWAYS_OFFER or "offer" in log
        stones = min(len(record.moves), FIFTH if has_offers else record.opening_stones)
        return cls(record.opening_rule, log, stones)


class DecisionKind(StrEnum):
    PROPOSAL = "proposal"
    COLOUR = "colour"
    OFFER = "offer"
    PICK = "pick"


@dataclass(frozen=True)
class OpeningDecision:
    """Made with `number` stones on the board. `value` is the chance that it left its maker.

    `best_value` is what `best` would have left. For a proposal, `best` is the stronger colour.
    A choice that leaves the colours open has no value. `by` is its maker's final colour.
    """

    act: DecisionKind  # The name is stored, and is a key of the command's JSON.
    number: int
    chosen: str
    best: str
    value: float | None
    best_value: float | None
    by: Color | None = None

    @property
    def grade(self) -> Grade:
        # While the colours are open, either player can still make the opening level.
        value, most = (0.5 if it is None else it for it in (self.value, self.best_value))
        drop = round(most - value, 2)
        if self.act is DecisionKind.COLOUR and self.chosen in tuple(Color) and self.value:
            drop /= 2  # What one colour gains the other loses, so an error in the chance doubles.
        return Grade.GOOD if drop <= LEVEL else grade_for(drop)
