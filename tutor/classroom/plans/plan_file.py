"""Reads a lesson plan from TOML. Its boards and texts are written as in a lesson file."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from gomoku import Color, GomokuError, OpeningRule, Rule
from tutor.classroom.homework.model import MAX_GAMES, MAX_PUZZLES, GameTask
from tutor.classroom.homework.task_sources import Difficulty
from tutor.classroom.plans.model import (
    ExerciseStep,
    GameStep,
    HomeworkStep,
    Plan,
    PlanPart,
    PlanStep,
    PuzzleCriteria,
    QuestionStep,
)
from tutor.common.concepts import TACTICAL, Concept
from tutor.common.errors import UnusableMaterialError
from tutor.common.stored_forms import Data, points_from
from tutor.course.exercises import ExerciseGoal
from tutor.course.lesson_file import (
    MAX_STEPS,
    MAX_TEXT,
    MAX_TITLE,
    at_step,
    check_keys,
    load_toml,
    read_choice,
    read_source,
    read_step,
    read_text,
)
from tutor.course.lessons import MultilingualText
from tutor.players.levels import LEVELS

FORMAT = 1
YEAR_FOLDER = Path(__file__).with_name("year")
TERM_WEEKS = 16
MAX_MINUTES = 180
MAX_FACTS = 30

_SHOWN_KEYS = ("text", "black", "white", "moves", "turn", "light", "letters", "size")
_QUESTION_KEYS = ("answers", "after", "wrong")
_OWN_KEYS = {
    "slide": (),
    "question": ("asks", *_QUESTION_KEYS),
    "exercises": ("lesson", "easier", "harder"),
    "games": ("clock", "opening_rule", "event"),
    "homework": ("lesson", "puzzles", "games"),
}


@cache
def shipped_plans() -> tuple[Plan, ...]:
    """The school year in order. A file's name starts with its week, which the id leaves out."""
    paths = sorted(YEAR_FOLDER.glob("*.toml"))
    return tuple(parse_plan(read_source(path), path.stem.partition("-")[2]) for path in paths)


def week_of(plan: Plan) -> int:
    """0 for a plan that is not one of the year's."""
    return next((week for week, each in enumerate(shipped_plans(), 1) if each is plan), 0)


def ends_term(plan: Plan) -> bool:
    return week_of(plan) in (TERM_WEEKS, 2 * TERM_WEEKS)


def read_plan(path: Path) -> Plan:
    try:
        return parse_plan(read_source(path), path.stem)
    except (GomokuError, OSError) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise UnusableMaterialError("{file}: {cause}", file=path.name, cause=cause) from error


def parse_plan(source: str, plan_id: str) -> Plan:
    data = load_toml(source)
    if str(data.get("format", FORMAT)) != str(FORMAT):
        raise UnusableMaterialError(
            "this version of the program reads only lessons with format = {number}", number=FORMAT
        )
    check_keys(data, ("format", "title", "aim", "prepare", "concept", "rule", "part"))
    title, aim = read_text(data, "title", MAX_TITLE), read_text(data, "aim", MAX_TEXT)
    concept = Concept(read_choice(data, "concept", [*Concept]))
    rule = Rule(read_choice(data, "rule", [*Rule], Rule.FREESTYLE))
    parts, number = [], 0
    for part in _tables(data, "part", "[[part]]"):
        check_keys(part, ("title", "minutes", "step"))
        steps = []
        for table in _tables(part, "step", "[[part.step]]"):
            if (number := number + 1) > MAX_STEPS:
                raise UnusableMaterialError("a lesson has at most {limit} steps", limit=MAX_STEPS)
            with at_step(number):
                steps.append(_step(table, plan_id, concept, rule))
        minutes = _number(part, "minutes", MAX_MINUTES)
        parts.append(PlanPart(read_text(part, "title", MAX_TITLE), minutes, tuple(steps)))
    return Plan(plan_id, title, aim, _words(data, "prepare"), concept, rule, tuple(parts))


def _step(data: Data, plan_id: str, concept: Concept, rule: Rule) -> PlanStep:
    kind = read_choice(data, "kind", _OWN_KEYS)
    check_keys(data, ("kind", "say", "facts", *_SHOWN_KEYS, *_OWN_KEYS[kind]))
    board = {key: data[key] for key in _SHOWN_KEYS if key in data} | {"rule": rule.value}
    shown, say = read_step(board, plan_id, concept, rule), _words(data, "say")
    facts = data.get("facts", [])
    if not isinstance(facts, list) or len(facts) > MAX_FACTS:
        raise UnusableMaterialError(
            "facts must be a list of at most {limit} texts", limit=MAX_FACTS
        )
    facts = tuple(_plain({"facts": fact}, "facts") for fact in facts)
    if kind == "question":
        answers = points_from(_plain(data, "answers"))
        board |= {key: data[key] for key in _QUESTION_KEYS if key in data} | {"goal": "find"}
        # A forbidden point cannot be played, but it can be what is asked for.
        if answers and all(map(shown.position.foul, answers)) and shown.position.to_move == "black":
            del board["answers"]
            board["goal"] = ExerciseGoal.FORBIDDEN.value
        shown = read_step(board, plan_id, concept, rule)
        exercise = shown.exercise and replace(shown.exercise, answers=answers)
        return QuestionStep(replace(shown, exercise=exercise), say, facts, _plain(data, "asks"))
    if kind == "exercises":
        easier, harder = _puzzles(data, "easier"), _puzzles(data, "harder")
        return ExerciseStep(shown, say, facts, _plain(data, "lesson"), easier, harder)
    if kind == "games":
        clock = _number(data, "clock", MAX_MINUTES) if "clock" in data else 0
        opening = "opening_rule" in data and read_choice(data, "opening_rule", [*OpeningRule])
        opening_rule = OpeningRule(opening) if opening else None
        is_round = "event" in data and bool(read_choice(data, "event", ["swiss"]))
        return GameStep(shown, say, facts, clock, opening_rule, is_round)
    if kind == "homework":
        games = None
        if "games" in data:
            terms = _table(data, "games", "count", "level", "side")
            level, count = _number(terms, "level", len(LEVELS)), _number(terms, "count", MAX_GAMES)
            side = Color(read_choice(terms, "side", [*Color], Color.BLACK))
            games = GameTask(level, count, shown.position.rules, side)
        puzzles = _puzzles(data, "puzzles")
        return HomeworkStep(shown, say, facts, _plain(data, "lesson"), puzzles, games)
    return PlanStep(shown, say, facts)


def _puzzles(data: Data, key: str) -> PuzzleCriteria | None:
    if key not in data:
        return None
    table = _table(data, key, "concept", "difficulty", "count")
    return PuzzleCriteria(
        Concept(read_choice(table, "concept", TACTICAL)),
        Difficulty(read_choice(table, "difficulty", [*Difficulty])),
        _number(table, "count", MAX_PUZZLES),
    )


def _tables(data: Data, key: str, heading: str) -> list[Data]:
    tables = data.get(key)
    if not isinstance(tables, list) or not tables or not all(isinstance(t, dict) for t in tables):
        raise UnusableMaterialError("{key} is missing", key=heading)
    return tables


def _table(data: Data, key: str, *known: str) -> Data:
    if not isinstance(table := data[key], dict):
        raise UnusableMaterialError("{key} must have {keys}", key=key, keys=", ".join(known))
    check_keys(table, known)
    return table


def _number(data: Data, key: str, most: int) -> int:
    if str(data.get(key)) not in map(str, range(1, most + 1)):
        raise UnusableMaterialError("{key} must be a number from 1 to {most}", key=key, most=most)
    return int(data[key])


def _words(data: Data, key: str) -> MultilingualText:
    return read_text(data, key, MAX_TEXT) if data.get(key) else MultilingualText({})


def _plain(data: Data, key: str) -> str:
    return str(_words(data, key))
