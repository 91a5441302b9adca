"""A whole game's review: every move graded, accuracy, and the moments that decided it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate

from gomoku import Color, Move, Opening, Position, StopSignal, format_move, opening_of
from storage import parser
from tutor.coach.analysis.examiner import Examiner
from tutor.coach.analysis.findings import Finding, FindingKind
from tutor.coach.analysis.grading import HOLDS, HOPELESS, Grade, game_accuracy, volatility
from tutor.coach.analysis.move_review import MoveReview, appraise
from tutor.coach.analysis.opening_decisions import Act, Decision, RuledStart, judge_start
from tutor.common.audience import Audience
from tutor.common.concepts import Concept
from tutor.common.stored_forms import Data, StoredPosition

MAX_KEY_MOMENTS = 3


@dataclass(frozen=True)
class Review:
    """`final` is the game's last position, and `moves` has one entry for each of its moves.

    `decisions` are those of the tournament opening, `ruled`, if the game had one.
    """

    final: StoredPosition
    moves: tuple[MoveReview, ...]
    ruled: RuledStart | None = None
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


def review_game(
    final: Position,
    ruled: RuledStart | None = None,
    *,
    stop: StopSignal | None = None,
    on_progress: Callable[[tuple[int, int]], None] | None = None,
    on_move: Callable[[MoveReview], None] = lambda _move: None,
    first: Iterable[int] = (),
) -> Review:
    """Grade every move. Progress is (moves done, moves in all); stopping raises CancelledError.

    `on_move` gets each grade as it is given, after a first one for the moves numbered in `first`.
    """
    examiner, placed = Examiner(stop), ruled.stones if ruled else 0
    positions = list(accumulate(final.moves[:-1], Position.play, initial=final.rewind(0)))
    for number in first:
        if number > placed:
            on_move(appraise(examiner, positions[number - 1], final.moves[number - 1]))
    moves: list[MoveReview] = []
    for move in _last_to_first(examiner, list(zip(positions, final.moves, strict=False)), placed):
        moves.append(move)
        on_move(move)
        if on_progress:
            on_progress((len(moves), len(final.moves)))
    decisions = judge_start(ruled, final, stop) if ruled else ()
    return Review(final, _still_lost(_as_judged(moves[::-1], decisions)), ruled, decisions)


def _last_to_first(
    examiner: Examiner, turns: list[tuple[Position, Move]], placed: int
) -> Iterator[MoveReview]:
    """Backwards, so that each move is judged knowing what it led to, and the deciding one early."""
    hindsight = None
    for index, (position, move) in reversed(list(enumerate(turns))):
        if index < placed:
            chance = examiner.chance_after(position, move) if hindsight is None else hindsight
            review = _opening_stone(position, move, round(chance, 2))
        else:
            if index:
                examiner.recall(*turns[index - 1])
            review = appraise(examiner, position, move, hindsight)
        hindsight = round(1 - review.win_rate_before, 2)
        yield review


def _as_judged(moves: list[MoveReview], decisions: Iterable[Decision]) -> list[MoveReview]:
    """The stones of a proposed opening show the chance that its verdict names."""
    proposals = (each for each in decisions if each.act is Act.PROPOSAL)
    for proposal in sorted(proposals, key=lambda each: -each.number):
        for index, move in enumerate(moves[: proposal.number]):
            chance = round(1 - proposal.value if move.color == proposal.best else proposal.value, 2)
            moves[index] = replace(move, win_rate_before=chance, win_rate=chance)
    return moves


def _still_lost(moves: Iterable[MoveReview]) -> tuple[MoveReview, ...]:
    """An estimate that flickers does not revive a lost game. Only the opponent's error does."""
    found: list[MoveReview] = []
    for move in moves:
        stays_lost = len(found) > 1 and found[-2].was_lost and found[-1].grade.is_good
        if stays_lost and move.earns_praise and max(move.win_rate_before, move.win_rate) < HOLDS:
            move = replace(move, grade=Grade.GOOD, neutral=True)
        found.append(move)
    return tuple(found)


def _opening_stone(position: Position, move: Move, chance: float) -> MoveReview:
    number, color = len(position.moves) + 1, position.to_move
    finding = Finding(FindingKind.OPENING_STONE, Concept.OPENING, color, move)
    return MoveReview(number, color, move, Grade.GOOD, move, chance, chance, 0, (finding,), True)
