"""A reviewed game, its grades and its accuracy in words, as every screen shows them."""

from gomoku import Color, format_move, opening_of
from tutor.coach.analysis.findings import FindingKind
from tutor.coach.analysis.grading import Grade
from tutor.coach.analysis.move_review import MoveReview
from tutor.coach.analysis.review import GameToReview, Review
from tutor.common.game_words import opening_name, outcome_name, rule_name
from tutor.common.shape_words import move_name, side_name
from tutor.i18n import N_, _

# Shared by the window and the web page.
GRADE_COLORS = {
    Grade.BEST: "#2e8b47",
    Grade.GOOD: "#1f6f5c",
    Grade.INACCURACY: "#9a7b00",
    Grade.MISTAKE: "#cf6a00",
    Grade.BLUNDER: "#c93a2f",
}
NEUTRAL_COLOR = "#6f665d"

_GRADES = {
    Grade.BEST: N_("Best move"),
    Grade.GOOD: N_("Good move"),
    Grade.INACCURACY: N_("Inaccuracy"),
    Grade.MISTAKE: N_("Mistake"),
    Grade.BLUNDER: N_("Blunder"),
}
_UNGRADED: dict[FindingKind | None, str] = {
    FindingKind.SLOWER_WIN: N_("Slower win"),
    FindingKind.ALREADY_LOST: N_("Nothing better found"),
    FindingKind.FORBIDDEN: N_("Nothing better found"),
}


def players(game: GameToReview) -> str:
    return _("{black} against {white}").format(
        black=game.black or side_name(Color.BLACK), white=game.white or side_name(Color.WHITE)
    )


def caption(game: GameToReview) -> str:
    """The rule, the result on the board, and the opening's name."""
    facts = [rule_name(game.final.rules.rule), outcome_name(game.final.outcome)]
    if opening := opening_of(game.final):
        facts.append(_("Opening: {name}").format(name=opening_name(opening)))
    return " · ".join(filter(None, facts))


def grade_name(grade: Grade) -> str:
    return _(_GRADES[grade])


def side_and_point(move: MoveReview) -> str:
    return f"{side_name(move.color)} {format_move(move.move)}"


def verdict_name(move: MoveReview) -> str:
    """The grade, or why the move has none."""
    if move.kind is FindingKind.OPENING_STONE:
        return _("Opening stone")
    if move.earns_praise or not move.grade.is_good:
        return grade_name(move.grade)
    if move.was_lost:
        return _("Already lost")
    return _(_UNGRADED.get(move.kind, N_("Little at stake")))


def verdict_color(move: MoveReview) -> str:
    is_neutral = move.grade.is_good and not move.earns_praise
    return NEUTRAL_COLOR if is_neutral else GRADE_COLORS[move.grade]


def headline(move: MoveReview, verdict: str) -> str:
    text = (
        _("Move {number}, {side} {move}: {grade}") if verdict else _("Move {number}, {side} {move}")
    )
    side, name = side_name(move.color), move_name(move.move)
    return text.format(number=move.number, side=side, move=name, grade=verdict)


def accuracy_line(review: Review, color: Color) -> str:
    accuracy = review.accuracy(color)
    shown = "–" if accuracy is None else f"{accuracy:.0f}%"
    return _("{side}'s accuracy: {accuracy}").format(side=side_name(color), accuracy=shown)
