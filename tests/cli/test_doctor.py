"""`doctor` finds out by trying. Each test breaks one thing that it must notice."""

import errno
import socket
import sys

import pytest

from tests.commands import run_cli
from tutor.classroom.live import address, firewall
from tutor.cli import doctor, doctor_checks
from tutor.data.folder import DataFolder


@pytest.fixture(autouse=True)
def any_port(monkeypatch):
    monkeypatch.setattr(address, "PORTS", [0])


def failures(checks):
    return {check.check: f"{check.detail} {check.advice}" for check in checks if check.advice}


def test_it_searches_saves_and_listens_and_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr(doctor, "_window", lambda: ())
    (report,) = run_cli("doctor", "--json", "--data-dir", tmp_path / "五子棋" / "数据").objects
    passed = {check["check"] for check in report["checks"] if check["ok"]}
    assert passed >= {"libraries", "save", "search", "listen"}
    assert list(tmp_path.iterdir()) == []


def test_a_library_that_is_there_but_cannot_load_is_named(tmp_path, monkeypatch):
    (tmp_path / "numpy.py").write_text(
        "raise ImportError('A page\\nof advice') from ImportError('DLL load failed: no module')"
    )
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("GOMOKU_TUTOR_PORTABLE", str(tmp_path))
    monkeypatch.setattr(doctor_checks, "LIBRARIES", {"numpy": "numpy"})
    monkeypatch.delitem(sys.modules, "numpy", raising=False)
    assert failures(doctor._versions())["libraries"].startswith(
        "numpy cannot be loaded: DLL load failed: no module Unpack the whole package again"
    )


def test_an_engine_that_crashes_is_reported(tmp_path, monkeypatch):
    (tmp_path / "numba.py").write_text("import os; os._exit(3)")
    monkeypatch.syspath_prepend(tmp_path)
    search = next(doctor._engine())
    assert "could not search" in search.detail and "pip install" in search.advice


def test_a_full_disk_is_reported_though_a_small_file_fits(monkeypatch):
    def refuse(*_arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    folder = DataFolder.open()
    monkeypatch.setattr("records.Library.save", refuse)
    assert "No space left on device Make room" in failures(doctor._data_folder())["save"]
    assert list(folder.path.iterdir()) == []


def test_a_data_folder_that_could_never_be_made_is_reported(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("GOMOKU_TUTOR_HOME", str(tmp_path / "file" / "data"))
    assert "another data folder" in failures(doctor._data_folder())["save"]


def test_listening_fails_only_if_every_port_is_taken(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = other.getsockname()[1]
        monkeypatch.setattr(address, "PORTS", [0, taken])
        assert failures(doctor._lesson()) == {}
        monkeypatch.setattr(address, "PORTS", [taken])
        assert f"127.0.0.1:{taken}" in failures(doctor._lesson())["listen"]


def test_a_rule_that_blocks_the_portable_builds_window_is_named(monkeypatch):
    program = r"D:\五子棋\runtime\GomokuTutor.exe"
    monkeypatch.setenv("GOMOKU_TUTOR_PORTABLE", r"D:\五子棋")
    rule = f"v2.10|Action=Block|Active=TRUE|Dir=In|App={program.lower()}|"
    monkeypatch.setattr(firewall, "_rules", lambda: [rule])
    assert program in failures(doctor._lesson())["firewall"]
