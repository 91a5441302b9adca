"""The shell and its widgets."""

import pytest

from gomoku import Color, Rule, Rules, Symmetry, parse_point, parse_position
from tutor.ui.shell.routes import HomeRoute, LabRoute, RecordsRoute, StudyRoute


@pytest.fixture
def stage(window):
    """An empty screen to put widgets on."""
    from tutor.ui.shell.screen import Screen

    screen = window.app.screen = Screen(window.app)
    screen.pack(fill="both", expand=True)
    return screen


def test_the_board_draws_stones_fouls_and_reports_clicks(window, stage):
    from tutor.ui.widgets.board import BoardView

    chosen = []
    board = BoardView(stage, chosen.append)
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


def test_every_overlay_draws_something(window, stage):
    from tutor.ui.widgets import overlays
    from tutor.ui.widgets.board import BoardView

    board = BoardView(stage)
    board.pack(fill="both", expand=True)
    window.pump()
    here, there = parse_point("h8"), parse_point("k9")
    for overlay in (
        overlays.Highlight(here),
        overlays.Symbol(here, "triangle"),
        overlays.Label(here, "A"),
        overlays.Arrow(here, there),
        overlays.Ghost(here, Color.WHITE, "1"),
        overlays.Heat(here, 0.5, "50"),
        overlays.Region(here, there),
    ):
        board.show(board.position, [overlay])
        assert board.find_withtag("!frame"), overlay


def test_a_click_on_the_chart_names_the_nearest_point(window, stage):
    from tutor.export.chart.model import Chart, Curve
    from tutor.ui.widgets.chart import LineChart

    clicked = []
    chart = LineChart(stage, on_click=clicked.append)
    chart.pack(fill="x")
    chart.show(Chart(curves=[Curve("squares", [(x, x * x) for x in range(20)])], y_range=None))
    window.pump()
    chart.event_generate("<Button-1>", x=int(chart.pixel_of(7, 0)[0]), y=30)
    assert clicked == [7]


def test_a_long_table_sorts_and_opens_a_row(window, stage):
    from tutor.ui.widgets.table import PAGE, Column, Table

    opened = []
    table = Table(stage, [Column("Number", lambda row: row)], on_open=opened.append)
    table.pack(fill="both", expand=True)
    table.set_rows(range(5000))
    window.pump()
    assert len(table.tree.get_children()) == PAGE
    table.sort_by(0)
    table.sort_by(0)
    table.select(lambda row: row % 1000 == 0)
    table.tree.focus_set()
    window.press("<Return>")
    assert opened == [4000]


def test_dialogs_answer_to_enter_and_escape(window, stage):
    from tutor.ui.widgets import dialogs

    answers = []
    dialogs.ask_text(stage, "Title", "Prompt", answers.append)
    window.fill("名字")
    window.press("<Return>")
    dialogs.confirm(stage, "Title", "Sure?", "Yes", lambda: answers.append("yes"))
    window.press("<Escape>")
    assert (answers, window.dialog) == (["名字"], None)


def test_a_menu_lists_its_items_when_it_opens(window, stage):
    from tutor.ui.widgets.controls import menu_button

    items, picked = [], []
    menu_button(stage, "More", lambda: items).pack()
    items += [("Greyed", None), None, ("Late", lambda: picked.append("late"))]
    window.pick("Late")
    assert picked == ["late"]


def test_chinese_fills_each_line_and_keeps_points_and_punctuation_whole():
    from tutor.ui.widgets.wrapping import wrap_chinese

    assert wrap_chinese("下在 h10 就能挡住，很好。", 8, len) == "下在 h10 就\n能挡住，很好。"
    assert wrap_chinese("黑方下在 h10 挡住了，好", 7, len) == "黑方下在 \nh10 挡住\n了，好"
    assert wrap_chinese("连成五子这样就赢了。", 8, len) == "连成五子这样就\n赢了。"
    assert wrap_chinese("English is left to Tk", 5, len) == "English is left to Tk"


def count_up(context, steps):
    for step in range(steps):
        context.report(step)
    return steps


def test_work_reports_progress_and_its_answer(window, stage):
    heard = []
    stage.run_job(lambda context: count_up(context, 2), heard.append, on_progress=heard.append)
    window.settle()
    stage.submit(
        "tests.ui.shell.test_shell:count_up", 2, on_done=heard.append, on_progress=heard.append
    )
    window.settle()
    assert heard == [0, 1, 2, 0, 1, 2]


def test_a_lock_closes_a_screen_until_the_session_ends(window):
    window.as_guest(LabRoute())
    window.app.state.screen_locks.append(lambda route: "Not now." if route.gives_help else "")
    window.app.show(StudyRoute())
    assert window.app.is_on(LabRoute) and window.sees("Not now.")
    window.app.rebuild()
    assert window.app.is_on(HomeRoute)
    window.as_guest(StudyRoute())
    assert window.app.is_on(StudyRoute)


def test_a_feature_is_heard_before_signing_out(window):
    window.as_guest(RecordsRoute())
    held = []
    window.app.state.before_sign_out.append(held.append)
    window.app.sign_out()
    assert window.app.signed_in
    held.pop()()
    assert not window.app.signed_in
