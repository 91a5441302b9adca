"""Reads a lesson from TOML. Every refusal names the step and the setting at fault."""

import re
import tomllib
import unicodedata
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from string import ascii_uppercase

from gomoku import Color, GomokuError, Point, Position, Rule, Rules, parse_moves
from storage import decode_text
from tutor.common.concepts import Concept
from tutor.common.errors import UnusableMaterialError
from tutor.common.stored_forms import Data, digest, points_from
from tutor.common.threats import ShapeName
from tutor.course.exercises import OPENING_BY_CODE, Exercise, ExerciseGoal
from tutor.course.lessons import Lesson, LessonStep, MultilingualText
from tutor.i18n import LANGUAGES

FORMAT = 1
MAX_BYTES = 200_000
MAX_STEPS = 100
MAX_TEXT = 2_000
MAX_TITLE = 80
MAX_SUMMARY = 160
ANY_RULE = "any"

_LESSON_KEYS = (
    "format",
    "title",
    "summary",
    "concept",
    "rule",
    "size",
    "pass_mark",
    "drill",
    "step",
)
_BOARD_KEYS = ("black", "white", "moves", "turn", "rule", "size", "light", "letters")
_TASK_KEYS = ("target", "answers", "after", "wrong", "concept", "id")
_GOALS = [goal for goal in ExerciseGoal if goal not in (ExerciseGoal.IMPROVE, ExerciseGoal.THREAT)]
_TARGETS: dict[ExerciseGoal, list[str]] = {
    ExerciseGoal.MAKE: [*ShapeName],
    ExerciseGoal.BLOCK: [
        name for name in ShapeName if name not in (ShapeName.FIVE, ShapeName.OPEN_FOUR)
    ],
    ExerciseGoal.OPENING: [*OPENING_BY_CODE],
}


def read_lesson(path: Path, lesson_id: str) -> Lesson:
    return parse_lesson(read_source(path), lesson_id)


def read_source(path: Path) -> str:
    with path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise _too_large()
    text, _encoding, guessed = decode_text(content, ["gb18030"])  # a mainland Notepad's "ANSI"
    # A lesson has no preview. Big5 comes out as private characters, and Western text as rare ones.
    is_garbled = re.search("[\ue000-\uf8ff]", text) or text.encode("gb2312", "ignore").isascii()
    if "\ufffd" in text or (guessed and is_garbled):
        raise UnusableMaterialError("the file's text cannot be read: save it as UTF-8")
    return text


def parse_lesson(source: str, lesson_id: str, chosen_rule: Rule = Rule.FREESTYLE) -> Lesson:
    """`chosen_rule` is used wherever the file says that any rule will do."""
    data = load_toml(source)
    if data.get("format", FORMAT) not in (FORMAT, str(FORMAT)):
        raise UnusableMaterialError(
            "this version of the program reads only lessons with format = {number}", number=FORMAT
        )
    check_keys(data, _LESSON_KEYS)
    title = read_text(data, "title", MAX_TITLE)
    summary = read_text(data, "summary", MAX_SUMMARY) if "summary" in data else MultilingualText({})
    concept = Concept(read_choice(data, "concept", [*Concept]))
    board: Data = {key: data[key] for key in ("rule", "size") if key in data}
    _rules(board, chosen_rule)
    tables = data.get("step")
    if not isinstance(tables, list) or not tables or not all(isinstance(t, dict) for t in tables):
        raise UnusableMaterialError("a lesson needs steps, each starting with the line [[step]]")
    if len(tables) > MAX_STEPS:
        raise UnusableMaterialError("a lesson has at most {limit} steps", limit=MAX_STEPS)
    steps, every_step = [], []
    for number, table in enumerate(tables, 1):
        with at_step(number):
            is_replaced = _flag(table, "replaced")
            table.pop("replaced", None)
            every_step.append(read_step(board | table, lesson_id, concept, chosen_rule))
        steps += [] if is_replaced else every_step[-1:]
    if not steps:
        raise UnusableMaterialError("a lesson needs steps, each starting with the line [[step]]")
    suits_any_rule = any(_rule_name(board | table) == ANY_RULE for table in tables)
    mark, is_drill = _pass_mark(data, steps), _flag(data, "drill")
    return Lesson(
        lesson_id,
        title,
        summary,
        concept,
        tuple(steps),
        suits_any_rule,
        source,
        mark,
        is_drill,
        tuple(every_step),
    )


def _flag(data: Data, key: str) -> bool:
    if not isinstance(value := data.get(key, False), bool):
        raise UnusableMaterialError(
            "{key} must be one of {choices}", key=key, choices="true, false"
        )
    return value


def under_rule(lesson: Lesson, rule: Rule) -> Lesson:
    if not lesson.suits_any_rule:
        return lesson
    return parse_lesson(lesson.source, lesson.id, rule).only({each.id for each in lesson.exercises})


@contextmanager
def at_step(number: int) -> Iterator[None]:
    try:
        yield
    except GomokuError as error:
        raise UnusableMaterialError("step {number}: {cause}", number=number, cause=error) from error


def _too_large() -> UnusableMaterialError:
    return UnusableMaterialError("a lesson file has at most {limit} KB", limit=MAX_BYTES // 1000)


def load_toml(source: str) -> Data:
    if len(source) > MAX_BYTES:
        raise _too_large()
    # Word and Chinese keyboards put in spaces that TOML does not know.
    lines = re.split(r"\r*\n|\r", re.sub("[\xa0\u3000]", " ", source))
    # The TOML reader's time grows with the square of a dotted name's length.
    if any(re.match(r"""[\s\[]*(?:[\w"' -]{1,99}\.){99}""", line) for line in lines):
        raise UnusableMaterialError("the file is not a lesson")
    try:
        return tomllib.loads("\n".join(lines))
    except tomllib.TOMLDecodeError as error:
        place = re.search(r"at line (\d+)", str(error))
        number = int(place[1]) if place else len(lines)
        raise _bad_line(number, lines[number - 1], str(error)) from error
    except (RecursionError, ValueError) as error:
        raise UnusableMaterialError("the file is not a lesson") from error


def _bad_line(number: int, line: str, complaint: str) -> UnusableMaterialError:
    if "overwrite" in complaint:
        return UnusableMaterialError(
            "line {number} sets something twice: is a [[step]] line missing above it?",
            number=number,
        )
    return UnusableMaterialError(
        'cannot read line {number} ({line}): write name = "value", with straight quotes',
        number=number,
        line="".join(filter(str.isprintable, line.strip()[:40])),
    )


def read_step(data: Data, lesson_id: str, concept: Concept, chosen_rule: Rule) -> LessonStep:
    check_keys(data, ("text", *_BOARD_KEYS, "goal", *_TASK_KEYS))
    text, rules = read_text(data, "text", MAX_TEXT), _rules(data, chosen_rule)
    black, white, lit, lettered = (
        _points(data, key, rules) for key in ("black", "white", "light", "letters")
    )
    if len(lettered) > len(ascii_uppercase):
        raise UnusableMaterialError("letters can name at most 26 points")
    first = Color(read_choice(data, "turn", [*Color], Color.BLACK))
    moves = tuple(parse_moves(_string(data, "moves")))
    position = Position(rules, moves, frozenset(black), frozenset(white), first)
    exercise = _exercise(data, position, lesson_id, concept) if "goal" in data else None
    if exercise is None and (stray := [key for key in _TASK_KEYS if key in data]):
        raise UnusableMaterialError("{key} does not go with this step's goal", key=stray[0])
    after = read_text(data, "after", MAX_TEXT) if "after" in data else MultilingualText({})
    return LessonStep(text, position, lit, lettered, exercise, after, _replies(data, position))


def _pass_mark(data: Data, steps: list[LessonStep]) -> int:
    mark = str(data.get("pass_mark", 0))
    most = len({step.exercise.id for step in steps if step.exercise})
    if "pass_mark" in data and mark not in map(str, range(1, most + 1)):
        raise UnusableMaterialError("pass_mark must be a number from 1 to {most}", most=most)
    return int(mark)


def _replies(data: Data, position: Position) -> dict[Point | None, MultilingualText]:
    """Each key names one wrong move, several that get the same answer, or every "other"."""
    table = data.get("wrong", {})
    if not isinstance(table, dict):
        raise UnusableMaterialError('write the answer to a wrong move as wrong.h8 = "text"')
    replies: dict[Point | None, MultilingualText] = {}
    for key in table:
        points = [None] if key == "other" else _points({key: key}, key, position.rules)
        replies |= dict.fromkeys(points, read_text(table, key, MAX_TEXT))
    if taken := [point for point in replies if point in position.stones]:
        raise UnusableMaterialError("{point} is already taken", point=str(taken[0]))
    return replies


def _exercise(data: Data, position: Position, lesson_id: str, concept: Concept) -> Exercise:
    goal = ExerciseGoal(read_choice(data, "goal", _GOALS))
    for key, is_needed in (("target", goal in _TARGETS), ("answers", goal is ExerciseGoal.FIND)):
        if key in data and not is_needed:
            raise UnusableMaterialError("{key} does not go with this step's goal", key=key)
    target = read_choice(data, "target", _TARGETS[goal]) if goal in _TARGETS else ""
    answers = _points(data, "answers", position.rules)
    if goal is ExerciseGoal.FIND and not answers:
        raise UnusableMaterialError("{key} is missing", key="answers")
    if taken := [point for point in answers if not position.is_legal(point)]:
        raise UnusableMaterialError("the answer {point} cannot be played", point=str(taken[0]))
    stones = sorted((str(point), color.value) for point, color in position.stones.items())
    own = _string(data, "id") or digest((stones, position.to_move.value, goal.value, target))
    if not re.fullmatch("[0-9a-f]{16}", own):
        raise UnusableMaterialError("id must be the last 16 characters of an exercise's id")
    name = f"lesson-{lesson_id}-{own}"
    concept = Concept(read_choice(data, "concept", [*Concept], concept))
    return Exercise(name, position, goal, (concept,), answers, target=target)


def _rule_name(data: Data) -> str:
    return read_choice(data, "rule", [*Rule, ANY_RULE], Rule.FREESTYLE)


def _rules(data: Data, chosen_rule: Rule) -> Rules:
    name, size = _rule_name(data), data.get("size", 15)
    size = int(size) if isinstance(size, str) and re.fullmatch(r"\d\d?", size) else size
    return Rules(chosen_rule if name == ANY_RULE else Rule(name), size)


def check_keys(data: Data, known: Collection[str]) -> None:
    if unknown := [key for key in data if key not in known]:
        raise UnusableMaterialError(
            "{key} is not known here; choose from {choices}",
            key=repr(unknown[0][:40]),
            choices=", ".join(known),
        )


def _string(data: Data, key: str) -> str:
    value = data.get(key, "")
    if not isinstance(value, str):
        raise UnusableMaterialError("{key} must be text in straight quotes", key=key)
    return value.strip()


def read_choice(data: Data, key: str, choices: Collection[str], default: str = "") -> str:
    typed = unicodedata.normalize("NFKC", _string(data, key)) or default
    by_spelling = {choice.lower(): str(choice) for choice in choices}
    if choice := by_spelling.get(re.sub(r"[ _]", "-", typed.lower())):
        return choice
    raise UnusableMaterialError(
        "{key} must be one of {choices}", key=key, choices=", ".join(choices)
    )


def _points(data: Data, key: str, rules: Rules) -> tuple[Point, ...]:
    points = points_from(_string(data, key))
    if outside := [point for point in points if not rules.contains(point)]:
        raise UnusableMaterialError(
            "{point} is off the {size}x{size} board", point=str(outside[0]), size=rules.size
        )
    return points


def read_text(data: Data, key: str, limit: int) -> MultilingualText:
    """One string for every reader, or one for each language."""
    versions = data[key] if isinstance(data.get(key), dict) else {"en": _string(data, key)}
    check_keys(versions, LANGUAGES)
    written = {code: text for code in versions if (text := _string(versions, code))}
    if not written:
        raise UnusableMaterialError("{key} is missing", key=key)
    if any(len(text) > limit for text in written.values()):
        raise UnusableMaterialError("{key} has more than {limit} characters", key=key, limit=limit)
    return MultilingualText(written)
