"""Whether a move solves an exercise, and what the other side answers."""

from dataclasses import dataclass, replace

from gomoku import Move, Point, Position, Proof, StopSignal, five_points
from tutor.coach.analysis import reasons
from tutor.coach.analysis.board_facts import missed_fact
from tutor.coach.analysis.board_grader import board_review
from tutor.coach.analysis.engine_access import THOROUGH, Analyser
from tutor.coach.analysis.findings import Finding, FindingKind
from tutor.coach.analysis.move_grader import grade_move
from tutor.coach.analysis.move_review import MoveReview
from tutor.coach.analysis.proof_replay import defend
from tutor.common.audience import Audience
from tutor.common.concepts import Concept
from tutor.common.errors import UnusableMaterialError
from tutor.common.tactics import tactic_of
from tutor.common.threats import makes_four
from tutor.course.exercises import Exercise, ExerciseGoal
from tutor.course.goals_without_search import board_answers, board_refusal
from tutor.course.quiet_wins import QuietWinFinder

# A win that is found again in one's own game is played out only if it is this short.
PLAYED_OUT_PLIES = 11


@dataclass(frozen=True)
class ExerciseMoveJudgement:
    """`line` follows the move on the board: the defender's reply, or the refutation.

    A right move that does not finish the exercise leaves the `rest` of it.
    """

    right: bool
    line: tuple[Move, ...] = ()
    finding: Finding | None = None
    rest: Exercise | None = None


def judge_without_search(exercise: Exercise, move: Point) -> ExerciseMoveJudgement | None:
    """The judgement, where it needs no search. The move is on an empty point."""
    position, goal = exercise.position, exercise.goal
    if goal is ExerciseGoal.THREAT:
        return ExerciseMoveJudgement(move in exercise.answers)
    if not position.is_legal(move):
        return ExerciseMoveJudgement(
            goal is ExerciseGoal.FORBIDDEN, finding=reasons.forbidden(position, move)
        )
    if not goal.needs_engine:
        right = move in exercise.answers
        return ExerciseMoveJudgement(right, *(() if right else board_refusal(exercise, move)))
    if fives := five_points(position, position.to_move):
        if move in fives:
            return ExerciseMoveJudgement(True)
        missed = reasons.passed_over(FindingKind.MISSED_WIN, position, move, Proof(fives[0]))
        return ExerciseMoveJudgement(False, finding=missed)
    is_listed = move in exercise.answers
    if goal is ExerciseGoal.IMPROVE and not is_listed and missed_fact(position, move):
        return ExerciseMoveJudgement(False, finding=board_review(position, move).findings[0])
    if goal is ExerciseGoal.WIN and exercise.proof and move == exercise.proof.move:
        return _resist(exercise, exercise.proof)
    if goal is ExerciseGoal.DEFEND and is_listed and not makes_four(position, move):
        # A four may only put the threat off, so the judge has to see what follows it.
        return ExerciseMoveJudgement(True)
    return None


def judge_move(
    exercise: Exercise, move: Point, *, stop: StopSignal | None = None
) -> ExerciseMoveJudgement:
    if quick := judge_without_search(exercise, move):
        return quick
    if exercise.goal is ExerciseGoal.IMPROVE:
        return _on_retry(Analyser(stop), exercise, move)
    analyser = Analyser(stop, THOROUGH)
    if exercise.goal is ExerciseGoal.WIN:
        return _on_attack(analyser, exercise, move)
    return _on_defence(analyser, QuietWinFinder(stop), exercise, move)


def for_a_beginner(
    exercise: Exercise, move: Point, judgement: ExerciseMoveJudgement
) -> ExerciseMoveJudgement:
    """Of a retry. Where a block was asked for, what it loses to much later is beyond them."""
    proof = judgement.finding and judgement.finding.proof
    is_plain = proof and Audience.BEGINNER.could_see(proof.plies)
    if judgement.right or is_plain or exercise.goal is not ExerciseGoal.IMPROVE:
        return judgement
    if (fact := missed_fact(exercise.position, exercise.played)) and move in fact.answers:
        return ExerciseMoveJudgement(True)
    return ExerciseMoveJudgement(False) if proof else judgement


def prepare(exercise: Exercise, *, stop: StopSignal | None = None) -> Exercise:
    """Fill in the answers and the proof, or say why the exercise cannot be solved."""
    position = exercise.position
    if position.outcome:
        raise UnusableMaterialError("the game in this position is already over")
    if not exercise.goal.needs_engine:
        if answers := board_answers(exercise):
            return replace(exercise, answers=answers)
        raise UnusableMaterialError("no move does what this exercise asks")
    analyser = Analyser(stop) if exercise.goal is ExerciseGoal.IMPROVE else Analyser(stop, THOROUGH)
    if exercise.goal is ExerciseGoal.WIN:
        if proof := analyser.win(position):
            return replace(exercise, answers=(proof.move,), proof=proof)
        raise UnusableMaterialError("the coach finds no forced win in this position")
    threat = None
    if exercise.goal is ExerciseGoal.DEFEND and not (threat := analyser.threat(position)):
        raise UnusableMaterialError("the coach finds no threat to stop in this position")
    advice = analyser.advice(position)
    if advice.move is None or (threat and advice.refutation):
        raise UnusableMaterialError("the coach finds no defence in this position")
    return replace(exercise, answers=(advice.move,), proof=threat)


def custom_exercise(name: str, position: Position, *, stop: StopSignal | None = None) -> Exercise:
    """An exercise from any position: win if there is a win, or else stop the opponent's."""
    analyser = Analyser(stop, THOROUGH)
    if position.outcome:
        raise UnusableMaterialError("the game in this position is already over")
    if proof := analyser.win(position):
        goal, concept = ExerciseGoal.WIN, tactic_of(position, proof).concept
    elif threat := analyser.threat(position):
        turned = position.as_setup(position.to_move.opponent)
        goal, concept = ExerciseGoal.DEFEND, tactic_of(turned, threat).concept
    else:
        raise UnusableMaterialError(
            "the coach finds no forced win for either side in this position"
        )
    return prepare(Exercise(name, position, goal, (concept,)), stop=stop)


def _resist(exercise: Exercise, proof: Proof) -> ExerciseMoveJudgement:
    after = exercise.position.play(proof.move)
    if after.outcome:
        return ExerciseMoveJudgement(True)
    reply = proof.longest_defence(after)
    position, rest = defend(after, proof, reply)
    if rest is None:
        return ExerciseMoveJudgement(
            True, (reply,), reasons.forbidden(after, reply) if reply else None
        )
    return ExerciseMoveJudgement(True, (reply,), rest=_go_on(exercise, position, rest))


def _go_on(exercise: Exercise, position: Position, proof: Proof) -> Exercise:
    won = replace(exercise, position=position, goal=ExerciseGoal.WIN, played=None)
    return replace(won, answers=(proof.move,), proof=proof)


def _on_attack(analyser: Analyser, exercise: Exercise, move: Point) -> ExerciseMoveJudgement:
    position = exercise.position
    if proof := analyser.win_with(position, move):
        return _resist(exercise, proof)
    after = position.play(move)
    if after.outcome:
        return ExerciseMoveJudgement(False)
    # Most wrong moves meet a plain answer, so the thorough search is spent only on checking it.
    advice = analyser.lighter().advice(after)
    if not advice.proof and not advice.refutation and analyser.win(after.play(advice.move)):
        advice = analyser.advice(after)
    if advice.proof:
        return _refuted(position, reasons.allowed_win(position, move, advice.proof))
    if advice.refutation:
        # Too quiet for a proof of its own, but the best defence found still loses by force.
        rest = _go_on(exercise, after.play(advice.move), advice.refutation)
        return ExerciseMoveJudgement(True, (advice.move,), rest=rest)
    return _answered(FindingKind.ESCAPES, exercise, move, advice.move)


def _on_defence(
    analyser: Analyser, quiet: QuietWinFinder, exercise: Exercise, move: Point
) -> ExerciseMoveJudgement:
    position = exercise.position
    after = position.play(move)
    if proof := analyser.win(after):
        return _refuted(position, reasons.allowed_win(position, move, proof))
    fives = five_points(after, position.to_move)
    # In a teacher's position every move may lose in the end, and then none is worse than the key.
    can_hold = any(not quiet.is_likely(position.play(key)) for key in exercise.answers)
    if can_hold and (reply := quiet.first_move(after)):
        return ExerciseMoveJudgement(False, (reply,))
    if len(fives) != 1 or not after.is_legal(fives[0]):
        return ExerciseMoveJudgement(True)
    blocked = after.play(fives[0])
    if blocked.outcome or analyser.win(blocked) or analyser.threat(blocked) is None:
        return ExerciseMoveJudgement(True, (fives[0],))
    if analyser.advice(blocked).refutation:
        return _answered(FindingKind.DELAYS, exercise, move, fives[0])
    return ExerciseMoveJudgement(True, (fives[0],), rest=_next_defence(analyser, exercise, blocked))


def _next_defence(analyser: Analyser, exercise: Exercise, position: Position) -> Exercise:
    answers = tuple(filter(None, [analyser.advice(position).move]))
    return replace(exercise, position=position, answers=answers, proof=analyser.threat(position))


def _on_retry(analyser: Analyser, exercise: Exercise, move: Point) -> ExerciseMoveJudgement:
    position = exercise.position
    review = grade_move(analyser, position, move)
    if move in exercise.answers or (review.grade.is_good and _improves(exercise, review)):
        proof = analyser.win_with(position, move) if review.win_rate == 1 else None
        if proof and proof.plies <= PLAYED_OUT_PLIES:
            return _resist(exercise, proof)
        return ExerciseMoveJudgement(True)
    if refutation := analyser.win(position.play(move)):
        return _refuted(position, reasons.allowed_win(position, move, refutation))
    if position.play(move).outcome:
        return ExerciseMoveJudgement(False)
    reply = analyser.advice(position.play(move)).move
    if review.proof:
        return _answered(FindingKind.ESCAPES, exercise, move, reply)
    return ExerciseMoveJudgement(False, review.line or (reply,))


def _improves(exercise: Exercise, review: MoveReview) -> bool:
    """The whole game may have shown the move that was played to be worse than it looks here."""
    return review.move != exercise.played and not review.was_lost


def _refuted(position: Position, finding: Finding) -> ExerciseMoveJudgement:
    line = finding.proof.main_line(finding.proof_start(position)) if finding.proof else ()
    return ExerciseMoveJudgement(False, line, finding)


def _answered(
    kind: FindingKind, exercise: Exercise, move: Point, reply: Move
) -> ExerciseMoveJudgement:
    if reply is None:
        return ExerciseMoveJudgement(False)
    concept = next(iter(exercise.concepts), Concept.INITIATIVE)
    finding = Finding(kind, concept, exercise.position.to_move, move, answers=(reply,))
    return ExerciseMoveJudgement(False, (reply,), finding)
