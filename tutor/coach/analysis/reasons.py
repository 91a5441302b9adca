"""Findings, read off the board and off proofs. `position` is always the one before the move."""

from dataclasses import replace

from gomoku import Move, Point, Position, Proof, Shape, ShapeKind, shapes_at
from tutor.coach.analysis.findings import Finding, FindingKind
from tutor.coach.analysis.stone_effects import effect_of, threats_of
from tutor.common.concepts import Concept
from tutor.common.tactics import WinningTactic, stones_used, tactic_of
from tutor.common.threats import distance, name_of, stones_of


def wins(position: Position, proof: Proof) -> Finding:
    return passed_over(FindingKind.WINS, position, proof.move, proof)


def passed_over(kind: FindingKind, position: Position, move: Move, win: Proof) -> Finding:
    """The mover's own win, whether or not `move` is its first move."""
    finding = Finding(kind, Concept.FIVE, position.to_move, move, answers=(win.move,))
    return _with_proof(finding, position, win)


def forbidden(position: Position, move: Point, better: Move = None) -> Finding:
    shapes = [
        shape
        for shape in shapes_at(position, move, position.to_move)
        if shape.kind >= ShapeKind.OPEN_THREE
    ]
    stones = tuple(stone for stone in stones_of(shapes) if stone != move)
    foul = position.foul(move)
    return Finding(
        FindingKind.FORBIDDEN,
        Concept.FORBIDDEN,
        position.to_move,
        move,
        stones,
        foul=foul,
        better=better,
    )


def effect(position: Position, move: Move) -> tuple[Finding, ...]:
    """The strongest thing that the board alone shows a move to do, if anything."""
    if move is None:
        return ()
    done = effect_of(position, move)
    if done.stopped and done.threats:
        counter = about(FindingKind.COUNTERS, position, move, done.stopped[0])
        return (replace(counter, concept=Concept.COUNTER_THREAT),)
    found = [(FindingKind.BLOCKS, each) for each in done.blocked]
    found += [(FindingKind.BUILDS, each) for each in done.made]
    found.sort(key=lambda each: -each[1].kind)
    return tuple(about(kind, position, move, shape) for kind, shape in found[:1])


def already_lost(position: Position, move: Move, refutation: Proof) -> Finding:
    finding = Finding(FindingKind.ALREADY_LOST, Concept.FIVE, position.to_move, move)
    return _with_proof(finding, position.play(move), refutation)


def allowed_win(position: Position, move: Move, refutation: Proof) -> Finding:
    """What the move did wrong, given the opponent's win that follows it."""
    plain = Finding(FindingKind.ALLOWED_WIN, Concept.FIVE, position.to_move, move)
    finding = _with_proof(plain, position.play(move), refutation)
    done = effect_of(position, move) if move else None
    threats = done.left if done else threats_of(position, position.to_move.opponent)
    left = [shape for shape in threats if refutation.move in shape.gains]
    blocked, made = (done.stopped, done.threats) if done else ((), ())
    if left and finding.tactic in (WinningTactic.FIVE, WinningTactic.OPEN_FOUR):
        unblocked = about(FindingKind.UNBLOCKED, position, move, left[0])
        return replace(unblocked, tactic=finding.tactic, proof=refutation)
    if blocked and blocked[0].kind is ShapeKind.OPEN_THREE:
        kind, concept, shape = FindingKind.WRONG_BLOCK, Concept.BLOCKING, blocked[0]
    elif made and _is_outpaced(made[0], finding):
        kind, concept, shape = FindingKind.OUTPACED, Concept.INITIATIVE, made[0]
    else:
        return finding
    return replace(finding, kind=kind, concept=concept, shape=name_of(shape), row=shape.stones)


def is_usual_reply(position: Position, move: Move) -> bool:
    """Whether it is the second stone and touches a central first one, as in all 26 openings."""
    centre = position.rules.centre
    return list(position.stones) == [centre] and move is not None and distance(move, centre) == 1


def concept_of(shape: Shape) -> Concept:
    if shape.kind >= ShapeKind.FOUR:
        return Concept.FOUR
    return Concept.THREE if shape.kind >= ShapeKind.CLOSED_THREE else Concept.TWO


def about(kind: FindingKind, position: Position, move: Move, shape: Shape) -> Finding:
    color, row = position.to_move, shape.stones
    return Finding(kind, concept_of(shape), color, move, row, name_of(shape), row)


def _with_proof(finding: Finding, start: Position, proof: Proof) -> Finding:
    tactic, stones = tactic_of(start, proof), stones_used(start, proof)
    return replace(finding, concept=tactic.concept, tactic=tactic, stones=stones, proof=proof)


def _is_outpaced(made: Shape, finding: Finding) -> bool:
    by_fours = (
        WinningTactic.OPEN_FOUR,
        WinningTactic.DOUBLE_FOUR,
        WinningTactic.FOUR_THREE,
        WinningTactic.VCF,
    )
    return made.kind is ShapeKind.OPEN_THREE and finding.tactic in by_fours
