"""Spaced drills on the 26 openings, and on the lines that a teacher picks from a library.

A teacher's drill is a lesson file, so it is shared, backed up and set as homework like any other.
"""

import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import tomli_w

from gomoku import OPENINGS, ClassicalOpening, Color, Position, format_moves, twins
from records import GameRecord
from tutor.common.concepts import Concept
from tutor.common.errors import UnusableMaterialError
from tutor.common.stored_forms import digest
from tutor.course.attempts import by_item
from tutor.course.exercises import Attempt, Exercise, ExerciseGoal
from tutor.course.lesson_file import MAX_STEPS, MAX_TITLE, parse_lesson
from tutor.course.lesson_store import OWN_PREFIX
from tutor.course.lessons import Lesson, LessonStep, MultilingualText
from tutor.course.retry_schedule import due_time
from tutor.i18n import _, language

# One round has at most so many cards, and so many that were never seen.
ROUND_SIZE, NEW_CARDS = 12, 6
# So much of a library's comment is shown after its move.
MAX_COMMENT = 300
# The openings that the lessons teach are drilled first.
_FIRST_OPENINGS = ("D4", "I7", "D1", "D6", "I6", "D3", "D11")
# What the names mean, in the order of `OPENINGS`. The Chinese names speak for themselves.
_MEANINGS = (
    *("Cold Star", "Stream Moon", "Scattered Star", "Flower Moon", "Waning Moon", "Rain Moon"),
    *("Golden Star", "Pine Moon", "Hill Moon", "New Moon", "Lucky Star", "Mountain Moon"),
    *("Wandering Star", "Long Star", "Gorge Moon", "Fixed Star", "Water Moon", "Shooting Star"),
    *("Cloud Moon", "Bay Moon", "Storm Moon", "Silver Moon", "Bright Star", "Slanting Moon"),
    *("Harvest Moon", "Comet"),
)


@dataclass(frozen=True)
class DrillCard:
    """Either a `step` to solve on the board, or an `opening` to name from its picture."""

    id: str
    step: LessonStep | None = None
    opening: ClassicalOpening | None = None


def opening_cards() -> list[DrillCard]:
    """Each opening is first named from its picture, and then played from its name."""
    order = {code: at for at, code in enumerate(_FIRST_OPENINGS)}
    openings = sorted(OPENINGS, key=lambda opening: order.get(opening.code, len(order)))
    threes = (openings[at : at + 3] for at in range(0, len(openings), 3))
    return [make(each) for three in threes for make in (_to_name, _to_play) for each in three]


def spoken_name(opening: ClassicalOpening) -> str:
    """With no number, which would give the answer away."""
    if language() == "zh":
        return opening.chinese_name
    return f"{opening.english_name}, the {_MEANINGS[OPENINGS.index(opening)]}"


def naming_id(opening: ClassicalOpening) -> str:
    return f"opening-name-{opening.code}"


def _to_name(opening: ClassicalOpening) -> DrillCard:
    return DrillCard(naming_id(opening), opening=opening)


def _to_play(opening: ClassicalOpening) -> DrillCard:
    name, start = f"opening-play-{opening.code}", Position(moves=opening.moves[:2])
    exercise = Exercise(name, start, ExerciseGoal.OPENING, (Concept.OPENING,), target=opening.code)
    return DrillCard(
        name, LessonStep(MultilingualText({}), start, (), (), exercise, MultilingualText({}), {})
    )


def cards_of(drill: Lesson | None) -> list[DrillCard]:
    """With no drill, those of the 26 openings."""
    if drill is None:
        return opening_cards()
    return [DrillCard(step.exercise.id, step) for step in drill.steps if step.exercise]


class DrillSchedule:
    """When each card is due for one pupil."""

    def __init__(self, attempts: Iterable[Attempt], now: float | None = None) -> None:
        self._now = time.time() if now is None else now
        self._attempts = by_item(attempts)

    def is_known(self, card_id: str) -> bool:
        return bool(self._attempts[card_id]) and self._attempts[card_id][-1].score == 1

    def is_new(self, card: DrillCard) -> bool:
        return not self._attempts[card.id]

    def due(self, cards: Sequence[DrillCard]) -> list[DrillCard]:
        """Those that have come back."""
        return [card for card in cards if 0 < due_time(self._attempts[card.id]) <= self._now]

    def next_round(self, cards: Sequence[DrillCard]) -> list[DrillCard]:
        """What has come back, and a few new ones, in the order of the line."""
        new = [card for card in cards if self.is_new(card)][:NEW_CARDS]
        chosen = {card.id for card in [*self.due(cards), *new][:ROUND_SIZE]}
        return [card for card in cards if card.id in chosen]


def make_drill(
    record: GameRecord, node: int, side: Color, title: str, with_variations: bool = False
) -> Lesson:
    """One side's moves up to `node`, and then the main line or its answer to each variation."""
    tree, rules = record.tree, record.rules
    nodes = [*tree.path(node), *_following(record, node, side, with_variations)]
    asked = [each for each in nodes if record.color(each) is side and _is_a_question(record, each)]
    if not asked:
        raise UnusableMaterialError("this line has no move for that side to remember")
    if len(asked) > MAX_STEPS:
        raise _too_long()
    head = {
        "title": "".join(filter(str.isprintable, title))[:MAX_TITLE],
        "concept": Concept.OPENING,
        "drill": True,
    }
    steps = [_question(record, each) for each in asked]
    source = tomli_w.dumps(head | {"rule": rules.rule, "size": rules.size, "step": steps})
    name = digest([format_moves(tree.line(each)) for each in asked], 8)
    return parse_lesson(source, f"{OWN_PREFIX}drill-{name}")


def _following(record: GameRecord, node: int, side: Color, with_variations: bool) -> list[int]:
    """It stops once there are too many, since a library may hold millions."""
    found, waiting = list[int](), [node]
    while waiting and len(found) <= 4 * MAX_STEPS:
        found.append(waiting.pop())
        children = record.tree.children(found[-1])
        is_open = with_variations and children and record.color(children[0]) is not side
        waiting += reversed(children if is_open else children[:1])
    if waiting:
        raise _too_long()
    return found[1:]


def _too_long() -> UnusableMaterialError:
    return UnusableMaterialError(
        "a drill has at most {limit} positions: start from a later move", limit=MAX_STEPS
    )


def _is_a_question(record: GameRecord, node: int) -> bool:
    move, before = record.tree.move(node), record.position(record.tree.parent(node))
    return bool(move and before.stones and before.is_legal(move))


def _question(record: GameRecord, node: int) -> dict[str, object]:
    tree, parent = record.tree, record.tree.parent(node) or 0
    before, move = record.position(parent), tree.move(node)
    assert move
    answers = [move, *sorted(filter(before.is_legal, set(twins(before, move)) - {move}))]
    wrong = {"other": _("This line goes on with another move.")}
    table: dict[str, object] = {
        "text": _("Which move comes next in this line?"),
        "black": format_moves(sorted(before.black)),
        "white": format_moves(sorted(before.white)),
        "turn": before.first,
        "moves": format_moves(before.moves),
        "goal": ExerciseGoal.FIND,
        "answers": format_moves(answers),
        "after": tree.note(node).comment[:MAX_COMMENT],
        "wrong": wrong,
    }
    siblings = filter(None, map(tree.move, tree.children(parent)))
    if others := format_moves(each for each in siblings if each not in answers):
        wrong[others] = _("The library has that move too, but in another line.")
    return {key: value for key, value in table.items() if value}
