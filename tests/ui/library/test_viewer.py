"""A saved game opens in a viewer, and the editor is one click away."""

import tkinter as tk

from gomoku import Color, format_moves, parse_point, parse_position
from records import GameRecord
from tutor.data.games import SavedGameStore
from tutor.ui.shell.routes import StudyRoute
from tutor.ui.widgets.board_overlays import RingOverlay

# White never blocks Black's three or four.
MOVES = "c3 o1 d4 o3 e5 o5 f6 o7 g7"


def watch(window, **route):
    record = GameRecord.from_position(parse_position(MOVES), human=Color.WHITE, opponent="level1")
    game_id = SavedGameStore(window.app.folder.guest()).save(
        record.with_comments({4: "Too far away"})
    )
    screen = window.as_guest(StudyRoute(game_id=game_id, **route))
    window.settle()
    return screen


def on_board(window):
    return format_moves(window.screen.board.position.moves, " ")


def test_it_opens_on_the_final_position_and_plays_from_the_start(window):
    watch(window)
    assert on_board(window) == MOVES
    assert not {"Save", "Analyse", "Circle"} & set(window.texts())
    window.click("Play or pause (Space)")
    assert on_board(window) == "c3"
    window.elapse(1000)
    window.press("<Right>", "<Right>")
    assert on_board(window) == "c3 o1 d4 o3" and window.sees("Too far away")


def test_the_coach_marks_an_oversight_without_a_review(window):
    screen = watch(window)
    assert 6 in [mark.move.number for mark in screen.viewer.table.rows]
    screen.viewer.table.select(lambda mark: mark.move.number == 6)
    window.settle()
    assert on_board(window).endswith("o5") and window.sees("three")
    rings = [each.point for each in screen.board.overlays if isinstance(each, RingOverlay)]
    assert rings == [parse_point("o5")]


def test_nothing_changes_until_edit_is_pressed_and_the_place_is_kept(window):
    screen = watch(window, node=5)
    window.play("h8")
    window.press("<Delete>")
    assert not screen.study.is_changed and window.sees("Press Edit")
    assert all(str(text.cget("state")) == "disabled" for text in window.widgets(tk.Text))
    window.play("o3")
    window.app.set_language("en")
    window.click("Edit")
    window.play("h8")
    assert on_board(window) == "c3 o1 d4 o3 h8" and window.screen.study.is_changed
