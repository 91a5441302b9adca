import tkinter as tk

from tutor.ui.shell.routes import LabRoute


def click_points(window, *names):
    board = window.screen.board
    for name in names:
        x, y = board.centre_of((int(name[1:]) - 1) * 9 + "abcdefghi".index(name[0]))
        board.event_generate("<Button-1>", x=int(x), y=int(y))
    window.pump()


def test_a_lecturer_types_a_tree_and_steps_each_search(window):
    window.as_guest(LabRoute(page="textbook"))
    for text, seen in (("[[3, 12]", "is not closed"), ("[[3, 12], [2, 4]]", "Node 1 of 6")):
        window.screen.game_view.replace("1.0", tk.END, text)
        window.click("Show this tree")
        window.settle()
        assert window.sees(seen)
    window.click("Next cut-off")
    assert window.sees("only a bound")
    for search, end, seen in (
        ("Minimax", "To the end", "Node 7 of 7"),
        ("UCT", "+100", "Simulation 300"),
    ):
        window.choose(search)
        window.settle()
        for _press in range(4):
            window.click(end)
        assert window.sees(seen) and window.screen.report().commands


def test_the_class_predicts_the_textbooks_uct_on_each_game(window):
    window.as_guest(LabRoute(page="textbook"))
    window.choose("UCT")
    window.settle()
    for text in ("Predict", "+10", "Next phase"):
        window.click(text)
    assert window.sees("Which move is next?") and not window.screen.report()
    window.click(window.screen.scene.question.right[0])
    assert window.sees("(1 of 1)")
    for game in ("Gomoku", "Xiangqi"):
        window.choose(game)
        window.settle()
        for text in ("Finish the simulation", "Next phase", "Next phase", "Next phase"):
            window.click(text)
        assert window.sees("Moves played outside the tree")


def test_a_student_changes_a_function_and_sees_its_error(window, tmp_path, monkeypatch):
    path = tmp_path / "mine.py"
    monkeypatch.setattr("tutor.ui.lab.textbook.ask_to_save", lambda *_arguments: path)
    window.as_guest(LabRoute(page="textbook"))
    window.pick("New file: Move order…")
    window.settle()
    assert window.screen.scene.code.lines[0].startswith("def move_order")
    path.write_text(path.read_text().replace("return moves", "return mvoes"))
    window.pick("Match it against the original")
    window.settle()
    assert window.sees("`return mvoes`: NameError")


def test_xiangqi_is_played_undone_saved_and_opened(window, tmp_path, monkeypatch):
    for prompt in ("ask_to_save", "ask_to_open"):
        monkeypatch.setattr(f"tutor.ui.lab.xiangqi.{prompt}", lambda *_: tmp_path / "game.json")
    page = window.as_guest(LabRoute(page="xiangqi"))
    window.choose("Level 1")
    click_points(window, "b1")
    assert len(page.board.find_withtag("legal")) == 2
    click_points(window, "c3")
    assert window.sees("Searching…")
    window.settle()
    assert len(page.game.played) == 2 and len(page.board.find_withtag("last")) == 2
    window.pick("Save…")
    window.settle()
    window.click("Undo")
    assert not page.game.played
    window.pick("Open…")
    window.settle()
    assert window.sees("1. Horse b1c3") and window.sees("Mobility")


def test_a_xiangqi_game_is_back_on_the_board_after_a_restart(window):
    window.as_guest(LabRoute(page="xiangqi"))
    window.choose("Two people")
    click_points(window, "h1", "g3")
    window.restart()
    window.as_guest(LabRoute(page="xiangqi"))
    assert window.sees("1. Horse h1g3") and window.sees("Two people")
    window.pick("New game")
    assert window.sees("is not saved")


def test_check_is_shown_and_a_bad_fen_is_explained(window):
    window.as_guest(LabRoute(page="xiangqi"))
    window.pick("Position as FEN…")
    window.fill("4k4/9/9")
    window.click("Start from here")
    window.settle()
    assert window.sees("10 ranks")
    window.fill("4k4/9/9/9/9/9/9/9/9/r2K5 w")
    window.click("Start from here")
    window.settle()
    assert window.sees("Check!") and window.screen.board.find_withtag("check")


def test_co_up_keeps_a_seen_piece_and_is_stepped_through(window):
    window.as_guest(LabRoute(page="xiangqi"))
    window.choose("Two people")
    window.choose("Cờ úp")
    click_points(window, "a4", "a5")
    window.click("Undo")
    assert window.sees("cannot be taken back")
    window.click("Step through a search")
    window.settle()
    window.click("Next step")
    assert window.sees("chance does")
