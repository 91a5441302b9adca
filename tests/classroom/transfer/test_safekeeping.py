"""Restores, full disks, flipped bits and pupils: none of them loses or falsifies the record."""

import csv
import shutil
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from accounts import NotAllowedError, Pupil, Role
from storage import DiskFullError, Store
from tests.commands import run_cli
from tests.school import FIVE_IN_ONE, School, attempt, game
from tutor.classroom.homework import pupil_side
from tutor.classroom.homework.model import GameTask, HomeworkStatus
from tutor.classroom.reports.class_report import ClassReport
from tutor.classroom.reports.mark_book import export_marks
from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.transfer.collecting import collect
from tutor.classroom.transfer.handing_in import hand_in
from tutor.classroom.transfer.receiving_homework import receive_homework
from tutor.classroom.transfer.restoring import restore
from tutor.classroom.transfer.shared_folder_work import date_new_work
from tutor.data import backup
from tutor.data.folder import DataFolder
from tutor.data.games import SavedGameStore
from tutor.sync.errors import SyncError


def restored(school, path):
    teacher = restore(path.with_suffix(".zip"), path).sign_in("teacher", "pw")
    return School(teacher.folder, Classroom(teacher, school.classroom.id), school.cards)


def titles(pupil):
    return [work.homework.title for work in pupil_side.my_homework(pupil)]


def test_a_backup_from_before_the_first_send_opens_the_work_that_was_handed_in(school, tmp_path):
    shutil.rmtree(school.teacher.space("bundles").path)  # as the first release left it
    backup.back_up(school.teacher, tmp_path / "again.zip")
    SavedGameStore(pupil := school.send(tmp_path / "pc")).save(game())
    assert restored(school, tmp_path / "again").collect(pupil).games == 1


def test_computers_follow_a_teacher_whose_backup_had_no_key(school, tmp_path):
    backup.back_up(school.teacher, tmp_path / "again.zip")
    SavedGameStore(pupil := school.send(tmp_path / "pc")).save(game())
    again = restored(school, tmp_path / "again")
    shutil.rmtree(again.teacher.space("bundles").path)
    (refused,) = collect(again.teacher, [hand_in(pupil, tmp_path / "early")])
    assert "Send the homework again" in refused.describe()
    again.homework.assign("After", games=GameTask())
    pupil = again.send(tmp_path / "pc")
    assert titles(pupil) == ["After"]
    assert again.collect(pupil).games == 1
    classmate = again.send(tmp_path / "pc", 1)  # who had never signed in here
    assert again.collect(classmate).pupil.id == classmate.id


def test_new_homework_arrives_after_a_restore_whatever_was_sent_since(
    school, tmp_path, monkeypatch
):
    backup.back_up(school.teacher, tmp_path / "again.zip")
    with monkeypatch.context() as patch:
        patch.setattr("time.time", lambda: 4e9)
        for _send in range(3):
            school.send(tmp_path / "pc")
    again = restored(school, tmp_path / "again")
    again.homework.assign("After", games=GameTask())
    assert titles(again.send(tmp_path / "pc")) == ["After"]


def test_a_pupil_in_a_class_cannot_erase_their_account_or_a_homework_game(school):
    homework, pupil = school.homework.assign("Week 1", games=GameTask()), school.pupil()
    games = SavedGameStore(pupil)
    games.save(game(), "lost")
    pupil_side.record_game(pupil, homework.id, "lost", "lost", 0, 0, 9)
    for erase in (
        lambda: pupil.delete_account(school.cards[0].code),
        lambda: games.delete(["lost"]),
    ):
        with pytest.raises(NotAllowedError):
            erase()
    assert games.save(game("h8"), "lost") != "lost"
    games.save(noted := game().with_comments({7: "Oops"}), "lost")
    pupil_side.record_game(pupil, homework.id, "lost", "won", 0, 0, 10)
    assert (games.load("lost"), school.homework.work_on(homework)[0][1].mark) == (noted, 0)


def test_a_pupil_who_joined_by_code_may_leave_only_while_they_have_done_nothing(school):
    idle, keen = (school.folder.register(name, "pw")[0] for name in ("idle", "keen"))
    for session in (idle, keen):
        session.join_class(school.classroom.school_class().code)
    SavedGameStore(keen).save(game())
    date_new_work(school.classroom)
    idle.delete_account("pw")
    for session, password in ((keen, "pw"), (school.pupil(), school.cards[0].code)):
        with pytest.raises(NotAllowedError):
            session.delete_account(password)


def test_nobody_becomes_a_teacher_on_a_pupils_computer(school, tmp_path):
    for pupil in (school.send(tmp_path / "by-stick"), school.join(tmp_path / "by-network")):
        with pytest.raises(NotAllowedError, match="nobody can register as a teacher"):
            pupil.folder.register("me", "pw", Role.TEACHER)
        assert not backup.may_back_up(pupil.folder.guest())


def test_two_imports_at_once_add_each_pupil_once(school):
    roster, both_have_looked = [Pupil("Bo"), Pupil("Cy", "7")], Barrier(2, timeout=60)

    def enrol(_number):
        return school.classroom.enrol(roster, lambda _done, _total: both_have_looked.wait())

    with ThreadPoolExecutor(2) as pool:
        assert sorted(map(len, pool.map(enrol, range(2)))) == [0, 2]
    assert len(school.classroom.pupils()) == 5


def test_an_import_that_fills_the_disk_adds_nobody(school, monkeypatch):
    write, room = Store.write, iter(range(5))

    def filling(store, name, data):
        if next(room, None) is None:
            raise DiskFullError("full")
        write(store, name, data)

    monkeypatch.setattr(Store, "write", filling)
    with pytest.raises(DiskFullError):
        school.classroom.enrol([Pupil(name) for name in ("Bo", "Cy", "Di", "Ed")])
    assert len(school.folder.directory.accounts()) == 4


def test_no_flipped_bit_in_the_signer_is_accepted(school, tmp_path):
    school.send(tmp_path / "pc")
    data, folder = (tmp_path / "pc.gomoku-homework").read_bytes(), DataFolder.open(tmp_path / "new")
    start = data.index(b'"signer":"') + 10
    for bit in range(8 * start, 8 * (start + 64)):
        flipped = bytearray(data)
        flipped[bit // 8] ^= 1 << bit % 8
        (tmp_path / "flipped").write_bytes(flipped)
        with pytest.raises(SyncError):
            receive_homework(folder, tmp_path / "flipped")
    assert receive_homework(folder, tmp_path / "pc.gomoku-homework").is_news


def test_handing_in_never_replaces_anothers_file_or_invents_a_stick(school, tmp_path):
    computer, stick = school.send(tmp_path / "pc").folder.path, tmp_path / "stick"

    def save(index, out):
        card = school.cards[index]
        user = "--user", card.account.username, "--password-stdin", "--json"
        return run_cli("--data-dir", computer, "class", "hand-in", out, *user, stdin=card.code)

    assert "Is the stick plugged in?" in save(0, f"{stick}/").refusal and not stick.exists()
    first, again, second = (save(index, stick).objects[0]["path"] for index in (0, 0, 1))
    assert first == again == str(stick) != second
    collected_files = collect(school.teacher, [stick, tmp_path])
    assert [each.pupil.number for each in collected_files] == ["001", "002"]


def test_damaged_work_is_called_damaged_until_the_pupils_copy_mends_it(school, tmp_path):
    homework = school.homework.assign("Week 1", puzzles=[FIVE_IN_ONE])
    pupil_side.record_attempt(pupil := school.send(tmp_path / "pc"), homework, attempt())
    school.collect(pupil)
    next(school.folder.path.glob("users/*/homework/*.pkl")).write_bytes(b"spoilt")
    for _run in range(2):
        export_marks(report := ClassReport(school.classroom), tmp_path / "marks.csv")
        with (tmp_path / "marks.csv").open(encoding="utf-8-sig") as file:
            assert list(csv.reader(file))[1][3:5] == ["", "Work damaged"]
        assert report.rows[0].missing == []
    school.collect(pupil)
    work = school.homework.work_on(homework)[0][1]
    assert (work.status, work.mark) == (HomeworkStatus.HANDED_IN, 100)


def test_a_backup_is_restored_into_the_root_of_a_drive(school, tmp_path):
    backup.back_up(school.teacher, tmp_path / "drive.zip")
    (system := tmp_path / "drive" / "System Volume Information").mkdir(parents=True)
    assert backup.free_folder(system.parent, tmp_path / "drive.zip") == system.parent
    inode = system.parent.stat().st_ino
    assert len(restored(school, system.parent).classroom.pupils()) == 3
    assert system.is_dir() and system.parent.stat().st_ino == inode
    assert list(system.parent.glob(".*")) == []
