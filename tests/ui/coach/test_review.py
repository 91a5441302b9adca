"""The review and retry screens, driven as a pupil would."""

import pytest

from gomoku import Color, parse_point
from records import GameRecord
from tests.coach.games import reviewed
from tutor.coach.review_store import Reviews
from tutor.course.attempts import Attempts
from tutor.course.mistakes import Mistakes
from tutor.data.games import Games

BLUNDER = 6


@pytest.fixture
def review():
    return reviewed()


@pytest.fixture
def opened(window, review):
    """The review screen on a stored review, so that no search is needed."""
    Reviews(window.app.folder.guest()).cache(review)
    window.as_guest("review", position=review.final, student=Color.WHITE, number=BLUNDER)
    window.wait(lambda: window.screen.report)
    window.settle()
    return window


def test_a_saved_game_is_reviewed_once_and_then_reopens_without_the_engine(
    window, review, monkeypatch
):
    record = GameRecord.from_position(review.final, black="Ana", white="Ben", human=Color.WHITE)
    game_id = Games(window.app.folder.guest()).save(record)
    window.as_guest("review", game_id=game_id)
    window.wait(lambda: window.sees("White's accuracy"))
    window.settle()
    assert window.sees("Ana against Ben")
    assert window.sees("Ugetsu")
    assert window.sees("Last chance to save the game")
    assert list(Reviews(window.app.session).summaries()) == [game_id]
    monkeypatch.setattr(window.engine, "submit", None)
    window.as_guest("review", game_id=game_id)
    window.wait(lambda: window.sees("White's accuracy"))


def test_a_review_can_be_cancelled(window, review, monkeypatch):
    window.as_guest("review", position=review.final)
    with monkeypatch.context() as patch:
        patch.setattr(window.engine, "poll", lambda: None)
        window.wait(lambda: window.sees("Cancel"))
        window.click("Cancel")
    window.settle()
    assert window.app.screen_name == "play"
    assert Reviews(window.app.session).load(review.final) is None


def test_a_mistake_is_explained_and_its_stones_light_up(opened):
    assert opened.sees("c3 leaves the open three h8-j8 unblocked")
    lit = {str(overlay.point) for overlay in opened.screen.board.overlays}
    assert lit >= {"h8", "i8", "j8", "c3"}
    assert opened.clipped() == []


def test_the_graph_the_keys_and_the_stones_lead_to_moves(opened):
    from tutor.ui.widgets.chart import LineChart

    (chart,) = opened.widgets(LineChart)
    x, y = chart.pixel_of(4, 0.5)
    chart.event_generate("<Button-1>", x=round(x), y=round(y))
    assert opened.sees("Move 4, White g10")
    opened.press("<Right>")
    assert opened.sees("Move 5, Black j8")
    opened.play("h9")
    assert opened.sees("Move 2, White h9")
    opened.press("<Home>")
    assert not opened.screen.board.position.stones


def test_the_proof_answers_any_defence(opened):
    opened.click("Show the proof")
    opened.play("a15")
    assert opened.screen.board.position.outcome.winner is Color.BLACK
    assert opened.sees("Black makes five.")
    opened.click("Take back")
    assert parse_point("a15") not in opened.screen.board.position.stones
    opened.click("Best defence")
    assert opened.screen.board.position.outcome.winner is Color.BLACK
    opened.click("Back to the game")
    assert opened.sees("Move 6, White c3")


def test_changing_language_keeps_the_place(opened):
    opened.app.set_language("zh")
    opened.wait(lambda: opened.sees("c3 没有挡住活三 h8-j8"))
    assert opened.clipped() == []


def test_play_goes_on_from_before_the_mistake(opened, review):
    from tutor.ui.widgets.board import BoardView

    opened.click("Play it again")
    assert opened.widgets(BoardView)[0].position == review.final.rewind(BLUNDER - 1)


@pytest.mark.parametrize(
    ("item", "screen"), [("Study this position", "study"), ("Open in lab", "lab")]
)
def test_other_screens_open_and_lead_back_to_the_same_move(opened, item, screen):
    opened.press("<Left>")
    opened.pick(item)
    assert opened.app.screen_name == screen
    opened.app.back()
    opened.wait(lambda: opened.sees("Move 5, Black j8"))


def test_the_page_is_saved(opened, tmp_path, monkeypatch):
    path = tmp_path / "page.html"
    monkeypatch.setattr("tkinter.filedialog.asksaveasfilename", lambda **_options: str(path))
    opened.pick("Save as a web page…")
    opened.settle()
    assert "open three h8-j8" in path.read_text(encoding="utf-8")


def test_retried_mistakes_leave_the_list_of_those_due(opened, review):
    mistakes, flagged = Mistakes(opened.app.session), review.mistakes(Color.WHITE)
    assert mistakes.due_count() == len(flagged) > 0
    opened.click("Retry my mistakes")
    for _ in flagged:
        practice = opened.screen.view.practice
        while not practice.is_over:
            opened.play(practice.question.answers[0])
            opened.settle()
        opened.click("Next position")
    opened.wait(lambda: opened.sees("The next position comes back in"))
    assert opened.sees(f"You found {len(flagged)} of {len(flagged)}")
    assert len(Attempts(opened.app.session).all()) == len(flagged)
    assert mistakes.due_count() == 0


def test_with_no_mistakes_the_retry_screen_says_what_to_do(window):
    window.as_guest("retry")
    window.wait(lambda: window.sees("Review a game"))
