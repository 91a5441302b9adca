"""The data folder's screen."""

from tutor.data.folder import current_folder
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
