"""A whole game's review: every move graded, accuracy, and the moments that decided it."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Annotated, Self

from msgspec import Meta

from gomoku import Color, Opening, Position, format_move, opening_of
from records import GameRecord
from storage import parser
from tutor.coach.analysis.findings import FindingKind
from tutor.coach.analysis.grading import HOLDS, HOPELESS, game_accuracy, volatility
from tutor.coach.analysis.move_review import MoveReview
from tutor.coach.analysis.opening_decisions import Decision, TournamentOpening
from tutor.common.audience import Audience
from tutor.common.stored_forms import Data, StoredPosition

MAX_KEY_MOMENTS = 3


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


@dataclass(frozen=True)
class Review:
    """`final` is the game's last position, and `moves` has one entry for each of its moves.

    `decisions` are those of the tournament opening, if the game had one.
    """

    final: StoredPosition
    moves: tuple[MoveReview, ...]
    tournament_opening: Annotated[TournamentOpening | None, Meta(extra={"key": "ruled"})] = None
    decisions: tuple[Decision, ...] = ()

    @property
    def opening(self) -> Opening | None:
        return opening_of(self.final)

    def before(self, move: MoveReview) -> Position:
        return self.final.rewind(move.number - 1)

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

    def oversight(self, color: Color) -> MoveReview | None:
        """The first plain four or three left unblocked when nothing could save the game."""
        plain = (move for move in self.mistakes(color) if move.kind is FindingKind.UNBLOCKED)
        return next((move for move in plain if not move.is_question), None)

    def lost_at(self, move: MoveReview) -> MoveReview | None:
        """For a move in a lost game, that side's last one from a position that was not lost."""
        earlier = reversed(self.moves[(move.number - 1) % 2 : move.number : 2])
        return next((each for each in earlier if not each.was_lost), None)

    @property
    def loser(self) -> Color | None:
        """Who lost, or stands lost where the record stops."""
        if outcome := self.final.outcome:
            return outcome.winner and outcome.winner.opponent
        black = self.black_win_rates()[-1] if self.moves else 0.5
        return Color.BLACK if black < HOPELESS else Color.WHITE if 1 - black < HOPELESS else None

    @cached_property
    def last_chance(self) -> MoveReview | None:
        """The move that lost the game, if a deep look found a defence in its place."""
        last = next((move for move in reversed(self.moves) if move.color is self.loser), None)
        fatal = last and self.lost_at(last)
        return fatal if fatal and fatal.is_question and fatal.win_rate < HOLDS else None

    def key_moments(
        self, student: Color | None = None, audience: Audience = Audience.CLUB
    ) -> list[MoveReview]:
        """The last chance, then the student's own mistakes, as far as the audience could see them.

        A club player gets the costliest, and the others those that were easiest to see.
        """

        def rank(move: MoveReview) -> tuple[object, ...]:
            order = -move.drop if audience is Audience.CLUB else move.difficulty
            return move is not self.last_chance, student not in (None, move.color), order

        side = student if audience is Audience.BEGINNER else None
        chosen: list[MoveReview] = []
        seen = (move for move in self.mistakes(side) if audience.knows(move.seen_by))
        for move in sorted((move for move in seen if move.is_question), key=rank):
            # The same point, overlooked turn after turn, is one lesson.
            if all((move.color, move.best) != (each.color, each.best) for each in chosen):
                chosen.append(move)
        return sorted(chosen[:MAX_KEY_MOMENTS], key=lambda move: move.number)

    def first_to_show(self, student: Color | None, audience: Audience = Audience.CLUB) -> int:
        """The number of the move that a student should see first."""
        moments = self.key_moments(student, audience)
        own = [move for move in moments if student in (None, move.color)]
        return own[-1].number if own else len(self.moves)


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
