"""A whole game's review: every move graded, accuracy, and the moments that decided it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from gomoku import Color, Opening, Position, StopSignal, format_move, opening_of
from storage import parser
from tutor.coach.appraisal import MoveReview, appraise
from tutor.coach.encoding import Data, StoredPosition
from tutor.coach.examiner import Examiner
from tutor.coach.grading import HOPELESS, game_accuracy, volatility

MAX_KEY_MOMENTS = 3


@dataclass(frozen=True)
class Review:
    """`final` is the game's last position, and `moves` has one entry for each of its moves."""

    final: StoredPosition
    moves: tuple[MoveReview, ...]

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
        """From 0 to 100; nothing for a side that never moved."""
        own = [move for move in self.moves if move.color is color]
        if not own:
            return None
        rates = self.black_win_rates()
        weights = [volatility(rates, move.number - 1) for move in own]
        return round(game_accuracy([move.drop for move in own], weights), 1)

    def mistakes(self, color: Color | None = None) -> list[MoveReview]:
        """The mistakes and blunders. The retry list is exactly this list."""
        return [
            move for move in self.moves if move.grade.is_mistake and color in (None, move.color)
        ]

    @property
    def loser(self) -> Color | None:
        """Who lost, or stands lost where the record stops."""
        if outcome := self.final.outcome:
            return outcome.winner and outcome.winner.opponent
        black = self.black_win_rates()[-1] if self.moves else 0.5
        return Color.BLACK if black < HOPELESS else Color.WHITE if 1 - black < HOPELESS else None

    @cached_property
    def last_chance(self) -> MoveReview | None:
        """The loser's last error in a position that could still be held."""
        loser = self.loser
        errors = (move for move in reversed(self.moves) if not move.grade.is_good)
        return next(
            (move for move in errors if move.color is loser and move.win_rate_before >= HOPELESS),
            None,
        )

    def key_moments(self, student: Color | None = None) -> list[MoveReview]:
        """The last chance, then the student's own mistakes, those easiest to see first."""
        last = self.last_chance
        others = sorted(
            (move for move in self.mistakes() if move is not last),
            key=lambda move: (student not in (None, move.color), move.difficulty),
        )
        chosen = [*filter(None, [last]), *others][:MAX_KEY_MOMENTS]
        return sorted(chosen, key=lambda move: move.number)

    def first_to_show(self, student: Color | None = None) -> int:
        """The number of the move that a student should see first."""
        last = self.last_chance
        own = [move for move in self.key_moments(student) if student in (None, move.color)]
        return last.number if last and last in own else own[0].number if own else len(self.moves)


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


def review_game(
    final: Position,
    *,
    stop: StopSignal | None = None,
    on_progress: Callable[[tuple[int, int]], None] | None = None,
) -> Review:
    """Grade every move. Progress is (moves done, moves in all); stopping raises CancelledError."""
    examiner = Examiner(stop)
    position = final.rewind(0)
    moves = []
    for move in final.moves:
        moves.append(appraise(examiner, position, move))
        position = position.play(move, allow_forbidden=True)
        if on_progress:
            on_progress((len(moves), len(final.moves)))
    return Review(final, tuple(moves))
