import time
import zipfile
from contextlib import suppress
from pathlib import Path

import pytest

from tests.commands import run_cli
from tests.fake_engine import player
from tests.school import open_school
from tutor.data import backup
from tutor.data.folder import DataFolder

ROW = player("row")


@pytest.mark.parametrize("spelling", ["in/a.sgf", "in/../in/a.sgf", "soft", "hard", "door/a.sgf"])
@pytest.mark.parametrize(
    "command",
    [
        ["class", "import", "in/a.sgf", "--class", "3A", "--cards"],
        ["match", ROW, ROW, "--openings", "in/a.sgf", "--sgf"],
        ["match", player("row", "in/a.sgf"), ROW, "--csv"],
        ["tournament", ROW, ROW, "--csv", "in/a.sgf", "--chart"],
        ["sweep", "uct", "c", "1", "--openings", "in/a.sgf", "--csv"],
        ["review", "in", "--html"],
    ],
)
def test_an_output_never_replaces_an_input(tmp_path, monkeypatch, command, spelling):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    source = Path("in/a.sgf")
    source.write_text("h8i9")
    Path("hard").hardlink_to(source)
    with suppress(OSError):
        Path("soft").symlink_to(source)
        Path("door").symlink_to("in", target_is_directory=True)
    if not Path(spelling).exists():
        pytest.skip("this login may not make links")
    assert "would replace an input" in run_cli(*command, spelling).refusal
    assert source.read_text() == "h8i9"


@pytest.mark.parametrize(
    "command", [["experiment", "which-is-better"], ["learn", "td", "-o", "weights.json"]]
)
def test_a_report_without_a_folder_is_refused_before_the_work(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    result = run_cli(*command, "--report", "reprots/run.html")
    assert "the folder reprots does not exist" in result.refusal and not result.out


def test_an_output_never_replaces_a_stored_file():
    account = next(open_school().folder.path.rglob("account.pkl"))
    assert "data folder's own" in run_cli("class", "backup", account).refusal


@pytest.mark.skipif("sys.platform == 'win32'", reason="Windows guesses a home for any name")
def test_the_home_of_an_unknown_user_is_bad_input(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lost = "~nobody-at-all/x"
    for command in (
        ["experience", "show", "--data-dir", lost],
        ["class", "restore", "backup.zip", lost],
        ["class", "receive", lost],
        ["match", ROW, ROW, "--csv", lost],
        ["review", lost],
    ):
        assert "~nobody-at-all" in run_cli(*command).refusal
    monkeypatch.setenv("GOMOKU_TUTOR_HOME", lost)
    assert "no home folder ~nobody-at-all" in run_cli("experience", "show").refusal


@pytest.mark.parametrize(("year", "stamped"), [(1970, 1980), (2030, 2030), (2300, 2107)])
def test_a_backup_is_written_whatever_the_clock_says(tmp_path, monkeypatch, year, stamped):
    session = DataFolder.open().register("ann", "pw")[0]
    clock = time.struct_time((year, 6, 1, 12, 0, 0, 0, 152, 0))
    monkeypatch.setattr(time, "localtime", lambda *_seconds: clock)
    backup.back_up(session, tmp_path / "all.zip")
    with zipfile.ZipFile(tmp_path / "all.zip") as archive:
        assert {entry.date_time[0] for entry in archive.infolist()} == {stamped}
    assert backup.restore(tmp_path / "all.zip", tmp_path / "new").sign_in("ann", "pw")
