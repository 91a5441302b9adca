"""A folder of either release moves to today's merge, wherever the program is killed."""

import itertools
import time
import zipfile

import pytest

from storage import Store
from tests.release import inside
from tests.release.stored import CLASS, copy_release, sign_in
from tutor.classroom.transfer.collecting import collect
from tutor.classroom.transfer.sending_homework import send_homework
from tutor.data.folder import DataFolder


class KilledError(BaseException):
    pass


def marks(classroom):
    book = inside.TeacherHomeworkService(classroom).gradebook()
    return {pupil.id: [(work.mark, work.status) for work in works] for pupil, works in book}


def kill_after(monkeypatch, writes):
    """Nothing reaches the disk after that, not even from a `finally`."""
    write, count = Store.write, itertools.count()

    def dying(store, *arguments, **options):
        if next(count) >= writes:
            raise KilledError
        write(store, *arguments, **options)

    monkeypatch.setattr(Store, "write", dying)


@pytest.mark.parametrize("version", ["v1", "v2"])
def test_a_kill_at_any_write_leaves_the_old_files_and_the_same_marks(
    tmp_path, monkeypatch, version
):
    monkeypatch.setattr("os.fsync", lambda _descriptor: None)
    whole, killed = (copy_release(tmp_path / name, version) for name in ("whole", "killed"))
    classrooms = [
        inside.Classroom.named(sign_in(each / "school", "teacher"), CLASS)
        for each in (whole, killed)
    ]
    classroom, before = classrooms[1], marks(classrooms[1])
    counters = ("serial.pkl", "editions.pkl")  # which every homework file has always changed
    old = {p: p.read_bytes() for p in killed.rglob("*.pkl") if p.name not in counters}

    def until_done(work, check):
        for attempt in range(200):
            with monkeypatch.context() as patch:
                kill_after(patch, attempt // 2)
                try:
                    work()
                    return attempt
                except KilledError:
                    pass
            check()
        raise AssertionError("It never finishes.")

    def is_unchanged():
        assert {path: path.read_bytes() for path in old} == old

    assert until_done(lambda: send_homework(classroom, tmp_path / "file"), is_unchanged) > 2
    is_unchanged()
    assert marks(classroom) == before
    list(collect(classrooms[0].session, [whole / "pupil.gomoku-work"]))
    work = killed / "pupil.gomoku-work"
    assert until_done(lambda: list(collect(classroom.session, [work])), lambda: None) > 2
    assert marks(classroom) == marks(classrooms[0]) != before
    games = [{p.name for p in each.glob("school/users/*/games/*.pkl")} for each in (whole, killed)]
    assert games[0] == games[1] and Store(killed / "school").check() == []


@pytest.mark.parametrize("version", ["v1", "v2"])
def test_a_folder_is_copied_before_anyone_signs_in(tmp_path, monkeypatch, version):
    release = copy_release(tmp_path / "release", version)
    home, copy = release / "school", release / "school/backups/before-the-update.zip"
    old = {p.relative_to(home).as_posix(): p.read_bytes() for p in home.rglob("*.pkl")}
    DataFolder.open(home).register("newcomer", "pw")
    DataFolder.open(home)
    with zipfile.ZipFile(copy) as archive:
        assert {name: archive.read(name) for name in archive.namelist() if ".pkl" in name} == old
    # A pupil's computer must not be left with a readable copy.
    assert not (DataFolder.open(release / "pupil-computer").path / "backups").exists()
    later = time.time() + 100 * 86_400
    monkeypatch.setattr("time.time", lambda: later)
    for _run in range(2):
        DataFolder.open(home)
        assert not copy.exists()
