from xml.etree import ElementTree

import pytest

from gomoku import parse_position
from records import GameRecord
from tests.fake_engine import player
from tutor.data.games import SavedGameStore
from tutor.lab.bots import bot_player
from tutor.lab.sample_positions import OPEN_THREE
from tutor.players import parse_player
from tutor.ui.lab.page import PAGES, PROJECTOR_SIZE
from tutor.ui.shell.routes import LabRoute
from tutor.ui.widgets.theme import px


def shown(board, kind):
    return [overlay for overlay in board.overlays if type(overlay).__name__ == kind]


def test_two_players_think_and_the_solver_judges(window, tmp_path, monkeypatch):
    page = window.as_guest(LabRoute())
    assert window.sees("UCT that plays random games to the end (radius 3, fives first)")
    assert window.sees("Textbook against textbook") and not window.sees("Not like for like")
    window.choose("10,000 nodes")
    window.click("Think")
    window.settle()
    assert all(shown(side.board, "HeatPatch") and side.table.rows for side in page.sides)
    assert window.sees("stops every win by threats") and window.sees("White's win rate")
    page.sides[1].table.select(lambda _row: True)
    window.pump()
    assert shown(page.sides[1].board, "GhostStone")

    monkeypatch.setattr("tkinter.filedialog.asksaveasfilename", lambda **_: tmp_path / "chart.svg")
    window.pick("Picture (SVG)…")
    window.settle()
    texts = list(ElementTree.parse(tmp_path / "chart.svg").getroot().itertext())
    assert "● uct-plain" in texts
    assert "gomoku-tutor analyse h8h9i8i10g8 --player uct-plain --nodes 10000 --seed 1" in texts
    assert len({side.board.winfo_height() for side in page.sides}) == 1

    window.play("f8")
    assert not shown(page.sides[0].board, "HeatPatch")
    assert page.sides[1].board.position == parse_position(OPEN_THREE.moves + "f8")


def test_a_report_of_stopped_searches_says_that_its_commands_differ(window):
    page = window.as_guest(LabRoute())
    for budget, is_stopped in (("1,000,000 nodes", True), ("100 nodes", False)):
        window.choose(budget)
        window.click("Think")
        if is_stopped:
            window.click("Stop")
        window.settle()
        assert any("stopped early" in note for note in page.report().notes) == is_stopped


def test_a_search_that_the_solver_ends_says_so(window):
    page = window.as_guest(LabRoute())
    window.choose("Both at full strength")
    window.wait(lambda: window.sees("PUCT that evaluates positions and plays no games out"))
    window.play("a1")
    window.choose("1,000 nodes")
    window.click("Think")
    window.settle()
    assert page.lab.position == parse_position(OPEN_THREE.moves + "a1")
    assert window.sees("the solver proved a win")


def test_switches_become_the_players_options(window):
    page = window.as_guest(LabRoute())
    window.settle()
    window.click("Switches…")
    window.fill("99")
    window.click("OK")
    assert window.sees("depth must be a whole number from 1 to 60")
    window.fill("4", "", "1")
    window.choose("off")
    window.click("OK")
    assert str(page.lab.searches[1].spec) == "classic-plain:depth=4,pruning=off"


def test_a_position_comes_from_a_game_or_is_typed(window):
    page = window.as_guest(LabRoute(position=parse_position("a1b1a2b2a3b3a4b4a5")))
    assert len(page.lab.position.moves) == 8
    window.pick("Rule, size and moves…")
    window.fill("h8 h8")
    window.click("OK")
    window.settle()
    assert window.sees("h8 is already taken")
    window.fill("e5")
    window.choose("9×9")
    window.click("OK")
    window.settle()
    assert (page.sides[0].board.position.rules.size, len(page.lab.position.moves)) == (9, 1)


def test_a_position_comes_from_the_editor_or_a_record(window):
    lab = window.as_guest(LabRoute(page="evaluation")).lab
    window.pick("Set up stones…")
    window.play("a1")
    window.click("Use this position")
    assert (window.route_type, len(lab.position.stones)) == (LabRoute, 6)

    won = parse_position("a1b1a2b2a3b3a4b4a5")
    SavedGameStore(window.app.session).save(GameRecord.from_position(won))
    window.pick("From my records…")
    window.settle()
    window.screen.table.select(lambda _entry: True)
    window.click("Choose")
    window.wait(lambda: window.app.is_on(LabRoute))
    assert (window.screen.board.position, lab.taken_back) == (won.rewind(-1), won.moves[-1:])
    window.play("c1")
    assert lab.taken_back == ()


def test_the_evaluation_follows_the_board(window):
    page = window.as_guest(LabRoute(page="evaluation"))
    window.settle()
    assert {"f8", "j8"} <= {str(heat.point) for heat in shown(page.board, "HeatPatch")}
    window.play("f8")
    window.settle()
    assert window.sees("for Black")


def test_a_match_plays_on_behind_other_pages_and_is_saved(window):
    lab = window.as_guest(LabRoute(page="arena")).lab
    window.choose("Example bot")
    lab.arena_settings.players[1] = parse_player(player("scatter"))
    window.choose("Match or round robin")
    window.choose("2")
    window.choose("1,000 nodes")
    window.click("Start")
    window.click("Experiments")
    window.click("Arena")
    window.wait(lambda: window.sees("Games played: 2 of 2"))
    assert window.screen.standings.rows[0].tally.wins == 2
    window.click("Save as records")
    window.settle()
    assert len(SavedGameStore(window.app.session).entries()) == 2


def test_a_bots_traceback_comes_to_the_front(window, tmp_path):
    (tmp_path / "bot.py").write_text("input()\nbest_mvoe\n")
    lab = window.as_guest(LabRoute(page="arena")).lab
    lab.arena_settings.players[:] = bot_player(tmp_path / "bot.py"), parse_player(player("scatter"))
    window.click("Start")
    window.wait(lambda: window.sees("NameError: name 'best_mvoe' is not defined"))


def test_a_bad_sweep_is_explained(window):
    window.as_guest(LabRoute(page="arena"))
    window.choose("Sweep one option")
    window.fill("0.1 soon")
    window.click("Start")
    window.wait(lambda: window.sees("'soon' is not a number"))


def test_an_experiment_fills_its_table_and_can_be_stopped(window):
    window.as_guest(LabRoute(page="experiments"))
    window.click("What does pruning save?")
    window.click("Run the experiment")
    window.wait(lambda: window.screen.table.rows)
    assert window.screen.table.rows[0]["minimax"] > 0
    del window.screen.lab.measured["pruning"].rows[1:]  # however many arrived together
    window.click("What does the radius cost?")
    assert not window.sees("Stopped")
    window.click("What does pruning save?")
    assert window.sees("Stopped after 1 of 4 rows") and window.sees("Run the experiment")


@pytest.mark.parametrize("language", ["en", "zh"])
def test_every_page_fits_a_projector_and_survives_a_finished_game(window, language):
    window.as_guest(LabRoute()).set_position(parse_position("a1b1a2b2a3b3a4b4a5"))
    window.app.set_language(language)
    window.resize(f"{px(1024)}x{px(768)}")
    usual = px(100)
    for size in (usual, round(usual * PROJECTOR_SIZE)):
        for page in PAGES:
            window.screen.reopen(page=page)
            window.settle()
            assert (px(100), window.clipped()) == (size, [])
        window.press("<F11>")
    assert px(100) == usual


def test_the_projector_size_stays_in_the_lab(window):
    window.as_guest(LabRoute(page="evaluation"))
    usual = px(100)
    window.click("Projector")
    window.pick("Set up stones…")
    assert px(100) == usual
    window.click("Use this position")
    assert px(100) > usual
    window.press("<Escape>")
    assert px(100) == usual and window.sees("Projector")


def test_an_unfair_pair_is_pointed_out(window):
    window.as_guest(LabRoute())
    window.choose("Guided UCT")
    assert window.sees("Not like for like")


def test_the_comparison_can_be_cancelled(window):
    window.as_guest(LabRoute(page="comparison"))
    window.click("Run the experiments")
    assert window.sees("Measuring…")
    window.click("Cancel")
    window.settle()
    assert window.sees("no answer yet") and window.sees("Run the experiments")


def test_weights_learn_on_the_screen_and_can_be_played(window):
    page = window.as_guest(LabRoute(page="learning"))
    window.click("Start learning")
    window.wait(lambda: len(page.lab.learning.rounds) > 1)
    window.click("Stop")
    assert any(own for _shape, own, _other in page.table.rows)
    window.play("h8")
    window.settle()
    assert len(page.board.position.moves) == 2
    window.choose("Untrained")
    assert not any(own for _shape, own, _other in page.table.rows)
