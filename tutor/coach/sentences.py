"""Findings put into words, in the language that is chosen when they are shown."""

import re
from collections.abc import Sequence

from gomoku import Color, Foul, Move, Opening, Outcome, Point, Rule, format_move
from tutor.coach import concepts
from tutor.coach.appraisal import MoveReview
from tutor.coach.findings import Finding, Kind
from tutor.coach.grading import HOPELESS, Grade
from tutor.coach.review import Review
from tutor.coach.tactics import Tactic
from tutor.coach.threats import ShapeName
from tutor.coach.vocabulary import paragraph as paragraph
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
_SHAPES = {
    ShapeName.FIVE: N_("five"),
    ShapeName.OPEN_FOUR: N_("open four"),
    ShapeName.FOUR: N_("four"),
    ShapeName.OPEN_THREE: N_("open three"),
    ShapeName.SPLIT_THREE: N_("split three"),
    ShapeName.CLOSED_THREE: N_("closed three"),
    ShapeName.OPEN_TWO: N_("open two"),
    ShapeName.CLOSED_TWO: N_("closed two"),
}
_TACTICS = {
    Tactic.FIVE: N_("five in a row"),
    Tactic.OPEN_FOUR: N_("an open four"),
    Tactic.DOUBLE_FOUR: N_("a double four"),
    Tactic.FOUR_THREE: N_("a four-three"),
    Tactic.DOUBLE_THREE: N_("a double three"),
    Tactic.VCF: N_("a chain of fours (VCF)"),
    Tactic.SET_UP: N_("a quiet set-up move"),
    Tactic.VCT: N_("a chain of threats (VCT)"),
    Tactic.TRAP: N_("a forbidden-point trap"),
}
_FOULS = {
    Foul.DOUBLE_THREE: N_("{move} is forbidden to Black: it makes a double three."),
    Foul.DOUBLE_FOUR: N_("{move} is forbidden to Black: it makes a double four."),
    Foul.OVERLINE: N_("{move} is forbidden to Black: it makes six or more in a row."),
}
_TEMPLATES = {
    Kind.WINS: N_("{move} wins by force, with {tactic}."),
    Kind.BLOCKS: N_("{move} blocks the {shape} {row}."),
    Kind.COUNTERS: N_("{move} blocks the {shape} {row} and makes a threat of its own."),
    Kind.STOPS_WIN: N_("{move} stops {opponent} from winning with {tactic} at {key}."),
    Kind.BUILDS: N_("{move} makes the {shape} {row}."),
    Kind.FOUR_FIRST: N_(
        "{move} makes a four, which {opponent} must block first. The {shape} {row} still needs"
        " an answer afterwards."
    ),
    Kind.DEVELOPS: N_("The coach rates {move} highest here."),
    Kind.RESISTS: N_("The coach finds no defence, but {move} makes {opponent} prove the win."),
    Kind.SLOWER_WIN: N_("{key} was the direct way to win, with {tactic}."),
    Kind.ALREADY_LOST: N_(
        "The coach finds no way out. After {move}, {opponent} wins with {tactic} at {key}."
    ),
    Kind.MISSED_WIN: N_("{move} misses a win: {side} had {tactic} at {key}."),
    Kind.UNBLOCKED: N_("{move} leaves the {shape} {row} unblocked."),
    Kind.WRONG_BLOCK: N_(
        "{move} blocks the {shape} {row}, but {opponent} still wins with {tactic} at {key}."
    ),
    Kind.OUTPACED: N_(
        "{move} makes the {shape} {row}, but fours come first: {opponent} wins with {tactic}"
        " at {key}."
    ),
    Kind.ALLOWED_WIN: N_("{move} lets {opponent} win with {tactic} at {key}."),
    Kind.ESCAPES: N_("After {move}, {opponent} answers {answers} and the coach finds no win left."),
    Kind.DELAYS: N_("{move} only delays: {opponent} blocks at {answers}, and the threat remains."),
    Kind.WEAKER_BLOCK: N_("{move} blocks the {shape} {row}, but {better} is the stronger answer."),
    Kind.WEAKER_SHAPE: N_("{move} makes the {shape} {row}, but {better} is stronger."),
    Kind.EARLY_THREAT: N_("{move} plays the {shape} {row} too early; {better} is stronger."),
    Kind.FAR_AWAY: N_("{move} is far from the other stones; {better} is stronger."),
    Kind.WEAKER: N_("{move} is weaker than {better}."),
}
_NEEDS_REMEDY = (Kind.UNBLOCKED, Kind.WRONG_BLOCK, Kind.OUTPACED, Kind.ALLOWED_WIN, Kind.FORBIDDEN)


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


def shape_name(shape: ShapeName) -> str:
    return _(_SHAPES[shape])


def tactic_name(tactic: Tactic) -> str:
    return _(_TACTICS[tactic])


def opening_name(opening: Opening) -> str:
    name = opening.chinese_name if language() == "zh" else opening.english_name
    return f"{name} ({opening.code})"


def move_name(move: Move) -> str:
    return str(move) if move else _("Passing")


def legible(text: str) -> str:
    """For the eye: l9 reads as nineteen, so that one column is written L9."""
    return re.sub(r"(?<![A-Za-z])l(?=\d)", "L", text)


def side_and_point(move: MoveReview) -> str:
    return f"{side_name(move.color)} {format_move(move.move)}"


def either(points: Sequence[Point]) -> str:
    *others, last = map(str, points)
    if not others:
        return last
    comma = "、" if language() == "zh" else ", "
    return _("{others} or {last}").format(others=comma.join(others), last=last)


def sentence(finding: Finding) -> str:
    """The fact, and for an error what would have been right."""
    if finding.kind is Kind.UNBLOCKED and finding.answers:
        return _fill(N_("{move} leaves the {shape} {row} unblocked; {answers} stops it."), finding)
    if finding.kind not in _NEEDS_REMEDY:
        return fact(finding)
    if finding.answers:
        return paragraph([fact(finding), _fill(N_("{answers} stops it."), finding)])
    remedy = _fill(N_("The coach would play {better}."), finding) if finding.better else ""
    return paragraph([fact(finding), remedy])


def fact(finding: Finding) -> str:
    """What the move does, without giving away a better one."""
    if finding.kind is Kind.WINS and finding.tactic is Tactic.FIVE:
        return _fill(N_("{move} makes five in a row."), finding)
    if finding.kind is Kind.BLOCKS and finding.shape is ShapeName.OPEN_FOUR:
        text = N_("{move} takes one winning point of the {shape} {row}, but the other is left.")
        return _fill(text, finding)
    return _fill(_FOULS[finding.foul] if finding.foul else _TEMPLATES[finding.kind], finding)


def explanation(move: MoveReview) -> str:
    # Beside a named error, "the coach rates it highest" adds nothing, but the principle does.
    return paragraph(
        concepts.summary(finding.concept) if finding.kind is Kind.DEVELOPS else sentence(finding)
        for finding in move.findings
    )


def comment(move: MoveReview) -> str:
    """The grade and the explanation, for a game record; empty for a good move."""
    text = "" if move.grade.is_good else explanation(move)
    return text and _("{grade}: {text}").format(grade=grade_name(move.grade), text=text)


def headline(move: MoveReview) -> str:
    return _("Move {number}, {side} {move}: {grade}").format(
        number=move.number,
        side=side_name(move.color),
        move=move_name(move.move),
        grade=grade_name(move.grade),
    )


def chance_line(move: MoveReview) -> str:
    text = _("{side}'s win chance: {before:.0%} before, {after:.0%} after.")
    return text.format(side=side_name(move.color), before=move.win_rate_before, after=move.win_rate)


def moment_label(review: Review, move: MoveReview) -> str:
    """Why a key moment is one."""
    if move is review.last_chance:
        is_fatal = move.win_rate < HOPELESS
        return _("Last chance to save the game") if is_fatal else _("Last error before the loss")
    if not move.findings:
        return grade_name(move.grade)
    first = move.findings[0]
    if first.kind is Kind.MISSED_WIN:
        return _fill(N_("Missed {tactic}"), first)
    return (
        _fill(N_("Allowed {tactic}"), first) if first.is_refuted else concepts.title(first.concept)
    )


def accuracy_line(review: Review, color: Color) -> str:
    accuracy = review.accuracy(color)
    shown = "–" if accuracy is None else f"{accuracy:.0f}%"
    return _("{side}'s accuracy: {accuracy}").format(side=side_name(color), accuracy=shown)


def win_length(plies: int) -> str:
    """A proof's length in the attacker's own moves, as pupils count."""
    count = (plies + 1) // 2
    return ngettext("Win in {count} move", "Win in {count} moves", count).format(count=count)


def _fill(template: str, finding: Finding) -> str:
    return _(template).format(
        move=move_name(finding.move),
        side=side_name(finding.color),
        opponent=side_name(finding.color.opponent),
        shape=shape_name(finding.shape) if finding.shape else "",
        row=f"{finding.row[0]}-{finding.row[-1]}" if finding.row else "",
        tactic=tactic_name(finding.tactic) if finding.tactic else "",
        key=finding.proof.move if finding.proof else "",
        answers=either(finding.answers) if finding.answers else "",
        better=move_name(finding.better),
    )


def rule_names() -> dict[Rule, str]:
    return {rule: rule_name(rule) for rule in Rule}
