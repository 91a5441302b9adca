"""The Swiss event in which a plan's rounds are played."""

from dataclasses import replace

from tutor.classroom.events.model import MAX_SWISS_ROUNDS, USUAL_TIE_BREAKS, Event, EventKind
from tutor.classroom.events.store import EventStore
from tutor.classroom.plans.model import GameStep
from tutor.classroom.teaching.plan_exercises import unused_name
from tutor.classroom.teaching.running_plan import LessonRun


def event_of(run: LessonRun) -> Event:
    """It is made at the first round. It has the lesson's id, so every later round finds it."""
    assert run.plan and run.terms
    events, kind = EventStore(run.session), EventKind.SWISS
    known = {event.id: event for event in events.all()}
    rounds = sum(isinstance(step, GameStep) and step.is_round for step in run.steps)
    name = unused_name(str(run.plan.title), (event.name for event in known.values()))
    draft = Event(name, kind, USUAL_TIE_BREAKS[kind], min(rounds, MAX_SWISS_ROUNDS), id=run.log.id)
    draft = replace(draft, terms=run.terms, class_id=run.class_id)
    return known.get(draft.id) or events.create_for_class(draft)
