"""The short names of rules, results, grades and moves, as every screen shows them."""

import re

from gomoku import Color, Opening, Outcome, Rule, format_move
from tutor.coach.appraisal import MoveReview
from tutor.coach.findings import Kind
from tutor.coach.grading import GRADE_COLORS, NEUTRAL_COLOR, Grade
from tutor.coach.review import Review
from tutor.coach.vocabulary import either as either
from tutor.coach.vocabulary import move_name
from tutor.coach.vocabulary import paragraph as paragraph
from tutor.coach.vocabulary import shape_name as shape_name
from tutor.coach.vocabulary import side_name as side_name
from tutor.i18n import N_, _, language, ngettext

_RULES = {Rule.FREESTYLE: N_("Freestyle"), Rule.STANDARD: N_("Standard"), Rule.RENJU: N_("Renju")}
_GRADES = {
    Grade.BEST: N_("Best move"),
    Grade.GOOD: N_("Good move"),
    Grade.INACCURACY: N_("Inaccuracy"),
    Grade.MISTAKE: N_("Mistake"),
    Grade.BLUNDER: N_("Blunder"),
}


def rule_name(rule: Rule) -> str:
    return _(_RULES[rule])


def outcome_name(outcome: Outcome | None) -> str:
    if outcome is None:
        return ""
    if outcome.winner is None:
        return _("Draw")
    return _("{side} wins").format(side=side_name(outcome.winner))


def grade_name(grade: Grade) -> str:
    return _(_GRADES[grade])


def opening_name(opening: Opening, *, coded: bool = False) -> str:
    name = opening.chinese_name if language() == "zh" else opening.english_name
    if coded:
        return f"{name} ({opening.code})"
    # On the screen, a code such as D8 would look like a point.
    kind = _("direct no. {number}") if opening.code[0] == "D" else _("indirect no. {number}")
    return _("{name} ({code})").format(name=name, code=kind.format(number=opening.code[1:]))


def legible(text: str) -> str:
    """For the eye: l9 reads as nineteen, so that one column is written L9."""
    return re.sub(r"(?<![A-Za-z])l(?=\d)", "L", text)


def side_and_point(move: MoveReview) -> str:
    return f"{side_name(move.color)} {format_move(move.move)}"


def verdict_name(move: MoveReview) -> str:
    """The grade, or why the move has none."""
    if move.kind is Kind.OPENING_STONE:
        return _("Opening stone")
    if move.grade.is_good and move.was_lost:
        return _("Almost lost") if move.win_rate_before else _("Already lost")
    return _("Slower win") if move.neutral else grade_name(move.grade)


def verdict_color(move: MoveReview) -> str:
    is_neutral = move.grade.is_good and not move.earns_praise
    return NEUTRAL_COLOR if is_neutral else GRADE_COLORS[move.grade]


def headline(move: MoveReview) -> str:
    return _("Move {number}, {side} {move}: {grade}").format(
        number=move.number,
        side=side_name(move.color),
        move=move_name(move.move),
        grade=verdict_name(move),
    )


def accuracy_line(review: Review, color: Color) -> str:
    accuracy = review.accuracy(color)
    shown = "–" if accuracy is None else f"{accuracy:.0f}%"
    return _("{side}'s accuracy: {accuracy}").format(side=side_name(color), accuracy=shown)


def win_length(plies: int) -> str:
    """A proof's length in the attacker's own moves, as pupils count."""
    count = (plies + 1) // 2
    return ngettext("Win in {count} move", "Win in {count} moves", count).format(count=count)


def rule_names() -> dict[Rule, str]:
    return {rule: rule_name(rule) for rule in Rule}
