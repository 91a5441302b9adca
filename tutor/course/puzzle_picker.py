"""Picks a pupil's puzzles: for a set that ends, or for a rush against the clock."""

import random
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import count

from gomoku import Rule
from tutor.coach.audience_choice import audience_of
from tutor.common.audience import Audience
from tutor.common.concepts import TACTICAL, Concept, PositionTrait
from tutor.common.errors import UnusableMaterialError
from tutor.course import puzzles
from tutor.course.attempts import AttemptLog
from tutor.course.exercises import Attempt, ExerciseGoal
from tutor.course.mastery import ConceptMastery, mastery_of, puzzle_rating
from tutor.course.puzzles import EASY_RATING, Puzzle
from tutor.course.stages import stages
from tutor.data.session import Session
from tutor.data.settings import COURSE_START, STARTING_RATING

SET_SIZE = 8
# A puzzle this far below one's rating is solved two times in three.
COMFORT = 120
# The choice is made among this many puzzles, the nearest in rating.
SHORTLIST = 12
# A missed puzzle comes back after this many others.
RETURN_AFTER = 15
# A new rating leaps about, so it cannot show that easy puzzles are outgrown before so many.
SETTLED_AFTER = 40
# A beginner's sets use these ideas and those of their lessons, and then the next in teaching
# order for each so many puzzles that they have solved.
FIRST_IDEAS, SOLVED_FOR_AN_IDEA = 3, 16
# Most of the easiest puzzles are blocks, so a beginner is given a win at least this often.
WIN_EVERY = 3
# A rush ends with the clock or with the misses. Each of its puzzles is a step harder.
RUSH_SECONDS, RUSH_MISSES = 180, 3
RUSH_START, RUSH_STEP = 200, 35


class PuzzlePicker:
    """Reads the pupil's past once, which is too slow for Tk's thread, and then keeps up."""

    def __init__(self, session: Session, seed: int | None = None) -> None:
        self._attempts = AttemptLog(session).all()
        self._is_new_to_the_game = audience_of(session) is Audience.BEGINNER
        self._dice = random.Random(seed)
        self._offered: set[str] = set()
        self._until_win = 0
        self._placed_at = session.settings.get(STARTING_RATING)
        self._taught = _taught(self._attempts, session.settings.get(COURSE_START))
        puzzles.shipped()
        self._rating = puzzle_rating(self._attempts, self._placed_at)

    @property
    def rating(self) -> int:
        return round(self._rating.value)

    @property
    def settled_rating(self) -> int | None:
        """The only one that is shown."""
        return self.rating if self._rating.is_settled else None

    @property
    def is_beginner(self) -> bool:
        """Until easy puzzles have become too easy."""
        tried = len({attempt.item for attempt in self._attempts if attempt.rating})
        has_outgrown = tried >= SETTLED_AFTER and self.rating - COMFORT >= EASY_RATING
        return self._is_new_to_the_game and not has_outgrown

    def topics(self, rule: Rule) -> list[Concept]:
        """The topics that have a set's worth of puzzles for this pupil."""
        counts = Counter(theme for puzzle in self._pool(rule) for theme in puzzle.themes)
        return [topic for topic in TACTICAL if counts[topic] >= SET_SIZE]

    def missed(self) -> list[Puzzle]:
        """Those whose latest attempt failed, the latest first."""
        latest = {attempt.item: attempt for attempt in self._attempts}
        failed = (each for each in puzzles.shipped() if each.id in latest)
        failed = (each for each in failed if not latest[each.id].score)
        return sorted(failed, key=lambda puzzle: -latest[puzzle.id].at)

    def is_rated(self, puzzle: Puzzle) -> bool:
        """Only a first attempt changes the rating."""
        return not any(each.item == puzzle.id and each.rating for each in self._attempts)

    def next(
        self, rule: Rule, theme: Concept | None = None, features: Collection[PositionTrait] = ()
    ) -> Puzzle:
        fitting = self._pool(rule, theme, features)
        if self.is_beginner:
            met = {*self._ideas_met(), theme}
            familiar = [puzzle for puzzle in fitting if met.issuperset(puzzle.themes)]
            fitting = familiar if len(familiar) >= SET_SIZE else fitting
        unseen = [puzzle for puzzle in fitting if puzzle.id not in self._offered]
        if not unseen:
            self._offered.clear()
        if self.is_beginner and self._until_win <= 0 and not (theme or features):
            wins = [puzzle for puzzle in unseen if puzzle.goal is ExerciseGoal.WIN]
            unseen = _still_open(wins, self._attempts) or unseen
        puzzle = choose(unseen or fitting, self._attempts, self._dice, self._placed_at)
        self._until_win = (WIN_EVERY if puzzle.goal is ExerciseGoal.WIN else self._until_win) - 1
        self._offered.add(puzzle.id)
        return puzzle

    def rush(self, rule: Rule) -> Iterator[Puzzle]:
        """Harder and harder, with no puzzle twice."""
        left = self._pool(rule)
        for target in count(RUSH_START, RUSH_STEP):
            if not left:
                return
            self._dice.shuffle(left)
            left.sort(key=lambda puzzle: abs(puzzle.rating - target))
            yield left.pop(self._dice.randrange(min(SHORTLIST, len(left))))

    def note(self, attempt: Attempt) -> None:
        """Take a finished attempt into account. Saving it is the caller's business."""
        self._attempts.append(attempt)
        self._rating = puzzle_rating(self._attempts, self._placed_at)

    def _ideas_met(self) -> set[Concept]:
        solved = {each.item for each in self._attempts if each.rating and each.score}
        return {*self._taught, *TACTICAL[: FIRST_IDEAS + len(solved) // SOLVED_FOR_AN_IDEA]}

    def _pool(
        self, rule: Rule, theme: Concept | None = None, features: Collection[PositionTrait] = ()
    ) -> list[Puzzle]:
        """A beginner gets easy puzzles, or the easiest few of a topic that has none."""
        fitting = puzzles.matching(rule, theme, features)
        if not fitting:
            raise UnusableMaterialError("there is no puzzle of this kind under this rule")
        if self.is_beginner:
            return [puzzle for puzzle in fitting if puzzle.is_easy] or fitting[:SHORTLIST]
        return fitting


def choose(
    puzzles: Sequence[Puzzle],
    attempts: Sequence[Attempt],
    dice: random.Random,
    placed_at: int = 0,
) -> Puzzle:
    """One near the pupil's rating, likelier where they are weak. The oldest attempt is first."""
    target = puzzle_rating(attempts, placed_at).value - COMFORT
    mastery = mastery_of(attempts)
    open_puzzles = _still_open(puzzles, attempts)
    if not open_puzzles:
        last_tried = {attempt.item: attempt.at for attempt in attempts}
        return min(puzzles, key=lambda puzzle: last_tried[puzzle.id])
    by_theme: dict[Concept, list[Puzzle]] = {}
    for puzzle in sorted(open_puzzles, key=lambda puzzle: abs(puzzle.rating - target)):
        for theme in puzzle.themes:
            by_theme.setdefault(theme, []).append(puzzle)
    shortlists = {theme: listed[:SHORTLIST] for theme, listed in by_theme.items()}
    weighted = [
        (puzzle, _need(mastery[theme]) * _fit(puzzle, target))
        for theme, shortlist in shortlists.items()
        for puzzle in shortlist
    ]
    candidates, weights = zip(*weighted, strict=True)
    chosen: Puzzle = dice.choices(candidates, weights)[0]
    return chosen


def _still_open(puzzles: Sequence[Puzzle], attempts: Sequence[Attempt]) -> list[Puzzle]:
    closed = {attempt.item for attempt in attempts if attempt.score == 1}
    closed |= {attempt.item for attempt in attempts[-RETURN_AFTER:]}
    return [puzzle for puzzle in puzzles if puzzle.id not in closed]


def _need(mastery: ConceptMastery) -> float:
    return 0.03 + mastery.weakness**3


def _fit(puzzle: Puzzle, target: float) -> float:
    return 1 / (1 + ((puzzle.rating - target) / 120) ** 6)


def _taught(attempts: list[Attempt], start: str) -> set[Concept]:
    """The ideas of the exercises solved in lessons, and of the stages that were skipped."""
    ideas = {
        concept
        for attempt in attempts
        if attempt.solved and attempt.item.startswith("lesson-")
        for concept in attempt.concepts
    }
    first = next((stage.number for stage in stages() if stage.id == start), 1)
    return ideas | {each.concept for stage in stages()[: first - 1] for each in stage.lessons}
