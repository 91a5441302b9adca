"""The few moves that are likely to follow a move, and what they change on the board.

This is how the coach explains an error that it cannot prove: it sets the line after the move that
was played beside the line after the better one.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import takewhile

from gomoku import Color, Move, Point, Position, Shape, ShapeKind
from tutor.coach.analysis.effects import Effect, effect_of
from tutor.coach.analysis.findings import Finding, FindingKind
from tutor.common.concepts import Concept
from tutor.common.threats import distance, shapes_on_board, stones_of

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
    def reply(self) -> Effect | None:
        """The opponent's first move that builds or blocks something of its own accord."""
        return next((each for each in self._free_answers[:2] if each.made or each.blocked), None)

    @property
    def attack(self) -> list[Effect]:
        """The threats that the opponent then makes, one after another."""
        return list(takewhile(lambda effect: effect.threats, self._free_answers))

    @property
    def is_spent(self) -> bool:
        """Whether the move is a threat that is blocked, and the attack ends there."""
        if not (self.first and self.first.threats and len(self.effects) > 1):
            return False
        block, following = self.effects[:2]
        return bool(block.stopped) and not (self.first.stopped or following.threats)

    @cached_property
    def material(self) -> dict[Color, list[Shape]]:
        """Each side's open twos and stronger shapes at the end of the line."""
        end = self.effects[-1].after if self.line else self.before.play(self.move)
        return {color: shapes_on_board(end, color, ShapeKind.OPEN_TWO) for color in Color}

    @property
    def lead(self) -> int:
        side = self.before.to_move
        return len(self.material[side]) - len(self.material[side.opponent])


class Contrast(Enum):
    """The plainest way in which a better move's line differs."""

    SPENT = auto()
    DOES_LESS = auto()
    INITIATIVE = auto()
    KEY_POINT = auto()
    PREVENTS = auto()
    MATERIAL = auto()


def contrast(played: LikelyLine, better: LikelyLine) -> Contrast | None:
    if played.is_spent and not better.is_spent:
        return Contrast.SPENT
    if worth(better.first) > worth(played.first):
        return Contrast.DOES_LESS
    if len(played.attack) > len(better.attack):
        return Contrast.INITIATIVE
    if played.reply and played.reply.move == better.move:
        return Contrast.KEY_POINT
    if prevents(played, better):
        return Contrast.PREVENTS
    return Contrast.MATERIAL if better.lead > played.lead else None


def prevents(played: LikelyLine, better: LikelyLine) -> bool:
    """Whether the opponent's answer to the move would build less after the better one."""
    reply, first = played.reply, better.first
    if not (reply and first and reply is played.effects[0] and first.after.is_legal(reply.move)):
        return False
    kinds = [
        [shape.kind for shape in it.made] for it in (effect_of(first.after, reply.move), reply)
    ]
    return kinds[0] < kinds[1]


def is_far(position: Position, move: Point) -> bool:
    return all(distance(move, stone) > NEARBY for stone in position.stones)


def same_block(played: LikelyLine, better: LikelyLine) -> Shape | None:
    """The threat that both moves block."""
    if not (played.first and better.first):
        return None
    return next((shape for shape in played.first.stopped if shape in better.first.stopped), None)


def diagnosis(played: LikelyLine, better: LikelyLine) -> Finding:
    position, move, found = played.before, played.move, contrast(played, better)
    kind = FindingKind.WEAKER_SHAPE if found else FindingKind.UNCLEAR
    concept = Concept.OPENING if len(position.stones) <= OPENING_STONES else Concept.TWO
    if same_block(played, better):
        kind, concept = FindingKind.WEAKER_BLOCK if found else kind, Concept.BLOCKING
    elif found is Contrast.SPENT:
        kind, concept = FindingKind.EARLY_THREAT, Concept.INITIATIVE
    elif move and is_far(position, move) and not worth(played.first):
        kind = FindingKind.FAR_AWAY
    elif found is Contrast.INITIATIVE:
        concept = Concept.INITIATIVE
    shapes = (*better.first.made[:2], *better.first.blocked[:2]) if better.first else ()
    stones = tuple(stone for stone in stones_of(shapes) if stone in position.stones)
    return Finding(kind, concept, position.to_move, move, stones, better=better.move)


def worth(effect: Effect | None) -> int:
    """How many lines a stone works on."""
    return len(effect.made[:2]) + len(effect.blocked[:2]) if effect else 0
