"""The classroom through the window: a whole term first, then the screens that it does not visit."""

import csv
import re
from pathlib import Path

import openpyxl
import pytest

from accounts import Role
from tests.school import FIVE_IN_ONE, save_reviewed
from tests.ui.classroom.steps import do, select
from tutor.classroom.homework import pupil_side
from tutor.common.concepts import Concept
from tutor.data.folder import DataFolder
from tutor.data.settings import LANGUAGE
from tutor.ui.shell.routes import (
    AddPupilsRoute,
    AssignHomeworkRoute,
    ClassesRoute,
    ClassSignInRoute,
    DataFolderRoute,
    HomeworkPuzzlesRoute,
    PositionEditorRoute,
    PupilHomeworkRoute,
    ReviewRoute,
    WelcomeRoute,
)


def test_a_class_goes_through_roster_homework_play_collection_review_and_export(
    window, picks, tmp_path
):
    stick, office = tmp_path / "stick", window.app.folder
    stick.mkdir()
    (tmp_path / "list.csv").write_bytes("三班名单\n姓名;学号\n王伟;007\n王伟;008\n".encode("gbk"))
    teacher = office.register("teacher", "pw", Role.TEACHER)[0]
    window.enter(teacher, ClassesRoute())
    do(window, "New class…")
    window.fill("3A")
    picks += [tmp_path / "list.csv", tmp_path / "cards.html"]
    do(window, "OK", "Add pupils…", "Open a file…")
    assert window.sees("2 pupils are called 王伟") and office.directory.find("王伟") is None
    do(window, "Add pupils (2)", "Print cards…", "Close")
    code = re.findall(r">(\d{6})<", (tmp_path / "cards.html").read_text(encoding="utf-8"))[1]

    do(window, "Homework", "Set homework…")
    window.fill("Week 1", "2999-01-01")
    window.screen.sources.solve(FIVE_IN_ONE.position)
    window.settle()
    window.choose("Games against the computer")
    window.choose("5. Club player")
    picks.append(stick)
    do(window, "Add", "Set homework", "Send by USB stick…")
    class_code = window.app.folder.classes.all()[0].code
    assert window.sees(f"asks for the class code: {class_code}")
    do(window, "OK")

    window.app.use_folder(DataFolder.open(tmp_path / "pupils' computer"))
    picks.append(next(stick.iterdir()))
    do(window, "Pick your name", "Open a homework file…")
    window.fill("wrong")
    do(window, "OK")
    assert window.sees("not the class code") and not window.sees("王伟")
    window.fill(class_code)
    do(window, "OK", "王伟 (008)")
    window.fill("wrong")
    do(window, "Sign in")
    assert window.sees("That is not your code")
    window.fill(code)
    do(window, "Sign in")
    assert window.app.is_on(WelcomeRoute)
    window.show(PupilHomeworkRoute())
    window.settle()
    assert window.sees("Week 1") and window.sees("Due on 2999-01-01")
    window.app.show(
        HomeworkPuzzlesRoute(homework_id=pupil_side.my_homework(window.app.session)[0].homework.id)
    )
    for move, then in (("m2", "Try again"), ("l8", "Finish")):
        window.settle()
        window.play(move)
        do(window, then)
    for opener in ("Start", "Continue"):
        do(window, opener)
        # As many as it takes: the computer sometimes needs more than nine moves to win.
        far_apart = (f"{column}{row}" for row in range(1, 16, 2) for column in "acegikmo")
        while not window.screen.flow.game.over:
            window.play(next(far_apart))
            window.settle()
        window.app.back()
    do(window, "Hand in…", "Hand in")
    assert window.sees("Done · Mark: 17")

    window.app.use_folder(office)
    window.enter(teacher, ClassesRoute(page="homework"))
    picks += [stick, tmp_path, tmp_path, tmp_path / "sheet.html"]
    do(window, "Collect work…")
    assert window.sees("王伟2: new games 2, new attempts 3.")
    do(window, "OK")
    select(window, window.screen.page.pupils, 1)
    do(window, "See attempts")
    assert window.sees("王伟2 · Week 1")
    assert [(each.wrong_moves, each.undos) for each in window.screen.table.rows[:1]] == [
        (("m2",), 1)
    ]
    window.app.back()
    do(window, "Dashboard", "Review new games (2)")
    assert window.sees("Games from a set position are not counted")
    assert window.sees("Games reviewed: 2") and window.sees("Not finished (1): 王伟")
    window.pick("For Excel (xlsx)…")
    window.pick("As CSV…")
    do(window, "Worksheet…")

    rows = list(openpyxl.load_workbook(tmp_path / "3A-Marks.xlsx")["Marks"].values)
    assert [row[:6] for row in rows[1:]] == [
        ("007", "王伟", "王伟", None, "Not started", 0),
        ("008", "王伟", "王伟2", 17, "Done", 2),
    ]
    with (tmp_path / "3A-Marks.csv").open(encoding="utf-8-sig") as file:
        assert list(csv.reader(file))[2][:4] == ["008", "王伟", "王伟2", "17"]
    assert "Answer:" in (tmp_path / "sheet-answers.html").read_text(encoding="utf-8")


def test_a_password_is_reset_and_pupils_are_managed(window, school):
    window.enter(school.teacher, ClassesRoute())
    window.settle()
    table = window.screen.page.table
    select(window, table, 2)
    do(window, "Reset password", "Make cards")
    (code,) = (text for text in window.texts() if text.isdigit())
    assert school.folder.sign_in("Ann Lee", code).name == "Ann Lee"
    do(window, "Close", "Edit…")
    window.fill("Anne Lee")
    do(window, "Save")
    select(window, table, 2)
    do(window, "Archive")
    select(window, table, 0)
    do(window, "Erase…", "Erase")
    select(window, table, 0)
    do(window, "Move…", "Move pupils")
    assert [(pupil.name, pupil.archived) for pupil in table.rows] == [("Anne Lee", True)]
    assert school.pupil(1).school_class() is None


def test_a_doubtful_paste_is_explained_and_settled_by_choosing_a_column(window, school):
    screen = window.enter(school.teacher, AddPupilsRoute(class_id=school.classroom.id))
    screen.text.insert("1.0", "Ann Lee\tMrs Lee\nBo Ray\tMr Ray")
    window.wait(lambda: window.sees("The names could be in column 1"))
    window.choose("Column 1")
    window.settle()
    assert [(pupil.name, new) for pupil, new, _number in screen.table.rows] == [
        ("Ann Lee", False),
        ("Bo Ray", True),
    ]


def test_homework_from_every_source(window, school):
    save_reviewed(school.pupil(), {7: Concept.THREE})
    window.enter(school.teacher, ClassesRoute(page="homework"))
    do(window, "Set homework…", "Add")
    for source in ("The class's own mistakes", "A lesson", "Puzzles that I made"):
        window.choose(source)
        do(window, "Make a puzzle…" if "made" in source else "Add")
    assert window.app.is_on(PositionEditorRoute)
    window.play("h8")
    do(window, "Use this position")
    assert window.sees("no forced win")
    do(window, "OK", "Set homework")
    assert window.sees("Give the homework a title")
    do(window, "OK")
    window.fill("Mixed")
    do(window, "Set homework", "Answer key", "Show the answer (Space)")
    assert window.sees("Answer: ")
    assert school.homework.all()[0].describe() == "1 lesson + 6 puzzles"

    window.enter(school.pupil(), PupilHomeworkRoute())
    do(window, "Start")
    assert window.app.is_on(HomeworkPuzzlesRoute) and not window.sees("Show answer")


def test_a_cell_opens_its_games_and_an_error_goes_to_the_projector(window, school):
    game_id = save_reviewed(school.pupil(1), {7: Concept.THREE})
    save_reviewed(school.pupil(1), {9: Concept.FOUR}, "h8g7m2g8m13g9b2g10a1")
    window.enter(school.teacher, ClassesRoute(page="dashboard"))
    window.settle()
    heat_map = window.screen.page.heat_map
    x, y = heat_map.centre_of(1, Concept.THREE)
    heat_map.body.event_generate("<Button-1>", x=x, y=y)
    window.settle()
    assert [case.game.id for case in window.screen.table.rows] == [game_id]
    do(window, "Review")
    assert (window.route_type, window.app.route.number) == (ReviewRoute, 7)
    window.show(ClassesRoute())
    do(window, "Projector")
    assert not window.sees("Answer: g6") and not window.sees("王伟")
    window.press("<space>")
    assert window.sees("Answer: g6")


def test_backing_up_restoring_and_changing_the_folder(window, school, picks, tmp_path, monkeypatch):
    monkeypatch.setattr("tutor.data.folder._choice_file", lambda: tmp_path / "choice")
    window.enter(school.pupil(), DataFolderRoute())
    window.settle()
    assert window.button("Back up…").instate(["disabled"])
    window.enter(school.teacher, DataFolderRoute())
    picks += [tmp_path / "term.zip", tmp_path / "term.zip", tmp_path]
    do(window, "Back up…", "Restore a backup…", "Use it")
    assert window.app.folder.path == Path((tmp_path / "choice").read_text()) == tmp_path / "term"
    window.show(DataFolderRoute())
    assert window.sees(f"the program starts with {school.folder.path}.")
    window.app.back()
    do(window, "Pick your name")
    assert window.sees("Ann Lee")


@pytest.mark.parametrize("language", ["en", "zh"])
def test_no_words_are_cut_off(window, school, language):
    school.homework.assign("Week 1", puzzles=[FIVE_IN_ONE], max_hints=1)
    save_reviewed(school.pupil(), {7: Concept.THREE})
    teacher, pupil, in_class = school.teacher, school.pupil(), {"class_id": school.classroom.id}
    visits = [
        (teacher, ClassesRoute(page=page))
        for page in ("pupils", "homework", "dashboard", "attendance")
    ]
    visits += [(teacher, AddPupilsRoute(**in_class)), (teacher, AssignHomeworkRoute(**in_class))]
    visits += [
        (pupil, route()) for route in (PupilHomeworkRoute, ClassSignInRoute, DataFolderRoute)
    ]
    for session, route in visits:
        session.settings.set(LANGUAGE, language)
        window.enter(session, route)
        window.settle()
        assert (window.route_type, window.clipped()) == (type(route), [])


def test_next_years_list_is_matched_by_name_in_the_preview(window, school):
    screen = window.enter(school.teacher, AddPupilsRoute(class_id=school.classroom.id))
    screen.text.insert("1.0", "001 王伟\n052 王伟\n053 Ann Lee")
    window.wait(lambda: window.sees("Update student numbers"))
    assert screen.table.rows[1][2] == "Was number 002"
    same = "A known name with a new number is the same pupil"
    window.click(same)
    window.settle()
    assert screen.table.rows[1][1:] == (True, "")
    window.click(same)
    window.settle()
    window.click("Update student numbers")
    window.settle()
    assert sorted(pupil.number for pupil in school.classroom.pupils()) == ["001", "052", "053"]
