"""Whether a game is rated is said first, and so is anything that would change that."""

import pytest

from gomoku import Color, Rules, parse_point, parse_position
from tutor.common.audience import Audience
from tutor.data.settings import CHOSEN_AUDIENCE, STARTING_RATING
from tutor.play.game import GUIDED, Game, GameTerms
from tutor.players.game_ratings import RatedResultStore
from tutor.ui.shell.routes import HomeRoute, PlayRoute, ProgressRoute, StudyRoute
from tutor.ui.widgets.board_overlays import Arrow, SymbolOverlay

TERMS = GameTerms(opponent="level2")
LOSING = parse_position("a1h8a3i8a5j8")
LOST = parse_position("a1h8a3i8a5j8o1k8")
WINNING = parse_position("c3o1d4o3e5o5f6o7")


def scores(window):
    window.settle()
    rating = RatedResultStore(window.app.session).rating()
    return rating.results, rating.points


def under_way(window, position=LOSING):
    screen = window.as_guest(PlayRoute(terms=TERMS))
    window.settle()
    screen.flow.begin(Game(TERMS, position))
    return screen.flow


def test_the_screen_says_before_the_first_move_whether_the_game_is_rated(window):
    window.as_guest(PlayRoute(terms=TERMS))
    window.settle()
    assert "Rated" in window.texts() and window.sees("a reset loses it")
    window.click("Classic")
    assert "Not rated" in window.texts() and window.sees("only games against the ladder's")
    window.click("Mimi the Cat")
    assert "Rated" in window.texts() and window.screen.flow.game.terms.level == 4
    window.click("Stop my blunders")
    assert "Not rated" in window.texts() and window.sees("while “Stop my blunders” is on")


@pytest.mark.parametrize(
    ("control", "verb"),
    [("Hint", "Take the hint"), ("Undo", "Undo"), ("Stop my blunders", "Stop my blunders")],
)
def test_help_asks_first_and_then_the_game_costs_nothing(window, control, verb):
    flow = under_way(window)
    window.click(control)
    assert window.sees("Make this game unrated?")
    window.click("Cancel")
    assert flow.is_rated and flow.game.position == LOSING and not flow.waiting
    window.click(control)
    window.click(verb)
    assert "Not rated" in window.texts()
    window.click("Reset")
    window.click("Discard it")
    assert scores(window) == (0, 0)


@pytest.mark.parametrize("control", ["Reset", "Start", "UCT", "Pip the Chick"])
def test_leaving_a_rated_game_is_resigning_and_says_so_first(window, control):
    flow = under_way(window)
    window.click(control)
    assert window.sees("Leaving it is resigning")
    window.press("<Return>")
    assert (flow.game.position, flow.game.terms) == (LOSING, TERMS)
    window.click(control)
    window.click("Resign and leave")
    assert not flow.game.position.stones and scores(window) == (1, 0)
    assert window.app.games().entries()[0].result.winner is Color.WHITE


@pytest.mark.parametrize(("control", "verb"), [("Hint", "Take the hint"), ("Undo", "Undo")])
def test_help_in_a_lost_game_does_not_cancel_the_loss(window, control, verb):
    flow = under_way(window, LOST)
    window.click(control)
    assert window.sees("help now counts as a loss")
    window.click("Cancel")
    assert flow.is_rated and scores(window) == (0, 0)
    window.click(control)
    window.click(verb)
    assert scores(window) == (1, 0) and "Not rated" in window.texts()
    assert flow.game.was_helped and not flow.game.over
    flow.resign()
    assert scores(window) == (1, 0)


def test_nor_does_opening_the_study_board_after_a_restart(window):
    under_way(window, LOST)
    window.restart()
    window.as_guest(ProgressRoute())
    window.settle()
    window.show(StudyRoute(position=LOST))
    window.click("Open it")
    assert window.app.is_on(StudyRoute) and scores(window) == (1, 0)


def test_playing_on_from_elsewhere_asks_too(window):
    flow = under_way(window)
    window.show(PlayRoute(position=WINNING))
    assert flow.game.position == LOSING
    window.click("Resign and leave")
    assert flow.game.position == WINNING and scores(window) == (1, 0)


def test_a_rated_game_waits_through_a_restart_even_behind_a_later_one(window):
    under_way(window)
    window.restart()
    window.as_guest(PlayRoute(position=parse_position("h8h9"), terms=GameTerms(opponent="")))
    window.play("a1")
    window.restart()
    screen = window.as_guest()
    assert scores(window) == (0, 0)
    assert screen.flow.game.position == LOSING and window.sees("It is still rated")


@pytest.mark.parametrize("restarts", [False, True])
def test_a_screen_that_analyses_is_help_even_after_a_restart(window, restarts):
    under_way(window)
    if restarts:
        window.restart()
        window.as_guest(ProgressRoute())
    window.settle()
    for answer in ("Cancel", "Open it"):
        window.show(StudyRoute(position=LOSING))
        assert window.sees("Make this game unrated?") and not window.app.is_on(StudyRoute)
        window.click(answer)
    assert window.app.is_on(StudyRoute)
    window.show(PlayRoute())
    window.settle()
    assert window.screen.flow.game.position == LOSING and "Not rated" in window.texts()


def test_home_returns_to_a_guided_game_and_not_to_the_rules(window):
    window.as_guest(PlayRoute(terms=GUIDED))
    window.app.session.settings.set(STARTING_RATING, 400)
    window.play("h8")
    window.settle()
    window.show(HomeRoute())
    window.settle()
    window.click("Let's go")
    assert parse_point("h8") in window.screen.flow.game.position.stones


def test_a_first_loss_shows_no_number_on_the_card_or_the_progress_page(window):
    under_way(window).resign()
    assert scores(window) == (1, 0) and window.sees("Your rating appears after")
    number = str(round(RatedResultStore(window.app.session).rating().value))
    assert not window.sees(number)
    window.show(ProgressRoute())
    window.settle()
    assert window.sees("Game rating") and not window.sees(number)
    assert window.sees("The games count.") and not window.sees("do not count")


@pytest.mark.parametrize("audience", list(Audience))
def test_a_beginner_sees_no_accuracy_on_the_progress_page(window, audience):
    window.as_guest()
    window.app.session.settings.set(CHOSEN_AUDIENCE, audience.value)
    window.show(ProgressRoute())
    window.settle()
    assert window.sees("Rating over time")
    for text in ("Recent accuracy", "Accuracy over time"):
        assert bool(window.sees(text)) is (audience is not Audience.BEGINNER)


def test_a_win_earns_a_rank_that_home_shows_and_its_ladder_starts_a_game(window):
    under_way(window, WINNING)
    window.play("g7")
    window.settle()
    assert window.sees("a new rank: Beginner!") and window.sees("Your rank: Beginner")
    window.show(HomeRoute())
    window.settle()
    assert window.sees("Beat Bun the Pig with no help to earn the rank Learner.")
    window.click("Bao the Panda")
    assert window.screen.flow.game.terms.level == 5


def test_a_small_board_is_not_rated(window):
    window.as_guest(PlayRoute(terms=GameTerms(Rules(size=9), "level10")))
    assert window.sees("Not rated: the board is smaller")


def test_the_two_sides_threats_differ_in_more_than_colour(window):
    position = parse_position("c3k10d4k11e5k12")
    screen = window.as_guest(PlayRoute(position=position, terms=GameTerms(opponent="")))
    window.click("Mark threats")
    marks = screen.board.overlays
    black, white = (each for each in marks if isinstance(each, Arrow))
    assert black.color != white.color and black.dashed != white.dashed
    shapes = {each.point: each.shape for each in marks if isinstance(each, SymbolOverlay)}
    assert shapes[parse_point("f6")] != shapes[parse_point("k9")]
