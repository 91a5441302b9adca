"""The words, the picture and the action of each thing that the home screen offers."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from gomoku import Rules
from tutor.classroom.homework.model import PupilHomeworkProgress
from tutor.common import concept_words
from tutor.common.concepts import PositionTrait
from tutor.common.shape_words import paragraph
from tutor.home.daily_plan import MISTAKES_A_DAY, DailyPlan, DailyTask
from tutor.i18n import _, ngettext
from tutor.play.game import GUIDED, GameTerms
from tutor.play.opponents import character_of_level
from tutor.play.store import remembered_terms
from tutor.profile import words
from tutor.profile.quick_look import POSITIONS_A_LOOK
from tutor.ui.shell.app import App
from tutor.ui.shell.routes import (
    CourseRoute,
    LessonRoute,
    PlayRoute,
    PupilHomeworkRoute,
    RetryMistakesRoute,
    RulesIntroRoute,
    SolvePuzzlesRoute,
)


@dataclass(frozen=True)
class HomeSuggestion:
    """`name` is its short form. It shows an opponent's `face` if it has one, or else its `icon`."""

    name: str
    title: str
    detail: str
    verb: str
    action: Callable[[], object]
    icon: str
    face: str = ""


def homework_offer(app: App, works: list[PupilHomeworkProgress]) -> HomeSuggestion:
    homework = works[0].homework
    parts = [_("Homework from your teacher.")]
    if homework.due:
        parts.append(_("It is due on {date}.").format(date=homework.due.isoformat()))
    if more := len(works) - 1:
        text = ngettext("{count} more is waiting.", "{count} more are waiting.", more)
        parts.append(text.format(count=more))
    verb, action = _("Do my homework"), partial(app.show, PupilHomeworkRoute())
    return HomeSuggestion(
        _("Homework"), homework.title, paragraph(parts), verb, action, "journal-check"
    )


def offer_for(app: App, plan: DailyPlan, step: DailyTask) -> HomeSuggestion:
    return _OFFERS[step](app, plan)


def _first_game(app: App, plan: DailyPlan) -> HomeSuggestion:
    opponent = character_of_level(1)
    title = _("Win your first game")
    detail = _("Learn the rules in three clicks. Then the coach helps you with every move.")
    action = partial(app.show, RulesIntroRoute())
    if plan.gains.games or ((flow := app.state.flows.get("")) and flow.game.terms.guided):
        detail = _("The coach helps you with every move.")
        action = partial(app.show, PlayRoute(terms=GUIDED))
    return HomeSuggestion(
        _("First game"), title, detail, _("Let's go"), action, "play-circle", opponent.face
    )


def _look(app: App, plan: DailyPlan) -> HomeSuggestion:
    count = max(0, POSITIONS_A_LOOK - plan.gains.looks_tried) or POSITIONS_A_LOOK
    title, detail = _("What do you see?"), _("A few quick positions, with one try at each.")
    action = partial(app.show, RetryMistakesRoute(is_look=True, limit=count))
    return HomeSuggestion(_("Quick look"), title, detail, _("Let's go"), action, "search")


def _weakness(app: App, plan: DailyPlan) -> HomeSuggestion:
    trait = plan.weakness
    title, action = words.headline(trait), partial(app.show, RetryMistakesRoute(trait=trait))
    return HomeSuggestion(
        words.name(trait), title, words.advice(trait), _("Practise this"), action, "eye"
    )


def _mistakes(app: App, plan: DailyPlan) -> HomeSuggestion:
    count = max(0, MISTAKES_A_DAY - plan.gains.mistakes_tried) or MISTAKES_A_DAY
    title, detail = _("Take a second look"), _("Find better moves in positions from your games.")
    action = partial(app.show, RetryMistakesRoute(limit=count))
    return HomeSuggestion(_("My mistakes"), title, detail, _("Retry my mistakes"), action, "wrench")


def _lesson(app: App, plan: DailyPlan) -> HomeSuggestion:
    name = _("One lesson")
    if lesson := plan.progress.course.next_lesson:
        verb = _("Take the test") if lesson.is_test else _("Start the lesson")
        action = partial(app.show, LessonRoute(lesson_id=lesson.id))
        title = _("Next in your course: {title}").format(title=lesson.title)
        detail = str(lesson.summary) or concept_words.summary(lesson.concept)
        return HomeSuggestion(name, title, detail, verb, action, "book")
    title, action = _("You have finished the course!"), partial(app.show, CourseRoute())
    return HomeSuggestion(name, title, "", _("See the map"), action, "book")


def _puzzles(app: App, plan: DailyPlan) -> HomeSuggestion:
    count = plan.puzzles_left
    title = ngettext("Solve {count} puzzle", "Solve {count} puzzles", count).format(count=count)
    detail = _("They are chosen to suit you.")
    features = []
    # Puzzles are not sorted by where the last move was.
    if plan.profile.weaknesses and plan.weakness not in (PositionTrait.NEAR, PositionTrait.FAR):
        features = [plan.weakness]
        detail = words.advice(plan.weakness)
    action = partial(app.show, SolvePuzzlesRoute(features=features, count=count))
    return HomeSuggestion(_("A few puzzles"), title, detail, _("Solve puzzles"), action, "puzzle")


def play_against(app: App, opponent: str) -> None:
    rule = remembered_terms(app.session.settings).rules.rule
    app.show(PlayRoute(terms=GameTerms(Rules(rule), opponent)))


def _game(app: App, plan: DailyPlan) -> HomeSuggestion:
    level = plan.progress.suggested_level
    opponent = character_of_level(level)
    title = _("Play {name}").format(name=opponent.name)
    detail = _("{level}. This should be an even game.").format(level=opponent.caption)
    action = partial(play_against, app, f"level{level}")
    return HomeSuggestion(
        _("One game"), title, detail, _("Play a game"), action, "play-circle", opponent.face
    )


_OFFERS = {
    DailyTask.FIRST_GAME: _first_game,
    DailyTask.LOOK: _look,
    DailyTask.WEAKNESS: _weakness,
    DailyTask.MISTAKES: _mistakes,
    DailyTask.LESSON: _lesson,
    DailyTask.PUZZLES: _puzzles,
    DailyTask.GAME: _game,
}
