"""The few moves that are likely to follow a move, and what they change on the board.

This is how the coach explains an error that it cannot prove: it sets the line after the move that
was played beside the line after the better one, and names a difference only where it is plain.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import dropwhile, takewhile

from gomoku import Move, Point, Position, Shape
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
    def helped(self) -> MoveEffect | None:
        """The first threat of the opponent's attack that uses the stone of their first answer."""
        uses = (it for it in self.attack if self.line[0] in stones_of(it.threats))
        return next(uses, None)

    def prevented_by(self, better: "LikelyLine") -> MoveEffect | None:
        """The opponent's first threat if the better move spoils it, or a later one on its point."""
        if not (self.attack and better.first):
            return None
        after, start = better.first.after, self.attack[0]
        is_ready = set(stones_of(start.threats)) <= {start.move, *self.before.stones}
        if is_ready and not (after.is_legal(start.move) and effect_of(after, start.move).threats):
            return start
        return next((it for it in self.attack if it.move == better.move), None)

    def gains_time_for(self, point: Point) -> bool:
        """Whether the mover takes the point while the opponent is kept busy with threats."""
        return point in self.line[1::2][: len(self.own_attack)]


def diagnosis(played: LikelyLine, better: LikelyLine, is_clear: bool = True) -> Finding:
    """What is true of one of the two moves and false of the other. UNCLEAR if nothing plain is.

    Unless the error `is_clear`, a difference is too often beside the point, and none is named.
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
    block, helped, allowed = played.effects[0], played.helped, played.prevented_by(better)
    if not block.stopped or block.move in better.line[:1] or len(played.own_attack) > 2:
        return None
    if block.threats:
        return FindingKind.COUNTERED, block.threats
    if done.stopped or done.move in better.line[1:2]:
        return None
    if allowed and (allowed is played.attack[0] or not helped):
        return FindingKind.IGNORED_ATTACK, allowed.threats
    if helped and helped.move not in [it.move for it in better.attack]:
        return FindingKind.HELPED_ATTACK, helped.threats
    # With a long attack to come, the waste is only a part of the story.
    is_only_waste = len(played.own_attack) == 1 and len(played.attack) < 2 and not other.threats
    return (FindingKind.EARLY_THREAT, done.threats) if is_only_waste else None


def _fault_of_quiet_move(
    played: LikelyLine, better: LikelyLine, done: MoveEffect, other: MoveEffect
) -> _Fault:
    """The opponent's attack comes before the mover's own."""
    reply, attack = played.effects[0], played.attack
    if attack and played.prevented_by(better) is attack[0]:
        return FindingKind.ALLOWED_ATTACK, attack[0].threats
    if attack and better.gains_time_for(attack[0].move):
        return FindingKind.MISSED_TEMPO, attack[0].threats
    if is_far(played.before, done.move) and not (done.made or done.blocked):
        return None if is_far(played.before, other.move) else (FindingKind.FAR_AWAY, ())
    if reply.move == other.move and reply.made and reply.blocked:
        return FindingKind.KEY_POINT, (*reply.made[:1], *reply.blocked[:1])
    if len(attack) > 1:
        return None
    if same_block(played, better) and other.threats:
        return FindingKind.WEAKER_BLOCK, other.threats
    return (FindingKind.MISSED_ATTACK, other.threats) if len(better.own_attack) > 1 else None


def is_far(position: Position, move: Point) -> bool:
    """From every stone, or on an empty board from the centre."""
    return all(distance(move, it) > NEARBY for it in position.stones or [position.rules.centre])


def same_block(played: LikelyLine, better: LikelyLine) -> Shape | None:
    """The threat that both moves block."""
    if not (played.first and better.first):
        return None
    return next((shape for shape in played.first.stopped if shape in better.first.stopped), None)
