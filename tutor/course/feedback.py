"""What the coach says of the move that was made in an exercise."""

from gomoku import Point, Position
from tutor.coach.analysis.findings import Finding, FindingKind
from tutor.coach.text.blunder_guard import warning
from tutor.coach.text.move_effects import effect_sentence, three_left
from tutor.coach.text.praise import praise
from tutor.coach.text.proved_facts import fact
from tutor.common.audience import Audience
from tutor.common.shape_words import a_shape, paragraph, shapes_phrase, side_name, tactic_name
from tutor.common.tactics import tactic_of
from tutor.common.threats import ShapeName, longest_row, threats_made
from tutor.course.exercises import Exercise, ExerciseGoal
from tutor.course.threat_points import threat_sentence
from tutor.i18n import _


def refusal(question: Exercise, move: Point, finding: Finding | None, audience: Audience) -> str:
    """Why a move is wrong. It is a nudge, and leaves the answer to be found."""
    position = question.position
    if question.goal is ExerciseGoal.THREAT:
        return threat_sentence(position, move)
    if finding and finding.foul:
        return fact(finding)
    is_exact = position.rules.needs_exact_five(position.to_move)
    if is_exact and (length := len(longest_row(position, move))) > 5:
        row = _("That is six in a row.") if length == 6 else _("That is more than five in a row.")
        return paragraph([row, _("Under this rule, only exactly five wins.")])
    if finding and finding.kind in (FindingKind.MISSED_WIN, FindingKind.UNBLOCKED):
        return warning(finding, audience)
    if question.goal is ExerciseGoal.MAKE:
        # A lesson about a shape has taught its name, whoever is taking it.
        wanted = _("You need {shape}.").format(shape=a_shape(ShapeName(question.target)))
        return paragraph([fact(finding) if finding else "", wanted])
    if finding and finding.kind is FindingKind.ESCAPES:
        return _escape(position, move, finding.answers[0], audience)
    if finding:
        return fact(finding, audience)
    if question.goal is ExerciseGoal.IMPROVE:
        return paragraph([effect_sentence(position, move, audience), _("There is a better point.")])
    if question.goal is ExerciseGoal.DEFEND:
        text = _("{opponent} can still force a win, though not with threats alone.")
        return text.format(opponent=side_name(position.to_move.opponent))
    return ""


def _escape(position: Position, move: Point, reply: Point, audience: Audience) -> str:
    """Why an attack runs out: it was too slow, it was simply answered, or the answer hits back."""
    made, met = threats_made(position, move), threats_made(position.play(move), reply)
    if made:
        first = _("{move} makes {made}, but {opponent} answers at {reply}.")
    else:
        first = _("{move} makes no four and no open three, so {opponent} has time for {reply}.")
    if met:
        second = _("That gives {opponent} {met}, and the coach finds no win left for you.")
    else:
        second = _("After that, the coach finds no win left for you.")
    return paragraph([first, second]).format(
        move=move,
        reply=reply,
        made=shapes_phrase(made, audience),
        met=shapes_phrase(met, audience),
        opponent=side_name(position.to_move.opponent),
    )


def achievement(exercise: Exercise, first: Point, end: Position, audience: Audience) -> str:
    """What was good about the first move of a solution."""
    position = exercise.position
    if exercise.goal is ExerciseGoal.THREAT:
        return threat_sentence(position, first)
    if exercise.goal in (ExerciseGoal.OPENING, ExerciseGoal.FIND) or not position.is_legal(first):
        return ""
    if exercise.goal is ExerciseGoal.MAKE:
        return effect_sentence(position, first, Audience.CLUB)
    praised = praise(position, first, audience)
    done = praised.text if praised else effect_sentence(position, first, audience)
    if exercise.goal is ExerciseGoal.IMPROVE and not end.outcome:
        return paragraph([done, three_left(position, first)])
    if exercise.goal is not ExerciseGoal.DEFEND or end.outcome:
        return done
    safe = _("The coach finds no forced win for {opponent} now.")
    return paragraph([done, safe.format(opponent=side_name(position.to_move.opponent))])


def idea(exercise: Exercise, audience: Audience) -> str:
    """The intended answer in a sentence."""
    position, proof = exercise.position, exercise.proof
    if proof and proof.plies > 1 and exercise.goal is not ExerciseGoal.DEFEND:
        text = _("The idea: play {move} and win with {tactic}.")
        tactic = tactic_name(tactic_of(position, proof), audience)
        return text.format(move=proof.move, tactic=tactic)
    if not exercise.answers:
        return ""
    return _("The answer is {move}.").format(move=exercise.answers[0])
