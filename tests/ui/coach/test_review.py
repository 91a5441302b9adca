"""The review and retry screens, driven as a pupil would."""

import pytest

from gomoku import Color, OpeningRule, parse_point
from records import GameRecord
from tests.coach.games import SAVEABLE, reviewed
from tutor.coach.analysis.review import GameToReview
from tutor.coach.audience_choice import audience_of
from tutor.coach.review_store import ReviewStore
from tutor.common.audience import Audience
from tutor.course.attempts import AttemptLog
from tutor.course.mistake_exercises import MistakeExerciseStore
from tutor.data.games import SavedGameStore
from tutor.data.settings import CHOSEN_AUDIENCE
from tutor.play.game import TWO_PEOPLE, GameTerms
from tutor.players.game_ratings import RatedResultStore
from tutor.ui.shell.routes import (
    LabRoute,
    LessonRoute,
    PlayRoute,
    RetryMistakesRoute,
    ReviewRoute,
    StudyRoute,
)

BLUNDER = 6


@pytest.fixture
def review():
    return reviewed(SAVEABLE)


@pytest.fixture
def opened(window, review):
    """The review screen on a stored review, so that no search is needed."""
    window.app.folder.guest().settings.set(CHOSEN_AUDIENCE, "improver")
    ReviewStore(window.app.folder.guest()).cache(review)
    window.as_guest(ReviewRoute(position=review.final, student=Color.WHITE, number=BLUNDER))
    window.wait(lambda: window.screen.view)
    window.settle()
    return window


def test_a_saved_game_is_reviewed_once_and_then_reopens_without_the_engine(
    window, review, monkeypatch
):
    window.app.folder.guest().settings.set(CHOSEN_AUDIENCE, "club")
    record = GameRecord.from_position(review.final, black="Ana", white="Ben", human=Color.WHITE)
    game_id = SavedGameStore(window.app.folder.guest()).save(record)
    window.as_guest(ReviewRoute(game_id=game_id))
    window.wait(lambda: window.sees("White's accuracy"))
    window.settle()
    assert window.sees("Ana against Ben")
    assert window.sees("Last chance to save the game")
    assert list(ReviewStore(window.app.session).summaries()) == [game_id]
    monkeypatch.setattr(window.engine, "submit", None)
    window.as_guest(ReviewRoute(game_id=game_id))
    window.wait(lambda: window.sees("White's accuracy"))


def test_a_review_can_be_cancelled(window, review, monkeypatch):
    window.as_guest(PlayRoute())
    window.show(ReviewRoute(position=review.final))
    with monkeypatch.context() as patch:
        patch.setattr(window.engine, "poll", lambda: None)
        window.wait(lambda: window.sees("Cancel"))
        window.click("Cancel")
    window.settle()
    assert window.app.is_on(PlayRoute)
    assert ReviewStore(window.app.session).load(review.final) is None


def test_a_game_played_under_an_opening_rule_is_reviewed_as_one(window):
    window.app.folder.guest().settings.set(CHOSEN_AUDIENCE, "club")
    window.as_guest(PlayRoute(terms=GameTerms(opponent=TWO_PEOPLE, opening=OpeningRule.SWAP2)))
    for point in ("h8", "a1", "h9"):
        window.play(point)
    window.click("Take White")
    for point in ("a3", "h10", "a5", "h11", "a7", "h12"):
        window.play(point)
    window.settle()
    window.click("Review this game")
    window.wait(lambda: window.sees("White's accuracy"))
    window.settle()
    window.play("h9")
    assert window.sees("Move 3, Black h9: Opening stone")
    assert window.sees("took White. Black was the better side to take.")
    games = SavedGameStore(window.app.session)
    (game_id,) = ReviewStore(window.app.session).summaries()
    saved = GameToReview.of(games.load(game_id))
    assert ReviewStore(window.app.session).load(saved.final, saved.tournament_opening).decisions


def test_a_mistake_is_explained_and_its_stones_light_up(opened):
    assert opened.sees("Black had an open three")
    lit = {str(overlay.point) for overlay in opened.screen.board.overlays}
    assert lit >= {"f6", "g7", "h8", "a15"}
    assert opened.sees("Stones that matter") and opened.sees("The move played")
    assert opened.clipped() == []


def test_the_graph_the_keys_and_the_stones_lead_to_moves(opened):
    from tutor.ui.widgets.chart import LineChart

    (chart,) = opened.widgets(LineChart)
    x, y = chart.pixel_of(4, 0.5)
    chart.event_generate("<Button-1>", x=round(x), y=round(y))
    assert opened.sees("Move 4, White h9")
    opened.press("<Right>")
    assert opened.sees("Move 5, Black f6")
    opened.play("i8")
    assert opened.sees("Move 2, White i8")
    opened.press("<Home>")
    assert not opened.screen.board.position.stones


def test_the_proof_answers_any_defence(opened):
    opened.click("See what happens")
    assert opened.sees("an open four. White cannot block both ends.")
    opened.wait(lambda: opened.sees("five in a row!"))
    opened.click("Try to stop it")
    opened.play("o15")
    assert opened.screen.board.position.outcome.winner is Color.BLACK
    assert opened.sees("five in a row!")
    opened.click("Take back")
    assert parse_point("o15") not in opened.screen.board.position.stones
    opened.click("Best defence")
    assert opened.screen.board.position.outcome.winner is Color.BLACK
    opened.click("Back to the game")
    assert opened.sees("Move 6, White a15")


def test_changing_language_keeps_the_place(opened):
    opened.app.set_language("zh")
    opened.wait(lambda: opened.sees("黑方有活三"))
    assert opened.clipped() == []


def test_play_goes_on_from_before_the_mistake(opened, review):
    from tutor.ui.widgets.board import BoardView

    opened.click("Play it again")
    assert opened.widgets(BoardView)[0].position == review.final.rewind(BLUNDER - 1)


@pytest.mark.parametrize(
    ("item", "screen"), [("Study this position", StudyRoute), ("Open in lab", LabRoute)]
)
def test_other_screens_open_and_lead_back_to_the_same_move(opened, item, screen):
    opened.press("<Left>")
    opened.pick(item)
    assert opened.route_type == screen
    opened.app.back()
    opened.wait(lambda: opened.sees("Move 5, Black f6"))


def test_the_page_is_saved(opened, tmp_path, monkeypatch):
    path = tmp_path / "page.html"
    monkeypatch.setattr("tkinter.filedialog.asksaveasfilename", lambda **_options: str(path))
    opened.pick("Save as a web page…")
    opened.settle()
    assert "Black had an open three" in path.read_text(encoding="utf-8")


def test_retried_mistakes_leave_the_list_of_those_due(opened, review):
    mistakes, flagged = (
        MistakeExerciseStore(opened.app.session),
        review.questions(Color.WHITE, Audience.IMPROVER),
    )
    assert mistakes.due_count() == len(flagged) > 0
    opened.click("Retry my mistakes")
    for left in reversed(range(len(flagged))):
        practice = opened.screen.view.practice
        while not practice.is_over:
            opened.play(practice.question.answers[0])
            opened.settle()
        opened.click("Next position" if left else "Finish")
    opened.wait(lambda: opened.sees("The next position comes back in"))
    assert opened.sees(f"You solved {len(flagged)} of {len(flagged)}")
    assert len(AttemptLog(opened.app.session).all()) == len(flagged)
    assert mistakes.due_count() == 0


def test_a_mistake_that_is_put_right_at_the_second_try_counts_as_solved(window, review):
    window.as_guest(RetryMistakesRoute(review=review, side=Color.WHITE))
    window.play("o1")
    window.click("Try again")
    window.play(review.moves[BLUNDER - 1].best)
    window.settle()
    window.click("Finish")
    assert window.sees("You solved 1 of 1.")


def test_with_no_mistakes_the_retry_screen_says_what_to_do(window):
    window.as_guest(RetryMistakesRoute())
    window.wait(lambda: window.sees("Review a game"))


def test_a_beginner_is_asked_before_being_told_and_ends_at_a_lesson(window, review):
    ReviewStore(window.app.folder.guest()).cache(review)
    window.as_guest(ReviewRoute(position=review.final, student=Color.WHITE))
    window.wait(lambda: window.sees("Where must you play?"))
    assert {str(overlay.point) for overlay in window.screen.board.overlays} == {"f6", "g7", "h8"}
    window.play("a15")
    window.settle()
    assert window.sees("That is what you played in the game.")
    window.play(review.moves[BLUNDER - 1].best)
    assert window.sees("You found it!")
    window.click("And in the game?")
    assert window.sees("Always block an open three.")
    window.click("Next")
    assert window.clipped() == []
    window.click(next(text for text in window.texts() if text.startswith("Lesson: ")))
    assert window.app.is_on(LessonRoute)
    window.app.back()
    window.wait(lambda: window.sees("One thing to practise"))
    window.click("See every move")
    assert window.sees("Key moments") and not window.sees("%")


def test_the_board_facts_are_asked_with_no_engine(window, review, monkeypatch):
    calls = []
    monkeypatch.setattr(
        "tutor.ui.coach.screen.ReviewScreen.submit", lambda *_, **k: calls.append(k)
    )
    window.as_guest(ReviewRoute(position=review.final, student=Color.WHITE))
    window.wait(lambda: window.sees("Where must you play?"))
    window.play("i9")
    assert window.sees("You found it!")
    calls[0]["on_done"](review)
    assert window.sees("You found it!") and window.sees("See every move")


def test_any_empty_point_can_be_asked_about(opened, review):
    opened.play("o1")
    assert opened.sees("What about o1? Blunder") and opened.sees("Black had an open three")
    opened.play("i9")
    opened.wait(lambda: opened.sees("i9 blocks the open three"))
    assert opened.sees(f"{review.moves[BLUNDER - 1].win_rate_before:.0%} before")
    assert opened.clipped() == []
    opened.click("Back to the game")
    assert opened.sees("Move 6, White a15")


def test_after_a_game_between_two_people_each_has_a_walk(window, review):
    ReviewStore(window.app.folder.guest()).cache(review)
    window.as_guest(ReviewRoute(position=review.final))
    window.wait(lambda: window.sees("You won the game here!"))
    window.play("d4")
    window.click("And in the game?")
    window.click("Next")
    assert window.sees("you made an open four")
    window.click("Review for White")
    assert window.sees("Where must you play?")
    assert window.clipped() == []


def test_the_first_moment_shows_before_the_review_ends_and_stays_while_it_is_watched(
    window, review, monkeypatch
):
    calls = []
    monkeypatch.setattr(
        "tutor.ui.coach.screen.ReviewScreen.submit", lambda *_, **k: calls.append(k)
    )
    window.app.folder.guest().settings.set(CHOSEN_AUDIENCE, "club")
    window.as_guest(ReviewRoute(position=review.final, student=Color.WHITE))
    window.settle()
    for move in reversed(review.moves[4:]):
        calls[0]["on_progress"](move)
    window.click("See what happens")
    calls[0]["on_done"](review)
    assert not window.sees("White's accuracy")
    window.click("Back to the game")
    assert window.sees("White's accuracy") and window.sees("Move 6, White a15")


def test_the_audience_follows_the_rating_until_it_is_chosen(window, review):
    guest = window.app.folder.guest()
    ReviewStore(guest).cache(review)
    for number in range(6):
        RatedResultStore(guest).record(f"game{number}", 7, 1.0)
    window.as_guest(ReviewRoute(position=review.final, student=Color.WHITE))
    window.wait(lambda: window.sees("White's accuracy"))
    assert audience_of(window.app.session) is Audience.CLUB
    window.choose("New to the game")
    window.settle()
    assert window.sees("Where must you play?")


def test_a_coordinate_lights_its_point_and_a_term_opens_its_diagram(opened):
    from tutor.ui.coach.linked_text import CoachParagraph

    opened.screen.view.go_to(7)
    opened.settle()
    (sentence,) = opened.widgets(CoachParagraph)

    def reach(words, event):
        x, y, _width, _height = sentence.bbox(sentence.search(words, "1.0"))
        sentence.event_generate(event, x=x + 2, y=y + 2)

    reach("e5-h8", "<Motion>")
    assert len(opened.screen.board.find_withtag("spotlight")) == 2 * 4
    reach("four", "<Button-1>")
    assert opened.sees("Four in a row with both ends free.")
