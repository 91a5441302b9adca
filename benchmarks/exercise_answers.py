"""A second opinion on the answers of the shipped puzzles, lessons and lesson plans.

    python -m benchmarks.exercise_answers COMMAND [--nodes 50000] [--only puzzles lessons plans]

COMMAND starts Rapfi, or another Gomocup engine that reports "Eval +M9" for a forced win.
"""

import argparse
import re
import shlex
import subprocess
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

from engine import Solver
from gomoku import Color, Point, Position, Rule, five_points
from training.puzzles.answer_keys import AnswerKeys
from tutor.classroom.plans.model import QuestionStep
from tutor.classroom.plans.plan_file import shipped_plans
from tutor.course.exercises import Exercise, ExerciseGoal
from tutor.course.judge import prepare
from tutor.course.lesson_file import under_rule
from tutor.course.lesson_store import course
from tutor.course.puzzles import shipped
from tutor.players.gomocup.outside_engine import SETTLE_SECONDS
from tutor.players.gomocup.points_and_rules import RULE_CODES

WIN = 30_000
# A defence that leaves the attacker this score is searched again, so many times as long.
SUSPECT, LONGER = 350, 20
# A win has a checked proof already, so the engine gets only this share of the nodes for it.
ATTACK_SHARE = 0.1


class SecondOpinion:
    def __init__(self, command: str) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(shlex.split(command), stdin=pipe, stdout=pipe, text=True)

    def ask(self, position: Position, nodes: int) -> tuple[Point, int]:
        """Its move, and its score for the side to move: `WIN` for a forced win."""
        stones, side = position.stones, position.to_move
        sides = ([at for at in stones if stones[at] is color] for color in Color)
        played = (at for pair in zip_longest(*sides) for at in pair if at)
        board = [f"{at.x},{at.y},{1 if stones[at] is side else 2}" for at in played]
        limits = ("timeout_turn 3600000", "timeout_match 0", f"max_node {nodes}")
        settings = [f"INFO {each}" for each in (f"rule {RULE_CODES[position.rules.rule]}", *limits)]
        time.sleep(SETTLE_SECONDS)
        assert self.process.stdin and self.process.stdout
        lines = [f"START {position.rules.size}", *settings, "BOARD", *board, "DONE"]
        print(*lines, sep="\n", file=self.process.stdin, flush=True)
        score = 0
        for line in self.process.stdout:
            if found := re.search(r"Eval ([+-]?)(M?)(\d+)", line):
                score = (WIN if found[2] else int(found[3])) * (-1 if found[1] == "-" else 1)
            elif move := re.fullmatch(r"(\d+),(\d+)\s*", line):
                return Point(int(move[1]), int(move[2])), score
        raise EOFError("the engine has stopped")

    def after(self, position: Position, move: Point, nodes: int) -> int:
        """The other side's score. An only move is not searched, so it is stepped over."""
        if (position := position.play(move)).outcome:
            return -WIN
        reply, score = self.ask(position, nodes)
        if (blocks := five_points(position, position.to_move.opponent)) and abs(score) < WIN:
            # Where the block is forbidden, the engine plays anywhere.
            is_answered = position.is_legal(reply) and any(map(position.is_legal, blocks))
            is_five = reply in five_points(position, position.to_move)
            return -self.after(position, reply, nodes) if is_answered or is_five else -WIN
        return score


def puzzle_exercises() -> Iterator[Exercise]:
    return (puzzle.exercise() for puzzle in shipped() if puzzle.goal.needs_engine)


def plan_defences() -> Iterator[Exercise]:
    """Each asks for one kind of block, so a move that is not listed may hold too."""
    for plan in shipped_plans():
        for number, step in enumerate(plan.steps, 1):
            if isinstance(step, QuestionStep) and step.asks.startswith(("stops", "blocks")):
                name = f"{plan.id}-{number}"
                yield Exercise(name, step.shown.position, ExerciseGoal.FIND, answers=step.answers)


def lesson_exercises() -> Iterator[Exercise]:
    """Each under every rule that it allows, with all the defences that the judge accepts."""
    keys = AnswerKeys(Solver())
    for lesson in course():
        for rule in Rule if lesson.suits_any_rule else [Rule.FREESTYLE]:
            for exercise in under_rule(lesson, rule).exercises:
                if exercise.goal is ExerciseGoal.DEFEND:
                    yield replace(exercise, answers=keys.defences(exercise))
                elif exercise.goal is ExerciseGoal.WIN:
                    yield prepare(exercise)


def verdicts(engine: SecondOpinion, exercise: Exercise, nodes: int) -> Iterator[str]:
    position = exercise.position
    if exercise.goal is ExerciseGoal.WIN:
        score = engine.after(position, exercise.answers[0], round(nodes * ATTACK_SHARE))
        yield {-WIN: "win confirmed", WIN: "FAULT: the win loses"}.get(score, "win not seen")
        return
    if not exercise.answers:
        yield "FAULT: our own search doubts a defence"
    for move in exercise.answers:
        if SUSPECT < (score := engine.after(position, move, nodes)) < WIN:
            score = engine.after(position, move, nodes * LONGER)
        yield f"FAULT: {move} loses" if score == WIN else "defence holds"
    if exercise.goal is not ExerciseGoal.DEFEND:
        return
    choice, _score = engine.ask(position, round(nodes * ATTACK_SHARE))
    if choice not in exercise.answers and engine.after(position, choice, nodes * LONGER) < WIN:
        yield f"FAULT: {choice} is called wrong, and seems to hold"


def main() -> None:
    sources = {"puzzles": puzzle_exercises, "lessons": lesson_exercises, "plans": plan_defences}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("command")
    parser.add_argument("--nodes", type=int, default=50_000)
    parser.add_argument("--only", nargs="+", choices=sources, default=sources)
    arguments = parser.parse_args()
    engine = SecondOpinion(arguments.command)
    with engine.process:
        for title in arguments.only:
            counts = Counter[str]()
            for exercise in sources[title]():
                for verdict in verdicts(engine, exercise, arguments.nodes):
                    counts[verdict.partition(":")[0]] += 1
                    if verdict.startswith("FAULT"):
                        print(exercise.id, exercise.position.rules.rule, verdict, flush=True)
            print(f"{title}: {dict(counts)}")
        engine.process.terminate()


if __name__ == "__main__":
    main()
