"""What Windows does otherwise than Unix. Each is imitated, so that it is tested everywhere."""

import errno
import io
import subprocess
import sys
from pathlib import Path

import pytest

from tests.commands import run_cli
from tutor.cli import root, run
from tutor.cli.path_checks import expand_wildcards
from tutor.data import error_log
from tutor.players.spec import windows_words

MAIN = Path(__file__).parents[2] / "main.py"


def test_wildcards_are_expanded_and_other_words_are_kept(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("[第一轮]").mkdir()
    for name in ("b.sgf", "a.sgf", "c.psq", "[第一轮]/d.sgf"):
        Path(name).touch()
    words = ["*.sgf", "[第一轮]/?.sgf", "*.lib", "Who wins?", "[ab].sgf"]
    inner = str(Path("[第一轮]/d.sgf"))
    found = [str(Path(word)) for word in expand_wildcards(words)]
    assert found == ["a.sgf", "b.sgf", inner, "*.lib", "Who wins?", "[ab].sgf"]


@pytest.mark.parametrize(
    "words",
    [
        ["p.exe", r"--config=C:\a b\c.toml"],
        [r"C:\Program Files\五子棋\p.exe", "#1", "O'Neil"],
        [r"\\server\share\p.exe", ""],
    ],
)
def test_a_command_is_split_as_windows_joins_it(words):
    assert windows_words(subprocess.list2cmdline(words)) == words


def test_quotes_may_start_inside_a_word():
    assert windows_words(r'p.exe --config="C:\a b\c.toml"') == ["p.exe", r"--config=C:\a b\c.toml"]


@pytest.mark.parametrize("password", ["我的密码很长很长", "谢伟谢伟谢伟谢伟"])
def test_a_password_from_a_gbk_console_is_refused(password, monkeypatch, capsys):
    monkeypatch.setattr("locale.getencoding", lambda: "cp936")
    typed = f"{password}\r\n".encode("gbk")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed), "gbk"))
    assert run(["account", "register", "ann", "--password-stdin"]) == 2
    assert "chcp 65001" in capsys.readouterr().err
    again = run_cli("account", "register", "ann", "--password-stdin", stdin=f"{password}\n")
    assert again.status == 0, again.err


def test_a_closed_pipe_ends_a_command_quietly():
    command = [sys.executable, MAIN, "puzzles", "list", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as program:
        program.stdout.readline()
        program.stdout.close()
        assert (program.stderr.read(), program.wait()) == (b"", root.BROKEN_PIPE)


def test_an_invalid_argument_is_a_closed_pipe_only_if_it_names_no_file(monkeypatch):
    monkeypatch.setattr(root, "_is_pipe", lambda _stream: True)
    assert root._is_output_closed(OSError(errno.EINVAL, "Invalid argument"))
    assert not root._is_output_closed(OSError(errno.EINVAL, "Invalid argument", "a?.sgf"))


def test_an_unexpected_error_at_the_start_is_shown_and_logged(monkeypatch):
    shown = []
    monkeypatch.setattr("tutor.ui.run", lambda *_arguments: [][1])
    monkeypatch.setattr(
        "tutor.ui.widgets.system_checks.alert", lambda _title, text: shown.append(text)
    )
    assert run_cli().status == 1
    [text] = shown
    assert "IndexError" in text
    assert str(error_log.log_file()) in text
    assert "Traceback" in error_log.log_file().read_text("utf-8")


def test_a_log_that_cannot_be_written_hides_no_error(monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setattr(error_log, "log_file", lambda: tmp_path / "file" / "errors.log")
    assert error_log.record(KeyError("x")) is None
