"""What a school club does not need waits behind Advanced."""

import re

from accounts import Pupil, Role
from tutor.classroom.events.model import Event, EventKind, TieBreak
from tutor.classroom.events.store import EventStore
from tutor.classroom.roster.classroom import Classroom
from tutor.ui.shell.routes import AccountRoute, ClassesRoute, EventRoute, PuzzlesRoute, StudyRoute

JARGON = "Lab", "VCF", "VCT", "Buchholz", "Berger", "Level 8"


def jargon(window):
    window.settle()
    text = " ".join(window.texts())
    return {word for word in JARGON if re.search(rf"{word}\b", text)}


def test_a_teacher_meets_no_jargon_until_asking_for_it(window):
    teacher = window.app.folder.register("Wang", "long enough", Role.TEACHER)[0]
    Classroom.create(teacher, "3A").enrol([Pupil("Ann", "1")])
    cup = EventStore(teacher).create(Event("Cup", EventKind.SWISS, (TieBreak.BERGER,)))
    window.enter(teacher, ClassesRoute(page="events"))
    window.settle()
    window.click("New event…")
    assert not jargon(window)
    window.click("Cancel")
    for route in (AccountRoute(), PuzzlesRoute(), StudyRoute()):
        window.show(route)
        assert not jargon(window), route
    window.pick("Show advanced tools")
    assert jargon(window) == {"Lab", "VCF", "VCT"}

    for item, heading in (
        ("Hide advanced tools", "Tie-break 1"),
        ("Show advanced tools", "Berger"),
    ):
        window.pick(item)
        screen = window.show(EventRoute(event_id=cup.id))
        window.settle()
        assert screen.players.tree.heading("#4", "text").strip() == heading
