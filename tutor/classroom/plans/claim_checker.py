"""Checks what a plan claims about a board, and that its questions have the answers it gives.

A fact is a line of moves, such as "i8(four open-three) j8(blocks) [i7 i11](open-four)". A move
must pass the test after it. A list in brackets is every point that passes, or else the stones of
one shape. "start" takes back the numbered moves.
docs/reference/plan-files.md lists the tests.
"""

import re
from collections.abc import Iterable

from gomoku import (
    Color,
    Foul,
    GomokuError,
    Limit,
    Point,
    Position,
    Shape,
    StopSignal,
    Verdict,
    check_proof,
    format_moves,
    opening_of,
    parse_moves,
    shapes_at,
)
from tutor.classroom.plans.model import ExerciseStep, HomeworkStep, Plan, PlanStep, QuestionStep
from tutor.common.errors import UnusableMaterialError
from tutor.common.stored_forms import Data, points_from
from tutor.common.threats import ShapeName, blocks, name_of, threats_made, urgent_threats
from tutor.course import puzzles
from tutor.course.exercises import OPENING_BY_CODE
from tutor.course.lesson_file import at_step
from tutor.course.lesson_store import LessonCatalogue, course
from tutor.jobs.engine_worker import JobContext

_LIMIT = Limit(nodes=200_000)
_ITEM = re.compile(r"(?:\[([\w ]*)\]|(\w+))(?:\(([\w -]+)\))?\s*")
# In three moves or fewer every move of a win is a threat, so the solver misses none.
_SEARCH = re.compile(r"(wins|stops|threatens)-(?:in-([123])|by-(fours|threats))")
_FOULS = ("forbidden", *Foul)


def check_plan(context: JobContext, plan: Plan) -> list[UnusableMaterialError]:
    """The first fault of each step. It needs the engine."""
    checker, problems = FactChecker(context.stop), []
    for number, step in enumerate(plan.steps, 1):
        try:
            with at_step(number):
                _check_work(plan, step)
                if isinstance(step, QuestionStep):
                    checker.check_question(step)
                for fact in step.facts:
                    checker.check_fact(step.shown.position, fact)
        except UnusableMaterialError as error:
            problems.append(error)
    return problems


def _check_work(plan: Plan, step: PlanStep) -> None:
    if isinstance(step, ExerciseStep | HomeworkStep):
        if step.lesson:
            LessonCatalogue(course()).get(step.lesson)
        choices = [step.easier, step.harder] if isinstance(step, ExerciseStep) else [step.puzzles]
        if any(choice and not puzzles.matching(plan.rule, choice.concept) for choice in choices):
            raise UnusableMaterialError("No shipped puzzle has this theme under this rule.")


class FactChecker:
    def __init__(self, stop: StopSignal | None = None) -> None:
        from engine import Solver

        self._solver, self._stop = Solver(memory_mb=16), stop

    def check_question(self, step: QuestionStep) -> None:
        shown = step.shown
        if both := [point for point in step.answers if point in shown.replies]:
            raise UnusableMaterialError(
                "{point} is given as both right and wrong", point=str(both[0])
            )
        if step.asks:
            self._expect(step.answers, self.passing(shown.position, step.asks, shown.lettered))

    def check_fact(self, position: Position, fact: str) -> None:
        if _ITEM.sub("", fact):
            raise UnusableMaterialError("cannot read the fact {fact}", fact=repr(fact[:60]))
        try:
            for listed, move, test in _ITEM.findall(fact):
                position = self._follow(position, listed, move, test)
        except GomokuError as error:
            raise UnusableMaterialError("{fact}: {cause}", fact=fact[:80], cause=error) from error

    def passing(self, position: Position, test: str, among: Iterable[Point] = ()) -> list[Point]:
        """Where a stone of the side to move does all that the words say: of `among`, if given."""
        words, empty = test.split(), set(position.rules.points()) - set(position.stones)
        points = sorted(empty & (set(among) or empty))
        if not any(word in _FOULS for word in words):
            points = list(filter(position.is_legal, points))
        for word in dict.fromkeys(words):
            name = word.removeprefix("not-")
            if search := _SEARCH.fullmatch(name):
                found = self._searched(position, points, *search.groups())
            else:
                times = words.count(word)
                found = [point for point in points if _times(position, point, name) >= times]
            points = [point for point in points if (point in found) == (name == word)]
        return points

    def _follow(self, position: Position, listed: str, move: str, test: str) -> Position:
        if move == "start":
            return position.rewind(0)
        if move:
            for each in parse_moves(move):
                if test and not (each and self.passing(position, test, [each])):
                    raise UnusableMaterialError("{points} is not {test}", points=move, test=test)
                position = position.play(each, allow_forbidden=bool(test))
            return position
        points = points_from(listed)
        if not points or points[0] not in position.stones:
            self._expect(points, self.passing(position, test))
        elif not any(
            set(shape.stones) == set(points) and test in _names(shape)
            for stone in set(points) & set(position.stones)
            for shape in shapes_at(position, stone, position.stones[stone])
        ):
            raise UnusableMaterialError("{points} is not {test}", points=listed, test=test)
        return position

    def _expect(self, claimed: Iterable[Point], found: list[Point]) -> None:
        if set(claimed) != set(found):
            points = format_moves(found[:12], " ") or "–"
            raise UnusableMaterialError("the right points are: {points}", points=points)

    def _searched(
        self, position: Position, points: list[Point], verb: str, moves: str, by: str
    ) -> list[Point]:
        terms: Data = {
            "kind": "vcf" if by == "fours" else "vct",
            "max_plies": 2 * int(moves) - 1 if moves else None,
            "shortest": False,
            "stop": self._stop,
        }
        starts = dict.fromkeys(points, position)
        if verb == "threatens":
            starts = {point: position.play(point).as_setup(position.to_move) for point in points}
            solutions = {
                point: self._solver.solve(start, _LIMIT, **terms)
                for point, start in starts.items()
                if not start.outcome
            }
        else:
            ask = self._solver.winning_moves if verb == "wins" else self._solver.defences
            solutions = ask(position, _LIMIT, moves=points, **terms)
        for point, solution in solutions.items():
            if solution.verdict is Verdict.UNKNOWN:
                raise UnusableMaterialError("the coach cannot settle {point}", point=str(point))
            if solution.proof and verb != "stops":
                check_proof(starts[point], solution.proof)
        return [point for point, each in solutions.items() if bool(each.proof) != (verb == "stops")]


def _times(position: Position, point: Point, word: str) -> int:
    """How often the move does this: it can make two shapes of a kind."""
    if word in tuple(ShapeName):
        return sum(word in _names(shape) for shape in shapes_at(position, point, position.to_move))
    if word in _FOULS:
        foul = position.foul(point) if position.to_move is Color.BLACK else None
        return bool(foul) and word in ("forbidden", foul)
    if word == "quiet":
        return not threats_made(position, point)
    if word == "blocks":
        threats = urgent_threats(position)
        return bool(threats) and all(blocks(position, point, shape) for shape in threats)
    if word in OPENING_BY_CODE:
        return opening_of(position.play(point)) == OPENING_BY_CODE[word]
    raise UnusableMaterialError("there is no test {name}", name=repr(word[:40]))


def _names(shape: Shape) -> set[str]:
    """A split three is an open three too."""
    return {name_of(shape), ShapeName[shape.kind.name]}
