"""What the screen shares with print, and what the projector's users share with each other."""

from xml.etree import ElementTree

import pytest

from gomoku import Position, Rules, parse_point
from records import Diagram
from tutor.export.chart.model import Chart, Curve
from tutor.export.chart.svg import chart_svg
from tutor.ui.shell.routes import LessonsRoute, SlidesRoute


@pytest.mark.parametrize(("size", "stars"), [(7, "d4"), (8, ""), (12, "d4 d9 i4 i9")])
def test_screen_and_print_have_the_same_star_points(window, monkeypatch, size, stars):
    from tutor.ui.widgets.board import BoardView

    position, on_screen = Position(Rules(size=size)), set()
    board = BoardView(window.app.content)
    monkeypatch.setattr(board, "_symbol", lambda point, *_look: on_screen.add(point))
    board.show(position)
    board.pack()
    window.wait(lambda: board.find_withtag("frame"))
    discs = ElementTree.fromstring(Diagram(position).svg()).findall("{*}circle")
    printed = {(int(float(d.get("cx"))) - 1, size - int(float(d.get("cy")))) for d in discs}
    assert on_screen == printed == set(map(parse_point, stars.split()))


def test_screen_and_print_label_a_chart_of_one_category_alike(window):
    from tutor.ui.widgets.chart import LineChart

    chart = Chart("T", "x", "y", [Curve("score", [(0, 0.6)])], categories=["0.5"])
    view = LineChart(window.app.content, height=440)
    view.pack(fill="x")
    view.show(chart)
    window.wait(lambda: len(view.find_all()) > 1)
    texts = [view.itemcget(item, "text") for item in view.find_all() if view.type(item) == "text"]
    assert "0.5" in texts
    assert texts == list(ElementTree.fromstring(chart_svg(chart)).itertext())


def test_a_clicker_reaches_every_answer_and_slide(window, monkeypatch):
    from tkinter import ttk

    from tutor.ui.shell.projector import Projector, Slide

    slides = [
        Slide("Where?", Position(), answer="The centre"),
        Slide("Standings", lambda parent: ttk.Label(parent, text="Ann leads")),
    ]
    window.as_guest(LessonsRoute())
    monkeypatch.setattr(
        SlidesRoute, "build", lambda route, app: Projector(app, route, "", 2, slides.__getitem__)
    )
    window.show(SlidesRoute())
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
