import pytest

from gomoku import Proof, parse_point
from tests.boards import setup
from tutor.common.concepts import Concept
from tutor.course.attempts import AttemptLog
from tutor.course.exercise_flow import NO_HELP, HelpLimits
from tutor.course.exercises import Exercise, ExerciseGoal

BLOCK = Exercise("block", setup("g8 a1", "h7 h8 h9"), ExerciseGoal.BLOCK, target="open-three")
OPEN_FOUR = Proof(parse_point("j8"), otherwise=Proof(parse_point("k8")))
WIN = Exercise(
    "win",
    setup("g8 h8 i8", "g9 h7"),
    ExerciseGoal.WIN,
    (Concept.FOUR,),
    (OPEN_FOUR.move,),
    OPEN_FOUR,
)


@pytest.fixture
def view(window):
    from tutor.ui.course.exercise_view import ExerciseView
    from tutor.ui.shell.screen import Screen

    screen = window.app.screen = Screen(window.app)
    screen.pack(fill="both", expand=True)
    reported = []
    view = ExerciseView(screen, on_attempt=reported.append)
    view.reported = reported
    return view


def wait_for_the_reply(window, view):
    window.settle()
    window.wait(lambda: view.board.position == view.practice.position())


def test_a_wrong_block_is_refuted_and_the_whole_try_is_saved(window, view):
    view.start(BLOCK)
    window.settle()
    window.play("h11")
    wait_for_the_reply(window, view)
    assert window.sees("h11 leaves the open three h7-h9 unblocked.")
    assert view.board.position.moves[-1] == parse_point("h6")
    window.click("Try again")
    window.click("Hint")
    window.play("h10")
    window.settle()
    assert window.sees("Solved, with help.")
    (attempt,) = AttemptLog(window.app.session).all()
    assert [attempt] == view.reported
    assert (attempt.solved, attempt.hints, attempt.undos) == (True, 1, 1)
    assert attempt.wrong_moves == (parse_point("h11"),)


def test_the_next_click_tries_again_while_the_refutation_is_told(window, view):
    view.start(BLOCK)
    window.settle()
    window.play("h11")
    wait_for_the_reply(window, view)
    assert window.sees("White plays h6: an open four.")
    window.play("h6")
    assert window.sees("That is it!")


def test_a_win_is_played_out(window, view):
    view.start(WIN)
    window.play("j8")
    wait_for_the_reply(window, view)
    assert window.sees("Keep going") and not view.reported
    window.play(view.practice.question.answers[0])
    assert view.board.position.outcome and view.reported[0].score == 1


def test_homework_limits(window, view):
    view.start(BLOCK, NO_HELP)
    window.settle()
    assert not window.sees("Hint")
    window.play("a5")
    assert not window.sees("Try again") and view.practice.is_over
    assert not view.reported[0].solved
    view.start(WIN, HelpLimits(show_answer=False))
    window.click("Give up")
    assert view.board.position == WIN.position
    assert window.sees("We will leave this one here.")  # There may be no next one.


def test_leaving_half_way_keeps_the_wrong_move(window, view):
    view.start(BLOCK)
    window.settle()
    window.play("a5")
    view.destroy()
    window.settle()
    assert [attempt.wrong_moves for attempt in AttemptLog(window.app.session).all()] == [
        (parse_point("a5"),)
    ]


def test_an_exercise_with_no_answer_says_so(window, view):
    view.start(Exercise("none", setup("h8"), ExerciseGoal.MAKE, target="five"))
    window.settle()
    assert window.sees("no move does what this exercise asks")


def test_an_attempt_waits_for_a_folder_that_is_away(window, view, tmp_path):
    home = window.app.folder.path
    view.start(BLOCK)
    window.settle()
    home.rename(tmp_path / "unplugged")
    window.play("h10")
    window.wait(lambda: window.sees("kept in memory"))
    (tmp_path / "unplugged").rename(home)
    assert window.app.saves.flush(60)
    assert [attempt.solved for attempt in AttemptLog(window.app.session).all()] == [True]
