"""Starting on a computer that lacks something."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tutor.ui.shell.routes import SignInRoute

ROOT = Path(__file__).parents[2]
WITHOUT_TK = """
import sys
sys.modules["tkinter"] = None
from tutor.ui.widgets import system_checks
if sys.platform == "win32":
    system_checks.alert = lambda title, text: None  # Nobody is there to close it.
from tutor.cli import main
main()
"""


def start(*arguments):
    environment = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, encoding="utf-8")


def test_no_tk_says_how_to_get_it():
    done = start("-c", WITHOUT_TK)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "this Python has no Tk" in done.stderr


def test_every_command_loads_without_tk():
    done = start("-c", WITHOUT_TK, "--help")
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display_says_what_to_do():
    pytest.importorskip("tkinter")
    done = start("main.py", "--lang", "zh")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "请在桌面环境中启动" in done.stderr


def test_no_chinese_font_says_what_to_install_and_offers_english(window, monkeypatch):
    monkeypatch.setattr("tkinter.font.families", lambda _root: ["DejaVu Sans"])
    window.show(SignInRoute())
    window.click("中文")
    assert window.sees("fonts-noto-cjk")
    window.click("Use English")
    assert window.sees("Play as guest")


def test_a_data_folder_that_cannot_be_made_does_not_keep_the_window_shut(tk_root, tmp_path):
    from tutor.ui.launch import open_folder

    (tmp_path / "file").touch()
    folder, problem = open_folder(tmp_path / "file" / "data")
    cause = f"{tmp_path / 'file'} is a file" if sys.platform == "win32" else "cannot be made"
    assert cause in str(problem)
    assert folder.guest().is_guest


def test_no_screen_loads_the_compiler_into_the_window(tk_root):
    code = "import sys; from tutor.ui.launch import preload; preload(); print(*sys.modules)"
    loaded = start("-c", code).stdout.split()
    assert "tutor.ui.play.screen" in loaded
    assert "numba" not in loaded
