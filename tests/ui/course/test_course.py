import pytest

from accounts import Role
from gomoku import Rule
from tests.ui.driver import text_of
from tutor.coach.concepts import Concept
from tutor.course import lesson_store as lessons
from tutor.course.attempts import Attempts
from tutor.course.exercises import Attempt
from tutor.course.puzzles import matching


def open_screen(window, name, **arguments):
    window.as_guest(name, **arguments)
    window.settle()
    return window.screen


def solve(window):
    window.settle()
    view = window.screen.view
    while view.practice and not view.practice.is_over:
        view.step(len(view.practice.moves))
        window.play(view.practice.question.answers[0])
        window.settle()


def test_a_lesson_from_the_list_to_the_next_lesson(window):
    open_screen(window, "lessons")
    window.choose("Renju")
    window.wait(lambda: window.sees("16. Openings"))
    next(each for each in window.widgets() if text_of(each) == "Start").invoke()
    window.wait(lambda: window.sees("Step 1 of 6 · Renju"))
    for _step in range(5):
        solve(window)
        window.click("Next")
    solve(window)
    window.click("Finish")
    assert window.sees("You have solved 3 of the 3 exercises.")
    window.click("Next lesson")
    window.wait(lambda: window.sees("Fours and open fours"))
    window.app.back()
    window.wait(lambda: window.sees("★★★"))
    assert window.button("Read again")


def test_a_skipped_exercise_is_offered_again(window):
    open_screen(window, "lesson", lesson_id="five", step=5)
    window.click("Finish")
    window.click("Try the rest")
    assert window.sees("Step 1 of 6")


def test_a_lesson_keeps_its_place_in_the_other_language(window):
    open_screen(window, "lesson", lesson_id="forbidden")
    assert window.screen.view.board.find_withtag("forbidden")
    window.click("Next")
    assert not window.screen.view.board.find_withtag("forbidden")
    window.app.set_language("zh")
    window.wait(lambda: window.sees("现在红叉藏起来了"))
    solve(window)
    assert window.sees("三三") and window.clipped() == []


def test_a_lesson_as_homework_reports_and_limits(window):
    reported = []
    open_screen(window, "lesson", lesson_id="five", step=2, on_attempt=reported.append, max_hints=0)
    assert window.button("Hint").instate(["disabled"])
    solve(window)
    assert [attempt.solved for attempt in reported] == [True]
    assert window.sees("column h, row 10")


def test_a_teacher_adds_a_lesson_once_it_is_sound(window, tmp_path, monkeypatch):
    path = tmp_path / "ours.toml"
    for name in ("asksaveasfilename", "askopenfilename"):
        monkeypatch.setattr(f"tkinter.filedialog.{name}", lambda **_options: str(path))
    teacher, _code = window.app.folder.register("teacher", "long password", Role.TEACHER)
    window.enter(teacher, "lessons")
    window.click("Save an example…")
    window.settle()
    sound = path.read_text(encoding="utf-8")
    path.write_text(sound.replace('"g7 h8 i9"', '"g7"'), encoding="utf-8")
    window.click("Add a lesson…")
    window.wait(lambda: window.sees("step 2: the coach finds no forced win"))
    window.click("OK")
    path.write_text(sound, encoding="utf-8")
    window.click("Add a lesson…")
    window.wait(lambda: window.sees("17. My first lesson"))
    (lessons.lesson_folder(window.app.folder) / "broken.toml").write_text("title = 1")
    window.app.rebuild()
    window.wait(lambda: window.sees("broken.toml: title must be text"))


def test_a_puzzle_raises_the_rating_and_leads_to_another(window):
    screen = open_screen(window, "puzzles", topic=Concept.TRAP)
    first = screen.puzzle
    assert first.rule is Rule.RENJU and Concept.TRAP in first.themes
    assert window.sees("Your rating: 600") and not window.sees(first.id)
    solve(window)
    assert window.sees(first.id) and screen.sitting.rating > 600
    window.choose("Standard")
    assert screen.puzzle.rule is Rule.STANDARD
    assert [attempt.item for attempt in Attempts(window.app.session).all()] == [first.id]


def test_the_engine_refutes_a_wrong_move_in_a_puzzle(window):
    puzzle = matching(Rule.FREESTYLE, Concept.INITIATIVE)[0]
    screen = open_screen(window, "puzzles", puzzle_id=puzzle.id)
    window.play("a1")
    window.wait(lambda: screen.view.board.position.outcome)
    assert window.sees("Not quite.")
    window.click("Next puzzle")
    assert screen.sitting.rating < 600 and screen.puzzle is not puzzle


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_progress_page_fits_and_leads_to_practice(window, language):
    for at in range(3):
        missed = Attempt(f"p{at}", (Concept.VCF,), False, at=at * 1e6, rating=700)
        Attempts(window.app.folder.guest()).add(missed)
    open_screen(window, "progress")
    window.app.set_language(language)
    window.wait(lambda: window.sees("✕"))
    assert window.clipped() == []
    window.click({"en": "Solve puzzles", "zh": "去做题"}[language])
    window.settle()
    assert Concept.VCF in window.screen.puzzle.themes
