"""The shipped puzzles, as their file holds them."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec

from gomoku import Rule, Rules, parse_position
from tutor.common.concepts import Concept, PositionTrait
from tutor.common.errors import UnusableMaterialError
from tutor.common.stored_forms import points_from, proof_from_text
from tutor.course.exercises import Exercise, ExerciseGoal, QuestionStyle

PUZZLE_FILE = Path(__file__).with_name("puzzles.jsonl")

# An easy puzzle is rated below this, and has no more stones than this.
EASY_RATING, EASY_STONES = 1000, 16
HARD_RATING = 1400


@dataclass(frozen=True)
class Puzzle:
    """One line of the puzzle file, kept as text until it is played. The main theme is first.

    `proof` is the win, or for a defence the opponent's threat. `answers` are the first moves
    known to be right, and `line` is the solution played out. A `withdrawn` puzzle is never set,
    and keeps its line only so that its id and its stones are not used again.
    """

    id: str
    rule: Rule
    position: str
    goal: ExerciseGoal
    themes: tuple[Concept, ...]
    rating: int
    answers: str
    line: str
    proof: str
    framing: QuestionStyle = QuestionStyle.PLAIN
    features: tuple[PositionTrait, ...] = ()
    withdrawn: bool = False

    @property
    def kind(self) -> str:
        return (self.framing or self.goal).value

    @property
    def stones(self) -> int:
        return sum(map(str.isalpha, self.position))

    @property
    def is_easy(self) -> bool:
        return self.rating < EASY_RATING and self.stones <= EASY_STONES

    def exercise(self) -> Exercise:
        position = parse_position(self.position, Rules(self.rule))
        answers, proof = points_from(self.answers), proof_from_text(self.proof)
        return Exercise(
            self.id,
            position,
            self.goal,
            self.themes,
            answers,
            proof,
            self.rating,
            framing=self.framing,
        )


def read_puzzles(path: Path) -> list[Puzzle]:
    return msgspec.json.Decoder(Puzzle).decode_lines(path.read_bytes())


@cache
def shipped() -> tuple[Puzzle, ...]:
    return tuple(puzzle for puzzle in read_puzzles(PUZZLE_FILE) if not puzzle.withdrawn)


def puzzle_named(puzzle_id: str) -> Puzzle:
    for puzzle in shipped():
        if puzzle.id == puzzle_id:
            return puzzle
    if any(puzzle.id == puzzle_id for puzzle in read_puzzles(PUZZLE_FILE)):
        raise UnusableMaterialError(
            "puzzle {name} has been withdrawn: choose another", name=puzzle_id
        )
    raise UnusableMaterialError("there is no puzzle {name}", name=repr(puzzle_id))


def matching(
    rule: Rule | None = None, theme: Concept | None = None, features: Collection[PositionTrait] = ()
) -> list[Puzzle]:
    """Those with all of the `features`, the easiest first."""
    return [
        puzzle
        for puzzle in shipped()
        if rule in (None, puzzle.rule)
        and (theme is None or theme in puzzle.themes)
        and all(feature in puzzle.features for feature in features)
    ]
