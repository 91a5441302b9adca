"""Practice for a weakness: positions from the pupil's own games, turned so that they look new."""

import random
from contextlib import suppress
from functools import partial

from gomoku import SYMMETRIES, Position
from tutor.coach.analysis.board_facts import BoardFactKind, fact_at
from tutor.common.concepts import Concept, PositionTrait
from tutor.common.errors import UnusableMaterialError
from tutor.common.threats import ShapeName, name_of
from tutor.course.attempts import AttemptLog
from tutor.course.exercises import Attempt, Exercise, ExerciseGoal
from tutor.course.judge import prepare
from tutor.data.session import Session
from tutor.profile.seen_and_missed_chances import Chance
from tutor.profile.store import WeaknessProfileCache

POSITIONS_A_DAY = 3  # A weakness rests on at least as many misses.
_LATEST = 24  # so many chances take their turns
_PREFIX = "weakness-"


def is_practice(attempt: Attempt) -> bool:
    return attempt.item.startswith(_PREFIX)


def practice_for(session: Session, trait: PositionTrait) -> list[Exercise]:
    """Those that have waited longest, and of new ones the misses first."""
    profiles, exercises = WeaknessProfileCache(session), list[Exercise]()
    tried = {attempt.item: attempt.at for attempt in AttemptLog(session).all()}
    latest = [it for it in profiles.latest_chances() if trait in it.chance.traits][:_LATEST]
    distinct = {_PREFIX + it.chance.item: it for it in latest}
    for item in sorted(distinct, key=lambda it: (tried.get(it, 0), distinct[it].chance.is_seen)):
        if len(exercises) < POSITIONS_A_DAY and (position := profiles.position_of(distinct[item])):
            turned = random.choice(SYMMETRIES).position(position)
            with suppress(UnusableMaterialError):  # The question does not fit this position.
                exercises += filter(None, [_exercise(item, turned, distinct[item].chance)])
    return exercises


def _exercise(item: str, position: Position, chance: Chance) -> Exercise | None:
    """A block is asked for as a block, so no answer is called safe."""
    ask = partial(Exercise, item, position)
    if PositionTrait.FORBIDDEN in chance.traits:
        if chance.answers:
            return ask(ExerciseGoal.WIN, (Concept.TRAP,))
        return prepare(ask(ExerciseGoal.FORBIDDEN, (Concept.FORBIDDEN,)))
    fact = fact_at(position)
    if fact and fact.kind is BoardFactKind.MAKE_FIVE:
        return prepare(ask(ExerciseGoal.MAKE, (Concept.FIVE,), target=ShapeName.FIVE))
    if fact and fact.kind is BoardFactKind.MAKE_OPEN_FOUR:
        return prepare(ask(ExerciseGoal.MAKE, (Concept.FOUR,), target=ShapeName.OPEN_FOUR))
    if fact and len(fact.shapes) == 1:
        return prepare(ask(ExerciseGoal.BLOCK, (Concept.BLOCKING,), target=name_of(fact.shapes[0])))
    return None
