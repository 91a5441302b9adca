from pathlib import Path
from types import SimpleNamespace

import pytest

from tutor.data import error_log
from tutor.ui.shell.app import App
from tutor.ui.shell.routes import DataFolderRoute, RecordsRoute, SignInRoute
from tutor.ui.widgets.scrolling import touchpad_steps


def failure():
    try:
        return {}["王伟"]
    except KeyError as error:
        return error


def test_an_unexpected_error_is_told_once_and_logged(window):
    window.as_guest(RecordsRoute())
    for _ in range(3):
        App.on_bug(window.app, failure())
    assert window.sees("KeyError: '王伟'")
    assert window.sees(str(error_log.log_file()))
    window.click("Copy the details")
    assert "in failure" in window.root.clipboard_get()
    window.click("OK")
    assert window.dialog is None
    assert error_log.log_file().read_text("utf-8").count("Traceback") == 1


def test_the_doctor_can_be_asked_from_the_window(window):
    (window.app.folder.path / "broken.pkl").write_bytes(b"not ours")
    window.show(DataFolderRoute())
    window.click("Check this computer")
    window.wait(lambda: window.sees("✓ Gomoku Tutor"))
    assert window.sees(f"✗ File: {window.app.folder.path / 'broken.pkl'}")


def test_on_a_mac_the_command_key_serves_for_control(window, monkeypatch):
    monkeypatch.setattr("tutor.ui.shell.shortcut_keys.IS_MAC", True)
    pressed = []
    window.as_guest(DataFolderRoute()).key("<Control-j>", lambda: pressed.append("j"))
    window.press("<Command-j>", "<Control-j>")
    assert pressed == ["j", "j"]


def test_a_touchpad_scrolls_by_the_distance_and_ignores_sideways_moves():
    steps = []
    glide = touchpad_steps(steps.append)
    for across, up in [(40, -20), (-40, -20), (0, -20), (7, 95)]:
        glide(SimpleNamespace(delta=(across << 16) | (up & 0xFFFF)))
    assert steps == [1, 1, -1, -1, -1]


@pytest.mark.parametrize(
    ("language", "item", "title"),
    [("en", "Guides", "Getting started"), ("zh", "使用指南", "快速入门")],
)
def test_help_opens_the_guides_by_their_path(window, tmp_path, monkeypatch, language, item, title):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_: tmp_path / "王伟 的缓存")
    window.show(SignInRoute())
    window.app.set_language(language)
    window.pick(item)
    window.settle()
    [page] = window.opened
    assert "王伟 的缓存" in page and f"<title>{title}" in Path(page).read_text("utf-8")


def test_a_page_that_no_program_opens_is_named(window, tmp_path, monkeypatch):
    monkeypatch.setattr("click.launch", lambda _path: 127)
    window.as_guest(RecordsRoute()).open_for_printing(tmp_path / "一班 名单.html")
    window.settle()
    assert window.sees(f"opened {tmp_path / '一班 名单.html'}")
