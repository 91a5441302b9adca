from accounts import Role
from tests.ui.course.solving import open_screen, solve
from tutor.course import lesson_store as lessons
from tutor.course.exercise_flow import HelpLimits
from tutor.course.stages import stages
from tutor.ui.shell.routes import CourseRoute, LessonRoute


def click_on_map(window, lesson_id):
    x, y = map(round, window.screen.map.centres[lesson_id])
    window.screen.map.event_generate("<Button-1>", x=x, y=y)
    window.settle()
    window.settle()


def test_a_lesson_from_the_map_to_its_stars_and_the_next_lesson(window):
    open_screen(window, CourseRoute())
    window.choose("Renju")
    window.click("Start here: Five in a row")
    window.wait(lambda: window.sees("· Renju"))
    for _step in window.screen.lesson.steps[1:]:
        solve(window)
        window.click("Next")
    solve(window)
    window.click("Finish")
    assert window.sees("Lesson complete!")
    window.click("Next lesson")
    window.wait(lambda: window.sees("Fours and open fours"))
    window.app.back()
    window.wait(lambda: window.sees(" 3 / "))
    assert window.button("Next: Fours and open fours") and window.clipped() == []


def test_only_the_skipped_exercises_are_offered_again(window):
    open_screen(window, LessonRoute(lesson_id="five", step=3))
    solve(window)
    for _step in window.screen.lesson.steps[3:]:
        window.press("<Next>")
    window.click("Try the rest")
    assert window.sees("Step 3 of")
    window.click("Next")
    assert window.sees("Step 6 of")


def test_a_failed_test_leads_to_a_lesson_and_a_passed_one_to_a_certificate(
    window, tmp_path, monkeypatch
):
    path, test = tmp_path / "mine.html", stages()[0].test
    monkeypatch.setattr("tkinter.filedialog.asksaveasfilename", lambda **_options: str(path))
    open_screen(window, CourseRoute())
    click_on_map(window, test.id)
    window.click("Start the test")
    for number in range(8):
        window.settle()
        assert window.sees(f"Question {number + 1} of 8") and not window.sees("Hint")
        assert window.button("Next").instate(["disabled"])
        window.click("Give up")
        window.click("Next")
        if number == 2:
            window.app.rebuild()
            window.settle()
    assert window.sees("0 out of 8") and window.button("Go over: Five in a row")
    window.click("Take the test again")
    for _question in range(8):
        solve(window)
        window.click("Next")
    window.click("Print my certificate…")
    window.settle()
    assert window.opened == [str(path)] and "8 out of 8" in path.read_text(encoding="utf-8")


def test_a_lesson_keeps_its_place_in_the_other_language(window):
    open_screen(window, LessonRoute(lesson_id="forbidden"))
    assert window.screen.view.board.find_withtag("forbidden")
    window.click("Next")
    assert not window.screen.view.board.find_withtag("forbidden")
    window.app.set_language("zh")
    window.wait(lambda: window.sees("现在红叉藏起来了"))
    solve(window)
    assert window.sees("三三") and window.clipped() == []


def test_a_lesson_as_homework_reports_and_limits(window):
    reported = []
    open_screen(
        window,
        LessonRoute(lesson_id="five", step=2, on_attempt=reported.append, limits=HelpLimits(0)),
    )
    assert window.button("Hint").instate(["disabled"])
    solve(window)
    assert [attempt.solved for attempt in reported] == [True]
    assert window.sees("column h, row 10")


def test_a_teacher_adds_a_lesson_once_it_is_sound(window, tmp_path, monkeypatch):
    path = tmp_path / "ours.toml"
    for name in ("asksaveasfilename", "askopenfilename"):
        monkeypatch.setattr(f"tkinter.filedialog.{name}", lambda **_options: str(path))
    teacher, _code = window.app.folder.register("teacher", "long password", Role.TEACHER)
    window.enter(teacher, CourseRoute())
    window.pick("Save an example…")
    window.settle()
    sound = path.read_text(encoding="utf-8")
    path.write_text(sound.replace('"g7 h8 i9"', '"g7"'), encoding="utf-8")
    window.pick("Add a lesson…")
    window.wait(lambda: window.sees("step 2: the coach finds no forced win"))
    window.click("OK")
    path.write_text(sound, encoding="utf-8")
    window.pick("Add a lesson…")
    window.wait(lambda: window.sees("The lesson has been added."))
    window.settle()
    click_on_map(window, "own-ours")
    assert window.sees("My first lesson")
    window.app.back()
    (lessons.lesson_folder(window.app.folder) / "broken.toml").write_text("title = 1")
    window.app.rebuild()
    window.wait(lambda: window.sees("broken.toml: title must be text"))


def test_the_map_unfolds_only_the_next_lessons_stage_until_another_is_asked_for(window):
    first, second = ({lesson.id for lesson in stage.parts} for stage in stages()[:2])
    open_screen(window, CourseRoute())
    chart = window.screen.map
    assert set(chart.centres) == first
    chart.event_generate("<Button-1>", x=200, y=20)
    assert not chart.centres
    chart.focus_set()
    window.press(*["<Right>"] * (len(first) + 1), "<Return>")
    assert window.app.route.lesson_id == stages()[1].parts[0].id
    window.app.back()
    window.settle()
    window.settle()
    assert set(window.screen.map.centres) == first | second


def test_the_reminder_of_a_five_is_a_picture_of_a_five(window, monkeypatch):
    drawn = []
    monkeypatch.setattr(
        "tutor.ui.course.lesson.thumbnail", lambda _master, at, *_rest: drawn.append(at) or ""
    )
    screen = open_screen(window, LessonRoute(lesson_id="five", step=6))
    assert drawn == [screen.lesson.steps[1].position]
