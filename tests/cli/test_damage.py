import pytest

from tests.commands import run_cli
from tests.school import FIVE_IN_ONE, attempt, open_school
from tutor.classroom.homework import pupil_side
from tutor.data import damaged_file_messages
from tutor.data.folder import DataFolder


@pytest.fixture
def school():
    return open_school()


def as_teacher(*arguments):
    return run_cli("class", *arguments, "--user", "teacher", "--password-stdin", stdin="pw\n")


def spoil(path):
    path.write_bytes(path.read_bytes()[:-1] + b"?")
    return path


def spoil_work(pupil):
    space = pupil.space("homework")
    space.write("week-1", [])
    return spoil(space.path / "week-1.pkl")


def test_every_run_names_the_file_and_whose_it_was(school, tmp_path):
    pupil = school.pupil(2)
    path = spoil_work(pupil)

    def assert_warns(result):
        [line] = result.err.splitlines()
        assert result.status == 0
        assert f"A file of Ann Lee cannot be read. {path} is damaged" in line

    assert_warns(as_teacher("list"))  # which never reads it
    assert pupil.space("homework").read("week-1", list) is None  # another program sets it aside
    for _run in range(2):
        assert_warns(as_teacher("export", school.classroom.name, tmp_path / "marks.csv"))
    assert_warns(run_cli("convert", "-", "--to", "moves", "--rule", "renju", stdin="h8i9"))
    next(path.parent.glob("*.damaged")).unlink()
    assert as_teacher("list").err == ""


def test_a_mark_of_100_does_not_vanish_silently(school, tmp_path):
    homework, pupil = school.homework.assign("Fives", puzzles=[FIVE_IN_ONE]), school.pupil(2)
    pupil_side.record_attempt(pupil, homework, attempt())
    export = ("export", school.classroom.name, tmp_path / "marks.csv")
    assert as_teacher(*export).err == ""
    assert ',100,"Done"' in (tmp_path / "marks.csv").read_text(encoding="utf-8")
    path = spoil(pupil.space("homework").path / f"{homework.id}.pkl")
    assert f"Ann Lee cannot be read. {path}" in as_teacher(*export).err


def test_the_window_tells_the_owner_and_the_teacher_once(school):
    pupil = school.pupil(2)
    spoil_work(pupil)
    pupil.space("homework").read("week-1", list)
    for session in (pupil, school.teacher):
        [line] = damaged_file_messages.news_for(session)
        assert "Ann Lee" in line
        assert damaged_file_messages.news_for(session) == []
    assert damaged_file_messages.news_for(school.pupil(0)) == []


@pytest.mark.parametrize("name", ["account", "account-spare", "class", "class-spare"])
def test_signing_in_mends_either_copy_from_the_other(school, name):
    area = f"users/{school.teacher.id}" if "account" in name else "classes/*"
    [path] = school.folder.path.glob(f"{area}/{name}.pkl")
    good = path.read_bytes()
    spoil(path)
    assert f"{path} was damaged, but it was only a copy" in as_teacher("list").err
    assert path.read_bytes() == good
    assert as_teacher("list").err == ""


def test_losing_both_copies_is_never_called_harmless(school):
    for path in school.folder.path.glob(f"users/{school.pupil().id}/account*.pkl"):
        spoil(path)
    for _run in range(2):
        lines = damaged_file_messages.warnings(DataFolder.open(), read_all=True)
        assert ["are missing" in line for line in lines] == [True, True]
