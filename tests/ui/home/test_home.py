"""A pupil's first minutes, the home screen and the progress page, through the window."""

import time

import pytest

from gomoku import parse_point, parse_position
from tutor.common.concepts import Concept
from tutor.course.attempts import AttemptLog
from tutor.course.exercises import Attempt
from tutor.home.activity import record_finished_game
from tutor.i18n import _
from tutor.play.game import Game, GameTerms
from tutor.ui.shell.routes import LessonRoute, OpeningListRoute, PlayRoute, SignInRoute

ALMOST = parse_position("h8a1i8a3j8a5k8a7")


def click(window, *labels):
    for label in labels:
        window.settle()
        window.click(label)
    window.settle()


def arrive(window, *labels):
    window.show(SignInRoute())
    click(window, "Play as guest", *labels)


def try_puzzles(session, count, solved=True):
    for item in range(count):
        attempt = Attempt(f"p{item}", (Concept.VCF,), solved, at=time.time(), rating=700)
        AttemptLog(session).add(attempt)


def test_a_newcomer_makes_five_wins_a_guided_game_and_is_led_to_lesson_one(window):
    arrive(window, "I am new to the game")
    window.play("a1")
    assert window.sees("Not there. Try the ring.")
    window.play("g5")
    assert window.screen.board.position.outcome
    for point in ("e5", "e8"):
        window.click("Next")
        window.play(point)
    click(window, "Play Pip the Chick")
    flow = window.screen.flow
    assert flow.game.terms.guided and flow.guarded
    flow.begin(Game(flow.game.terms, ALMOST, rated=False))
    window.play("l8")
    window.settle()
    assert window.sees("First win")
    click(window, "Continue", "Start the lesson")
    assert window.app.route == LessonRoute(lesson_id="five")


def test_a_club_player_is_asked_once_and_meets_a_fitting_opponent(window):
    arrive(window, "I am a club player", "One game")
    assert window.screen.flow.game.terms.level >= 4
    window.restart()
    arrive(window)
    assert window.app.is_on(PlayRoute)
    click(window, "Home")
    assert window.sees("Today's ten minutes")


def test_passing_every_position_of_the_placement_starts_at_the_beginning(window):
    arrive(window, "Not sure? Try six positions", *["Next position"] * 5, "Finish")
    assert window.sees("You solved 0 of 6.")
    click(window, "Continue")
    assert window.sees("Win your first game")


def test_a_right_answer_makes_the_placement_harder(window):
    arrive(window, "Not sure? Try six positions")
    placement = window.screen.placement
    first = placement.puzzle
    click(window, "中文", "English")
    view = window.screen.view
    while not placement.answers:
        window.play(view.practice.question.answers[0])
        window.elapse(3000)
        window.settle()
    assert placement.answers == [True]
    assert placement.puzzle.rating > first.rating


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_day_ends_with_a_summary_and_progress_leads_with_it(window, language):
    window.resize("1008x690")
    arrive(window, "I have played a bit")
    try_puzzles(window.app.session, 5)
    record_finished_game(
        window.app.session, Game(GameTerms(opponent="level3"), ALMOST.play(parse_point("l8")))
    )
    window.app.set_language(language)
    window.settle()
    assert window.sees(_("That is today's practice done!"))
    assert window.sees(_("On a roll"))
    assert window.clipped() == []
    assert window.button(_("Play {name}").format(name=_("Bun the Pig")))
    click(window, _("See my progress"))
    assert window.texts().index("5") < window.texts().index(_("Game rating"))
    assert window.clipped() == []


def test_home_leads_to_the_openings_that_are_due(window):
    arrive(window, "I am a club player")
    assert not window.sees("Openings to go over")
    AttemptLog(window.app.session).add(Attempt("opening-name-D4", (), True, at=time.time() - 10**7))
    window.go("Progress")
    click(window, "Home", "Openings to go over: 1")
    assert window.app.is_on(OpeningListRoute)


def test_progress_says_which_games_count(window):
    window.as_guest(PlayRoute(position=ALMOST, terms=GameTerms(opponent="uct")))
    window.play("l8")
    try_puzzles(window.app.session, 3, solved=False)
    window.go("Progress")
    window.settle()
    assert not window.sees("game won")  # It began one move from the end.
    won = Game(GameTerms(opponent="uct"), ALMOST.play(parse_point("l8")))
    record_finished_game(window.app.session, won)
    window.app.rebuild()
    window.settle()
    assert window.sees("game won")
    assert window.sees("Games against UCT, the classic search or a friend do not count")
    assert not window.sees("You often miss")  # Three puzzles prove no weakness.
