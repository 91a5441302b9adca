"""A game that is being played: its terms, its moves, and the help that was used."""

from __future__ import annotations

import time
from dataclasses import dataclass, field, replace

from gomoku import Color, GomokuError, Limit, Move, Position, Rules
from storage import new_id, parser, plain
from tutor.coach.encoding import Data, StoredPosition
from tutor.players import parse_player

TWO_PEOPLE = ""
LONGEST_NAME = 40


class GameError(GomokuError):
    """Something that this game does not allow now."""


@dataclass(frozen=True)
class Terms:
    """`opponent` is a PLAYER text or TWO_PEOPLE, and `side` is the user's colour.

    `seconds` is the computer's time for a move. The terms of `homework` cannot be changed.
    `friend` names the second of two people. In a `guided` game the coach advises on every move.
    """

    rules: Rules = field(default_factory=Rules)
    opponent: str = "uct"
    side: Color = Color.BLACK
    seconds: float = 1.0
    max_hints: int | None = None
    max_undos: int | None = None
    homework: str = ""
    title: str = ""
    friend: str = ""
    guided: bool = False

    def __post_init__(self) -> None:
        Limit(self.seconds)
        # Terms come from shared folders and homework files, which must never start a program.
        if self.opponent and parse_player(self.opponent).is_outside:
            raise GameError("an outside engine cannot be the opponent here")

    def with_friend(self, typed: str) -> Terms:
        return replace(self, friend=" ".join(typed.split())[:LONGEST_NAME])

    @property
    def level(self) -> int | None:
        return parse_player(self.opponent).level if self.opponent else None

    @property
    def allows_guard(self) -> bool:
        return self.max_hints is None and self.max_undos is None

    @property
    def allows_marks(self) -> bool:
        return self.max_hints != 0


GUIDED = Terms(opponent="level1", guided=True)


@dataclass(frozen=True)
class Game:
    """The first `given` moves came with the starting position, and cannot be taken back.

    It is `rated` while it runs from the empty board with the same opponent and sides. Once it is
    `listed` among the records, every later move is saved there too.
    """

    terms: Terms
    position: StoredPosition
    id: str = field(default_factory=new_id)
    started_at: float = field(default_factory=time.time)
    given: int = 0
    hints: int = 0
    undos: int = 0
    seconds: float = 0.0
    resigned: Color | None = None
    rated: bool = True
    listed: bool = False
    abandoned: bool = False

    @classmethod
    def new(cls, terms: Terms, position: Position | None = None) -> Game:
        position = position or Position(terms.rules)
        terms = replace(terms, rules=position.rules)
        rated = not position.stones and not terms.guided
        return cls(terms, position, given=len(position.moves), rated=rated)

    @property
    def over(self) -> bool:
        return bool(self.position.outcome or self.resigned)

    @property
    def winner(self) -> Color | None:
        if self.resigned:
            return self.resigned.opponent
        return self.position.outcome.winner if self.position.outcome else None

    @property
    def score(self) -> float:
        """The user's score in a game that is over."""
        return 0.5 if self.winner is None else float(self.winner is self.terms.side)

    @property
    def played(self) -> int:
        return len(self.position.moves) - self.given

    @property
    def computers_turn(self) -> bool:
        theirs = self.position.to_move is not self.terms.side
        return bool(self.terms.opponent) and theirs and not self.over

    @property
    def users_turn(self) -> bool:
        return not self.over and not self.computers_turn

    @property
    def hints_left(self) -> int | None:
        limit = self.terms.max_hints
        return None if limit is None else max(0, limit - self.hints)

    @property
    def undos_left(self) -> int | None:
        limit = self.terms.max_undos
        return None if limit is None else max(0, limit - self.undos)

    @property
    def can_undo(self) -> bool:
        return self.undos_left != 0 and self._moves_to_take_back() <= self.played

    def play(self, move: Move) -> Game:
        return replace(self, position=self.position.play(move))

    def undo(self) -> Game:
        """Back to before the user's last move, or to before the resignation.

        A game that was over keeps its record, so what follows is a new, unrated game.
        """
        if not self.can_undo:
            raise GameError("there is no move that can be taken back")
        position = self.position.rewind(len(self.position.moves) - self._moves_to_take_back())
        game = replace(self, position=position, undos=self.undos + 1, resigned=None)
        return replace(game, id=new_id(), rated=False, listed=False) if self.over else game

    def resign(self) -> Game:
        loser = self.terms.side if self.terms.opponent else self.position.to_move
        return self if self.over else replace(self, resigned=loser)

    def with_players(self, opponent: str, side: Color, seconds: float, friend: str = "") -> Game:
        if self.terms.homework:
            raise GameError("the terms of a homework game cannot be changed")
        same = (opponent, side) == (self.terms.opponent, self.terms.side)
        terms = replace(self.terms, opponent=opponent, side=side, seconds=seconds, friend=friend)
        return replace(self, terms=terms, rated=self.rated and (same or self.played < 2))

    def _moves_to_take_back(self) -> int:
        if self.resigned:
            return 0
        answered = self.terms.opponent and self.position.to_move is self.terms.side
        return 2 if answered else 1


@dataclass(frozen=True)
class _Outline:
    terms: Terms
    position: Data


def parse_game(data: Data) -> Game:
    """The position's rules come from the terms, since older data has them only there."""
    outline = parser(_Outline)(data)
    return parser(Game)(data | {"position": outline.position | plain(outline.terms.rules)})
