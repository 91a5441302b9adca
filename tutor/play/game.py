"""A game that is being played: its terms, its moves, and the help that was used."""

from __future__ import annotations

import time
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from gomoku import (
    Clock,
    Color,
    GomokuError,
    Limit,
    Move,
    OpeningRule,
    OpeningState,
    Position,
    Rules,
    Seat,
    ShapeKind,
    five_points,
)
from storage import new_id, parser, plain
from tutor.coach.analysis.board_facts import BoardFactKind, fact_at
from tutor.common.game_state import AGREED_DRAW, ClockReadings, GameEnding, GameState
from tutor.common.stored_forms import Data, StoredMove, StoredPosition
from tutor.common.threats import shapes_on_board
from tutor.play.clocks import NO_CLOCK
from tutor.players import parse_player

TWO_PEOPLE = ""
LONGEST_NAME = 40
LEAST_RATED_SIZE = 15  # On a small board even a beginner draws with the top level.
FEW_MOVES = 3  # A game this short is given up without a question, and at no cost.


class GameActionRefusedError(GomokuError):
    """Something that this game does not allow now."""


@dataclass(frozen=True)
class GameTerms:
    """`opponent` is a PLAYER text or TWO_PEOPLE, and `side` is the user's colour.

    `seconds` is the computer's time for a move. The terms of `homework` cannot be changed.
    `friend` names the second of two people. In a `guided` game the coach advises on every move.
    Under an `opening` rule, `side` changes with each swap, and whoever starts as Black opens.
    `clock` is each player's seconds for the game and for each move, or zeros.
    With `forbidden_loses`, as at a tournament, a forbidden move is not shown or refused, and loses.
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
    opening: OpeningRule | None = None
    clock: tuple[int, int] = NO_CLOCK
    forbidden_loses: bool = False

    def __post_init__(self) -> None:
        Limit(self.seconds)
        self.new_clock()
        # Terms come from shared folders and homework files, which must never start a program.
        if self.opponent and parse_player(self.opponent).is_outside:
            raise GameActionRefusedError("an outside engine cannot be the opponent here")

    def new_clock(self) -> Clock | None:
        return None if self.clock == NO_CLOCK else Clock(*self.clock)

    def with_friend(self, typed: str) -> GameTerms:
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


GUIDED = GameTerms(opponent="level1", guided=True)
_replay_opening = lru_cache(maxsize=8)(OpeningState)


@dataclass(frozen=True)
class Game:
    """The first `given` moves came with the starting position or the opening rule.

    It is `rated` while it runs from the empty board with the same opponent and sides. Once it is
    `listed` among the records, every later move is saved there too. `seat` is the user's.
    """

    terms: GameTerms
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
    seat: Seat = Seat.OPENER
    opening_log: tuple[str, ...] = ()
    clock: Clock | None = None
    agreed_draw: bool = False
    clock_readings: ClockReadings = ()
    altered: bool = False  # Its players were changed, or its end was undone.
    assisted: bool = False  # The user agreed to help that makes it unrated, such as the guard.
    # What was first chosen after so many moves, if it was taken back. None follows help.
    first_tries: tuple[tuple[int, StoredMove], ...] = ()
    faces_proof: bool = False  # The computer's last move was part of a win that it had proved.

    @classmethod
    def new(cls, terms: GameTerms, position: Position | None = None) -> Game:
        position = position or Position(terms.rules)
        opening = None if position.stones else terms.opening
        terms = replace(terms, rules=position.rules, opening=opening)
        return cls(
            terms,
            position,
            given=len(position.moves),
            rated=not (position.stones or terms.guided or opening),
            seat=Seat.OPENER if terms.side is Color.BLACK else Seat.CHOOSER,
            clock=terms.new_clock(),
        )

    @cached_property
    def state(self) -> GameState:
        """The other fields are its stored form, and what only a game at this computer has."""
        terms, rule = self.terms, self.terms.opening
        opening = _replay_opening(rule, terms.rules, self.opening_log) if rule else None
        black = self.seat if terms.side is Color.BLACK else self.seat.other
        state = GameState(self.position, opening, self.clock, black, None, self.clock_readings)
        if self.resigned:
            return replace(state, declared=GameEnding.resignation(state.seat_with(self.resigned)))
        return replace(state, declared=AGREED_DRAW) if self.agreed_draw else state

    @property
    def opening(self) -> OpeningState | None:
        """The tournament opening, for as long as it is under way."""
        return self.state.unfinished_opening

    @property
    def out_of_time(self) -> Color | None:
        seat = self.clock.flagged if self.clock else None
        return None if seat is None else self.state.color_of(seat)

    @property
    def over(self) -> bool:
        return self.state.ending is not None

    @property
    def winner(self) -> Color | None:
        return self.state.winner

    @property
    def score(self) -> float:
        """The user's score in a game that is over."""
        return 0.5 if self.winner is None else float(self.winner is self.terms.side)

    @property
    def played(self) -> int:
        return len(self.position.moves) - self.given

    @property
    def is_real(self) -> bool:
        """Whether reports, ratings and rewards may count it.

        The same two players played it to its end, from the empty board or a tournament opening.
        """
        is_set_up = self.position.rewind(0).stones or (self.given and not self.terms.opening)
        is_unaltered = self.rated or (
            not self.altered and (self.terms.guided or self.terms.opening)
        )
        return bool(self.over and self.played and is_unaltered and not is_set_up)

    @property
    def is_rated(self) -> bool:
        """Whether its result will count for the rating and the ranks, as things stand."""
        is_ladder = self.terms.level and self.terms.rules.size >= LEAST_RATED_SIZE
        return bool(is_ladder and self.rated and not (self.was_helped or self.assisted))

    @property
    def is_at_stake(self) -> bool:
        """Whether leaving it for another game is resigning."""
        return self.is_rated and self.played > FEW_MOVES and not self.over

    @property
    def help_is_resigning(self) -> bool:
        """Help makes a game unrated, which must be no way out of one that is lost by force.

        The help that homework allows is the teacher's to give, and never ends a game.
        """
        if not self.is_at_stake or self.terms.homework:
            return False
        return self.faces_proof or _is_plainly_lost(self.position, self.terms.side)

    @property
    def was_helped(self) -> bool:
        return bool(self.hints or self.undos or self.terms.guided)

    @property
    def is_under_way(self) -> bool:
        return bool(self.played or self.opening_log)

    @property
    def computers_turn(self) -> bool:
        theirs = self.state.seat_on_turn is not self.seat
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
        return self.undos_left != 0 and not self.out_of_time and self._taken_back() is not None

    def play(self, move: Move) -> Game:
        after = self.state.play(move, allow_forbidden=self.terms.forbidden_loses)
        return replace(self, position=after.position)._timed(after)

    def tried(self, move: Move) -> Game:
        """Note a choice that the guard stopped, or with None any help. Only the first counts."""
        tries = {len(self.position.moves): move} | dict(self.first_tries)
        return replace(self, first_tries=tuple(tries.items()))

    def unaided_moves(self) -> tuple[Move, ...]:
        """For each move, what was first chosen there, or None if it was not the player's own."""
        tries = dict(self.first_tries)
        if self.terms.guided or self.altered or (self.was_helped and not tries):
            return ()  # Nobody can tell, as in a game that an earlier release began.
        moves = enumerate(self.position.moves)
        return tuple(
            tries.get(count, move) if count >= self.given else None for count, move in moves
        )

    def open_with(self, play: OpeningState) -> Game:
        return self._opened(play)._timed(self.state.open_with(play))

    def spend(self, seconds: float) -> Game:
        return replace(self, clock=self.state.spend(seconds).clock)

    def undo(self) -> Game:
        """Back to before the user's last move or answer, or to before they gave up the game.

        A game that was over keeps its record, so what follows is a new, unrated game.
        """
        if not (self.can_undo and (earlier := self._taken_back())):
            raise GameActionRefusedError("there is no move that can be taken back")
        # Whatever is played after the move that is taken back has been seen before.
        count, moves = len(earlier.position.moves), self.position.moves
        tries = tuple((at, move if at <= count else None) for at, move in self.first_tries)
        game = replace(earlier, undos=self.undos + 1, first_tries=tries)
        game = game.tried(moves[count] if count < len(moves) else None)
        return game.unrated_copy() if self.over else game

    def unrated_copy(self) -> Game:
        return replace(self, id=new_id(), rated=False, listed=False, altered=True)

    def resign(self) -> Game:
        loser = (
            self.terms.side if self.terms.opponent else self.state.color_of(self.state.seat_on_turn)
        )
        return self if self.over else replace(self, resigned=loser)

    def with_players(self, opponent: str, side: Color, seconds: float, friend: str = "") -> Game:
        if self.terms.homework:
            raise GameActionRefusedError("the terms of a homework game cannot be changed")
        same = (opponent, side) == (self.terms.opponent, self.terms.side)
        if self.opening and side is not self.terms.side:
            raise GameActionRefusedError("the opening rule decides who plays which colour")
        terms = replace(self.terms, opponent=opponent, side=side, seconds=seconds, friend=friend)
        altered = self.altered or not (same or self.played < 2)
        return replace(self, terms=terms, rated=self.rated and not altered, altered=altered)

    def _timed(self, state: GameState) -> Game:
        return replace(self, clock=state.clock, clock_readings=state.clock_readings)

    def _opened(self, play: OpeningState) -> Game:
        terms, given = replace(self.terms, side=play.color_of(self.seat)), len(play.position.moves)
        return replace(self, terms=terms, position=play.position, given=given, opening_log=play.log)

    def _taken_back(self) -> Game | None:
        if self.resigned or self.agreed_draw:
            return replace(self, resigned=None, agreed_draw=False)
        game, terms = self, self.terms
        while game.played or (terms.opening and game.opening_log):
            if game.played:
                game = replace(game, position=game.position.rewind(-1))
            elif terms.opening:
                game = game._opened(OpeningState(terms.opening, terms.rules, game.opening_log[:-1]))
            if not game.computers_turn:
                return game
        return None


def _is_plainly_lost(position: Position, side: Color) -> bool:
    """Whether the board alone shows that the other side wins within three moves."""
    fact = fact_at(position)
    if position.to_move is not side:
        return bool(fact and fact.kind.is_own)
    if fact is None:  # In Renju, the block of a four may be forbidden.
        return bool(five_points(position, side.opponent))
    can_make_four = shapes_on_board(position, side, ShapeKind.CLOSED_THREE)
    return not fact.is_enough and (fact.kind is BoardFactKind.BLOCK_FOUR or not can_make_four)


@dataclass(frozen=True)
class _TermsAndPosition:
    terms: GameTerms
    position: Data


def parse_game(data: Data) -> Game:
    """The position's rules come from the terms, since older data has them only there."""
    outline = parser(_TermsAndPosition)(data)
    return parser(Game)(data | {"position": outline.position | plain(outline.terms.rules)})
