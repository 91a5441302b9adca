from accounts import Role
from tutor.classroom.roster.classroom import Classroom
from tutor.ui.shell.routes import AddPupilsRoute


def test_a_roster_is_read_again_in_the_encoding_chosen(window, tmp_path):
    (tmp_path / "a.csv").write_bytes("Name\n최수빈\n정하늘".encode("cp949"))
    teacher = window.app.folder.register("teacher", "pw", Role.TEACHER)[0]
    screen = window.enter(teacher, AddPupilsRoute(class_id=Classroom.create(teacher, "3A").id))
    screen.open_file(tmp_path / "a.csv")
    window.settle()
    assert window.sees("The text was read as")
    window.choose("EUC-KR")
    window.settle()
    assert [pupil.name for pupil, *_status in screen.table.rows] == ["최수빈", "정하늘"]
    assert not window.sees("The text was read as")
