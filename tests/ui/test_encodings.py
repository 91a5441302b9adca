from accounts import Role
from tutor.classroom.roster.classroom import Classroom
from tutor.data.games import Games
from tutor.ui.shell.routes import ClassRosterRoute, RecordsRoute


def test_records_wait_until_their_encoding_is_confirmed(window, tmp_path, monkeypatch):
    inbox = tmp_path / "inbox"
    inbox.mkdir()
    (inbox / "a.sgf").write_bytes("(;PB[최수빈];B[hh])".encode("cp949"))
    (inbox / "b.sgf").write_bytes("(;PB[谢伟];B[aa])".encode())
    monkeypatch.setattr("tkinter.filedialog.askdirectory", lambda **_: str(inbox))
    window.as_guest(RecordsRoute())
    games = Games(window.app.session)
    window.click("Import…")
    window.click("Choose a folder…")
    window.settle()
    assert window.sees("a.sgf (") and len(games.entries()) == 1
    window.choose("EUC-KR")
    assert window.sees("a.sgf (cp949): 최수빈")
    window.click("Import these files")
    window.settle()
    assert window.sees("Added: 2")
    assert {games.load(entry.id).black for entry in games.entries()} == {"최수빈", "谢伟"}


def test_a_roster_is_read_again_in_the_encoding_chosen(window, tmp_path):
    (tmp_path / "a.csv").write_bytes("Name\n최수빈\n정하늘".encode("cp949"))
    teacher = window.app.folder.register("teacher", "pw", Role.TEACHER)[0]
    screen = window.enter(teacher, ClassRosterRoute(class_id=Classroom.create(teacher, "3A").id))
    screen.open_file(tmp_path / "a.csv")
    window.settle()
    assert window.sees("The text was read as")
    window.choose("EUC-KR")
    window.settle()
    assert [pupil.name for pupil, _is_new in screen.table.rows] == ["최수빈", "정하늘"]
    assert not window.sees("The text was read as")
