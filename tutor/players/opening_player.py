"""The computer's part in a tournament opening: it proposes, chooses, declares, offers and picks.

Whoever places stones before the other player chooses should make them level. Whoever chooses
takes the better colour. Classic search is the judge for every player, since it can rank moves.
"""

from __future__ import annotations

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import TYPE_CHECKING

from gomoku import (
    Color,
    Limit,
    OpeningRule,
    OpeningState,
    OpeningStep,
    Point,
    Position,
    StopSignal,
    parse_point,
    twins,
)
from tutor.common.threats import distance
from tutor.players.levels import level_numbered
from tutor.players.zobrist import CanonicalPosition

if TYPE_CHECKING:
    from engine import WinCurve

PROPOSALS = 40
STRONG_PROPOSALS = 10
FOURTH_MOVES = 4
MOST_DECLARED = 8
CLEAR_LEAD = 0.55
# A level's search for one move is too short to compare dozens of openings.
LEVEL_NODES, LEAST_NODES = 20, 6000
_OFF_EVERY_AXIS = Point(100, 300)  # so it has a twin for each symmetry of the stones


def opening_limit(level: int | None, limit: Limit) -> Limit:
    """A level keeps to a budget of its own, as it does for moves."""
    if level is None:
        return limit
    return Limit(nodes=max(LEAST_NODES, LEVEL_NODES * level_numbered(level).nodes))


def split_limit(limit: Limit, parts: float) -> Limit:
    seconds = None if limit.seconds is None else limit.seconds / parts
    return Limit(seconds, limit.nodes and max(1, int(limit.nodes / parts)))


class OpeningRulePlayer:
    def __init__(
        self, seed: int | None = None, stop: StopSignal | None = None, curve: WinCurve = "self-play"
    ) -> None:
        from engine import ClassicOptions, ClassicSearch

        self._chance, self._stop = random.Random(seed), stop
        self._search = cache(
            lambda lines: ClassicSearch(
                ClassicOptions(lines=lines, curve=curve), seed=0, memory_mb=4
            )
        )

    def take_turn(self, play: OpeningState, limit: Limit) -> OpeningState:
        """The opening after all that the player on turn must do before the other may act."""
        seat = play.turn and play.turn.seat
        while play.turn and play.turn.seat is seat:
            # A choice is often followed by a stone, and both come out of one turn's time.
            is_all = play.turn.step is not OpeningStep.CHOOSE or _is_last_act(play)
            play = self._step(play, limit if is_all else split_limit(limit, 2))
            limit = split_limit(limit, 2)
        return play

    def black_chance(self, play: OpeningState, limit: Limit) -> float:
        """Black's chance to win from here, given that White keeps the worst of the fifth moves."""
        stones = len(play.position.moves)
        if play.turn and play.turn.step is OpeningStep.DECLARE:
            return min(self._by_count(play, limit), key=_imbalance)
        if not play.turn or not play.offers_due or stones < 3:
            return self.value(play.position, limit)
        if play.turn.step is OpeningStep.PICK:
            return min(self.fifth_values(play, limit).values())
        # Any declared number is read off one ranking, so that more offers never look better.
        due = play.offers_due
        most = due if play.rule is OpeningRule.RIF else max(due, MOST_DECLARED)
        return self._by_count(play, limit, most)[:due][-1]

    def fifth_values(self, play: OpeningState, limit: Limit) -> dict[Point, float]:
        """Black's chance after each of the offered fifth moves."""
        each = split_limit(limit, len(play.offers))
        return {offer: self.value(play.position.play(offer), each) for offer in play.offers}

    def _step(self, play: OpeningState, limit: Limit) -> OpeningState:
        assert play.turn
        match play.turn.step:
            case OpeningStep.CHOOSE:
                return play.answer(self._choice(play, limit))
            case OpeningStep.DECLARE:
                chances = self._by_count(play, limit)
                return play.answer(1 + chances.index(min(chances, key=_imbalance)))
            case OpeningStep.OFFER:
                ranked = [
                    str(point) for point, _ in self._ranked(play.position, limit, play.offers_due)
                ]
                before = play
                while play.turn and play.turn.step is OpeningStep.OFFER:
                    allowed = play.answers()
                    play = play.answer(next((p for p in ranked if p in allowed), allowed[0]))
                # In the order found, the letters on the offers would give the best one away.
                offers = list(play.log[len(before.log) :])
                self._chance.shuffle(offers)
                return replace(before, log=(*before.log, *offers))
            case OpeningStep.PICK:
                values = self.fifth_values(play, limit)
                return play.answer(min(values, key=values.__getitem__))
        glance, rest = split_limit(limit, 5), split_limit(limit, 1.25)
        if play.settled_at and play.rule in (OpeningRule.RIF, OpeningRule.YAMAGUCHI):
            return self._best(self._strong_moves(play, glance, FOURTH_MOVES), rest, float)
        return self._best(self._proposals(play, glance), rest, _imbalance)

    def _choice(self, play: OpeningState, limit: Limit) -> str:
        if "offer" in play.answers():
            limit = split_limit(limit, 2)
            if self.black_chance(play.answer("offer"), limit) > CLEAR_LEAD:
                return "offer"
        return Color.BLACK if self.black_chance(play, limit) > 0.5 else Color.WHITE

    def _proposals(self, play: OpeningState, limit: Limit) -> list[OpeningState]:
        """Ways to place this turn's stones. Most are random: Black's best moves are too good."""

        def placed(play: OpeningState) -> OpeningState:
            seat, near = play.turn and play.turn.seat, list(play.position.stones)
            while play.turn and (play.turn.seat, play.turn.step) == (seat, OpeningStep.PLACE):
                allowed = play.answers()
                weights = [_closeness(parse_point(each), near) for each in allowed]
                play = play.answer(self._chance.choices(allowed, weights)[0])
                near = list(play.position.stones)
            return play

        plays = [placed(play) for _ in range(PROPOSALS)]
        if len(plays[0].position.moves) == len(play.position.moves) + 1 > 3:
            # One stone in a fight that has begun: few bad moves are near enough to level.
            plays = self._strong_moves(play, limit, STRONG_PROPOSALS) + plays[:STRONG_PROPOSALS]
        return list({CanonicalPosition.of(each.position).key: each for each in plays}.values())

    def _strong_moves(self, play: OpeningState, limit: Limit, count: int) -> list[OpeningState]:
        ranked, allowed = self._ranked(play.position, limit, count), play.answers()
        return [play.answer(point) for point, _ in ranked if str(point) in allowed]

    def _best(
        self, plays: list[OpeningState], limit: Limit, cost: Callable[[float], float]
    ) -> OpeningState:
        """Successive halving: each round searches the better half for twice as long."""
        a_round = split_limit(limit, len(plays).bit_length())
        while len(plays) > 1 and not (self._stop and self._stop.is_set()):
            chance = partial(self.black_chance, limit=split_limit(a_round, len(plays)))
            costs = {play: cost(chance(play)) for play in plays}
            plays = sorted(plays, key=costs.__getitem__)[: len(plays) // 2]
        return plays[0]

    def _by_count(self, play: OpeningState, limit: Limit, most: int = MOST_DECLARED) -> list[float]:
        """Black's chance if one, two, and up to `most` fifth moves must be offered."""
        if len(play.position.moves) == 4:
            return [chance for _, chance in self._ranked(play.position, limit, most)]
        part = split_limit(limit, FOURTH_MOVES + 1)
        replies = (
            play.position.play(p) for p, _ in self._ranked(play.position, part, FOURTH_MOVES)
        )
        rows = ([chance for _, chance in self._ranked(each, part, most)] for each in replies)
        return [min(column) for column in zip(*rows, strict=False)]

    def value(self, position: Position, limit: Limit) -> float:
        """Black's chance in ordinary play from here."""
        return self._search(1).analyse(position, limit, stop=self._stop).win_rate_for(Color.BLACK)

    def _ranked(self, position: Position, limit: Limit, count: int) -> list[tuple[Point, float]]:
        """The best moves that make different shapes, each with the mover's chance."""
        copies = len(twins(position, _OFF_EVERY_AXIS))
        analysis = self._search(count * copies).analyse(position, limit, stop=self._stop)
        ranked: list[tuple[Point, float]] = []
        seen: set[Point] = set()
        for candidate in analysis.candidates:
            if candidate.move not in seen:
                seen |= twins(position, candidate.move)
                ranked.append((candidate.move, candidate.win_rate))
        return ranked[:count]


def _imbalance(chance: float) -> float:
    return abs(chance - 0.5)


def _closeness(point: Point, stones: Sequence[Point]) -> float:
    away = min((distance(point, stone) for stone in stones), default=1)
    return 1 / away**2


def _is_last_act(play: OpeningState) -> bool:
    return all(play.answer(color).turn is None for color in Color)
