import pytest
from PIL import Image

from gomoku import OpeningRule, OpeningState, Rule, Rules, format_moves, parse_position
from records import GameRecord, read_paths
from tests.trees import library
from tutor.data.games import SavedGameStore
from tutor.data.settings import STUDY_ENGINE
from tutor.i18n import _
from tutor.lab.bots import EXAMPLE_BOT
from tutor.ui.shell.routes import PositionSearchRoute, StudyRoute
from tutor.ui.widgets.board_overlays import GhostStone, RingOverlay, SymbolOverlay

OPENINGS = library("h8 h9 h10", "h8 h9 j10 i10")


def drawn(window, kind, **facts):
    window.settle()
    found = (each for each in window.screen.board.overlays if isinstance(each, kind))
    return {str(each.point) for each in found if facts.items() <= vars(each).items()}


def test_browsing_a_library_by_symmetry(window):
    screen = window.as_guest(StudyRoute(record=OPENINGS, node=2))
    assert drawn(window, SymbolOverlay, shape="dot") == {"h10", "j10"}
    assert drawn(window, SymbolOverlay, shape="circle") == {"f10"}
    assert not window.sees("(direct no. 1)")
    window.play("f10")
    assert (window.sees("(direct no. 3)"), window.sees("mirrored"), screen.study.is_changed) == (
        1,
        1,
        0,
    )
    window.pick("Stop browsing as a library")
    assert drawn(window, SymbolOverlay) == set()


def test_a_position_in_a_variation_is_found_and_opened(window):
    SavedGameStore(window.app.folder.guest()).save(OPENINGS)
    screen = window.as_guest(PositionSearchRoute(position=parse_position("h8 h9 f10 g10")))
    window.settle()
    screen.matches.select(lambda _match: True)
    screen.matches.tree.focus_force()
    window.press("<Return>")
    window.settle()
    assert format_moves(window.screen.board.position.moves) == "h8h9j10i10"


def test_defences_then_a_win_that_is_left_out_and_one_that_is_added(window):
    screen = window.as_guest(StudyRoute(position=parse_position("h8 a1 i8 a3 j8")))
    assert not window.sees("VCF")
    window.click("Advanced")
    window.click("All defences")
    window.settle()
    assert {str(each.point) for each in screen.board.overlays} == {"g8", "k8"}
    window.play("a5")
    window.click("VCF")
    assert len(drawn(window, GhostStone)) == 3
    first = screen.analysis.table.selected.moves[0]
    window.click("Leave out")
    window.settle()
    window.click("Add line")
    assert {str(first), str(screen.study.record.moves[6])} == {"g8", "k8"}
    assert (screen.study.node, bool(screen.study.record.position().outcome)) == (6, True)


def test_an_outside_engine_is_chosen_and_remembered(window, monkeypatch):
    monkeypatch.setattr("tkinter.filedialog.askopenfilename", lambda **_: str(EXAMPLE_BOT))
    screen = window.as_guest(StudyRoute(position=parse_position("h8 a1 i8 a3 j8 a5 k8 l8")))
    window.click("Advanced")
    window.choose("Another engine…")
    window.settle()
    assert [str(each.point) for each in screen.board.overlays] == ["g8"]
    assert window.sees("gives no chances")
    assert "example_bot" in window.app.session.settings.get(STUDY_ENGINE)


def test_swaps_and_offers_are_shown_at_their_moves(window):
    log = ("h8", "i9", "j8", "black", "i7", "k7", "g6", "g6")
    play = OpeningState(OpeningRule.RIF, Rules(Rule.RENJU), log)
    facts = {"black": "Ann", "white": "Bo", "opening_rule": play.rule, "opening_log": log}
    window.as_guest(StudyRoute(record=GameRecord.from_position(play.position, **facts), node=3))
    assert (window.sees("RIF"), window.sees("Ann took Black.")) == (True, True)
    window.press("<Right>")
    assert drawn(window, RingOverlay) == {"k7", "g6"}
    window.press("<Right>")
    assert window.sees("Bo kept g6. Fifth moves offered: k7 g6")


def test_a_forbidden_point_is_crossed_in_a_diagram_and_named_when_played(
    window, tmp_path, monkeypatch
):
    def export(name, *choices):
        path = tmp_path / name
        monkeypatch.setattr("tkinter.filedialog.asksaveasfilename", lambda **_: str(path))
        window.click("Export…")
        window.choose(choices[0])
        for switch in choices[1:]:
            window.click(switch)
        window.click("Save as…")
        window.settle()
        return path

    position = parse_position("f8 d5 g8 d6 h9 k5 h10 k6", Rules(Rule.RENJU))
    window.as_guest(StudyRoute(position=position))
    assert export("a.svg", "Numbered diagram (SVG)").read_text().count("#c62828") == 2
    path = export("a.png", "Numbered diagram (PNG)", "Crop to the stones", "Black and white")
    with Image.open(path) as picture:
        assert picture.width > picture.height
        assert all(red == green == blue for _n, (red, green, blue) in picture.getcolors())
    assert (
        next(
            read_paths([export("a.lib", "RenLib: one library with variations and comments")])
        ).moves
        == position.moves
    )
    window.play("h8")
    assert window.sees("double three")


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_analysis_fits(window, language):
    window.as_guest(StudyRoute(position=parse_position("h8 a1 i8 a3 j8 a5")))
    window.app.set_language(language)
    window.click(_("Advanced"))
    window.click("VCF")
    window.settle()
    assert window.clipped() == []
