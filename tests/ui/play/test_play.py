"""Whole games in the real window, against the real engine."""

from dataclasses import replace

import pytest

from gomoku import Color, Rule, Rules, format_moves, parse_moves, parse_position
from tutor.data.games import SavedGameStore
from tutor.i18n import _
from tutor.play.game import GameTerms
from tutor.ui.shell.routes import AccountRoute, PlayRoute

FOUR_EACH = "h8a1i8a2j8a3k8a4"


def board_moves(window):
    return format_moves(window.screen.board.position.moves)


def play(window, moves):
    for move in parse_moves(moves):
        window.play(move)


def set_options(window, *labels):
    window.pick("Game options")
    for label in labels:
        window.choose(label)
    window.click("OK")


def choose_rung(window, name):
    window.click("Ladder")
    window.click(name)


def saved(window):
    window.settle()
    return SavedGameStore(window.app.session).entries()


@pytest.fixture
def screen(window):
    window.as_guest()
    window.settle()
    return window.screen


@pytest.fixture
def two_people(window, screen):
    window.click("Friend")


@pytest.fixture
def thinking(window, screen):
    """A search that has reported progress, and would go on for a minute."""
    set_options(window, "Plain UCT", "60 s")
    window.play("h8")
    window.wait(lambda: screen.flow.analysis)


def test_a_whole_game_saves_itself_and_is_there_after_a_restart(window, monkeypatch):
    monkeypatch.setattr("tutor.play.turns.LEAST_REPLY_SECONDS", 0)
    window.enter(window.app.folder.register("Ann", "pw")[0])
    choose_rung(window, "Bao the Panda")
    flow = window.screen.flow
    while not flow.game.over:
        window.play(flow.game.position.legal_points()[2 * flow.game.played])  # far apart
        window.settle()
    assert window.sees("Bao the Panda wins")
    assert window.sees("This game counts.")
    assert len(window.screen.board.find_withtag("winning")) >= 5
    window.restart()
    window.enter(window.app.folder.sign_in("Ann", "pw"))
    (entry,) = saved(window)
    assert SavedGameStore(window.app.session).load(entry.id).played() == flow.game.position
    assert window.screen.flow.game.terms.opponent == "level5"


def test_the_search_shows_its_figures_and_the_algorithm_can_change_under_it(window, thinking):
    assert window.sees("Thinking…")
    assert window.sees("Simulations")
    assert "–" not in window.texts()
    window.click("Classic")
    window.click("Move now")
    window.settle()
    analysis, texts = window.screen.flow.analysis, window.texts()
    assert board_moves(window) == f"h8{analysis.move}"
    assert {"Nodes", f"{analysis.nodes:,}", f"{analysis.win_rate:.0%}"} <= set(texts)


@pytest.mark.parametrize(("rate", "shown"), [(1.0, ">99%"), (0.996, ">99%"), (0.0, "<1%")])
def test_a_win_rate_without_a_proof_is_not_shown_as_certain(window, thinking, rate, shown):
    window.click("Move now")
    window.settle()
    flow = window.screen.flow
    flow.analysis = replace(flow.analysis, win_rate=rate)
    window.screen.refresh()
    assert shown in window.texts()


def test_a_proved_win_takes_the_place_of_the_count_of_simulations(window):
    position, terms = parse_position("h8a1i8a15j8o1"), GameTerms(opponent="uct")
    window.as_guest(PlayRoute(position=position, side=Color.WHITE, terms=terms))
    window.settle()
    assert {"Forced win", "Proved"} <= set(window.texts())
    assert not window.sees("Simulations")


@pytest.mark.parametrize("action", ["undo", "reset", "start", "sign_out"])
def test_no_late_move_appears(window, thinking, action):
    flow, drained = window.screen.flow, []
    flow.hurry()  # the answer is now on its way
    getattr(window.app if action == "sign_out" else window.screen, action)()
    window.engine.submit("tests.ui.shell.test_shell:count_up", 0, on_done=drained.append)
    window.wait(lambda: drained)
    assert format_moves(flow.game.position.moves) == ("h8" if action == "sign_out" else "")


def test_the_computer_opens_after_start(window, screen):
    choose_rung(window, "Pip the Chick")
    window.click("Computer")
    assert window.sees("Press Start")
    window.click("Start")
    window.settle()
    assert board_moves(window) == "h8"


@pytest.mark.parametrize("side", list(Color))
def test_a_position_is_played_on_as_either_side(window, screen, side):
    choose_rung(window, "Pip the Chick")
    window.show(PlayRoute(position=parse_position(FOUR_EACH), side=side))
    window.settle()
    assert window.sees("Your move" if side is Color.BLACK else "Pip the Chick wins")


def test_a_game_is_played_by_keyboard_alone(window, two_people):
    window.press("<Return>", "<Return>", "<Right>", "<space>", "<Up>", "<Return>", "<u>", "<n>")
    assert board_moves(window) == "h8i8"
    assert len(window.screen.board.find_withtag("number")) == 2
    window.press("<Control-s>")
    assert [entry.length for entry in saved(window)] == [2]
    assert window.sees("Saved in your records.")


def test_a_forbidden_point_is_marked_and_refused_with_its_reason(window):
    window.as_guest(PlayRoute(position=parse_position("h8a1i8a3j9a5j10a7", Rules(Rule.RENJU))))
    window.play("j8")
    assert window.sees("j8 is forbidden to Black: a double three")
    assert len(window.screen.board.find_withtag("forbidden")) == 1


def test_a_new_rule_waits_for_the_next_game_which_asks_before_discarding(window, two_people):
    play(window, "h8h9i8i9")
    set_options(window, "Renju", "9×9")
    assert window.sees("This applies to the next game.")
    window.click("Reset")
    window.click("Cancel")
    assert board_moves(window) == "h8h9i8i9"
    window.click("Reset")
    window.click("Save it first")
    assert window.screen.board.position == parse_position("", Rules(Rule.RENJU, 9))
    assert [entry.length for entry in saved(window)] == [4]


def test_resigning_ends_the_game_and_undo_brings_it_back(window, two_people):
    play(window, "h8")
    window.pick("Resign")
    window.click("Resign")
    assert window.sees("White resigned.")
    assert [entry.result for entry in saved(window)] == ["black"]
    window.click("Undo")
    assert window.sees("White to move")


def test_an_unfinished_game_is_back_after_a_restart_and_another_screen(window, two_people):
    play(window, "h8h9i8")
    window.restart()
    window.as_guest()
    window.settle()
    assert board_moves(window) == "h8h9i8"
    window.show(AccountRoute())
    window.click("Back")
    window.click("中文")
    assert board_moves(window) == "h8h9i8"


def test_a_vanished_folder_is_announced_and_the_game_is_saved_on_its_return(
    window, two_people, tmp_path, monkeypatch
):
    monkeypatch.setattr("tutor.jobs.save_queue.RETRY_SECONDS", 0.02)
    home = window.app.folder.path
    home.rename(tmp_path / "unplugged")
    play(window, FOUR_EACH + "l8")
    window.wait(lambda: window.sees("kept in memory") and window.sees("cannot be found"))
    monkeypatch.setattr("tkinter.filedialog.asksaveasfilename", lambda **_: str(tmp_path / "a.sgf"))
    window.click("Save a copy…")
    window.wait((tmp_path / "a.sgf").exists)
    window.app.close()
    window.click("Stay")
    (tmp_path / "unplugged").rename(home)
    window.wait(lambda: not window.sees("kept in memory"))
    assert [entry.length for entry in saved(window)] == [9]


def test_two_people_are_both_named_on_the_screen_and_in_the_record(window, two_people):
    play(window, "h8")
    window.click("Add a name")
    window.fill("  王  芳 ")
    window.click("OK")
    assert window.sees("王 芳 to move")
    play(window, "a1i8a2j8a3k8a4o1a5")
    assert window.sees("王 芳 wins")
    assert [(entry.black, entry.white) for entry in saved(window)] == [("Guest", "王 芳")]


def test_the_first_opponent_is_the_one_that_the_uct_button_gives(screen):
    assert screen.flow.game.terms.opponent == "uct-plain"


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_customers_menu_is_in_plain_sight(window, screen, language):
    window.resize("1008x690")
    window.app.set_language(language)
    window.settle()
    bottom = window.root.winfo_rooty() + window.root.winfo_height()
    for text in ("Start", "Reset", "Undo", "Save record", "View records", "Me", "UCT", "Classic"):
        control = window.button(_(text))
        assert control.winfo_rooty() + control.winfo_height() < bottom, text


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("size", ["900x480", "1024x690", "1280x690"])
def test_nothing_is_cut_off(window, screen, language, size):
    window.resize(size)
    window.app.set_language(language)
    window.settle()
    assert window.clipped() == []
