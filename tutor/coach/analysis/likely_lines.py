"""The few moves that are likely to follow a move, and what they change on the board.

This is how the coach explains an error that it cannot prove: it sets the line after the move that
was played beside the line after the better one, and names a difference only where it is plain.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from gomoku import Move, Point, Position, Shape
from tutor.coach.analysis.effects import Effect, effect_of
from tutor.coach.analysis.findings import Finding, FindingKind
from tutor.common.concepts import Concept
from tutor.common.threats import distance, stones_of

SHORTEST, LONGEST = 3, 7
OPENING_STONES = 5
NEARBY = 2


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
    def first(self) -> Effect | None:
        return effect_of(self.before, self.move) if self.move else None

    @cached_property
    def effects(self) -> list[Effect]:
        found: list[Effect] = []
        for point in self.line:
            found.append(
                effect_of(found[-1].after if found else self.before.play(self.move), point)
            )
        return found

    @property
    def _free_answers(self) -> list[Effect]:
        """The opponent's moves, from the first that is more than a forced block."""
        answers = self.effects[::2]
        forced = takewhile(lambda effect: effect.stopped and not effect.threats, answers)
        return answers[len(list(forced)) :]

    @property
    def attack(self) -> list[Effect]:
        """The threats that the opponent then makes, one after another."""
        return list(takewhile(lambda effect: effect.threats, self._free_answers))

    @property
    def own_attack(self) -> list[Effect]:
        """The threats that the mover makes one after another, from `move` on."""
        own = (*filter(None, [self.first]), *self.effects[1::2])
        return list(takewhile(lambda effect: effect.threats, own))

    @property
    def is_countered(self) -> bool:
        """Whether the move is a threat whose block is a threat too, which takes over the attack."""
        if not (self.own_attack and len(self.effects) > 1):
            return False
        block, following = self.effects[:2]
        return bool(block.stopped and block.threats and not following.threats)

    @property
    def is_spent(self) -> bool:
        """Whether the move is a threat that is blocked, and the attack ends there."""
        if not (self.first and len(self.own_attack) == 1 and len(self.effects) > 1):
            return False
        return bool(self.effects[0].stopped) and not self.first.stopped

    def builds_on(self, shape: Shape) -> bool:
        """Whether the opponent adds a stone to the shape within two moves."""
        made = (each for effect in self.effects[:3:2] for each in effect.made)
        return any(set(shape.stones) < set(each.stones) for each in made)


def diagnosis(played: LikelyLine, better: LikelyLine, is_clear: bool = True) -> Finding:
    """What is true of one of the two moves and false of the other. UNCLEAR if nothing plain is.

    Unless the error `is_clear`, a difference is too often beside the point, and none is named.
    """
    position = played.before
    concept = Concept.OPENING if len(position.stones) <= OPENING_STONES else Concept.TWO
    kind, shapes = _difference(played, better) if is_clear else (FindingKind.UNCLEAR, ())
    if same_block(played, better):
        concept = Concept.BLOCKING
    elif shapes and kind not in (FindingKind.KEY_POINT, FindingKind.LEFT_FREE):
        concept = Concept.INITIATIVE
    stones = tuple(stone for stone in stones_of(shapes) if stone in position.stones)
    return Finding(kind, concept, position.to_move, played.move, stones, better=better.move)


def _difference(played: LikelyLine, better: LikelyLine) -> tuple[FindingKind, tuple[Shape, ...]]:
    done, other = played.first, better.first
    if not (done and other):
        return FindingKind.UNCLEAR, ()
    is_idle = not (done.made or done.blocked)
    if is_idle and is_far(played.before, done.move) and not is_far(played.before, other.move):
        return FindingKind.FAR_AWAY, ()
    if played.is_countered and not better.is_countered and played.line[0] not in better.line[:1]:
        return FindingKind.COUNTERED, played.effects[0].threats
    if played.is_spent and not other.threats and done.move not in better.line[1:2]:
        return FindingKind.EARLY_THREAT, done.threats
    if same_block(played, better) and other.threats and not done.threats:
        return FindingKind.WEAKER_BLOCK, other.threats
    if len(better.own_attack) > 1 and not done.threats:
        return FindingKind.MISSED_ATTACK, other.threats
    if done.threats or not played.line:
        return FindingKind.UNCLEAR, ()
    if played.attack and not better.attack and _hinders(other, played.attack[0]):
        return FindingKind.ALLOWED_ATTACK, played.attack[0].threats
    if (reply := played.effects[0]).move == other.move and reply.made and reply.blocked:
        return FindingKind.KEY_POINT, (*reply.made[:1], *reply.blocked[:1])
    if other.blocked and not done.blocked and played.builds_on(other.blocked[0]):
        return FindingKind.LEFT_FREE, other.blocked[:1]
    is_slow = is_idle and len(other.made + other.blocked) > 1
    return FindingKind.IDLE if is_slow else FindingKind.UNCLEAR, ()


def _hinders(defence: Effect, attack: Effect) -> bool:
    """Whether the attacking move would be no threat after the defence."""
    after = defence.after
    return not (after.is_legal(attack.move) and effect_of(after, attack.move).threats)


def is_far(position: Position, move: Point) -> bool:
    """From every stone, or on an empty board from the centre."""
    return all(distance(move, it) > NEARBY for it in position.stones or [position.rules.centre])


def same_block(played: LikelyLine, better: LikelyLine) -> Shape | None:
    """The threat that both moves block."""
    if not (played.first and better.first):
        return None
    return next((shape for shape in played.first.stopped if shape in better.first.stopped), None)
