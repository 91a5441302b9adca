"""Findings, read off the board and off proofs. `position` is always the one before the move."""

from dataclasses import replace

from gomoku import Move, Point, Position, Proof, Shape, ShapeKind, five_points, shapes_at
from tutor.coach.concepts import Concept
from tutor.coach.examiner import Advice, Examiner
from tutor.coach.findings import Finding, Kind
from tutor.coach.tactics import Tactic, stones_used, tactic_of
from tutor.coach.threats import (
    blocking_points,
    blocks,
    distance,
    makes_four,
    name_of,
    standing,
    stones_of,
    threats_made,
)

OPENING_STONES = 5
NEARBY = 2


def wins(position: Position, proof: Proof) -> Finding:
    return passed_over(Kind.WINS, position, proof.move, proof)


def passed_over(kind: Kind, position: Position, move: Move, win: Proof) -> Finding:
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
        Kind.FORBIDDEN, Concept.FORBIDDEN, position.to_move, move, stones, foul=foul, better=better
    )


def effect(position: Position, move: Move) -> tuple[Finding, ...]:
    """What the board alone shows a move to do, if anything."""
    finding = move and (_threat_purpose(position, move) or _shape_purpose(position, move))
    return (finding,) if finding else ()


def already_lost(position: Position, move: Move, refutation: Proof) -> Finding:
    finding = Finding(Kind.ALREADY_LOST, Concept.FIVE, position.to_move, move)
    return _with_proof(finding, position.play(move), refutation)


def allowed_win(position: Position, move: Move, refutation: Proof) -> Finding:
    """What the move did wrong, given the opponent's win that follows it."""
    plain = Finding(Kind.ALLOWED_WIN, Concept.FIVE, position.to_move, move)
    finding = _with_proof(plain, position.play(move), refutation)
    threats = _threats_against(position)
    blocked = [shape for shape in threats if move and blocks(position, move, shape)]
    left = [shape for shape in threats if shape not in blocked and refutation.move in shape.gains]
    if left and finding.tactic in (Tactic.FIVE, Tactic.OPEN_FOUR):
        about = _about(Kind.UNBLOCKED, position, move, left[0])
        return replace(about, tactic=finding.tactic, proof=refutation)
    if blocked and blocked[0].kind is ShapeKind.OPEN_THREE:
        kind, concept, shape = Kind.WRONG_BLOCK, Concept.BLOCKING, blocked[0]
    elif move and (made := threats_made(position, move)) and _is_outpaced(made, finding):
        kind, concept, shape = Kind.OUTPACED, Concept.INITIATIVE, made[0]
    else:
        return finding
    return replace(finding, kind=kind, concept=concept, shape=name_of(shape), row=shape.stones)


def with_defences(
    examiner: Examiner, position: Position, move: Move, refutation: Proof, advice: Advice
) -> Finding:
    """`allowed_win`, with the moves that would have stopped it."""
    finding = replace(allowed_win(position, move, refutation), better=advice.move)
    if finding.kind is Kind.UNBLOCKED:
        shape = next(shape for shape in _threats_against(position) if shape.stones == finding.row)
        points = blocking_points(position, shape)
        holding = tuple(point for point in points if not examiner.win(position.play(point)))
        # Where every block loses later on, name only the one that the coach would play.
        advised = tuple(point for point in points if point == advice.move)
        return replace(finding, answers=holding or advised)
    best = advice.move
    if best and not makes_four(position, best) and examiner.stops(position, best, refutation):
        return replace(finding, answers=(best,))
    return finding


def weaker(
    examiner: Examiner, position: Position, move: Move, advice: Advice
) -> tuple[Finding, ...]:
    """An error that only the search sees: what the move did, and what the better one does."""
    reason = purpose(examiner, position, advice)
    finding = Finding(Kind.WEAKER, reason.concept, position.to_move, move, reason.stones)
    if move:
        blocked = [shape for shape in _threats_against(position) if blocks(position, move, shape)]
        if blocked:
            about = _about(Kind.WEAKER_BLOCK, position, move, blocked[0])
            finding = replace(about, concept=Concept.BLOCKING)
        elif made := threats_made(position, move):
            about = _about(Kind.EARLY_THREAT, position, move, made[0])
            finding = replace(about, concept=Concept.INITIATIVE)
        elif position.stones and not _is_near(position, move):
            finding = replace(finding, kind=Kind.FAR_AWAY)
        elif done := _shape_purpose(position, move):
            kind = Kind.WEAKER_BLOCK if done.kind is Kind.BLOCKS else Kind.WEAKER_SHAPE
            finding = replace(finding, kind=kind, shape=done.shape, row=done.row)
            finding = replace(finding, stones=tuple(dict.fromkeys(done.stones + reason.stones)))
    return replace(finding, better=advice.move), reason


def purpose(examiner: Examiner, position: Position, advice: Advice) -> Finding:
    """Why the advised move is good."""
    move, color = advice.move, position.to_move
    if advice.proof:
        return wins(position, advice.proof)
    concept = Concept.OPENING if len(position.stones) <= OPENING_STONES else Concept.TWO
    quiet = Finding(Kind.DEVELOPS, concept, color, move)
    if move is None:
        return quiet
    direct = _threat_purpose(position, move)
    if advice.refutation and (direct is None or direct.kind is Kind.BUILDS):
        resisting = replace(quiet, kind=Kind.RESISTS)
        return _with_proof(resisting, position.play(move), advice.refutation)
    makes_a_four = direct and direct.kind is Kind.BUILDS and direct.concept is Concept.FOUR
    if makes_a_four and (threes := _threats_against(position)):
        first = _about(Kind.FOUR_FIRST, position, move, threes[0])
        return replace(first, concept=Concept.INITIATIVE)
    if direct:
        return direct
    threat = examiner.threat(position)
    if threat and examiner.stops(position, move, threat):
        stopping = replace(quiet, kind=Kind.STOPS_WIN)
        return _with_proof(stopping, position.as_setup(color.opponent), threat)
    return _shape_purpose(position, move) or quiet


def _threat_purpose(position: Position, move: Point) -> Finding | None:
    """The four or open three that a move blocks, or else the one that it makes."""
    made = threats_made(position, move)
    for shape in _threats_against(position):
        if blocks(position, move, shape):
            if made and shape.kind is not ShapeKind.OPEN_FOUR:
                counter = _about(Kind.COUNTERS, position, move, shape)
                return replace(counter, concept=Concept.COUNTER_THREAT)
            return _about(Kind.BLOCKS, position, move, shape)
    return _about(Kind.BUILDS, position, move, made[0]) if made else None


def _shape_purpose(position: Position, move: Point) -> Finding | None:
    """The stronger of the shape that a quiet move builds and the one that it spoils."""
    color = position.to_move
    built = [(shape, Kind.BUILDS) for shape in shapes_at(position, move, color)]
    spoiled = [
        (shape, Kind.BLOCKS)
        for shape in standing(position, color.opponent, ShapeKind.OPEN_TWO)
        if blocks(position, move, shape)
    ]
    if not built and not spoiled:
        return None
    shape, kind = max([*spoiled, *built], key=lambda pair: pair[0].kind)
    return _about(kind, position, move, shape)


def concept_of(shape: Shape) -> Concept:
    if shape.kind >= ShapeKind.FOUR:
        return Concept.FOUR
    return Concept.THREE if shape.kind >= ShapeKind.CLOSED_THREE else Concept.TWO


def _about(kind: Kind, position: Position, move: Move, shape: Shape) -> Finding:
    color, row = position.to_move, shape.stones
    return Finding(kind, concept_of(shape), color, move, row, name_of(shape), row)


def _with_proof(finding: Finding, start: Position, proof: Proof) -> Finding:
    tactic, stones = tactic_of(start, proof), stones_used(start, proof)
    return replace(finding, concept=tactic.concept, tactic=tactic, stones=stones, proof=proof)


def _threats_against(position: Position) -> list[Shape]:
    """The opponent's fours, or else the open threes: a four makes them beside the point."""
    opponent = position.to_move.opponent
    weakest = ShapeKind.FOUR if five_points(position, opponent) else ShapeKind.OPEN_THREE
    return standing(position, opponent, weakest)


def _is_outpaced(made: list[Shape], finding: Finding) -> bool:
    by_fours = (Tactic.OPEN_FOUR, Tactic.DOUBLE_FOUR, Tactic.FOUR_THREE, Tactic.VCF)
    return made[0].kind is ShapeKind.OPEN_THREE and finding.tactic in by_fours


def _is_near(position: Position, move: Point) -> bool:
    return any(distance(move, stone) <= NEARBY for stone in position.stones)
