"""The board on the screen."""

from xml.etree import ElementTree

import pytest

from gomoku import Color, Position, Rule, Rules, Symmetry, parse_point, parse_position
from records import Diagram


def test_the_board_draws_stones_fouls_and_reports_clicks(window, blank_screen):
    from tutor.ui.widgets.board import BoardView

    chosen = []
    board = BoardView(blank_screen, chosen.append)
    board.pack(fill="both", expand=True)
    board.show(parse_position("h8a1i8a3j9a5j10a7", Rules(Rule.RENJU)))
    window.pump()
    drawn = [len(board.find_withtag(tag)) for tag in ("stone", "last", "forbidden", "number")]
    assert drawn == [8, 1, 1, 0]
    board.numbers, board.symmetry = True, Symmetry(1)
    board.redraw()
    assert len(board.find_withtag("number")) == 8
    window.play("c12")
    assert chosen == [parse_point("c12")]


def test_every_overlay_draws_something(window, blank_screen):
    from tutor.ui.widgets import board_overlays
    from tutor.ui.widgets.board import BoardView

    board = BoardView(blank_screen)
    board.pack(fill="both", expand=True)
    window.pump()
    here, there = parse_point("h8"), parse_point("k9")
    for overlay in (
        board_overlays.RingOverlay(here),
        board_overlays.SymbolOverlay(here, "triangle"),
        board_overlays.TextOverlay(here, "A"),
        board_overlays.Arrow(here, there),
        board_overlays.GhostStone(here, Color.WHITE, "1"),
        board_overlays.HeatPatch(here, 0.5, "50"),
        board_overlays.RectangleOverlay(here, there),
    ):
        board.show(board.position, [overlay])
        assert board.find_withtag("!frame"), overlay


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
