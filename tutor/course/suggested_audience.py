"""The audience that a pupil's lessons and rating suggest."""

from tutor.coach.audience_choice import suggested_audience
from tutor.common.audience import Audience
from tutor.common.concepts import Concept
from tutor.course.attempts import AttemptLog
from tutor.course.lesson_store import course
from tutor.course.lessons import solved_items
from tutor.data.session import Session
from tutor.data.settings import SUGGESTED_AUDIENCE
from tutor.players.game_ratings import RatedResultStore

# A rating says little before so many games.
RATED_GAMES = 5
# Either the rating, or a finished lesson on each concept whose words the coach will then use.
_EARNED_BY = {
    Audience.CLUB: (1350, {Concept.TWO, Concept.INITIATIVE, Concept.VCF, Concept.VCT}),
    Audience.IMPROVER: (850, {Concept.TWO, Concept.INITIATIVE}),
}


def update_audience(session: Session) -> None:
    """Raise the suggestion where it has been earned. It reads the disk, and never lowers it."""
    solved, history = solved_items(AttemptLog(session).all()), RatedResultStore(session).history()
    lessons = course() if solved else ()
    learned = {each.concept for each in lessons if each.exercises and each.is_finished(solved)}
    rating = history[-1][1].value if len(history) >= RATED_GAMES else 0
    for audience, (least, concepts) in _EARNED_BY.items():
        is_earned = rating >= least or concepts <= learned
        if is_earned and not suggested_audience(session).knows(audience):
            session.settings.set(SUGGESTED_AUDIENCE, audience.value)
