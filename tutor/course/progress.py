"""All that the progress page shows of one pupil, derived from what is stored."""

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
from tutor.players.ratings import Rating


@dataclass(frozen=True)
class PupilProgress:
    """Each list has times with their values, oldest first. Only a settled rating may be shown."""

    name: str
    game_ratings: list[tuple[float, Rating]]
    puzzle_ratings: list[tuple[float, Rating]]
    accuracies: list[tuple[float, float]]
    mastery: dict[Concept, ConceptMastery]
    puzzles_solved: int
    course: CourseProgress = field(compare=False)
    retries_due: int
    suggested_level: int


def progress_of(
    session: Session, user_id: str | None = None, attempts: list[Attempt] | None = None
) -> PupilProgress:
    """A teacher reaches a pupil's through `user_id`. Give `attempts` if they are read already."""
    attempts = AttemptLog(session, user_id).all() if attempts is None else attempts
    games, reviews = RatedResultStore(session, user_id), ReviewStore(session, user_id)
    is_own = user_id is None or user_id == session.id
    return PupilProgress(
        session.name if is_own else session.folder.directory.get(str(user_id)).name,
        games.history(),
        puzzle_history(attempts),
        reviews.accuracy_history(),
        mastery_of(attempts),
        len(solved_items(attempt for attempt in attempts if attempt.rating is not None)),
        CourseProgress(attempts, session.settings.get(COURSE_START) if is_own else ""),
        MistakeExerciseStore(session, user_id).due_count(),
        games.suggested_level(),
    )
