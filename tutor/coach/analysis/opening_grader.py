"""Grades a tournament opening by its balance and by the value of each choice."""

from collections.abc import Iterator
from dataclasses import replace

from gomoku import (
    Color,
    Limit,
    OpeningRule,
    OpeningState,
    OpeningStep,
    Position,
    StopSignal,
    parse_point,
)
from tutor.coach.analysis.errors import CancelledError
from tutor.coach.analysis.opening_decisions import (
    FIFTH,
    DecisionKind,
    OpeningDecision,
    TournamentOpening,
)
from tutor.players.opening_player import OpeningRulePlayer

LOOK = Limit(nodes=150_000)
# Under these rules, a swap with fewer stones on the board is always followed by another.
_LAST_SWAP = {OpeningRule.SOOSYRV8: 4, OpeningRule.TARAGUCHI10: 5}


def grade_opening(
    start: TournamentOpening, final: Position, stop: StopSignal | None = None
) -> tuple[OpeningDecision, ...]:
    decisions = tuple(_decisions(OpeningRulePlayer(stop=stop, curve="people"), start, final))
    if stop and stop.is_set():
        raise CancelledError
    return decisions


def _decisions(
    opener: OpeningRulePlayer, start: TournamentOpening, final: Position
) -> Iterator[OpeningDecision]:
    if not start.log:
        placed = final.rewind(start.stones)
        if start.stones and not placed.outcome:
            yield _proposal(start.stones, opener.value(placed, LOOK))
        return
    play, best_offers = OpeningState(start.rule, final.rules), 0.0
    color_of = replace(play, log=start.log).color_of
    for answer in start.log:
        assert play.turn
        step, by = play.turn.step, color_of(play.turn.seat)
        if step is OpeningStep.CHOOSE:
            yield from _swap(opener, play, answer, by)
        elif step is OpeningStep.OFFER and not play.offers:
            best_offers = round(opener.black_chance(play, LOOK), 2)
        elif step is OpeningStep.PICK:
            yield from _fifth_move(opener, play, answer, best_offers)
        play = play.answer(answer)


def _swap(
    opener: OpeningRulePlayer, play: OpeningState, answer: str, by: Color
) -> Iterator[OpeningDecision]:
    """Only the choices that settle the colours can be given a value."""
    number, values = len(play.position.moves), dict[str, float]()
    if number >= _LAST_SWAP.get(play.rule, 0):
        black = round(opener.black_chance(play, LOOK), 2)
        values = {"black": black, "white": round(1 - black, 2)}
        yield _proposal(number, black, by.opponent)
    elif "offer" in play.answers():
        values["offer"] = round(opener.black_chance(play.answer("offer"), LOOK), 2)
    best = max(answer, *play.answers(), key=lambda choice: values.get(choice, 0.5))
    yield OpeningDecision(
        DecisionKind.COLOUR, number, answer, best, values.get(answer), values.get(best), by
    )


def _proposal(number: int, black: float, by: Color | None = None) -> OpeningDecision:
    """Whoever places the stones must expect to be left with the weaker colour."""
    stronger, left = Color.BLACK if black >= 0.5 else Color.WHITE, round(min(black, 1 - black), 2)
    return OpeningDecision(DecisionKind.PROPOSAL, number, "", stronger.value, left, 0.5, by)


def _fifth_move(
    opener: OpeningRulePlayer, play: OpeningState, picked: str, best_offers: float
) -> Iterator[OpeningDecision]:
    values = {offer: round(value, 2) for offer, value in opener.fifth_values(play, LOOK).items()}
    weakest = min(values, key=values.__getitem__)
    least, name = values[weakest], str(weakest)
    yield OpeningDecision(
        DecisionKind.OFFER, FIFTH, name, "", least, max(least, best_offers), Color.BLACK
    )
    if len(values) > 1:
        kept, most = round(1 - values[parse_point(picked)], 2), round(1 - least, 2)
        yield OpeningDecision(DecisionKind.PICK, FIFTH, picked, name, kept, most, Color.WHITE)
