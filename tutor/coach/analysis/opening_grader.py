"""Grades a tournament opening by its balance and by the value of each choice."""

from collections.abc import Iterator
from dataclasses import replace

from gomoku import (
    Color,
    Limit,
    OpeningPlay,
    OpeningStep,
    Position,
    StopSignal,
    parse_point,
)
from tutor.coach.analysis.errors import CancelledError
from tutor.coach.analysis.opening_decisions import FIFTH, Decision, DecisionKind, TournamentOpening
from tutor.players.opening_player import OpeningPlayer

LOOK = Limit(nodes=150_000)


def grade_opening(
    start: TournamentOpening, final: Position, stop: StopSignal | None = None
) -> tuple[Decision, ...]:
    decisions = tuple(_decisions(OpeningPlayer(stop=stop), start, final))
    if stop and stop.is_set():
        raise CancelledError
    return decisions


def _decisions(
    opener: OpeningPlayer, start: TournamentOpening, final: Position
) -> Iterator[Decision]:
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
            yield Decision(DecisionKind.COLOUR, number, answer, best, values[answer], values[best])
        elif step is OpeningStep.OFFER and not play.offers:
            best_offers = round(opener.black_chance(play, LOOK), 2)
        elif step is OpeningStep.PICK:
            yield from _fifth_move(opener, play, answer, best_offers)
        play = following


def _proposal(number: int, black: float) -> Decision:
    """Whoever places the stones must expect to be left with the weaker colour."""
    stronger = Color.BLACK if black >= 0.5 else Color.WHITE
    return Decision(
        DecisionKind.PROPOSAL, number, "", stronger.value, round(min(black, 1 - black), 2), 0.5
    )


def _fifth_move(
    opener: OpeningPlayer, play: OpeningPlay, picked: str, best_offers: float
) -> Iterator[Decision]:
    values = {offer: round(value, 2) for offer, value in opener.fifth_values(play, LOOK).items()}
    weakest = min(values, key=values.__getitem__)
    least, name = values[weakest], str(weakest)
    yield Decision(DecisionKind.OFFER, FIFTH, name, "", least, max(least, best_offers))
    if len(values) > 1:
        pick = Decision(DecisionKind.PICK, FIFTH, picked, name, 0, round(1 - least, 2))
        yield replace(pick, value=round(1 - values[parse_point(picked)], 2))
