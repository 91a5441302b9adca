"""The pictures of docs/guide/learning.md."""

import random
from datetime import timedelta

from gomoku import Rule
from scripts.screenshots.demo import FIRST_DAY
from scripts.screenshots.stage import Stage
from tutor.coach.concepts import Concept
from tutor.course.attempts import Attempts
from tutor.course.exercises import Attempt
from tutor.course.puzzles import matching


def take(stage: Stage) -> None:
    pupil, chance = stage.demo.pupil, random.Random(1)
    stage.demo.play_games(pupil)
    for day, puzzle in enumerate(chance.sample(matching(Rule.FREESTYLE), 36)):
        at = (FIRST_DAY + timedelta(days=day)).timestamp()
        solved = chance.random() < 0.7
        Attempts(pupil).add(Attempt(puzzle.id, puzzle.themes, solved, at=at, rating=puzzle.rating))

    stage.enter(pupil, "lessons")
    stage.shoot("lessons")
    stage.enter(pupil, "lesson", lesson_id="three")
    stage.shoot("lesson")
    stage.enter(pupil, "puzzle-set", topic=Concept.VCF)
    stage.shoot("puzzle")
    stage.enter(pupil, "progress")
    stage.shoot("progress")
