"""Automatic backups: when they are made, which are kept, and who can open the second copy."""

import shutil
from datetime import datetime, timedelta

import pytest

from accounts import WrongPasswordError
from storage import StorageError
from tests.commands import run_cli
from tests.school import game, open_school
from tutor.classroom.transfer import backing_up, backup_schedule
from tutor.classroom.transfer.backup_schedule import (
    back_up_if_due,
    backups_in,
    first_place,
    second_place,
)
from tutor.data import backup
from tutor.data.games import SavedGameStore

START = datetime(2030, 9, 2, 9)
AS_TEACHER = "--user", "teacher", "--password-stdin", "--json"


def test_a_year_of_backups_thins_out_and_a_wrong_clock_costs_none(monkeypatch):
    teacher = open_school().teacher
    monkeypatch.setattr(backing_up, "back_up", lambda _session, path: path.touch())
    for days in range(20):
        back_up_if_due(teacher, now=START + timedelta(days=4000 + 31 * days))
    future = set(backups_in(first_place(teacher)))
    (own := first_place(teacher) / "gomoku-tutor-2020-01-01.zip").touch()
    for days in range(300):
        for minutes in (0, 30, 61):
            back_up_if_due(teacher, now=(now := START + timedelta(days=days, minutes=minutes)))
    ages = [now - at for at in backups_in(first_place(teacher)) if at not in future]
    assert ages[:3] == [timedelta(), timedelta(minutes=61), timedelta(days=1)]
    assert [age.days for age in ages[3:]] == [2, 3, 4, 6, 13, 20, 28, 59, 89, 120, 148]
    assert own.exists() and future < set(backups_in(first_place(teacher)))


def test_the_second_copy_opens_only_with_the_password_or_the_recovery_code(tmp_path):
    school = open_school()
    game_id, code = (
        SavedGameStore(school.pupil()).save(game()),
        school.teacher.new_recovery_code("pw"),
    )
    backup_schedule.choose_second_place(school.teacher, tmp_path)
    (copy,) = backups_in(second_place(school.teacher)).values()
    assert b"users/" not in copy.read_bytes()
    for wrong in ("", school.cards[0].code):
        with pytest.raises(WrongPasswordError):
            backup.restore(copy, tmp_path / "wrong", password=wrong)
    assert not (tmp_path / "wrong").exists()
    for index, typed in enumerate(("pw", code.lower())):
        restored = backup.restore(copy, tmp_path / str(index), password=typed)
        assert SavedGameStore(school.pupil(0, restored)).load(game_id) == game()
    assert restored.recover("teacher", code, "new")[0].is_teacher

    content = bytearray(copy.read_bytes())
    content[len(content) // 2] ^= 1
    copy.write_bytes(content)
    with pytest.raises(StorageError, match="damaged"):
        backup.restore(copy, tmp_path / "damaged", password="pw")


def test_commands_back_up_by_themselves_and_a_missing_stick_stops_none(tmp_path):
    teacher, stick = open_school().teacher, tmp_path / "stick"
    choose = "class", "backups", "--copy-to", stick, *AS_TEACHER
    assert "plugged in" in run_cli(*choose, stdin="pw").refusal
    assert backups_in(first_place(teacher))
    stick.mkdir()
    copy = run_cli(*choose, stdin="pw").objects[-1]["path"]
    restore = "class", "restore", copy, tmp_path / "new", "--password-stdin", "--json"
    assert run_cli(*restore, stdin="pw").objects
    shutil.rmtree(stick)
    shown = run_cli("account", "show", *AS_TEACHER, stdin="pw")
    assert shown.objects and "plugged in" in shown.err and not stick.exists()
