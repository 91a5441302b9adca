"""A tournament opening, judged by its balance and by the value of each choice."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from gomoku import (
    Color,
    Limit,
    OpeningPlay,
    OpeningRule,
    OpeningStep,
    Position,
    StopSignal,
    parse_point,
)
from records import GameRecord
from tutor.coach.analysis.grading import Grade, grade_for
from tutor.common.errors import CancelledError
from tutor.common.shape_words import paragraph, side_name
from tutor.i18n import _
from tutor.players.opening_player import OpeningPlayer

LOOK = Limit(nodes=150_000)
# Within this of an even chance, the search cannot tell which colour is the better.
LEVEL = 0.1
FIFTH = 5
_ALWAYS_OFFER = (OpeningRule.RIF, OpeningRule.YAMAGUCHI, OpeningRule.SOOSYRV8)


@dataclass(frozen=True)
class RuledStart:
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


class Act(StrEnum):
    PROPOSAL = "proposal"
    COLOUR = "colour"
    OFFER = "offer"
    PICK = "pick"


@dataclass(frozen=True)
class Decision:
    """Made with `number` stones on the board. `value` is the chance that it left its maker.

    `best_value` is what `best` would have left. For a proposal, `best` is the stronger colour.
    """

    act: Act
    number: int
    chosen: str
    best: str
    value: float
    best_value: float

    @property
    def grade(self) -> Grade:
        drop = round(self.best_value - self.value, 2)
        if self.act is Act.COLOUR:
            drop /= 2  # What one colour gains the other loses, so an error in the chance doubles.
        return Grade.GOOD if drop <= LEVEL else grade_for(drop)


def judge_start(
    start: RuledStart, final: Position, stop: StopSignal | None = None
) -> tuple[Decision, ...]:
    decisions = tuple(_decisions(OpeningPlayer(stop=stop), start, final))
    if stop and stop.is_set():
        raise CancelledError
    return decisions


def _decisions(opener: OpeningPlayer, start: RuledStart, final: Position) -> Iterator[Decision]:
    if not start.log:
        placed = final.rewind(start.stones)
        if start.stones and not placed.outcome:
            yield _proposal(start.stones, opener.value(placed, LOOK))
        return
    play, best_offers = OpeningPlay(start.rule, final.rules), 0.0
    for answer in start.log:
        step, number = play.turn and play.turn.step, len(play.position.moves)
        following = play.answer(answer)
        if step is OpeningStep.CHOOSE:
            black = round(opener.black_chance(play, LOOK), 2)
            yield (proposal := _proposal(number, black))
            values = {"black": black, "white": round(1 - black, 2), "more": 0.5}
            if answer == "offer":
                values[answer] = round(opener.black_chance(following, LOOK), 2)
            best = max(proposal.best, answer, key=values.__getitem__)
            yield Decision(Act.COLOUR, number, answer, best, values[answer], values[best])
        elif step is OpeningStep.OFFER and not play.offers:
            best_offers = round(opener.black_chance(play, LOOK), 2)
        elif step is OpeningStep.PICK:
            yield from _fifth_move(opener, play, answer, best_offers)
        play = following


def _proposal(number: int, black: float) -> Decision:
    """Whoever places the stones must expect to be left with the weaker colour."""
    stronger = Color.BLACK if black >= 0.5 else Color.WHITE
    return Decision(Act.PROPOSAL, number, "", stronger.value, round(min(black, 1 - black), 2), 0.5)


def _fifth_move(
    opener: OpeningPlayer, play: OpeningPlay, picked: str, best_offers: float
) -> Iterator[Decision]:
    values = {offer: round(value, 2) for offer, value in opener.fifth_values(play, LOOK).items()}
    weakest = min(values, key=values.__getitem__)
    least, name = values[weakest], str(weakest)
    yield Decision(Act.OFFER, FIFTH, name, "", least, max(least, best_offers))
    if len(values) > 1:
        pick = Decision(Act.PICK, FIFTH, picked, name, 0, round(1 - least, 2))
        yield replace(pick, value=round(1 - values[parse_point(picked)], 2))


def verdict(decision: Decision, with_numbers: bool) -> str:
    is_good = decision.grade.is_good
    fields = {"chosen": decision.chosen, "best": decision.best}
    numbers = _("That choice is worth {value:.0%}, and the best one {most:.0%}.")
    if decision.act is Act.PROPOSAL:
        fields["best"] = side_name(Color(decision.best))
        text = _("The opening favours {best}, so whoever chooses a colour now can get ahead.")
        text = _("The opening is about level, so it is a fair one to propose.") if is_good else text
        numbers = _("The weaker colour has a chance of {value:.0%}.")
    elif decision.act is Act.COLOUR:
        text = _colour_verdict(decision)
    elif decision.act is Act.OFFER:
        text = _("Black offered {chosen}, a poor fifth move, and White may keep just that one.")
        text = _("Black's offers for the fifth move were sound.") if is_good else text
    elif is_good:
        text = _("White kept {chosen}. No other offer was clearly worse for Black.")
    else:
        text = _("White kept {chosen}, but keeping {best} would have left Black with less.")
    shown = with_numbers and (decision.act is Act.PROPOSAL or not is_good)
    figures = numbers.format(value=decision.value, most=decision.best_value) if shown else ""
    return paragraph([text.format(**fields), figures])


def _colour_verdict(decision: Decision) -> str:
    choices = {
        "black": _("Taking Black"),
        "white": _("Taking White"),
        "more": _("Placing two more stones"),
        "offer": _("Offering ten fifth moves"),
    }
    if not decision.grade.is_good:
        text = _("{choice} gave the stronger colour, {best}, to the other player.")
        return text.format(choice=choices[decision.chosen], best=side_name(Color(decision.best)))
    is_clear = decision.value > 0.5 + LEVEL
    text = _("{choice} was the right choice.") if is_clear else _("{choice} was a fair choice.")
    return text.format(choice=choices[decision.chosen])
