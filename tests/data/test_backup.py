import json
import zipfile

import pytest

from storage import NewerVersionError, StorageError
from tests.school import FIVE_IN_ONE, game, open_school
from tutor.classroom.homework import pupil_side
from tutor.data import backup
from tutor.data.folder import DataFolder, folder_within
from tutor.data.games import SavedGameStore


def test_a_restored_folder_has_everything(tmp_path):
    school = open_school()
    school.homework.assign("Week 1", puzzles=[FIVE_IN_ONE])
    game_id = SavedGameStore(school.pupil()).save(game())
    (school.folder.path / "lessons").mkdir()
    (school.folder.path / "lessons" / "第一课.toml").write_bytes(b"text")
    backup.back_up(school.teacher, tmp_path / "all.zip")
    school.classroom.erase(school.cards[0].account)

    restored = backup.restore(
        tmp_path / "all.zip", backup.free_folder(tmp_path, tmp_path / "all.zip")
    )
    pupil = school.pupil(0, restored)
    assert (SavedGameStore(pupil).load(game_id), pupil_side.waiting_homework(pupil)) == (game(), 1)
    assert (tmp_path / "all" / "lessons" / "第一课.toml").read_bytes() == b"text"
    with pytest.raises(StorageError, match="not an empty folder"):
        backup.restore(tmp_path / "all.zip", school.folder.path)


def test_someone_alone_in_a_folder_may_back_it_up():
    folder = DataFolder.open()
    assert backup.may_back_up(folder.guest())
    alone = folder.register("ann", "pw")[0]
    assert (backup.may_back_up(alone), backup.may_back_up(folder.guest())) == (True, False)
    folder.register("bo", "pw")
    assert not backup.may_back_up(alone)


def test_an_interrupted_backup_keeps_the_earlier_one(tmp_path):
    def interrupt(_done, _total):
        raise KeyboardInterrupt

    (tmp_path / "all.zip").write_bytes(b"earlier")
    with pytest.raises(KeyboardInterrupt):
        backup.back_up(open_school().teacher, tmp_path / "all.zip", interrupt)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"earlier"]


@pytest.mark.parametrize(
    ("version", "name", "error"),
    [
        (None, "a.pkl", StorageError),
        (2, "a.pkl", NewerVersionError),
        (1, "../outside.pkl", StorageError),
        (1, "/outside.pkl", StorageError),
        (1, "C:outside.pkl", StorageError),
        (1, "flipped.pkl", StorageError),
    ],
)
def test_a_bad_backup_restores_nothing(tmp_path, version, name, error):
    path = tmp_path / "bad.zip"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("good.pkl", b"fine")
        archive.writestr(name, b"content")
        if version:
            archive.writestr("gomoku-tutor-backup.json", json.dumps({"version": version}))
    if name == "flipped.pkl":
        path.write_bytes(path.read_bytes().replace(b"content", b"cOntent"))
    with pytest.raises(error):
        backup.restore(path, tmp_path / "new")
    assert list(tmp_path.iterdir()) == [path]


def test_a_picked_folder_with_other_things_in_it_gets_a_sub_folder(tmp_path):
    assert folder_within(tmp_path) == tmp_path
    (tmp_path / "holiday.jpg").touch()
    inner = folder_within(tmp_path)
    assert inner == tmp_path / "gomoku-tutor"
    DataFolder.open(inner).register("ann", "pw")
    assert folder_within(inner) == folder_within(tmp_path) == inner
