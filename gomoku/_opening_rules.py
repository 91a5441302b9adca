"""How tournaments start a game: who places which stones, and who may then change colours.

Each rule is a short script below. Stones always go black, white, black. A swap exchanges the
players' colours and never the stones, so a player is known by their seat.
"""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass, field, replace
from enum import IntEnum, StrEnum

from gomoku._errors import IllegalMoveError
from gomoku._notation import parse_point
from gomoku._points_and_rules import Color, Point, Rules
from gomoku._position import Position
from gomoku._symmetry import twins

MOST_OFFERS = 20  # Yamaguchi's rule names no limit


class OpeningRule(StrEnum):
    SWAP = "swap"
    SWAP2 = "swap2"
    RIF = "rif"
    YAMAGUCHI = "yamaguchi"
    SOOSYRV8 = "soosyrv8"
    TARAGUCHI10 = "taraguchi10"


class Seat(IntEnum):
    OPENER = 0
    CHOOSER = 1

    @property
    def other(self) -> Seat:
        return Seat(1 - self)


class OpeningStep(StrEnum):
    """What a player is asked for. Each comment gives the answers."""

    PLACE = "place"  # a point
    CHOOSE = "choose"  # "black" or "white"; or "more" stones in swap2, or "offer" in Taraguchi
    DECLARE = "declare"  # how many fifth moves Black must offer
    OFFER = "offer"  # a point, one at a time
    PICK = "pick"  # one of the offered points


@dataclass(frozen=True)
class Turn:
    """`reach` is how far from the centre a stone may go, where that is limited."""

    seat: Seat
    step: OpeningStep
    choices: tuple[str, ...] = ()
    reach: int | None = None


@dataclass(frozen=True)
class OpeningState:
    """An opening under way or finished. All of it follows from `log`, the answers so far.

    `turn` is None once ordinary play begins. `black` is the seat that holds Black, for now.
    `settled_at` is how many stones stood when the colours last could change.

    >>> play = OpeningState(OpeningRule.SWAP2, log=("h8", "h9", "k5"))
    >>> play.turn.seat.name, play.turn.choices
    ('CHOOSER', ('black', 'white', 'more'))
    >>> play = play.answer("black")
    >>> play.turn, play.black.name, play.settled_at
    (None, 'CHOOSER', 3)
    """

    rule: OpeningRule
    rules: Rules = field(default_factory=Rules)
    log: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        state = _OpeningState(Position(self.rules))
        script = _SCRIPTS[OpeningRule(self.rule)](state)
        turn: Turn | None = next(script)
        for answer in self.log:
            if turn is None:
                raise IllegalMoveError("the opening is already over")
            state.check(turn, answer)
            try:
                turn = script.send(answer)
            except StopIteration:
                turn = None
        self.__dict__.update(rule=OpeningRule(self.rule), _played=state, _turn=turn)

    @property
    def turn(self) -> Turn | None:
        turn: Turn | None = self.__dict__["_turn"]
        return turn

    @property
    def position(self) -> Position:
        return self._state.position

    @property
    def black(self) -> Seat:
        return self._state.black

    @property
    def settled_at(self) -> int:
        return self._state.settled_at

    @property
    def offers(self) -> tuple[Point, ...]:
        """The fifth moves offered so far. They stay known after one is picked."""
        return tuple(self._state.offers)

    @property
    def offers_due(self) -> int:
        """How many fifth moves are to be offered in all, or 0 while that is not known."""
        return self._state.offers_due

    def color_of(self, seat: Seat) -> Color:
        return Color.BLACK if seat is self.black else Color.WHITE

    def answer(self, answer: Point | str | int) -> OpeningState:
        """The opening one step on. An answer that the rule refuses raises IllegalMoveError."""
        return replace(self, log=(*self.log, str(answer)))

    def answers(self) -> list[str]:
        """Every answer that is allowed now."""
        turn = self.turn
        if turn is None or turn.choices:
            return list(turn.choices) if turn else []
        taken = {*self.position.stones, *self._state.offered_or_twin()}
        points = (point for point in self.rules.points() if point not in taken)
        return [str(point) for point in points if _within(self.rules, point, turn.reach)]

    @property
    def _state(self) -> _OpeningState:
        state: _OpeningState = self.__dict__["_played"]
        return state


def _within(rules: Rules, point: Point, reach: int | None) -> bool:
    x, y = rules.centre
    return reach is None or max(abs(point.x - x), abs(point.y - y)) <= reach


_Script = Generator[Turn, str, None]


@dataclass
class _OpeningState:
    """What a script acts on, and the steps that scripts are made of."""

    position: Position
    black: Seat = Seat.OPENER
    settled_at: int = 0
    offers_due: int = 0
    offers: list[Point] = field(default_factory=list)

    @property
    def mover(self) -> Seat:
        return self.black if self.position.to_move is Color.BLACK else self.black.other

    def place(self, seat: Seat, reaches: Iterable[int | None]) -> _Script:
        for reach in reaches:
            answer = yield Turn(seat, OpeningStep.PLACE, reach=reach)
            self.position = self.position.play(parse_point(answer))

    def choose(self, seat: Seat, *others: str) -> Generator[Turn, str, str]:
        self.settled_at = len(self.position.moves)
        answer = yield Turn(seat, OpeningStep.CHOOSE, ("black", "white", *others))
        if answer not in others:
            self.black = seat if answer == Color.BLACK else seat.other
        return answer

    def declare(self, seat: Seat, most: int) -> _Script:
        counts = tuple(str(count) for count in range(1, most + 1))
        self.offers_due = int((yield Turn(seat, OpeningStep.DECLARE, counts)))

    def offer_fifths(self) -> _Script:
        while len(self.offers) < self.offers_due:
            self.offers.append(parse_point((yield Turn(self.black, OpeningStep.OFFER))))
        answer = yield Turn(self.black.other, OpeningStep.PICK, tuple(map(str, self.offers)))
        self.position = self.position.play(parse_point(answer))

    def offered_or_twin(self) -> dict[Point, Point]:
        return {twin: offer for offer in self.offers for twin in twins(self.position, offer)}

    def check(self, turn: Turn, answer: str) -> None:
        if turn.choices:
            if answer not in turn.choices:
                raise IllegalMoveError(
                    "{answer} is not one of the choices: {choices}",
                    answer=answer[:20],
                    choices=", ".join(turn.choices),
                )
            return
        point, rules = parse_point(answer), self.position.rules
        self.position.play(point)
        if not _within(rules, point, turn.reach):
            if not turn.reach:
                raise IllegalMoveError(
                    "this stone goes in the centre, at {point}", point=str(rules.centre)
                )
            raise IllegalMoveError(
                "this stone must be inside the central {side}×{side} square",
                side=2 * turn.reach + 1,
            )
        if (offer := self.offered_or_twin().get(point)) == point:
            raise IllegalMoveError("{point} is already offered", point=answer)
        if offer:
            raise IllegalMoveError(
                "{point} gives the same shape as {offer}, turned or mirrored",
                point=answer,
                offer=str(offer),
            )


_NAMED_OPENING = (0, 1, 2)  # the centre, then the 3x3 square, then the 5x5


def _swap(state: _OpeningState) -> _Script:
    yield from state.place(Seat.OPENER, [None])
    yield from state.choose(Seat.CHOOSER)


def _swap2(state: _OpeningState) -> _Script:
    yield from state.place(Seat.OPENER, [None] * 3)
    if (yield from state.choose(Seat.CHOOSER, "more")) == "more":
        yield from state.place(Seat.CHOOSER, [None] * 2)
        yield from state.choose(Seat.OPENER)


def _rif(state: _OpeningState) -> _Script:
    state.offers_due = 2
    yield from state.place(Seat.OPENER, _NAMED_OPENING)
    yield from state.choose(Seat.CHOOSER)
    yield from state.place(state.mover, [None])
    yield from state.offer_fifths()


def _yamaguchi(state: _OpeningState) -> _Script:
    yield from state.place(Seat.OPENER, _NAMED_OPENING)
    yield from state.declare(Seat.OPENER, MOST_OFFERS)
    yield from state.choose(Seat.CHOOSER)
    yield from state.place(state.mover, [None])
    yield from state.offer_fifths()


def _soosyrv8(state: _OpeningState) -> _Script:
    yield from state.place(Seat.OPENER, _NAMED_OPENING)
    yield from state.choose(Seat.CHOOSER)
    yield from state.place(state.mover, [None])
    yield from state.declare(state.black.other, 8)
    yield from state.choose(state.black)
    yield from state.offer_fifths()


def _taraguchi10(state: _OpeningState) -> _Script:
    for reach in _NAMED_OPENING:
        yield from state.place(state.mover, [reach])
        yield from state.choose(state.mover)
    yield from state.place(state.mover, [3])
    if (yield from state.choose(state.mover, "offer")) == "offer":
        state.offers_due = 10
        yield from state.offer_fifths()
    else:
        yield from state.place(state.mover, [4])
        yield from state.choose(state.mover)


_SCRIPTS: dict[OpeningRule, Callable[[_OpeningState], _Script]] = {
    OpeningRule.SWAP: _swap,
    OpeningRule.SWAP2: _swap2,
    OpeningRule.RIF: _rif,
    OpeningRule.YAMAGUCHI: _yamaguchi,
    OpeningRule.SOOSYRV8: _soosyrv8,
    OpeningRule.TARAGUCHI10: _taraguchi10,
}
