import pytest
import ttkbootstrap as ttk

from accounts import Role
from gomoku import Color, format_moves, parse_point, parse_position
from records import MarkShape, Result, parse_sgf, to_sgf
from tests.trees import LOPSIDED, game
from tutor.data.games import SavedGameStore
from tutor.ui.shell.bars import Toast
from tutor.ui.shell.routes import PositionEditorRoute, PositionSearchRoute, RecordsRoute, StudyRoute

FORK = "(;GN[Fork];B[hh](;W[ig]C[Indirect]TR[aa];B[ii])(;W[hg]C[Direct]))"


@pytest.fixture
def games(window):
    return SavedGameStore(window.app.folder.guest())


def titles(window):
    window.settle()
    return [entry.title for entry in window.screen.table.rows]


def on_board(window):
    return format_moves(window.screen.board.position.moves, " ")


def open_study(window, games, record):
    screen = window.as_guest(StudyRoute(game_id=games.save(record), editing=True))
    window.settle()
    return screen


def test_filter_rename_delete_and_restore(window, games):
    games.save(game(title="old", black="Ann", result=Result.BLACK, date="2029"))
    games.save(game("h8", title="new", date="2030-07-01"))
    window.as_guest(RecordsRoute())
    assert sorted(titles(window)) == ["new", "old"]
    window.fill("", "2030")
    assert titles(window) == ["new"]
    window.fill("ann", "")
    window.choose("Black wins")
    assert titles(window) == ["old"]
    window.press("<F2>")
    window.fill("最好的一局")
    window.click("OK")
    assert titles(window) == ["最好的一局"]
    window.click("Details…")
    window.wait(lambda: window.dialog)
    window.fill("x", "club，best", "Ann", "Bo", "", "1/2/3")
    window.click("OK")
    assert window.sees("is not a date")
    window.fill("x", "club，best", "Ann", "Bo", "", "2030/7/2")
    window.click("OK")
    assert titles(window) == ["x"]
    window.choose("best")
    window.settle()
    window.click("Delete")
    assert (titles(window), len(games.entries())) == ([], 1)
    window.click("Restore")
    assert titles(window) == ["x"]
    window.click("Delete")
    window.settle()
    window.app.toast("")
    window.choose("Recently deleted")
    assert titles(window) == ["x"]
    window.click("Restore")
    assert (titles(window), len(games.entries())) == ([], 2)


def test_a_toast_covers_no_button_and_still_goes_away(window, games):
    games.save(game())
    window.as_guest(RecordsRoute())
    window.settle()
    window.app.toast("A long note. " * 12)
    window.elapse(300)
    (toast,) = window.widgets(Toast)
    for button in window.widgets(ttk.Button):
        for y in (button.winfo_rooty(), button.winfo_rooty() + button.winfo_height() - 1):
            over = window.root.winfo_containing(button.winfo_rootx() + button.winfo_width() // 2, y)
            assert over not in (toast, *toast.winfo_children()), button.cget("text")
    window.elapse(11_000)
    assert not window.widgets(Toast)


def test_replay_by_buttons_keys_and_wheel_then_play_on(window, games):
    games.save(game())
    window.as_guest(RecordsRoute())
    window.settle()
    window.click("Replay")
    window.settle()
    window.click("To the start (Home)")
    window.click("To the end (End)")
    assert on_board(window) == LOPSIDED
    window.press("<Home>", "<Right>", "<Right>", "<Left>")
    window.screen.board.event_generate("<MouseWheel>", delta=-120)
    assert on_board(window) == "h8 i9"
    window.click("Play or pause (Space)")
    window.press("<space>")
    assert on_board(window) == "h8 i9 b3"
    window.pick("As White")
    playing = window.screen.flow.game
    assert (playing.position, playing.terms.side) == (parse_position("h8 i9 b3"), Color.WHITE)
    window.app.back()
    assert on_board(window) == "h8 i9 b3"


def test_annotating_a_tree_and_being_asked_to_save(window, games):
    screen = open_study(window, games, parse_sgf(FORK))
    x, y = screen.tree_view.centre_of(4)
    screen.tree_view.canvas.event_generate("<Button-1>", x=x, y=y)
    assert (on_board(window), window.sees("Direct")) == ("h8 h9", True)
    window.play("i9")
    screen.comment.insert("end", "花月")
    for tool, points in (
        ("Square", ["a1"]),
        ("Label: click it again to change its text", ["b1", "c1"]),
        ("Arrow: click its start, then its end", ["h8", "k8"]),
    ):
        window.click(tool)
        for point in points:
            window.play(point)
    window.pick("Make this the main line")
    window.click("Rotate")
    window.show(RecordsRoute())
    window.click("Save")
    window.settle()
    assert window.app.is_on(RecordsRoute)
    saved = games.load(screen.study.game_id)
    note = saved.tree.note(3)
    assert (format_moves(saved.moves), note.comment) == ("h8h9i9", "花月")
    assert note.marks == ((parse_point("a1"), MarkShape.SQUARE),)
    assert ([text for _, text in note.labels], len(note.arrows)) == (["A", "B"], 1)


def test_changes_that_are_not_saved_are_gone(window, games):
    open_study(window, games, game())
    window.play("a1")
    window.show(RecordsRoute())
    window.click("Do not save")
    assert window.show(StudyRoute()).study.record == game()


def test_live_analysis_draws_the_best_move(window):
    screen = window.as_guest(StudyRoute(position=parse_position("h8 a1 i8 a2 j8 a3 k8 l8")))
    window.click("Analyse")
    window.wait(lambda: screen.board.overlays)
    assert screen.board.overlays[-1].point == parse_point("g8")
    window.play("g8")
    assert (screen.board.overlays, window.sees("Game over")) == ((), True)


def test_the_projector_hides_the_answer(window, games):
    open_study(window, games, parse_sgf(FORK))
    window.press("<Right>", "<Right>", "<F5>")
    assert (window.sees("Indirect"), window.screen.board.overlays) == (False, ())
    window.play("a1")
    window.click("Show the answer (Space)")
    assert (window.sees("Indirect"), on_board(window)) == (True, "h8 i9")
    window.press("<space>", "<Escape>")
    assert (on_board(window), window.screen.study.is_changed) == ("h8 i9 i7", False)


def test_a_pupil_sees_a_teachers_notes(window):
    folder = window.app.folder
    teacher, pupil = folder.register("Li", "x", Role.TEACHER)[0], folder.register("Bo", "x")[0]
    pupil.join_class(folder.classes.create(teacher.id, "3A").code)
    SavedGameStore(pupil).save(game(title="mine"))
    window.enter(teacher, RecordsRoute())
    assert titles(window) == []
    window.choose("Bo")
    assert titles(window) == ["mine"]
    assert window.button("Delete").instate(["disabled"])
    window.click("Replay")
    window.settle()
    window.click("Edit")
    window.screen.comment.insert("end", "Start nearer the centre")
    window.click("Save")
    window.settle()
    tree = window.enter(pupil, RecordsRoute()).table.tree
    window.settle()
    assert "Teacher's notes" in tree.item(0, "values")[-1]
    window.click("Replay")
    window.settle()
    assert window.sees("Start nearer")
    window.click(next(text for text in window.texts() if text.startswith("Notes by Li")))
    window.settle()
    assert not window.sees("Start nearer")


def test_import_and_export(window, games, tmp_path, monkeypatch):
    (tmp_path / "in.sgf").write_text(FORK + "(;B[zz])")
    monkeypatch.setattr("tkinter.filedialog.askdirectory", lambda **_: str(tmp_path))
    window.as_guest(RecordsRoute())
    window.click("Import…")
    window.dialog.text.insert("end", "h8 i9 j1O")
    window.click("Import the text")
    window.settle()
    assert window.sees("game 1, line 1: cannot read")
    window.click("OK")
    window.choose("Renju")
    window.click("Choose a folder…")
    window.settle()
    assert window.sees("Added: 1 · Already here: 0 · Not readable: 1")
    window.click("OK")
    assert titles(window) == ["Fork"]
    window.click("Copy moves")
    assert window.root.clipboard_get() == "h8 i9 i7"
    for label, name in (("SGF: keeps everything", "a.sgf"), ("Animation (GIF)", "a.gif")):
        target = str(tmp_path / name)
        monkeypatch.setattr("tkinter.filedialog.asksaveasfilename", lambda t=target, **_: t)
        window.click("Export…")
        window.choose(label)
        window.click("Save as…")
        window.settle()
    assert (tmp_path / "a.sgf").read_text() == to_sgf(games.load(games.entries()[0].id))
    assert "RU[Renju]" in (tmp_path / "a.sgf").read_text()
    assert (tmp_path / "a.gif").read_bytes().startswith(b"GIF")


def test_set_up_a_position_and_find_it_turned_round(window, games):
    games.save(game("h8 i9 j8 a1", result=Result.WHITE))
    window.as_guest(PositionEditorRoute())
    window.click("Black")
    for point in ("h8", "f8", "o15", "o15"):
        window.play(point)
    window.click("White")
    window.play("g9")
    window.choose("White")
    window.click("Find games")
    window.settle()
    (move,) = window.screen.moves.rows
    assert (str(move.move), move.white_wins) == ("o1", 1)
    window.screen.matches.select(lambda _match: True)
    window.screen.matches.tree.focus_force()
    window.press("<Return>")
    window.settle()
    assert on_board(window) == "h8 i9 j8"
    assert window.screen.board.symmetry.point(parse_point("j8"), 15) == parse_point("f8")


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_screen_fits(window, games, language):
    open_study(window, games, parse_sgf(FORK))
    window.app.set_language(language)
    assert window.clipped() == []
    for screen in (RecordsRoute(), PositionEditorRoute(), PositionSearchRoute()):
        window.show(screen)
        window.settle()
        assert window.clipped() == []


def test_a_search_that_finds_nothing_does_not_say_that_there_are_no_games(window, games):
    window.as_guest(RecordsRoute())
    assert titles(window) == [] and window.sees("No games here.")
    games.save(game(title="old"))
    window.show(RecordsRoute())
    window.settle()
    window.fill("new")
    assert titles(window) == []
    assert window.sees("No game matches") and not window.sees("No games here.")
