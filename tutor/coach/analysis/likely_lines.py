"""The few moves that are likely to follow a move, and what they change on the board.

This is how the coach explains an error that it cannot prove: it sets the line after the move that
was played beside the line after the better one, and picks out a plain difference for
`reason_check` to test.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import dropwhile, takewhile

from gomoku import Move, Point, Position, Shape, ShapeKind
from tutor.coach.analysis.findings import Finding, FindingKind
from tutor.coach.analysis.stone_effects import MoveEffect, effect_of
from tutor.common.concepts import Concept
from tutor.common.threats import distance, stones_of

SHORTEST, LONGEST = 3, 7
OPENING_STONES = 5
NEARBY = 2

_Fault = tuple[FindingKind, tuple[Shape, ...]] | None


@dataclass(frozen=True)
class LikelyLine:
    """`line` follows `move`, and starts with the opponent's answer."""

    before: Position
    move: Move
    line: tuple[Point, ...]

    @classmethod
    def of(cls, before: Position, move: Move, play: Iterable[Point]) -> "LikelyLine":
        """Three moves of the play, and two more at a time for as long as threats are made."""
        position, line, was_threat = before.play(move), list[Point](), False
        for point in play:
            effect = effect_of(position, point)
            position = effect.after
            line.append(point)
            is_calm = not (effect.threats or was_threat)
            if len(line) >= LONGEST or (len(line) >= SHORTEST and len(line) % 2 and is_calm):
                break
            was_threat = bool(effect.threats)
        return cls(before, move, tuple(line))

    @cached_property
    def first(self) -> MoveEffect | None:
        return effect_of(self.before, self.move) if self.move else None

    @cached_property
    def effects(self) -> list[MoveEffect]:
        found: list[MoveEffect] = []
        for point in self.line:
            found.append(
                effect_of(found[-1].after if found else self.before.play(self.move), point)
            )
        return found

    @property
    def attack(self) -> list[MoveEffect]:
        """The threats that the opponent makes one after another, once they need not only block."""
        answers = dropwhile(lambda effect: effect.stopped and not effect.threats, self.effects[::2])
        return list(takewhile(lambda effect: effect.threats, answers))

    @property
    def own_attack(self) -> list[MoveEffect]:
        """The threats that the mover makes one after another, from `move` on."""
        own = (*filter(None, [self.first]), *self.effects[1::2])
        return list(takewhile(lambda effect: effect.threats, own))

    @property
    def helps_attack(self) -> bool:
        """Whether the opponent's attack uses the stone of their first answer."""
        return any(self.line[0] in stones_of(it.threats) for it in self.attack)


def diagnosis(played: LikelyLine, better: LikelyLine, is_clear: bool = True) -> Finding:
    """What is true of one of the two moves and false of the other. UNCLEAR if nothing plain is.

    None is named unless it `is_clear`.
    """
    position, kind, shapes = played.before, FindingKind.UNCLEAR, tuple[Shape, ...]()
    concept = Concept.OPENING if len(position.stones) <= OPENING_STONES else Concept.TWO
    if is_clear and played.first and better.first and played.line:
        fault = _fault_of_threat if played.first.threats else _fault_of_quiet_move
        kind, shapes = fault(played, better, played.first, better.first) or (kind, shapes)
    if same_block(played, better):
        concept = Concept.BLOCKING
    elif shapes and kind is not FindingKind.KEY_POINT:
        concept = Concept.INITIATIVE
    stones = tuple(stone for stone in stones_of(shapes) if stone in position.stones)
    return Finding(kind, concept, position.to_move, played.move, stones, better=better.move)


def _fault_of_threat(
    played: LikelyLine, better: LikelyLine, done: MoveEffect, other: MoveEffect
) -> _Fault:
    """What the threat does for the opponent comes before what it uses up."""
    block = played.effects[0]
    if not block.stopped or block.move in better.line[:3:2] or len(played.own_attack) > 2:
        return None
    if block.threats:
        return FindingKind.COUNTERED, block.threats
    if done.stopped or done.move in better.line[1:2]:
        return None
    if played.helps_attack:
        return FindingKind.HELPED_ATTACK, block.made or done.threats
    # With a long attack to come, the waste is only a part of the story.
    is_only_waste = len(played.own_attack) == 1 and len(played.attack) < 2
    is_detour = other.move in played.line[1:2]
    is_spent = (is_only_waste or is_detour) and not other.threats
    return (FindingKind.EARLY_THREAT, done.threats) if is_spent else None


def _fault_of_quiet_move(
    played: LikelyLine, better: LikelyLine, done: MoveEffect, other: MoveEffect
) -> _Fault:
    """The opponent's attack comes before the mover's own."""
    reply = played.effects[0]
    is_taken, is_left = reply.move == other.move, reply.move not in better.line[::2]
    if reply.threats and (is_taken or (is_left and not effect_of(other.after, reply.move).threats)):
        return FindingKind.ALLOWED_ATTACK, reply.threats
    if is_far(played.before, done.move) and not (done.made or done.blocked):
        return None if is_far(played.before, other.move) else (FindingKind.FAR_AWAY, ())
    if is_taken and (reply.made or reply.blocked):
        return FindingKind.KEY_POINT, (*reply.made[:1], *reply.blocked[:1])
    is_strong = len(other.made) > 1
    if same_block(played, better):
        is_weaker = (other.threats and len(played.attack) < 2) or (is_strong and not done.made)
        return (FindingKind.WEAKER_BLOCK, other.threats or other.made) if is_weaker else None
    if len(better.own_attack) > 1 and len(played.attack) < 2:
        return FindingKind.MISSED_ATTACK, other.threats
    is_idle = not (done.blocked or _opens(done))
    return (FindingKind.IDLE, ()) if is_idle and is_strong and _opens(other) else None


def _opens(effect: MoveEffect) -> bool:
    """Whether it makes an open two or a threat."""
    return any(shape.kind is not ShapeKind.CLOSED_THREE for shape in effect.made)


def is_far(position: Position, move: Point) -> bool:
    """From every stone, or on an empty board from the centre."""
    return all(distance(move, it) > NEARBY for it in position.stones or [position.rules.centre])


def same_block(played: LikelyLine, better: LikelyLine) -> Shape | None:
    """The threat that both moves block."""
    if not (played.first and better.first):
        return None
    return next((shape for shape in played.first.stopped if shape in better.first.stopped), None)
