"""A lesson that is being made or changed by clicking: its file's data, perhaps unfinished."""

import re
from collections.abc import Iterator
from copy import deepcopy

from gomoku import Color, Point, Position, Rule, format_moves
from tutor.coach.analysis.engine_access import Analyser
from tutor.coach.analysis.move_grader import grade_move
from tutor.common.concepts import Concept
from tutor.common.errors import UnusableMaterialError
from tutor.common.stored_forms import Data, points_from
from tutor.course import judge
from tutor.course.exercises import Exercise, ExerciseGoal
from tutor.course.lesson_comments import attach_comments, lesson_source
from tutor.course.lesson_file import FORMAT, load_toml, parse_lesson, read_step
from tutor.course.lesson_store import OWN_PREFIX, check_lesson
from tutor.course.lessons import Lesson, LessonStep, MultilingualText
from tutor.i18n import _
from tutor.jobs.engine_worker import JobContext

_BOARD = ("black", "white", "moves", "turn", "rule", "size")
_OF_ONE_QUESTION = ("id", "wrong")  # They would be untrue of another position or goal.


class LessonDraft:
    """`lesson_id` is empty until it is saved. A lesson of the course is changed as a copy."""

    def __init__(self, lesson: Lesson | None = None) -> None:
        self.data: Data = {"format": FORMAT, "concept": Concept.THREE.value, "step": [{}]}
        self.lesson_id, self.index = "", 0
        self._hidden: list[Data] = []
        if lesson:
            self.data = load_toml(lesson.source)
            if lesson.id.startswith(OWN_PREFIX):
                attach_comments(self.data, lesson.source)
                self.lesson_id = lesson.id
                self._hidden = [each for each in self.steps if each.get("replaced")]
            else:
                self.data["title"] = _("{title} (my copy)").format(title=lesson.title)
            self.data["step"] = [each for each in self.steps if not each.get("replaced")]
        self.saved = deepcopy(self.data)

    @property
    def steps(self) -> list[Data]:
        return list(self.data["step"])

    @property
    def step(self) -> Data:
        return self.steps[self.index]

    def setting(self, key: str, default: object = "") -> object:
        """The step's, or else the lesson's."""
        return self.step.get(key, self.data.get(key, default))

    def read(self, *keys: str) -> LessonStep:
        """The step as pupils would get it, going by its board and these keys alone."""
        given = {key: value for key in (*_BOARD, *keys) if (value := self.setting(key))}
        return read_step(given | {"text": "?"}, "draft", Concept.THREE, Rule.FREESTYLE)

    def lesson(self, lesson_id: str) -> Lesson:
        if "title" not in self.data:
            raise UnusableMaterialError("Give the lesson a title.")
        if silent := [number for number, step in enumerate(self.steps, 1) if "text" not in step]:
            raise UnusableMaterialError("Write a few words for step {number}.", number=silent[0])
        whole = self.data | {"step": self.steps + self._hidden}
        return parse_lesson(lesson_source(whole), lesson_id)

    def add_step(self) -> None:
        """After this one, with the same board."""
        board = {key: self.step[key] for key in _BOARD if key in self.step}
        self.index += 1
        self.data["step"].insert(self.index, board)

    def remove_step(self) -> None:
        del self.data["step"][self.index]
        self.data["step"] = self.steps or [{}]
        self.index = max(0, self.index - 1)

    def move_step_up(self) -> None:
        if self.index:
            self.data["step"].insert(self.index - 1, self.data["step"].pop(self.index))
            self.index -= 1

    def set_position(self, position: Position) -> None:
        setup, step = position.as_setup(), self.step
        if setup.rules != self.read().position.rules:
            step.update(rule=setup.rules.rule.value, size=setup.rules.size)
        self._forget("moves", *_OF_ONE_QUESTION)
        step["turn"] = setup.to_move.value
        for color, stones in ((Color.BLACK, setup.black), (Color.WHITE, setup.white)):
            put(step, color.value, format_moves(sorted(stones), " "))
        for key in ("answers", "letters", "light"):
            points = filter(setup.rules.contains, self.points(key))
            kept = (each for each in points if key != "answers" or each not in setup.stones)
            put(step, key, format_moves(kept, " "))

    def set_goal(self, goal: str, target: str = "") -> None:
        self._forget("answers", *_OF_ONE_QUESTION, *(() if goal else ("after", "concept")))
        put(self.step, "goal", goal)
        put(self.step, "target", target)

    def points(self, key: str) -> tuple[Point, ...]:
        return points_from(self.step.get(key, ""))

    def toggle(self, key: str, point: Point) -> None:
        """A point joins or leaves the step's `answers` or `letters`."""
        points = self.points(key)
        kept = [each for each in points if each != point] if point in points else [*points, point]
        put(self.step, key, format_moves(kept, " "))

    def replied(self) -> dict[Point, str]:
        """The wrong moves that have a reply of their own, each with its key."""
        keys = self.step.get("wrong", {}).keys() - {"other"}
        return {point: key for key in keys for point in points_from(key)}

    def toggle_reply(self, point: Point) -> None:
        if key := self.replied().get(point):
            del self.step["wrong"][key]
        else:
            self.step.setdefault("wrong", {})[str(point)] = _("Not there. Look again.")

    def _forget(self, *keys: str) -> None:
        for key in keys:
            self.step.pop(key, None)


def text_of(table: Data, key: str) -> str:
    value = table.get(key, "")
    return str(MultilingualText(value) if isinstance(value, dict) else value)


def put(table: Data, key: str, text: str) -> None:
    """A text that is changed replaces its translation too, which would now be wrong."""
    text = re.sub("[\ud800-\udfff]", "", text).strip()
    if not text:
        table.pop(key, None)
    elif text != text_of(table, key).strip():
        table[key] = text


def check_exercise(context: JobContext, exercise: Exercise) -> tuple[Exercise, list[Point]]:
    """For the engine process: it with its answers, and the author's that are proved errors."""
    prepared = judge.prepare(exercise, stop=context.stop)
    return prepared, list(_errors_among(context, prepared))


def check_draft(
    context: JobContext, lesson: Lesson
) -> tuple[list[UnusableMaterialError], list[int]]:
    """What cannot be solved, or else the steps where an author's own answer is a proved error."""
    if problems := check_lesson(context, lesson):
        return problems, []
    steps = enumerate(lesson.steps, 1)
    return [], [n for n, it in steps if it.exercise and any(_errors_among(context, it.exercise))]


def _errors_among(context: JobContext, exercise: Exercise) -> Iterator[Point]:
    for answer in exercise.answers if exercise.goal is ExerciseGoal.FIND else ():
        review = grade_move(Analyser(context.stop), exercise.position, answer)
        if review.grade.is_mistake and (review.proof or review.fact):
            yield answer
