"""The `account`, `class` and `doctor` commands."""

import os
import zipfile
from pathlib import Path

import pytest

from tests.commands import run_cli
from tests.school import LOST_GAME, game
from tutor.classroom.transfer import backup_schedule, receiving_homework
from tutor.course.lesson_file import parse_lesson
from tutor.course.lesson_store import LessonStore, course
from tutor.data.folder import DataFolder
from tutor.data.games import SavedGameStore


def as_user(name, *arguments, secrets="pw\n"):
    return run_cli(*arguments, "--user", name, "--password-stdin", "--json", stdin=secrets)


def register(name, *options):
    result = run_cli(
        "account", "register", name, *options, "--password-stdin", "--json", stdin="pw"
    )
    return result.objects[0]


def teach(*arguments):
    return as_user("teacher", "class", *arguments)


@pytest.fixture
def roster(tmp_path):
    path = tmp_path / "名单.csv"
    path.write_bytes("三年级2班\r\n学号;姓名\r\n007;王伟\r\n\r\n008;王伟\r\n".encode("gbk"))
    return path


def test_an_account_from_registering_to_deleting():
    code = register("Ann")["recovery_code"]
    assert as_user("ann", "account", "password", secrets="pw\r\n 新 密码 \r\n").objects
    assert "wrong" in as_user("ann", "account", "show").refusal
    assert as_user("ann", "account", "show", secrets=" 新 密码 ").objects[0]["role"] == "student"
    assert as_user("ann", "account", "recover", secrets=f"{code}\npw\n").objects
    assert "wrong" in as_user("ann", "account", "recover", secrets=f"{code}\npw\n").refusal
    assert as_user("ann", "account", "recovery-code").objects[0]["recovery_code"] != code
    assert "--yes" in as_user("ann", "account", "delete").refusal
    assert as_user("ann", "account", "delete", "--yes").objects == [{"erased": "Ann"}]
    assert DataFolder.open().directory.accounts() == []


def test_a_second_teacher_waits_for_approval():
    assert not register("teacher", "--teacher")["awaits_approval"]
    assert register("new", "--teacher")["awaits_approval"]
    assert "Only a teacher" in as_user("new", "class", "create", "4B").refusal
    assert as_user("teacher", "account", "pending").objects == [{"username": "new"}]
    assert as_user("teacher", "account", "approve", "NEW").objects[0]["approved"]
    code = as_user("new", "class", "create", "4B").objects[0]["code"]
    register("Bo")
    assert as_user("Bo", "account", "join", code).objects[0]["class"] == "4B"
    assert teach("list").objects == []


def test_a_teacher_is_told_that_their_own_lesson_travels_whole(school):
    LessonStore(school.folder).install(school.teacher, parse_lesson(course()[0].source, "own-mine"))
    for lesson in (course()[0].id, "own-mine"):
        result = teach("assign", school.classroom.name, lesson, "--lesson", lesson)
        assert result.objects
        assert ("answers that you wrote" in result.err) == (lesson == "own-mine")


def test_a_command_never_waits_for_a_prompt_that_nobody_sees():
    assert "--user" in run_cli("class", "list").refusal
    assert "--password-stdin" in run_cli("class", "list", "--user", "a").refusal
    assert "no line" in as_user("a", "class", "list", secrets="").refusal


def test_a_dry_run_needs_no_sign_in_and_changes_nothing(roster, tmp_path):
    home = tmp_path / "not made"
    result = run_cli("--data-dir", home, "class", "import", roster, "--dry-run", "--json")
    assert result.objects == [
        {"name": "王伟", "username": "王伟", "number": "007"},
        {"name": "王伟", "username": "王伟2", "number": "008"},
    ]
    assert "2 pupils are called 王伟" in result.err
    assert not home.exists()
    assert "nothing.csv" in run_cli("class", "import", "nothing.csv", "--dry-run").refusal


def test_sharing_a_class_and_ending_its_year(roster, tmp_path):
    register("teacher", "--teacher")
    register("Wu", "--teacher")
    teach("import", roster, "--class", "3A")
    assert "Approve Wu" in teach("share", "3A", "wu").refusal
    assert "no teacher called 王伟" in teach("share", "3A", "王伟").refusal
    assert as_user("teacher", "account", "approve", "Wu").status == 0
    assert teach("share", "3A", "wu").objects == [{"name": "3A", "teachers": ["teacher", "Wu"]}]
    assert len(as_user("Wu", "class", "pupils", "3A").objects) == 2
    assert teach("export-pupil", "3A", "007", tmp_path / "one.zip").objects
    new, old = teach("move-up", "3A", "4A", "--leaver", "007").objects
    assert (new["name"], new["pupils"], old["pupils"]) == ("4A", 1, 0)
    assert teach("share", "4A", "Wu", "--undo").objects[0]["teachers"] == ["teacher"]
    assert teach("share", "4A", "Wu", "--hand-over").objects[0]["teachers"] == ["Wu"]
    assert "no class called 4A" in teach("pupils", "4A").refusal


def test_managing_pupils(roster, tmp_path):
    register("teacher", "--teacher")
    cards = teach("import", roster, "--class", "3A", "--cards", tmp_path / "cards.html").objects
    assert cards[1]["code"] in (tmp_path / "cards.html").read_text(encoding="utf-8")
    assert teach("import", roster, "--class", "3a").objects == []
    (card,) = teach("reset", "3A", "008").objects
    assert as_user("王伟2", "account", "show", secrets=card["code"]).objects[0]["class"] == "3A"
    teach("create", "4A")
    assert teach("rename", "4A", "4B").objects[0]["name"] == "4B"
    assert [row["number"] for row in teach("move", "3A", "王伟2", "4B").objects] == ["008"]
    assert teach("archive", "4B", "008").objects[0]["archived"]
    assert teach("erase", "3A", "王伟", "--yes").objects
    assert teach("pupils", "3A").objects == []
    assert teach("delete", "3A", "--yes").objects
    assert "no class called 3A" in teach("pupils", "3A").refusal


def test_the_latest_backup_knows_of_a_pupil_who_has_just_been_erased(school):
    erased = school.cards[2].account
    assert teach("erase", school.classroom.name, erased.username, "--yes").objects
    latest = next(iter(backup_schedule.backups_in(school.folder.path / "backups").values()))
    held = [name for name in zipfile.ZipFile(latest).namelist() if erased.id in name]
    assert held and all("erased/" in name for name in held)


def test_a_term_by_usb_stick(roster, tmp_path):
    home, computer, stick = os.environ["GOMOKU_TUTOR_HOME"], tmp_path / "pc", tmp_path / "stick"
    stick.mkdir()
    register("teacher", "--teacher")
    card, _idle = teach("import", roster, "--class", "3A").objects
    terms = ("--lesson", "five", "--position", "h8g8i8a1j8a3k8a5", "--games", 2, "--hints", 0)
    (homework,) = teach("assign", "3A", "Week 1", *terms, "--due", "2999-01-01").objects
    assert homework["content"] == "1 lesson + 1 puzzle + 2 games against level 1"
    assert "Review" in teach("assign", "3A", "Week 2", "--mistakes", 2).refusal
    sent = teach("send", "3A", stick).objects[0]["path"]

    assert run_cli("--data-dir", computer, "class", "receive", sent, "--json").objects[0]["applied"]
    SavedGameStore(
        receiving_homework.sign_in(DataFolder.open(computer), "王伟", card["code"])
    ).save(game(LOST_GAME))
    assert as_user("王伟", "class", "hand-in", stick, secrets=card["code"]).objects

    (stick / "stray.gomoku-work").write_text("?")
    collected = teach("collect", stick, "--data-dir", home)
    assert "stray.gomoku-work" in collected.refusal and '"games": 1' in collected.out
    assert teach("review", "3A", "--jobs", 1).objects == [{"reviewed": 1}]
    row = teach("report", "3A").objects[0]
    assert (row["games"], row["missing"], bool(row["mistakes"])) == (1, ["Week 1"], True)
    assert teach("assign", "3A", "Week 2", "--mistakes", 1).objects[0]["content"] == "1 puzzle"
    assert teach("homework", "3A", "week 2").objects[0]["status"] == "not-started"
    assert teach("close", "3A", "Week 2").objects[0]["closed"]
    saved = [
        *teach("export", "3A", stick / "marks.xlsx").objects,
        *teach("worksheet", "3A", stick / "sheet.html").objects,
        *teach("backup", stick).objects,
    ]
    assert [Path(each["path"]).is_file() for each in saved] == [True] * 4
    assert run_cli("class", "restore", saved[-1]["path"], tmp_path / "again").status == 0
    assert teach("report", "3A", "--data-dir", tmp_path / "again").objects[0]["games"] == 1


def test_doctor_names_each_problem_and_changes_nothing(monkeypatch):
    monkeypatch.setattr("tutor.ui.widgets.system_checks.open_root", no_display)
    for slow in ("search", "host_and_join"):  # test_doctor.py runs them
        monkeypatch.setattr(f"tutor.cli.doctor_checks.{slow}", lambda: None)
    monkeypatch.setattr("importlib.metadata.packages_distributions", lambda: {"mcts": ["mcts"]})
    folder = DataFolder.open()
    (folder.path / "broken.pkl").write_bytes(b"broken")
    (report,) = run_cli("doctor", "--json").objects
    advice = {check["check"]: check["advice"] for check in report["checks"]}
    assert not report["ok"]
    assert {name for name, text in advice.items() if text} == {"packages", "files", "display"}
    assert {"versions", "data-folder", "fonts", "engine"} <= set(advice)
    assert [path.name for path in folder.path.iterdir()] == ["broken.pkl"]
    assert "数据文件夹" in run_cli("doctor", "--lang", "zh").out


def no_display():
    from tutor.ui.widgets.system_checks import CannotOpenWindowError

    raise CannotOpenWindowError("no display: start it from a desktop")
