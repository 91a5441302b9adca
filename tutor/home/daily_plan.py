"""Today's ten minutes. A step is done when the activity shows it, wherever the work was done."""

from dataclasses import dataclass
from datetime import date
from enum import Enum, auto

from tutor.classroom.homework.model import PupilHomeworkProgress
from tutor.classroom.homework.pupil_side import my_homework
from tutor.common.concepts import PositionTrait
from tutor.course.lesson_store import course
from tutor.course.progress import PupilProgress, progress_of
from tutor.course.stages import CourseProgress, stages
from tutor.data.games import SavedGameStore
from tutor.data.session import Session
from tutor.data.settings import COURSE_START, STARTING_RATING
from tutor.home import badges, due_openings
from tutor.home.activity import ActivityHistory, RecentGains
from tutor.home.badges import Badge
from tutor.home.placement import is_newcomer
from tutor.profile.practice import POSITIONS_A_DAY
from tutor.profile.quick_look import POSITIONS_A_LOOK
from tutor.profile.store import AT_ONCE, WeaknessProfileCache
from tutor.profile.weaknesses import WeaknessProfile

MISTAKES_A_DAY, PUZZLES_A_DAY = 3, 5


class DailyTask(Enum):
    FIRST_GAME = auto()
    LOOK = auto()
    WEAKNESS = auto()
    MISTAKES = auto()
    LESSON = auto()
    PUZZLES = auto()
    GAME = auto()


@dataclass(frozen=True)
class DailyPlan:
    """`steps` says whether each is done, in order. `homework` is what is still to do."""

    today: date
    steps: dict[DailyTask, bool]
    homework: list[PupilHomeworkProgress]
    progress: PupilProgress
    gains: RecentGains
    days: list[date]
    badges: dict[Badge, float]
    is_stranger: bool  # they have done nothing here, and have not said how well they play
    openings_due: int
    profile: WeaknessProfile

    @property
    def next_step(self) -> DailyTask | None:
        return next((step for step, is_done in self.steps.items() if not is_done), None)

    @property
    def weakness(self) -> PositionTrait:
        """The one that is practised today, if that is a step. Several take turns."""
        weaknesses = self.profile.weaknesses
        return weaknesses[self.today.toordinal() % len(weaknesses)].trait

    @property
    def puzzles_left(self) -> int:
        """A whole set again, once today's are done."""
        return max(0, PUZZLES_A_DAY - self.gains.puzzles_tried) or PUZZLES_A_DAY


def plan_for(session: Session, today: date | None = None) -> DailyPlan:
    """It reads the disk, which is too slow for Tk's thread."""
    today, activity = today or date.today(), ActivityHistory.of(session)
    progress, gains = progress_of(session, attempts=activity.attempts), activity.gains(today, today)
    rating = session.settings.get(STARTING_RATING)
    steps: dict[DailyTask, bool] = {}
    wins = [date.fromtimestamp(game.at) for game in activity.rewarded_games if game.score == 1]
    if is_newcomer(rating) and today <= min(wins, default=today):
        steps[DailyTask.FIRST_GAME] = bool(wins)
    profile = WeaknessProfileCache(session).profile(AT_ONCE)
    if gains.looks_tried or (profile.wants_look and not gains.games):
        steps[DailyTask.LOOK] = gains.looks_tried >= POSITIONS_A_LOOK or not profile.wants_look
    if profile.weaknesses:
        steps[DailyTask.WEAKNESS] = gains.weakness_tried >= POSITIONS_A_DAY
    # The mistakes of today's game wait for tomorrow, or the ten minutes would never end.
    if gains.mistakes_tried or (progress.retries_due and not gains.games):
        steps[DailyTask.MISTAKES] = (
            gains.mistakes_tried >= MISTAKES_A_DAY or not progress.retries_due
        )
    before = activity.course_before(today, session.settings.get(COURSE_START))
    if before.next_lesson in stages()[0].parts:  # puzzles are no use without the first lessons
        steps[DailyTask.LESSON] = _parts_done(progress.course) > _parts_done(before)
    steps[DailyTask.PUZZLES] = gains.puzzles_tried >= PUZZLES_A_DAY
    if DailyTask.FIRST_GAME not in steps:
        steps[DailyTask.GAME] = gains.games > 0
    homework = [work for work in my_homework(session) if work.is_owed]
    is_stranger = rating < 0 and not activity.days and not SavedGameStore(session).entries()
    earned, due = badges.earned(activity), due_openings.due_count(session)
    days = list(activity.days)
    return DailyPlan(
        today, steps, homework, progress, gains, days, earned, is_stranger, due, profile
    )


def _parts_done(progress: CourseProgress) -> int:
    return sum(map(progress.is_done, course()))
