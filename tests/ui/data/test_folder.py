"""The data folder's screen."""

from tests.school import open_school
from tutor.classroom.transfer.backup_schedule import backups_in, first_place, second_place
from tutor.data.folder import current_folder
from tutor.ui.data import backup_timer
from tutor.ui.shell.routes import DataFolderRoute


def test_the_windows_build_keeps_its_data_beside_it_wherever_it_moves(
    window, tmp_path, monkeypatch
):
    monkeypatch.delenv("GOMOKU_TUTOR_HOME")
    monkeypatch.setattr("tutor.data.folder._choice_file", lambda: tmp_path / "choice.txt")
    monkeypatch.setenv("GOMOKU_TUTOR_PORTABLE", str(tmp_path / "E"))
    window.show(DataFolderRoute())
    window.click("Keep the data beside the program")
    window.settle()
    assert window.app.folder.path == tmp_path / "E" / "data"
    (tmp_path / "E").rename(tmp_path / "F")
    monkeypatch.setenv("GOMOKU_TUTOR_PORTABLE", str(tmp_path / "F"))
    assert current_folder() == tmp_path / "F" / "data"


def test_a_teachers_backups_make_themselves_and_go_to_a_second_place(window, tmp_path, monkeypatch):
    teacher = open_school(window.app.folder).teacher
    window.enter(teacher, DataFolderRoute())
    window.settle()
    assert window.sees("Do not share the folder") and window.sees("none found")
    window.elapse(backup_timer.FIRST_MILLISECONDS)
    window.wait(lambda: backups_in(first_place(teacher)))

    monkeypatch.setattr("tutor.ui.data.folder.ask_for_folder", lambda *_: tmp_path)
    window.click("Choose a second place…")
    window.wait(lambda: window.sees("gomoku-tutor-backups-"))
    (copy,) = backups_in(second_place(teacher)).values()
    monkeypatch.setattr("tutor.ui.data.folder.ask_to_open", lambda *_: copy)
    window.click("Restore a backup…")
    window.fill("pw")
    window.click("Restore a backup")
    window.wait(lambda: window.sees("The backup is restored"))
