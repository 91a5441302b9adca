"""A whole game's review: every move graded, accuracy, and the moments that decided it."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import accumulate, takewhile
from typing import Annotated, Self

from msgspec import Meta

from gomoku import Color, Position, format_move
from records import GameRecord
from storage import parser
from tutor.coach.analysis.findings import FindingKind
from tutor.coach.analysis.grading import HOLDS, game_accuracy, volatility
from tutor.coach.analysis.move_review import MoveReview
from tutor.coach.analysis.opening_decisions import OpeningDecision, TournamentOpening
from tutor.common.audience import Audience
from tutor.common.stored_forms import Data, StoredPosition

MAX_KEY_MOMENTS = 3
# A win that a beginner could see, and the move that allowed it.
LAST_MOVES = 6


@dataclass(frozen=True)
class GameToReview:
    """A game to review. `student` is the side that its owner played, if that is known."""

    final: Position
    game_id: str = ""
    student: Color | None = None
    black: str = ""
    white: str = ""
    played_at: float | None = None
    tournament_opening: TournamentOpening | None = None

    @classmethod
    def of(cls, record: GameRecord, game_id: str = "") -> Self:
        played_at = None
        with suppress(ValueError, OverflowError, OSError):  # no date, a year alone, or too early
            played_at = max(1.0, datetime.fromisoformat(record.date).timestamp())
        players = record.human, record.black, record.white
        return cls(record.played(), game_id, *players, played_at, TournamentOpening.of(record))

    @property
    def names(self) -> dict[Color, str]:
        return {Color.BLACK: self.black, Color.WHITE: self.white}


@dataclass(frozen=True)
class Review:
    """`final` is the game's last position, and `moves` has one entry for each of its moves.

    `decisions` are those of the tournament opening, if the game had one.
    """

    final: StoredPosition
    moves: tuple[MoveReview, ...]
    tournament_opening: Annotated[TournamentOpening | None, Meta(extra={"key": "ruled"})] = None
    decisions: tuple[OpeningDecision, ...] = ()

    def before(self, move: MoveReview) -> Position:
        return self._positions[move.number - 1]

    @cached_property
    def _positions(self) -> list[Position]:
        return list(accumulate(self.final.moves[:-1], Position.play, initial=self.final.rewind(0)))

    def black_win_rates(self) -> list[float]:
        """Black's chance at the start, then after each move."""
        rates = [(move.color, move.win_rate_before) for move in self.moves[:1]]
        rates += [(move.color, move.win_rate) for move in self.moves]
        return [rate if color is Color.BLACK else 1 - rate for color, rate in rates]

    def accuracy(self, color: Color) -> float | None:
        """From 0 to 100; nothing for a side that has no graded move."""
        own = [move for move in self.moves if move.color is color and not move.neutral]
        if not own:
            return None
        rates = self.black_win_rates()
        weights = [volatility(rates, move.number - 1) for move in own]
        return round(game_accuracy([move.drop for move in own], weights), 1)

    def mistakes(self, color: Color | None = None) -> list[MoveReview]:
        """The mistakes and blunders."""
        return [
            move for move in self.moves if move.grade.is_mistake and color in (None, move.color)
        ]

    def questions(self, color: Color | None, audience: Audience) -> list[MoveReview]:
        """The mistakes that may be set as exercises for this audience."""
        return [move for move in self.mistakes(color) if move.is_question_for(audience)]

    @property
    def loser(self) -> Color | None:
        """Who lost, or is proved lost where the record stops."""
        if outcome := self.final.outcome:
            return outcome.winner and outcome.winner.opponent
        return {0.0: Color.BLACK, 1.0: Color.WHITE}.get((self.black_win_rates() or [0.5])[-1])

    @cached_property
    def last_chance(self) -> MoveReview | None:
        """The move that lost the game: the loser's last mistake from a position not yet lost."""
        own = [move for move in self.moves if move.color is self.loser and not move.was_lost]
        for move in reversed(own):
            if move.grade.is_mistake:
                return move if move.is_question and move.win_rate < HOLDS else None
            if move.win_rate_before >= HOLDS:
                break
        return None

    @cached_property
    def final_error(self) -> MoveReview | None:
        """The loser's error that the game ended on, if a beginner could have seen it."""
        errors = (move for move in reversed(self.moves[-LAST_MOVES:]) if move.color is self.loser)
        return next((move for move in errors if move.is_question_for(Audience.BEGINNER)), None)

    def ending(self, student: Color | None) -> MoveReview | None:
        """The move that ended the game, as a beginner sees it: the error, or else the win."""
        if self.final_error and student in (None, self.loser):
            return self.final_error
        # A record may stop at a resignation, but only the board can tell a side that it won.
        if not self.loser or not (self.final.outcome or student is self.loser):
            return None
        own = [move for move in reversed(self.moves[-LAST_MOVES:]) if move.color is not self.loser]
        wins = list(takewhile(_is_plain_win, own))
        # The winner finds their last move again, and the loser where it could no longer be stopped.
        return wins[0 if student is not self.loser else -1] if wins else None

    def repeats(self, move: MoveReview) -> int:
        """How often its side overlooked the same, if this is the move to tell it at; else 0."""
        alike = [it for it in self.mistakes(move.color) if it.fact is move.fact and it.is_question]
        told = (it for it in (self.final_error, self.last_chance, *alike) if it in alike)
        return len(alike) if move.fact and move is next(told, None) else 0

    def key_moments(
        self, student: Color | None = None, audience: Audience = Audience.CLUB
    ) -> list[MoveReview]:
        """What decided the game, then the student's own mistakes, facts on the board first.

        Of the rest a club player gets the costliest, and the others those easiest to see.
        """

        def is_told(move: MoveReview) -> bool:
            if move.fact:
                return bool(self.repeats(move))
            if audience is Audience.BEGINNER:
                return move.is_question_for(audience)
            is_deep = audience is Audience.CLUB and move.kind is FindingKind.UNCLEAR
            return is_deep or (move.is_question and audience.knows(move.seen_by))

        def rank(move: MoveReview) -> tuple[object, ...]:
            order = -move.drop if audience is Audience.CLUB else move.difficulty
            return student not in (None, move.color), not move.fact, order

        decisive, side = self.last_chance, None
        if audience is Audience.BEGINNER:
            decisive, side = self.ending(student), student
        elif decisive and not audience.knows(decisive.seen_by):
            decisive = None
        chosen: dict[object, MoveReview] = {}
        for move in filter(
            None, [decisive, *sorted(filter(is_told, self.mistakes(side)), key=rank)]
        ):
            # The same point, overlooked turn after turn, is one lesson.
            chosen.setdefault((move.color, move.grade.is_good, move.fact or move.best), move)
        return sorted(list(chosen.values())[:MAX_KEY_MOMENTS], key=lambda move: move.number)

    def first_to_show(self, student: Color | None, audience: Audience = Audience.CLUB) -> int:
        """The number of the move that a student should see first."""
        moments = self.key_moments(student, audience)
        own = [move for move in moments if student in (None, move.color)] or moments
        return own[-1].number if own else len(self.moves)


def _is_plain_win(move: MoveReview) -> bool:
    return move.kind is FindingKind.WINS and move.seen_by is Audience.BEGINNER


@dataclass(frozen=True)
class _Outline:
    final: StoredPosition
    moves: list[Data]


def parse_review(data: Data) -> Review:
    """Each move's number, colour and point come from the game, since older data has none."""
    outline = parser(_Outline)(data)
    sides = (outline.final.first, outline.final.first.opponent)
    moves = [
        entry | {"number": index + 1, "color": sides[index % 2], "move": format_move(move)}
        for index, (move, entry) in enumerate(zip(outline.final.moves, outline.moves, strict=True))
    ]
    return parser(Review)(data | {"moves": moves})
