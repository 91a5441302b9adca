"""The pictures of docs/guide/tournaments.md."""

import random

from gomoku import OpeningRule, Rule, Rules
from scripts.screenshots.demo_app import DemoApp
from tutor.classroom.events.model import USUAL_TIE_BREAKS, Event, EventGameResult, EventKind
from tutor.classroom.events.pairing import with_next_round
from tutor.classroom.events.store import EventStore, entrant_for
from tutor.play.game import TWO_PEOPLE, GameTerms
from tutor.ui.shell.routes import EventRoute, PlayRoute


def take(app: DemoApp) -> None:
    terms = GameTerms(Rules(Rule.RENJU), TWO_PEOPLE, opening=OpeningRule.SOOSYRV8, clock=(600, 10))
    screen = app.enter(app.demo.pupil, PlayRoute(terms=terms))
    for answer in ("h8", "h9", "j10", "white", "g9", "4", "black", "i9", "g7"):
        screen.flow.answer(answer)
    app.shoot("opening")

    demo, chance = app.demo, random.Random(1)
    entrants = tuple(entrant_for(pupil, []) for pupil in demo.classroom.pupils())
    name, tie_breaks = app.say("Spring cup", "春季杯"), USUAL_TIE_BREAKS[EventKind.SWISS]
    cup = Event(name, EventKind.SWISS, tie_breaks, class_id=demo.classroom.id, entrants=entrants)
    for finished in (4, 4, 2):
        cup = with_next_round(cup)
        for game in cup.rounds[-1][:finished]:
            cup = cup.with_score(game.id, chance.choice(list(EventGameResult)[:3]))
    app.enter(demo.teacher, EventRoute(event_id=EventStore(demo.teacher).create(cup).id))
    app.shoot("event")
