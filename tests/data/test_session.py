import shutil

import pytest

from accounts import NotAllowedError, Pupil, Role
from storage import FolderGoneError, StorageError
from tests.school import open_school
from tutor.data import folder as folders
from tutor.data.folder import DataFolder, choose_folder
from tutor.data.settings import SettingDefinition


@pytest.fixture
def unforced(tmp_path, monkeypatch):
    monkeypatch.delenv("GOMOKU_TUTOR_HOME")
    monkeypatch.setattr(folders, "_choice_file", lambda: tmp_path / "config" / "choice.txt")
    monkeypatch.setattr(folders, "default_folder", lambda: tmp_path / "default")


def test_which_folder_is_used(unforced, tmp_path, monkeypatch):
    assert DataFolder.open().path.name == "default"
    choose_folder(tmp_path / "共享")
    assert DataFolder.open().path.name == "共享"
    with monkeypatch.context() as forced:
        forced.setenv("GOMOKU_TUTOR_HOME", str(tmp_path / "forced"))
        assert DataFolder.open().path.name == "forced"
        assert DataFolder.open(tmp_path / "given").path.name == "given"
    choose_folder(None)
    assert DataFolder.open().path.name == "default"


def test_a_chosen_folder_that_is_gone_is_not_replaced_by_an_empty_one(unforced, tmp_path):
    shutil.rmtree(choose_folder(tmp_path / "stick").path)
    with pytest.raises(FolderGoneError):
        DataFolder.open()
    assert not (tmp_path / "stick").exists()


def test_a_file_is_not_a_data_folder(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(StorageError, match="not a folder"):
        DataFolder.open(tmp_path / "file")


def test_settings_belong_to_one_user_and_outlast_a_restart():
    DataFolder.open().register("ann", "x")[0].settings.set(SettingDefinition("seconds", 5), 5)
    DataFolder.open().guest().settings.set(SettingDefinition("seconds", "many"), "many")
    folder = DataFolder.open()
    assert folder.sign_in("ann", "x").settings.get(SettingDefinition("seconds", 1.0)) == 5.0
    assert folder.register("bob", "x")[0].settings.get(SettingDefinition("seconds", 1.0)) == 1.0
    assert folder.guest().settings.get(SettingDefinition("seconds", "")) == "many"
    assert folder.guest().settings.get(SettingDefinition("seconds", 1.0)) == 1.0


def test_a_setting_outlasts_a_missing_folder(tmp_path):
    folder = DataFolder.open(tmp_path / "stick")
    settings = folder.guest().settings
    folder.path.rename(tmp_path / "away")
    settings.set(SettingDefinition("a", 1), 1)
    assert settings.get(SettingDefinition("a", 0)) == 1
    (tmp_path / "away").rename(folder.path)
    settings.set(SettingDefinition("b", 2), 2)
    assert folder.guest().settings.get(SettingDefinition("a", 0)) == 1


def test_only_a_user_and_their_own_teacher_reach_their_data():
    folder = DataFolder.open()
    teacher, other_teacher = (folder.register(name, "x", Role.TEACHER)[0] for name in "tu")
    teacher.approve(other_teacher.id)
    ann, bob = (folder.register(name, "x")[0] for name in ("ann", "bob"))
    ann.space("notes").write("a", [1])
    with pytest.raises(NotAllowedError):
        teacher.space_of(ann.id, "notes")

    code = folder.classes.create(teacher.id, "3A").code
    ann.join_class(code.lower())
    bob.join_class(code)
    assert [pupil.name for pupil in teacher.students()] == ["ann", "bob"]
    assert teacher.space_of(ann.id, "notes").read("a", list) == [1]
    for outsider in (bob, other_teacher, folder.guest()):
        assert outsider.students() == []
        with pytest.raises(NotAllowedError):
            outsider.space_of(ann.id, "notes")


def test_a_recovery_code_does_not_let_an_enrolled_pupil_leave_the_class():
    school = open_school()
    (card,) = school.classroom.enrol([Pupil("No Number")])
    pupil = school.folder.sign_in("No Number", card.code)
    for _ in range(2):
        pupil.new_recovery_code(card.code)
        with pytest.raises(NotAllowedError, match="Ask your teacher"):
            pupil.delete_account(card.code)
    assert pupil.school_class().id == school.classroom.id
