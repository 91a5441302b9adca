"""A position with something to find, and the record of one attempt at it."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated, ClassVar
from uuid import uuid4

from msgspec import Meta

from gomoku import OPENINGS, Move
from tutor.coach.analysis.move_review import MoveReview
from tutor.coach.analysis.review import Review
from tutor.common.concepts import Concept
from tutor.common.game_words import opening_name
from tutor.common.shape_words import shape_name, side_name
from tutor.common.stored_forms import (
    StoredMove,
    StoredPoints,
    StoredPosition,
    StoredProof,
    mistake_id,
)
from tutor.common.threats import ShapeName
from tutor.course.threat_points import threat_question
from tutor.i18n import N_, _

MAX_RATING = 4000
LAST_TIME = 32_503_680_000  # The year 3000, which every system can still turn into a date.
OPENING_BY_CODE = {opening.code: opening for opening in OPENINGS}

Count = Annotated[int, Meta(ge=0, le=10**6)]
Time = Annotated[float, Meta(ge=0, le=LAST_TIME)]
_Rating = Annotated[int, Meta(ge=0, le=MAX_RATING)]


class ExerciseGoal(StrEnum):
    # Judged by the engine.
    WIN = "win"
    DEFEND = "defend"
    IMPROVE = "improve"
    # Judged by the board alone.
    MAKE = "make"
    BLOCK = "block"
    FORBIDDEN = "forbidden"
    THREAT = "threat"
    OPENING = "opening"
    # Judged by the author's list of answers.
    FIND = "find"

    @property
    def needs_engine(self) -> bool:
        return self in (ExerciseGoal.WIN, ExerciseGoal.DEFEND, ExerciseGoal.IMPROVE)

    @property
    def is_pointed_at(self) -> bool:
        """Whether the answer is only a point, on which no stone is put."""
        return self in (ExerciseGoal.FORBIDDEN, ExerciseGoal.THREAT)


class QuestionStyle(StrEnum):
    """Another way to ask for a win or a defence. The move is judged as for the goal itself."""

    PLAIN = ""
    ATTACK_OR_BLOCK = "attack-or-block"
    WHICH_END = "which-end"


_PROMPTS = {
    ExerciseGoal.WIN: N_("{side} to play and win."),
    ExerciseGoal.DEFEND: N_("{side} to play. Stop {opponent} from winning."),
    ExerciseGoal.IMPROVE: N_("{side} to play. Find a good move."),
    ExerciseGoal.BLOCK: N_("{side} to play. Block {opponent}'s {target}."),
    ExerciseGoal.FORBIDDEN: N_("Click a point that is forbidden to Black."),
    ExerciseGoal.OPENING: N_("Play the third move of {target}."),
    ExerciseGoal.FIND: N_("Click the right point."),
}
_FRAMED_PROMPTS = {
    QuestionStyle.ATTACK_OR_BLOCK: N_("{side} to play. Attack or block? Play the right move."),
    QuestionStyle.WHICH_END: N_("{side} to play. Which end of {opponent}'s three must you block?"),
}
_SHAPE_PROMPTS: dict[str, str] = {
    ShapeName.FIVE: N_("{side} to play. Make five in a row."),
    ShapeName.OPEN_FOUR: N_("{side} to play. Make an open four."),
    ShapeName.FOUR: N_("{side} to play. Make a four."),
    ShapeName.OPEN_THREE: N_("{side} to play. Make an open three."),
    ShapeName.SPLIT_THREE: N_("{side} to play. Make a split three."),
    ShapeName.CLOSED_THREE: N_("{side} to play. Make a closed three."),
    ShapeName.OPEN_TWO: N_("{side} to play. Make an open two."),
    ShapeName.CLOSED_TWO: N_("{side} to play. Make a closed two."),
}


@dataclass(frozen=True)
class Exercise:
    """`answers` are first moves known to be right; the judge accepts any other that is as good.

    `proof` is the pupil's win, or for DEFEND the opponent's threat. `target` is the shape to
    make or block, or an opening's code. `played` is the mistake that the exercise came from.
    """

    id: str
    position: StoredPosition
    goal: ExerciseGoal = ExerciseGoal.WIN
    concepts: tuple[Concept, ...] = ()
    answers: StoredPoints = ()
    proof: StoredProof = None
    rating: _Rating | None = None
    target: str = ""
    played: StoredMove = None
    framing: QuestionStyle = QuestionStyle.PLAIN

    last_required: ClassVar[str] = "played"

    def __post_init__(self) -> None:
        self._target_name()  # Refuses a target that does not fit the goal.

    def prompt(self) -> str:
        side = self.position.to_move
        task = _(self._question()).format(
            side=side_name(side), opponent=side_name(side.opponent), target=self._target_name()
        )
        if self.played:
            return _("{move} was played here. {task}").format(move=self.played, task=task)
        return task

    @property
    def is_prepared(self) -> bool:
        """Whether it has its answer key. `judge.prepare` finds one."""
        return bool(
            self.proof if self.goal in (ExerciseGoal.WIN, ExerciseGoal.DEFEND) else self.answers
        )

    def line(self) -> tuple[Move, ...]:
        """The answer key: a win played out, or else one right move."""
        if self.proof and self.goal is not ExerciseGoal.DEFEND:
            return self.proof.main_line(self.position)
        return self.answers[:1]

    def _question(self) -> str:
        if self.goal is ExerciseGoal.THREAT:
            return threat_question(self.position)[0]
        if self.goal is ExerciseGoal.MAKE:
            return _SHAPE_PROMPTS[self.target]
        return _FRAMED_PROMPTS.get(self.framing) or _PROMPTS[self.goal]

    def _target_name(self) -> str:
        if self.goal is ExerciseGoal.OPENING:
            return opening_name(OPENING_BY_CODE[self.target])
        return self.target and shape_name(ShapeName(self.target))


@dataclass(frozen=True)
class Attempt:
    """One attempt at the exercise `item`, solved or given up. `at` is in seconds since 1970."""

    item: str
    concepts: tuple[Concept, ...]
    solved: bool
    wrong_moves: StoredPoints = ()
    hints: Count = 0
    undos: Count = 0
    seconds: Time = 0.0
    at: Time = 0.0
    rating: _Rating | None = None
    id: str = field(default_factory=lambda: uuid4().hex)
    line: str = ""  # The moves from the exercise's position on, which a teacher's side replays.
    starting_rating: _Rating = 0  # Where the pupil was placed, if that was known by then.
    edition: Count = 0  # of the course in which it was made

    last_required: ClassVar[str] = "id"

    @property
    def score(self) -> float:
        """1 for finding it alone, a half with a nudge, and 0 after a wrong move or the answer."""
        if not self.solved or self.wrong_moves or self.hints > 2:
            return 0.0
        return 0.5 if self.hints else 1.0


def from_mistake(review: Review, move: MoveReview) -> Exercise:
    """The position before a mistake. Its id depends on the stones, so a repeat is one exercise."""
    position = review.before(move)
    shown = (point for finding in move.findings[:1] for point in finding.answers)
    answers = tuple(dict.fromkeys([*filter(None, [move.best]), *shown]))
    name = mistake_id(position)
    return Exercise(
        name, position, ExerciseGoal.IMPROVE, move.concepts[:1], answers, played=move.move
    )
