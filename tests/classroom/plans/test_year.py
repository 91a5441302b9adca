"""The shipped plans: all that they claim is checked, and each is a whole lesson of its own."""

import re
from collections import Counter

import pytest

from gomoku import SYMMETRIES
from tutor.classroom.plans.claim_checker import check_plan
from tutor.classroom.plans.model import GameStep, HomeworkStep, QuestionStep
from tutor.classroom.plans.plan_file import shipped_plans
from tutor.course.lesson_store import course
from tutor.jobs.engine_worker import JobContext

PLANS = shipped_plans()
each_plan = pytest.mark.parametrize("plan", PLANS, ids=lambda plan: plan.id)


def texts(step):
    every = [step.shown.text, step.say, step.shown.after, *step.shown.replies.values()]
    return [text.versions for text in every if text.versions]


def points_in(text):
    return set(re.findall(r"(?<![A-Za-z])[a-o]\d\d?", text))


def pattern(position):
    """The same for every turned, mirrored or shifted copy of the stones."""
    images = []
    for symmetry in SYMMETRIES:
        stones = sorted(symmetry.position(position).stones.items())
        corner = stones[0][0]
        images.append(tuple((x - corner.x, y - corner.y, color) for (x, y), color in stones))
    return min(images)


def test_there_are_two_terms_of_forty_minute_lessons():
    assert [sum(part.minutes for part in plan.parts) for plan in PLANS] == [40] * 32
    assert len({plan.id for plan in PLANS}) == 32


@each_plan
def test_the_engine_finds_no_fault(plan):
    assert [str(problem) for problem in check_plan(JobContext(), plan)] == []


@each_plan
def test_a_plan_has_checked_questions_with_replies_and_games_and_homework(plan):
    questions = [step for step in plan.steps if isinstance(step, QuestionStep)]
    assert len(questions) >= 2
    assert all(step.asks and str(step.shown.after) and step.shown.replies for step in questions)
    assert any(isinstance(step, GameStep) for step in plan.steps)
    assert isinstance(plan.steps[-1], HomeworkStep)


@each_plan
def test_both_languages_name_the_same_points_and_only_checked_ones(plan):
    for step in plan.steps:
        given = [*step.shown.position.stones, *step.shown.lettered, *getattr(step, "answers", ())]
        checked = points_in(" ".join([*step.facts, *map(str, given)]))
        assert str(step.say)
        for versions in texts(step):
            assert points_in(versions["en"]) == points_in(versions["zh"]) <= checked


def test_no_words_to_say_are_used_twice():
    said = [words for plan in PLANS for step in plan.steps for words in step.say.versions.values()]
    assert [words for words, count in Counter(said).items() if count > 1] == []


def test_no_position_is_in_two_plans_or_in_a_stage_test():
    """The first three stones of a game are left out: there are only 26 ways to place them."""
    owners = [[step.shown for step in plan.steps] for plan in PLANS]
    owners.append([step for lesson in course() if lesson.is_test for step in lesson.steps])
    used = Counter(
        each
        for steps in owners
        for each in {pattern(step.position) for step in steps if len(step.position.stones) > 3}
    )
    assert [each for each, count in used.items() if count > 1] == []
