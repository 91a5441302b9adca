"""What the lesson's screens say of games, answers and pupils."""

from collections.abc import Iterable, Sequence

from records import Termination
from tutor.classroom.live.game import LiveGame, LivePlayer, LiveTerms
from tutor.classroom.live.messages import RightAnswer, VoteCount
from tutor.classroom.live.room import STUCK_TRIES, Attendee, Room
from tutor.classroom.plans.model import Plan
from tutor.classroom.plans.plan_file import week_of
from tutor.classroom.teaching.lesson_log import LessonLog
from tutor.common.game_words import legible, rule_name
from tutor.common.shape_words import either
from tutor.course.lessons import MultilingualText
from tutor.i18n import N_, _
from tutor.play.clocks import time_control
from tutor.play.opening_words import opening_rule_name
from tutor.ui.shell.navigation import Route
from tutor.ui.shell.routes import (
    ROUTES,
    HomeworkPuzzlesRoute,
    InviteClassmateRoute,
    LessonRoute,
    LiveGameRoute,
    LiveSharedBoardRoute,
    PuzzleRushRoute,
    RetryMistakesRoute,
    ReviewRoute,
    SolvePuzzlesRoute,
)

ANSWERS_LISTED = 5

_ENDINGS = {
    Termination.FIVE: N_("{winner} made five."),
    Termination.FULL_BOARD: N_("The board is full."),
    Termination.TWO_PASSES: N_("Both sides passed."),
    Termination.RESIGNATION: N_("{loser} resigned."),
    Termination.TIME: N_("{loser} ran out of time."),
    Termination.FORFEIT: N_("The teacher decided the game."),
    Termination.AGREEMENT: N_("The players agreed to a draw."),
}
# Any other screen goes by its tab.
_ACTIVITIES: dict[type[Route], str] = {
    LessonRoute: N_("Lessons"),
    SolvePuzzlesRoute: N_("Puzzles"),
    PuzzleRushRoute: N_("Puzzles"),
    HomeworkPuzzlesRoute: N_("Homework"),
    ReviewRoute: N_("Review"),
    RetryMistakesRoute: N_("Review"),
}


def terms_line(terms: LiveTerms) -> str:
    parts = (
        terms.event,
        rule_name(terms.rule),
        f"{terms.size}×{terms.size}",
        _("From a set position") if terms.start else "",
        opening_rule_name(terms.opening) if terms.opening else "",
        time_control(terms.seconds, terms.increment),
    )
    return " · ".join(filter(None, parts))


def turn_or_result(game: LiveGame) -> str:
    if (seat := game.to_act) is not None:
        return _("{name}'s turn").format(name=game.players[seat].name)
    if game.verdict is None or game.verdict.called_off:
        return _("The game was called off")
    if game.verdict.winner is None:
        return _("A draw")
    return _("{name} wins").format(name=game.players[game.verdict.winner].name)


def ending(game: LiveGame) -> str:
    verdict = game.verdict
    if verdict is None or verdict.termination not in _ENDINGS:
        return ""
    winner, loser = game.players[:: -1 if verdict.winner else 1]
    return _(_ENDINGS[verdict.termination]).format(winner=winner.name, loser=loser.name)


def answers(tally: Sequence[VoteCount] | None, answer: RightAnswer) -> str:
    """The right answer and how many found it, or where none is right, the commonest answers."""
    counts = tally or ()
    total = sum(each.count for each in counts)
    lines = [f"{v.point}:  {v.count}  ({v.count / total:.0%})" for v in counts[:ANSWERS_LISTED]]
    if answer.points:
        right = sum(each.count for each in counts if each.point in answer.points)
        lines = [
            _("Answer: {moves}").format(moves=either(answer.points)),
            str(MultilingualText(answer.words)),
            _("Right: {count} of {total}").format(count=right, total=total) if total else "",
        ]
    nobody = _("Nobody answered.") if tally is not None and not total else ""
    return legible("\n".join(filter(None, [*lines, nobody])))


def answered(room: Room) -> str:
    count = len(room.votes())
    total = max(count, len(room.present()))
    return _("Answered: {count} of {total}").format(count=count, total=total)


def names(pupils: Iterable[LivePlayer]) -> str:
    return ", ".join(each.name for each in pupils)


def how_to_join() -> str:
    return _("Open Gomoku Tutor, type this lesson code, and pick your name.")


def log_title(log: LessonLog) -> str:
    return f"{log.day} · {str(MultilingualText(log.title)) or _('A live lesson')}"


def plan_title(plan: Plan) -> str:
    week = week_of(plan)
    numbered = _("Week {number}: {title}").format(number=week, title=plan.title)
    return numbered if week else str(plan.title)


def activity(attendee: Attendee, now: float, shows_stuck: bool) -> str:
    """A few words, for under a small board."""
    route = ROUTES.get(attendee.activity.screen, Route)
    if not attendee.is_here:
        return _("Not connected")
    if attendee.hand_is_up:
        return _("Hand up")
    if game := attendee.visible_game:
        opponent = game.players[game.seat_of(attendee.person.id).other].name
        return turn_or_result(game) if game.verdict else _("Playing {name}").format(name=opponent)
    if shows_stuck and attendee.is_stuck(now):
        if attendee.activity.wrong_tries >= STUCK_TRIES:
            return _("{count} wrong tries").format(count=attendee.activity.wrong_tries)
        return _("No move for {count} min").format(count=int(now - attendee.since) // 60)
    if route is LiveSharedBoardRoute:
        return _("Has answered") if attendee.vote else _("Teacher's board")
    if route in (InviteClassmateRoute, LiveGameRoute):
        return _("Wants a game")
    return _(route.tab.title if route.tab else _ACTIVITIES.get(route, N_("Looking around")))
