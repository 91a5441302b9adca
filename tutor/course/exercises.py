"""A position with something to find, and the record of one try at it."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Self
from uuid import uuid4

from gomoku import OPENINGS, Move, Point, Position, Proof, format_move, format_moves
from tutor.coach.appraisal import MoveReview
from tutor.coach.concepts import Concept
from tutor.coach.encoding import (
    Data,
    decoding,
    mistake_id,
    move_from,
    number_in,
    points_from,
    position_from_data,
    position_to_data,
    proof_from_text,
    proof_to_text,
    text_of,
)
from tutor.coach.review import Review
from tutor.coach.sentences import opening_name, shape_name, side_name
from tutor.coach.threats import ShapeName
from tutor.i18n import N_, _

MAX_RATING = 4000
LAST_TIME = 32_503_680_000  # The year 3000, which every system can still turn into a date.
OPENING_BY_CODE = {opening.code: opening for opening in OPENINGS}


class Goal(StrEnum):
    # Judged by the engine.
    WIN = "win"
    DEFEND = "defend"
    IMPROVE = "improve"
    # Judged by the board alone.
    MAKE = "make"
    BLOCK = "block"
    FORBIDDEN = "forbidden"
    OPENING = "opening"
    # Judged by the author's list of answers.
    FIND = "find"

    @property
    def needs_engine(self) -> bool:
        return self in (Goal.WIN, Goal.DEFEND, Goal.IMPROVE)


_PROMPTS = {
    Goal.WIN: N_("{side} to play and win."),
    Goal.DEFEND: N_("{side} to play. Stop {opponent} from winning."),
    Goal.IMPROVE: N_("{side} to play. Find a good move."),
    Goal.MAKE: N_("{side} to play. Make this shape: {target}."),
    Goal.BLOCK: N_("{side} to play. Block {opponent}'s {target}."),
    Goal.FORBIDDEN: N_("Click a point that is forbidden to Black."),
    Goal.OPENING: N_("Play the third move of {target}."),
    Goal.FIND: N_("{side} to play. Find a good move."),
}


@dataclass(frozen=True)
class Exercise:
    """`answers` are first moves known to be right; the judge accepts any other that is as good.

    `proof` is the student's win, or for DEFEND the opponent's threat. `target` is the shape to
    make or block, or an opening's code. `played` is the mistake that the exercise came from.
    """

    id: str
    position: Position
    goal: Goal = Goal.WIN
    concepts: tuple[Concept, ...] = ()
    answers: tuple[Point, ...] = ()
    proof: Proof | None = None
    rating: int | None = None
    target: str = ""
    played: Move = None

    def prompt(self) -> str:
        side = self.position.to_move
        task = _(_PROMPTS[self.goal]).format(
            side=side_name(side), opponent=side_name(side.opponent), target=self._target_name()
        )
        if self.played:
            return _("{move} was played here. {task}").format(move=self.played, task=task)
        return task

    @property
    def is_prepared(self) -> bool:
        """Whether it has its answer key. `judge.prepare` finds one."""
        return bool(self.proof if self.goal in (Goal.WIN, Goal.DEFEND) else self.answers)

    def line(self) -> tuple[Move, ...]:
        """The answer key: a win played out, or else one right move."""
        if self.proof and self.goal is not Goal.DEFEND:
            return self.proof.main_line(self.position)
        return self.answers[:1]

    def _target_name(self) -> str:
        if self.goal is Goal.OPENING:
            return opening_name(OPENING_BY_CODE[self.target])
        return self.target and shape_name(ShapeName(self.target))

    def to_data(self) -> Data:
        return {
            "id": self.id,
            "position": position_to_data(self.position),
            "goal": self.goal.value,
            "concepts": [concept.value for concept in self.concepts],
            "answers": format_moves(self.answers),
            "proof": proof_to_text(self.proof),
            "rating": self.rating,
            "target": self.target,
            "played": format_move(self.played),
        }

    @classmethod
    def from_data(cls, data: Data) -> Self:
        with decoding():
            exercise = cls(
                text_of(data["id"]),
                position_from_data(data["position"]),
                Goal(data["goal"]),
                tuple(map(Concept, data["concepts"])),
                points_from(data["answers"]),
                proof_from_text(data["proof"]),
                _rating_from(data["rating"]),
                text_of(data["target"]),
                move_from(data["played"]),
            )
            exercise.prompt()  # Refuses a target that does not fit the goal.
            return exercise


@dataclass(frozen=True)
class Attempt:
    """One try at the exercise `item`, solved or given up. `at` is in seconds since 1970."""

    item: str
    concepts: tuple[Concept, ...]
    solved: bool
    wrong_moves: tuple[Point, ...] = ()
    hints: int = 0
    undos: int = 0
    seconds: float = 0.0
    at: float = 0.0
    rating: int | None = None
    id: str = field(default_factory=lambda: uuid4().hex)

    @property
    def score(self) -> float:
        """1 for finding it alone, a half with a nudge, and 0 after a wrong move or the answer."""
        if not self.solved or self.wrong_moves or self.hints > 2:
            return 0.0
        return 0.5 if self.hints else 1.0

    def to_data(self) -> Data:
        concepts = [concept.value for concept in self.concepts]
        return {**vars(self), "concepts": concepts, "wrong_moves": format_moves(self.wrong_moves)}

    @classmethod
    def from_data(cls, data: Data) -> Self:
        with decoding():
            return cls(
                text_of(data["item"]),
                tuple(map(Concept, data["concepts"])),
                bool(data["solved"]),
                points_from(data["wrong_moves"]),
                int(number_in(data["hints"], 0, 1e6)),
                int(number_in(data["undos"], 0, 1e6)),
                number_in(data["seconds"], 0, LAST_TIME),
                number_in(data["at"], 0, LAST_TIME),
                _rating_from(data["rating"]),
                text_of(data["id"]),
            )


def from_mistake(review: Review, move: MoveReview) -> Exercise:
    """The position before a mistake. Its id depends on the stones, so a repeat is one exercise."""
    position = review.before(move)
    shown = (point for finding in move.findings[:1] for point in finding.answers)
    answers = tuple(dict.fromkeys([*filter(None, [move.best]), *shown]))
    name = mistake_id(position)
    return Exercise(name, position, Goal.IMPROVE, move.concepts[:1], answers, played=move.move)


def _rating_from(value: object) -> int | None:
    return None if value is None else int(number_in(value, 0, MAX_RATING))
