"""The top bar: its tabs, and the sound switch."""

from tkinter import ttk

from accounts import Role
from tests.ui.driver import text_of
from tutor.ui.shell.bars import TopBar
from tutor.ui.shell.routes import TABS, HomeRoute, LabRoute, RecordsRoute
from tutor.ui.widgets import sounds


def test_one_click_mutes_and_is_remembered(window):
    window.as_guest()
    window.click("Sound on")
    window.restart()
    sounds.muted = False
    window.as_guest()
    assert sounds.muted
    window.click("Sound off")
    assert not sounds.muted


def test_tabs_that_do_not_fit_move_into_a_menu(window):
    window.root.minsize(600, 480)
    window.as_guest()
    window.pick("Show advanced tools")
    window.resize("640x480")
    window.pick("Lab")
    assert window.app.is_on(LabRoute)
    window.resize("1280x690")
    window.root.minsize(900, 480)
    assert window.button("Lab").instate(["selected"])


def places(window):
    titles = {tab.title for tab in TABS.values()} | {"More", "Advanced"}
    controls = window.widgets((ttk.Button, ttk.Menubutton))
    return {text_of(it) for it in controls if isinstance(it.master, TopBar)} & titles


def test_a_beginner_sees_five_places_and_reaches_the_rest_in_one_menu(window):
    window.enter(window.app.folder.register("Ann", "long enough")[0], HomeRoute())
    window.settle()
    assert places(window) == {"Home", "Play", "Lessons", "Puzzles", "Homework", "More"}
    window.go("Records")
    assert window.app.is_on(RecordsRoute)


def test_a_club_player_has_every_tab_but_the_lab(window):
    window.as_guest(HomeRoute())
    window.settle()
    window.click("I am a club player")
    assert {"Records", "Study", "Progress", "Advanced"} <= places(window)
    assert "Lab" not in places(window)


def test_a_teacher_finds_the_lab_under_advanced_and_can_keep_it_in_sight(window):
    teacher = window.app.folder.register("Wang", "long enough", Role.TEACHER)[0]
    window.enter(teacher)
    assert {"Records", "Advanced"} <= places(window)
    assert "Lab" not in places(window)
    window.pick("Show advanced tools")
    window.settle()
    window.restart()
    window.enter(window.app.folder.sign_in("Wang", "long enough"))
    assert "Lab" in places(window)
    window.pick("Hide advanced tools")
    window.pick("Lab")
    assert window.app.is_on(LabRoute)


def test_the_first_question_leads_a_student_of_search_to_the_lab(window):
    window.as_guest(HomeRoute())
    window.settle()
    window.click("Studying UCT and alpha-beta? Open the lab")
    assert window.button("Lab").instate(["selected"])
