"""A few badges for real skills. None is stored: each follows from the activity."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from gomoku import Color
from tutor.course.stages import CourseProgress
from tutor.home.activity import ActivityHistory, is_retry
from tutor.home.skills import SkillShownInGame
from tutor.i18n import N_, _
from tutor.play.finished_games import FinishedGame

# The times at which the activity shows a skill.
Evidence = Callable[[ActivityHistory], Iterable[float]]


@dataclass(frozen=True)
class Badge:
    """`icon` names a Bootstrap icon."""

    icon: str
    english_name: str
    english_task: str
    evidence: Evidence
    allows_help: bool = False

    @property
    def name(self) -> str:
        return _(self.english_name)

    @property
    def task(self) -> str:
        task = _(self.english_task)
        return task if self.allows_help else _("{task} Use no help.").format(task=task)


def _games(test: Callable[[FinishedGame], object]) -> Evidence:
    return lambda activity: (game.at for game in activity.rewarded_games if test(game))


def _games_showing(skill: SkillShownInGame) -> Evidence:
    return _games(lambda game: skill in game.skills)


def _five_puzzles_running(activity: ActivityHistory) -> Iterator[float]:
    run, seen = 0, set()
    for attempt in activity.attempts:
        if attempt.rating is not None and attempt.item not in seen:
            seen.add(attempt.item)
            run = run + 1 if attempt.score == 1 else 0
            if run == 5:
                yield attempt.at


def _tests_passed(activity: ActivityHistory) -> Iterable[float]:
    course = CourseProgress(activity.attempts)
    return filter(None, map(course.passed_at, course.passed))


# Roughly in the order in which a learner earns them.
BADGES = (
    Badge(
        "trophy-fill",
        N_("First win"),
        N_("Win a game against the computer."),
        _games(lambda game: game.score == 1),
        allows_help=True,
    ),
    Badge(
        "eye-fill",
        N_("Sharp eyes"),
        N_("Block an open three in a game."),
        _games_showing(SkillShownInGame.BLOCK),
    ),
    Badge(
        "arrows",
        N_("Unstoppable"),
        N_("Make an open four in a game."),
        _games_showing(SkillShownInGame.OPEN_FOUR),
    ),
    Badge(
        "puzzle-fill",
        N_("On a roll"),
        N_("Solve five new puzzles in a row."),
        _five_puzzles_running,
    ),
    Badge(
        "wrench",
        N_("Second look"),
        N_("Put right a mistake made in a game."),
        lambda activity: (it.at for it in activity.attempts if is_retry(it) and it.score == 1),
    ),
    Badge(
        "shield-fill",
        N_("Block and strike"),
        N_("In a game, block a threat and make one with the same stone."),
        _games_showing(SkillShownInGame.COUNTER),
    ),
    Badge(
        "signpost-split-fill",
        N_("Two roads"),
        N_("Make two open threes with one stone in a game."),
        _games_showing(SkillShownInGame.DOUBLE_THREE),
    ),
    Badge(
        "lightning-fill",
        N_("First four-three"),
        N_("Make a four and an open three with one stone in a game."),
        _games_showing(SkillShownInGame.FOUR_THREE),
    ),
    Badge(
        "moon-stars-fill",
        N_("From behind"),
        N_("Beat the computer as White."),
        _games(lambda game: game.score == 1 and game.alone and game.side is Color.WHITE),
    ),
    Badge("mortarboard-fill", N_("Graduate"), N_("Pass the test of a stage."), _tests_passed),
    Badge(
        "calendar-check-fill",
        N_("Seven days"),
        N_("Practise on seven days, with gaps or without."),
        lambda activity: list(activity.days.values())[6:],
        allows_help=True,
    ),
    Badge(
        "flag-fill",
        N_("Climber"),
        N_("Beat level 5 of the ladder, or a higher one."),
        _games(lambda game: game.score == 1 and game.alone and (game.level or 0) >= 5),
    ),
)


def earned(activity: ActivityHistory) -> dict[Badge, float]:
    """When each badge was first earned."""
    times = {badge: min(badge.evidence(activity), default=None) for badge in BADGES}
    return {badge: at for badge, at in times.items() if at is not None}


def earned_in(activity: ActivityHistory, game_id: str) -> list[Badge]:
    ended = [game.at for game in activity.games if game.game_id == game_id]
    return [badge for badge, at in earned(activity).items() if at in ended]
