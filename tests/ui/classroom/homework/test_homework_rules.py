"""What the window does round homework: locks, credit, reminders, live lists and the register."""

from gomoku import parse_position
from tests.school import FIVE_IN_ONE, attempt, save_reviewed
from tests.ui.classroom.steps import do, select, tick
from tutor.classroom.homework import pupil_side, task_sources
from tutor.classroom.homework.model import GameTask
from tutor.classroom.transfer.collecting import collect
from tutor.common.concepts import Concept
from tutor.course.attempts import AttemptLog
from tutor.course.exercises import Exercise
from tutor.course.lesson_store import course
from tutor.data.games import SavedGameStore
from tutor.data.settings import TERM_START
from tutor.ui.classroom.homework.fields import InstructionsField
from tutor.ui.shell.routes import (
    ClassesRoute,
    ClassSignInRoute,
    DataFolderRoute,
    HomeRoute,
    LabRoute,
    LessonRoute,
    MistakeExamplesRoute,
    PositionEditorRoute,
    PupilHomeworkRoute,
    StudyRoute,
)
from tutor.ui.shell.screen import REREAD_MILLISECONDS


def opens(window, screen):
    window.show(screen)
    window.settle()
    return window.app.route == screen


def test_help_is_locked_in_the_middle_of_homework_with_no_hints(window, school):
    homework = school.homework.assign("Test", puzzles=[FIVE_IN_ONE], max_hints=0)
    window.enter(school.pupil(), PupilHomeworkRoute())
    window.settle()
    assert opens(window, StudyRoute()) and opens(window, PupilHomeworkRoute())
    do(window, "Start")
    window.enter(
        pupil := school.pupil(), PupilHomeworkRoute()
    )  # Signing in again does not lift it.
    assert not any(
        opens(window, name) for name in (StudyRoute(), LabRoute(), PositionEditorRoute())
    )
    assert window.sees("Finish your homework “Test” first") and window.app.why_no_help()
    pupil_side.record_attempt(pupil, homework, attempt(solved=False))
    assert opens(window, StudyRoute())


def test_help_is_locked_until_a_homework_game_ends(window, school):
    school.homework.assign("Game", games=GameTask(), max_hints=0)
    window.enter(school.pupil(), PupilHomeworkRoute())
    do(window, "Start")
    window.play("h8")
    window.settle()
    running = window.screen.flow.game
    assert opens(window, PupilHomeworkRoute()) and not opens(window, StudyRoute())
    window.app.game_store().save(running.resign())
    window.settle()
    assert opens(window, StudyRoute())


def test_an_assigned_lesson_counts_wherever_it_is_done(window, school):
    task = task_sources.lesson_task(course()[0])
    homework = school.homework.assign("Lesson", lessons=[task], max_hints=0)
    step = next(at for at, each in enumerate(course()[0].steps) if each.exercise)
    window.enter(pupil := school.pupil(), LessonRoute(lesson_id=task.lesson_id, step=step))
    do(window, "Show answer")
    window.show(PupilHomeworkRoute())
    window.settle()
    AttemptLog(pupil).add(attempt(task.items[0]))
    window.settle()
    assert school.homework.work_on(homework)[0][1].points_for(task.items[0]) == 0.5


def test_leaving_with_work_not_handed_in_reminds_and_knows_the_stick(window, school, tmp_path):
    homework = school.homework.assign("Week 1", puzzles=[FIVE_IN_ONE])
    pupil = school.send(tmp_path / "pc")
    window.app.use_folder(pupil.folder)
    window.enter(pupil, PupilHomeworkRoute())
    pupil_side.record_attempt(pupil, homework, attempt())
    window.app.close()
    do(window, "Stay")
    window.app.sign_out()
    window.settle()
    assert window.sees(f"saved in {tmp_path}")
    do(window, "Hand in")
    assert not window.app.signed_in
    assert [each.attempts for each in collect(school.teacher, [tmp_path])] == [1]
    window.enter(pupil, PupilHomeworkRoute())
    window.app.sign_out()
    window.settle()
    assert not window.app.signed_in


def test_both_lists_of_homework_keep_up(window, school):
    homework = school.homework.assign("Week 1", puzzles=[FIVE_IN_ONE])
    window.enter(school.teacher, ClassesRoute(page="homework"))
    window.settle()
    select(window, table := window.screen.page.pupils)
    pupil_side.record_attempt(pupil := school.pupil(), homework, attempt())
    window.elapse(REREAD_MILLISECONDS)
    window.settle()
    assert (table.selected[0].id, table.selected[1].mark) == (pupil.id, 100)
    window.enter(pupil, PupilHomeworkRoute())
    window.settle()
    school.homework.assign("Week 2", games=GameTask(), instructions="Take your time.")
    window.elapse(REREAD_MILLISECONDS)
    window.settle()
    assert window.sees("Take your time.")


def test_homework_is_set_to_chosen_pupils_and_printed(window, school, picks, tmp_path):
    window.enter(school.teacher, ClassesRoute(page="homework"))
    picks.append(tmp_path / "sheet.html")
    do(window, "Set homework…", "Add", "Print puzzles…")
    assert (tmp_path / "sheet.html").read_text(encoding="utf-8").count("<svg") == 5
    window.fill("Extra")
    window.choose("Choose pupils…")
    window.settle()
    tick(window, 2)
    window.fill("Fast")
    do(window, "OK", "Set homework", "By question")
    assert len(window.screen.table.rows) == 5
    (homework,) = school.homework.all()
    assert (homework.group, homework.pupils) == ("Fast", (school.cards[2].account.id,))


def test_notes_written_from_the_dashboard_are_the_pupils(window, school):
    game_id = save_reviewed(pupil := school.pupil(), {7: Concept.THREE})
    window.enter(school.teacher, ClassesRoute(page="dashboard"))
    window.settle()
    window.show(
        MistakeExamplesRoute(report=window.screen.page.report, row=None, concept=Concept.THREE)
    )
    do(window, "Review", "Leave a note…", "Well played!")
    assert SavedGameStore(pupil).annotation(game_id).record.tree.note(7).comment == "Well played!"
    window.enter(pupil, HomeRoute())
    window.settle()
    assert window.sees("A note from teacher") and window.sees("Well played!")


def test_the_register_and_the_term_reports(window, school, picks, tmp_path):
    window.enter(school.teacher, ClassesRoute(page="attendance"))
    do(window, "Everyone is here")
    select(window, window.screen.page.table, 1)
    do(window, "Absent")
    assert window.sees("Present: 2 of 3")
    picks.append(tmp_path / "term.html")
    do(window, "Pupils", "Term reports…", "Print…")
    assert (tmp_path / "term.html").read_text(encoding="utf-8").count("<b>1 / 1</b>") == 2


def test_a_term_that_has_not_begun_is_refused_before_a_file_is_asked_for(window, school, picks):
    window.enter(school.teacher, ClassesRoute())
    do(window, "Term reports…")
    window.fill("2099-01-01")
    do(window, "Print…")
    assert window.sees("A term cannot start after today")
    assert not window.app.session.settings.get(TERM_START)


def test_reports_marks_and_backups_are_kept_off_the_pupils_stick(window, school, picks, tmp_path):
    school.send(tmp_path / "pc")
    (drawer := tmp_path / "drawer").mkdir()
    window.enter(school.teacher, ClassesRoute())
    on_the_stick = {path for path in tmp_path.iterdir() if path.is_file()}
    picks += [tmp_path, drawer] * 4
    do(window, "Term reports…", "Print…", "Somewhere else…")
    select(window, window.screen.page.table, 2)
    do(window, "Export…", "Somewhere else…", "Dashboard")
    window.pick("As CSV…")
    do(window, "Somewhere else…")
    window.show(DataFolderRoute())
    do(window, "Back up…", "Somewhere else…")
    assert {path for path in tmp_path.iterdir() if path.is_file()} == on_the_stick
    assert sorted(path.suffix for path in drawer.iterdir()) == [".csv", ".html", ".zip", ".zip"]


def test_a_new_card_is_kept_off_the_pupils_stick(window, school, picks, tmp_path):
    school.send(tmp_path / "pc")
    (drawer := tmp_path / "drawer").mkdir()
    window.enter(school.teacher, ClassesRoute())
    window.settle()
    select(window, window.screen.page.table, 2)
    do(window, "Reset password", "Cancel")
    assert school.pupil(2).name == "Ann Lee"
    picks += [tmp_path, drawer]
    do(window, "Reset password", "Make cards", "Print cards…", "Somewhere else…")
    assert list(tmp_path.glob("*.html")) == [] and len(list(drawer.glob("Ann-Lee-*.html"))) == 1


def test_a_solution_that_leaves_the_key_is_judged_when_the_teacher_looks(window, school, tmp_path):
    unprepared = Exercise("open-three", parse_position("h8a1i8a3j8a5"))
    homework = school.homework.assign("Week 1", puzzles=[unprepared])
    pupil = school.send(tmp_path / "pc")
    pupil_side.record_attempt(pupil, homework, attempt(unprepared.id, line="g8f8k8"))
    school.collect(pupil)
    assert school.homework.work_on(homework)[0][1].is_doubtful
    window.enter(school.teacher, ClassesRoute(page="homework"))
    window.settle()
    work = window.screen.page.pupils.rows[-1][1]
    assert (work.mark, work.is_doubtful) == (100, False)


def test_a_puzzle_that_is_interrupted_after_a_right_move_costs_nothing(window, school):
    homework = school.homework.assign("A", puzzles=[Exercise("a", parse_position("h8a1i8a3j8a5"))])
    window.enter(school.pupil(), PupilHomeworkRoute())
    do(window, "Start")
    window.play("g8")
    window.settle()
    window.app.back()
    window.settle()
    assert school.homework.work_on(homework)[0][1].attempts == ()
    do(window, "Start")
    window.play("k8")
    window.settle()
    window.elapse(2000)
    window.play(str(window.screen.view.practice.question.answers[0]))
    window.settle()
    assert school.homework.work_on(homework)[0][1].mark == 100


def test_a_pupil_at_a_wiped_computer_is_no_newcomer(window, school, tmp_path):
    save_reviewed(school.pupil(2), {7: Concept.THREE})
    AttemptLog(school.pupil(2)).add(attempt())
    window.app.use_folder(school.send(tmp_path / "pc").folder, ClassSignInRoute())
    do(window, "Ann Lee")
    window.fill(school.cards[2].code)
    do(window, "Sign in")
    assert (window.route_type, len(SavedGameStore(window.app.session).entries())) == (HomeRoute, 1)


def test_a_refused_change_keeps_what_was_typed(window, school):
    for title in ("Week 1", "Week 2"):
        school.homework.assign(title, games=GameTask())
    window.enter(school.teacher, ClassesRoute(page="homework"))
    do(window, "Edit…")
    window.widgets(InstructionsField)[0].insert("1.0", "Look at both ends.")
    window.fill("Week 1")
    do(window, "Save")
    assert window.sees("already homework called") and window.sees("Look at both ends.")
    window.fill("Threes")
    do(window, "Save")
    assert school.homework.find("Threes").instructions == "Look at both ends."
