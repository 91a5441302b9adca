"""The top bar: its tabs, and the sound switch."""

from tutor.ui.shell.routes import LabRoute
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
    window.resize("640x480")
    window.pick("Lab")
    assert window.app.is_on(LabRoute)
    window.resize("1280x690")
    window.root.minsize(900, 480)
    assert window.button("Lab").instate(["selected"])
