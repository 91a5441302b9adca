"""The windows that scaled desktops leave room for, in the interface's own units."""

import pytest

from tutor.ui.play.menu import GameMenu
from tutor.ui.play.opponent_ladder import LadderStrip
from tutor.ui.widgets.theme import px


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("size", [(1280, 642), (1008, 650), (1077, 536), (900, 480)])
def test_the_whole_menu_shows(window, language, size):
    window.as_guest()
    window.app.set_language(language)
    window.resize(f"{px(size[0])}x{px(size[1])}")
    window.settle()
    [menu], root = window.widgets(GameMenu), window.root
    assert menu.winfo_height() == menu.winfo_reqheight()
    assert menu.winfo_rooty() + menu.winfo_height() <= root.winfo_rooty() + root.winfo_height()
    assert window.clipped() == []


@pytest.mark.parametrize("size", [(1008, 690), (900, 480), (1280, 690)])
def test_the_whole_ladder_shows(window, size):
    window.as_guest()
    window.settle()
    window.resize(f"{px(size[0])}x{px(size[1])}")
    window.settle()
    [ladder] = window.widgets(LadderStrip)
    assert len([rung for rung in ladder.rungs.values() if rung.winfo_viewable()]) == 10
    assert window.clipped() == []
