"""Slides on the projector."""

from gomoku import Position
from tutor.ui.shell.routes import BaseSlidesRoute, CourseRoute


def test_a_clicker_reaches_every_answer_and_slide(window, monkeypatch):
    from tkinter import ttk

    from tutor.ui.shell.projector import Slide, SlidesScreen

    slides = [
        Slide("Where?", Position(), answer="The centre"),
        Slide("Standings", lambda parent: ttk.Label(parent, text="Ann leads")),
    ]
    window.as_guest(CourseRoute())
    monkeypatch.setattr(
        BaseSlidesRoute,
        "build",
        lambda route, app: SlidesScreen(app, route, "", 2, slides.__getitem__),
    )
    window.show(BaseSlidesRoute())
    window.play("a1")
    assert (len(window.screen.board.position.moves), window.sees("The centre")) == (1, False)
    window.press("<Next>")
    assert (len(window.screen.board.position.moves), window.sees("The centre")) == (0, True)
    window.press("<Next>", "<Next>")
    assert window.sees("Ann leads")
    assert not window.screen.board.winfo_manager()
    window.press("<Prior>")
    assert window.sees("Where?")
    assert not window.sees("Ann leads")
    assert not window.sees("The centre")
