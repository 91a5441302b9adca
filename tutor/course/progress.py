"""All that the progress page shows of one student, derived from what is stored."""

from dataclasses import dataclass, field

from tutor.coach.review_store import ReviewStore
from tutor.common.concepts import Concept
from tutor.course.attempts import AttemptLog
from tutor.course.exercises import Attempt
from tutor.course.lessons import solved_items
from tutor.course.mastery import ConceptMastery, mastery_of, puzzle_history
from tutor.course.mistake_exercises import MistakeExerciseStore
from tutor.course.stages import CourseProgress
from tutor.data.session import Session
from tutor.data.settings import COURSE_START
from tutor.players.game_ratings import RatedResultStore

Timeline = list[tuple[float, float]]


@dataclass(frozen=True)
class StudentProgress:
    """A timeline holds (seconds since 1970, value), oldest first."""

    name: str
    game_ratings: Timeline
    puzzle_ratings: Timeline
    accuracies: Timeline
    mastery: dict[Concept, ConceptMastery]
    puzzles_solved: int
    course: CourseProgress = field(compare=False)
    retries_due: int
    suggested_level: int
    settled_game_ratings: Timeline  # Only these two may be shown.
    settled_puzzle_ratings: Timeline


def progress_of(
    session: Session, user_id: str | None = None, attempts: list[Attempt] | None = None
) -> StudentProgress:
    """A teacher reaches a pupil's through `user_id`. Give `attempts` if they are read already."""
    attempts = AttemptLog(session, user_id).all() if attempts is None else attempts
    games, reviews = RatedResultStore(session, user_id), ReviewStore(session, user_id)
    is_own = user_id is None or user_id == session.id
    in_games, in_puzzles = games.history(), puzzle_history(attempts)
    return StudentProgress(
        session.name if is_own else session.folder.directory.get(str(user_id)).name,
        [(at, rating.value) for at, rating in in_games],
        [(at, rating.value) for at, rating in in_puzzles],
        reviews.accuracy_history(),
        mastery_of(attempts),
        len(solved_items(attempt for attempt in attempts if attempt.rating is not None)),
        CourseProgress(attempts, session.settings.get(COURSE_START) if is_own else ""),
        MistakeExerciseStore(session, user_id).due_count(),
        games.suggested_level(),
        [(at, rating.value) for at, rating in in_games if rating.is_settled],
        [(at, rating.value) for at, rating in in_puzzles if rating.is_settled],
    )
