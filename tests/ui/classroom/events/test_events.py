"""A teacher runs events in the real window."""

from types import SimpleNamespace

import pytest

from accounts import Pupil
from tests.school import open_school
from tutor.classroom.events.model import Event, EventKind
from tutor.classroom.events.store import EventStore
from tutor.classroom.live.game import LiveTerms
from tutor.classroom.roster.classroom import Classroom
from tutor.ui.classroom.events import screen as event_screen
from tutor.ui.shell.routes import ClassesRoute, EventRoute


@pytest.fixture
def teacher(window):
    session = open_school().teacher
    window.enter(session, ClassesRoute(page="events"))
    window.settle()
    return session


def click(window, *labels):
    for label in labels:
        window.click(label)
        window.settle()


def column(table, at):
    return [row[at] for _thing, row in table.rows]


def test_a_swiss_is_made_paired_scored_corrected_projected_and_printed(
    window, teacher, tmp_path, monkeypatch
):
    click(window, "New event…", "Save")
    assert window.sees("Give the event a name.")
    window.fill("Spring cup")
    window.choose("2")
    click(window, "Save", "Who is here…")
    window.dialog.names.insert("1.0", "Guest one\n\nGuest two\n")
    click(window, "OK", "Pair the next round")
    screen = window.screen
    assert column(screen.games, 1)[-1] == "Guest two"
    window.press("<Key-1>")
    window.settle()
    window.press("<equal>")
    window.settle()
    assert column(screen.games, 2) == ["1 : 0", "½ : ½", "Bye"]
    assert window.sees("After round 1")
    click(window, f"{column(screen.games, 3)[1]} won")
    assert column(screen.players, 2) == [1, 1, 1, 0, 0]
    assert window.clipped() == []

    click(window, "Pair the next round", "On the projector")
    assert window.sees("Round 2")
    click(window, "Go on (Space)")
    assert window.sees("Standings")
    click(window, "Leave (Esc)")
    monkeypatch.setattr("tkinter.filedialog.asksaveasfilename", lambda **_: tmp_path / "t.html")
    window.pick("Cross-table")
    window.settle()
    assert "Guest one" in (tmp_path / "t.html").read_text("utf-8")
    click(window, "Play on the computers")
    assert window.sees("Start a lesson and let the pupils join.")


def test_a_challenge_moves_a_pupil_up_the_ladder(window, teacher):
    click(window, "New event…")
    window.fill("Autumn term")
    window.choose("Club ladder")
    click(window, "Save")
    players = window.screen.players
    first, second, last = column(players, 1)
    players.select(lambda line: line[1][1] == last)
    window.pump()
    click(window, "Challenge…")
    window.choose(first)
    click(window, "OK", f"{last} won")
    assert column(players, 1) == [last, first, second]
    window.pick("Delete the event…")
    click(window, "Delete")
    assert EventStore(teacher).all() == []
    assert window.sees("No events yet.")


def test_players_are_ticked_kept_apart_and_seated_by_hand(window, teacher):
    def tick(name):
        table = window.dialog.table
        table.toggle(entrant for entrant in table.rows if entrant.name == name)

    click(window, "New event…")
    window.fill("Cup")
    window.choose("2")
    click(window, "Save")
    Classroom.all(teacher)[0].enrol([Pupil("Late")])
    first, second, _ann = column(window.screen.players, 1)
    click(window, "Who is here…")
    tick("Ann Lee")
    click(window, "OK", "Pair the next round")
    assert column(window.screen.games, 3) == [second]
    assert "Ann Lee (absent)" in column(window.screen.players, 1)
    click(window, "Who is here…")
    tick("Late")
    click(window, "OK")
    window.pick("Change a table…")
    window.choose("Late")
    click(window, "OK")
    assert column(window.screen.games, 1) == ["Late", first]
    window.screen.players.tree.selection_set(window.screen.players.tree.get_children()[:2])
    window.settle()
    click(window, "Keep apart")
    assert window.sees("Kept apart: ") and window.clipped() == []


def test_in_a_lesson_a_pupil_who_is_not_connected_is_not_paired(window, teacher, monkeypatch):
    click(window, "New event…")
    window.fill("Cup")
    window.choose("2")
    click(window, "Save")
    here = [pupil.id for pupil in teacher.students()[:2]]
    room = SimpleNamespace(present=lambda: here, referee=SimpleNamespace(games=list))
    monkeypatch.setattr(event_screen, "running_host", lambda _app: SimpleNamespace(room=room))
    click(window, "Pair the next round", "Pair them")
    assert len(window.screen.games.rows) == 1
    assert "Ann Lee (absent)" in column(window.screen.players, 1)


def test_pupils_at_real_boards_are_ticked_once_and_not_at_every_round(window, teacher, monkeypatch):
    click(window, "New event…")
    window.fill("Cup")
    window.choose("2")
    click(window, "Save")
    here = [pupil.id for pupil in teacher.students()[:2]]
    room = SimpleNamespace(present=lambda: here, referee=SimpleNamespace(games=list))
    monkeypatch.setattr(event_screen, "running_host", lambda _app: SimpleNamespace(room=room))
    click(window, "Pair the next round")
    table = window.dialog.table
    table.toggle(entrant for entrant in table.rows if entrant.name == "Ann Lee")
    click(window, "Pair them", "A draw", "Pair the next round")
    assert window.sees("Round 2, results missing: 1")


def test_saving_the_settings_keeps_a_clock_and_a_board_that_the_lists_lack(window, teacher):
    terms = LiveTerms(size=10, seconds=420, increment=2.5)
    cup = EventStore(teacher).create(Event("Cup", EventKind.SWISS, terms=terms))
    window.show(EventRoute(event_id=cup.id))
    window.settle()
    window.pick("Settings…")
    window.fill("Spring cup")
    click(window, "Save")
    assert EventStore(teacher).named("Spring cup").terms == terms
    window.pick("Settings…")
    click(window, "Cancel")
    assert window.dialog is None
