"""Which concepts a puzzle teaches. The most particular one comes first."""

from dataclasses import replace

from gomoku import Point, Position, Proof, Rule, Rules, Shape, ShapeKind, five_points
from tutor.common.concepts import Concept
from tutor.common.tactics import WinningTactic, positions_along, tactic_of
from tutor.common.threats import blocking_points, blocks, makes_four, shapes_on_board, threats_made

# A three, a second threat, the open four and the five, with a block after each but the last.
SHORT_ATTACK = 7


def attack_themes(position: Position, proof: Proof) -> tuple[Concept, ...]:
    tactic = tactic_of(position, proof)
    if tactic is WinningTactic.FIVE:
        return (Concept.FIVE,)
    themes = [Concept.TRAP] if tactic is WinningTactic.TRAP else []
    if _is_tempted_by_a_foul(position):
        themes.append(Concept.FORBIDDEN)
    if threats := _threats_against(position):
        if not any(blocks(position, proof.move, shape) for shape in threats):
            themes.append(Concept.INITIATIVE)
        elif threats[0].kind is ShapeKind.OPEN_THREE and threats_made(position, proof.move):
            themes.append(Concept.COUNTER_THREAT)
    is_short = tactic is WinningTactic.VCT and proof.plies <= SHORT_ATTACK
    if is_short and threats_made(position, proof.move) and not makes_four(position, proof.move):
        themes.append(Concept.THREE)
    themes.append(tactic.concept)
    themes += [Concept.TWO] if tactic is WinningTactic.DOUBLE_THREE else []
    return tuple(dict.fromkeys(themes))


def threat_theme(position: Position, threat: Proof) -> Concept:
    """What the side to move has to stop."""
    tactic = tactic_of(position.as_setup(position.to_move.opponent), threat)
    simpler = {
        WinningTactic.FIVE: Concept.FOUR,
        WinningTactic.OPEN_FOUR: Concept.THREE,
        WinningTactic.DOUBLE_THREE: Concept.TWO,
    }
    return simpler.get(tactic, tactic.concept)


def defence_themes(
    position: Position, threat: Concept, answers: list[Point]
) -> tuple[Concept, ...]:
    themes = []
    if threat is Concept.THREE:
        three = _threats_against(position)[0]
        if all(threats_made(position, answer) for answer in answers):
            themes.append(Concept.COUNTER_THREAT)
        if set(blocking_points(position, three)) - set(answers):
            themes.append(Concept.BLOCKING)
    themes.append(threat)
    themes += [Concept.DOUBLE_THREAT] if threat is Concept.TWO else []
    return tuple(themes)


def quiet_moves(position: Position, proof: Proof) -> int:
    """The attacker's moves in the main line that are not fours: each leaves a choice of reply."""
    after_attacks = positions_along(position, proof)[1::2]
    return sum(not (each.outcome or five_points(each, position.to_move)) for each in after_attacks)


def _threats_against(position: Position) -> list[Shape]:
    return shapes_on_board(position, position.to_move.opponent, ShapeKind.OPEN_THREE)


def _is_tempted_by_a_foul(position: Position) -> bool:
    """Whether Black, to move, has a double threat that only Renju forbids."""
    if not position.rules.restricts(position.to_move):
        return False
    free = replace(position.as_setup(), rules=Rules(Rule.STANDARD))
    return any(len(threats_made(free, point)) > 1 for point in position.forbidden_points())
