"""One sitting at the puzzles."""

import random
from itertools import takewhile

from gomoku import Rule
from tutor.coach.concepts import Concept
from tutor.coach.errors import TeachingError
from tutor.coach.review_store import Reviews
from tutor.course import puzzles
from tutor.course.attempts import Attempts
from tutor.course.exercises import Attempt
from tutor.course.mastery import puzzle_rating
from tutor.course.puzzles import Puzzle
from tutor.data.session import Session


class PuzzleSitting:
    """Reads the student's past once, which is too slow for Tk's thread, and then keeps up."""

    def __init__(self, session: Session, seed: int | None = None) -> None:
        self._attempts = Attempts(session).all()
        self._mistakes = Reviews(session).mistakes_by_concept()
        self._chance = random.Random(seed)
        self._offered: set[str] = set()
        self._scores: list[float] = []
        self.rating = round(puzzle_rating(self._attempts).value)
        self.last_change = 0
        puzzles.shipped()

    @property
    def streak(self) -> int:
        """Puzzles solved in a row, with no help."""
        return len(list(takewhile(lambda score: score == 1, reversed(self._scores))))

    def next(self, rule: Rule, theme: Concept | None = None) -> Puzzle:
        fitting = puzzles.matching(rule, theme)
        if not fitting:
            raise TeachingError("there is no puzzle of this kind under this rule")
        unskipped = [puzzle for puzzle in fitting if puzzle.id not in self._offered]
        if not unskipped:
            self._offered.clear()
        puzzle = puzzles.choose(unskipped or fitting, self._attempts, self._mistakes, self._chance)
        self._offered.add(puzzle.id)
        self.last_change = 0
        return puzzle

    def note(self, attempt: Attempt) -> None:
        """Take a finished try into account. Saving it is the caller's business."""
        self._attempts.append(attempt)
        self._scores.append(attempt.score)
        self._offered.discard(attempt.item)
        before, self.rating = self.rating, round(puzzle_rating(self._attempts).value)
        self.last_change = self.rating - before
