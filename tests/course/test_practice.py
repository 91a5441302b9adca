import pytest

from gomoku import Color, Ending, five_points, parse_point
from storage import parser, plain
from tests.boards import setup
from tutor.common.concepts import Concept
from tutor.common.errors import UnusableMaterialError
from tutor.course.exercise_flow import NO_HELP, ONE_TRY, ExerciseInProgress, ExerciseStatus
from tutor.course.exercises import Attempt, Exercise, ExerciseGoal
from tutor.course.judge import custom_exercise, judge_move, prepare

OPEN_THREE = setup("g8 h8 i8", "g9 h6")
FOUR_THREE = setup("f8 g8 h8 i9 i10", "e8 h9 g7 j10 k6")


def start(position, goal=ExerciseGoal.WIN, target="", **limits):
    return ExerciseInProgress(prepare(Exercise("x", position, goal, target=target)), **limits)


def play(practice, *names):
    for name in names:
        point = parse_point(name) if isinstance(name, str) else name
        assert practice.accepts(point)
        practice.play(point, judge_move(practice.question, point))
    return practice


def play_out(practice):
    while not practice.is_over:
        play(practice, practice.question.answers[0])
    return practice


@pytest.mark.parametrize("move", ["f8", "j8"])
def test_an_equally_good_answer_is_accepted_and_played_out(move):
    practice = play(start(OPEN_THREE), move)
    assert practice.state is ExerciseStatus.ASKING and practice.feedback() == "Good. Keep going!"
    assert play_out(practice).position().outcome.winner is Color.BLACK
    assert practice.take_attempt().score == 1


def test_a_slower_win_is_not_punished():
    practice = play(start(setup("g8 h8 i8 a1 a2 a3", "g9 h6 m3")), "a4")
    assert "quicker way" in practice.feedback()
    assert play_out(practice).take_attempt().score == 1


def test_a_good_move_can_be_taken_back():
    practice = play(start(FOUR_THREE), "i8")
    practice.undo()
    assert practice.position() == FOUR_THREE and not practice.can_undo


def test_the_defender_resists_as_long_as_it_can():
    practice = start(setup("g8 h8 i9 i10", "a1 b1 c1 o15"))
    longest = practice.exercise.proof.plies
    assert len(play_out(practice).moves) == longest > 5


def test_a_move_that_loses_is_refuted_to_the_five():
    practice = play(start(setup("g8 h8 i8", "c3 c4 c5")), "m13")
    assert practice.state is ExerciseStatus.REFUTED
    assert practice.position().outcome.winner is Color.WHITE
    assert "leaves the open three c3-c5 unblocked" in practice.feedback()


def test_a_move_that_lets_the_win_slip_is_answered_on_the_board():
    practice = play(start(OPEN_THREE), "a1")
    assert practice.state is ExerciseStatus.REFUTED
    assert practice.moves[1] in map(parse_point, ("f8", "j8"))


def test_a_forbidden_move_is_named_and_not_played():
    position = setup("g8 h8 i9 i10 b2 b3 b4", "h9 g6 j10 f10", rule="renju")
    practice = play(start(position), "i8")
    assert "i8 is forbidden to Black: it makes a double three" in practice.feedback()
    assert practice.position() == position and practice.forbidden_point() == parse_point("i8")


def test_a_trap_ends_on_the_forbidden_point():
    position = setup("g8 h8 i9 i10 d3", "e4 f5 g6 a15", Color.WHITE, "renju")
    practice = play(start(position), "h7")
    assert practice.state is ExerciseStatus.SOLVED
    assert practice.position().outcome.ending is Ending.FORBIDDEN_MOVE
    shown = start(position)
    shown.give_up()
    assert all("i8 is forbidden to Black" in each.feedback() for each in (practice, shown))


@pytest.mark.parametrize(("move", "right"), [("f8", True), ("j8", True), ("k8", False)])
def test_every_defence_that_holds_is_accepted(move, right):
    practice = play(start(OPEN_THREE.as_setup(Color.WHITE), ExerciseGoal.DEFEND), move)
    assert (practice.state is ExerciseStatus.SOLVED) == right
    assert (practice.position().outcome is None) == right


def test_a_four_only_puts_the_defence_off():
    practice = play(start(setup("g8 h8 i8", "a1 a2 a3 g9", Color.WHITE), ExerciseGoal.DEFEND), "a4")
    assert practice.state is ExerciseStatus.ASKING
    assert not five_points(practice.position(), Color.WHITE)
    assert play(practice, "j8").state is ExerciseStatus.SOLVED


def test_a_wrong_shape_is_named():
    practice = play(start(setup("h8 i8", "g8"), ExerciseGoal.MAKE, "closed-three"), "h9")
    assert (
        practice.state is ExerciseStatus.REFUTED and "h9 makes the open two" in practice.feedback()
    )


def test_hints_go_from_the_idea_to_the_area_to_the_move():
    practice, key = start(FOUR_THREE), parse_point("i8")
    practice.hint()
    assert practice.feedback() == "Win in 3 moves, with a four-three."
    assert practice.hinted_points() == ()
    practice.hint()
    assert key in practice.hinted_points() and len(practice.hinted_points()) > 1
    practice.hint()
    assert practice.hinted_points() == (key,) and not practice.can_hint
    assert play_out(practice).take_attempt().score == 0


def test_an_attempt_is_given_once_and_survives_storage():
    practice = start(OPEN_THREE, clock=iter([100, 112.5]).__next__)
    assert practice.take_attempt() is None
    play(practice, "a1").undo()
    practice.give_up()
    assert practice.position().outcome.winner is Color.BLACK
    attempt = practice.take_attempt()
    assert (attempt.solved, attempt.undos, attempt.seconds, attempt.at) == (False, 1, 12.5, 112.5)
    assert parser(Attempt)(plain(attempt)) == attempt
    assert practice.take_attempt() is None


def test_any_position_with_a_tactic_becomes_an_exercise():
    attack = custom_exercise("a", FOUR_THREE)
    assert (attack.goal, attack.concepts) == (ExerciseGoal.WIN, (Concept.DOUBLE_THREAT,))
    assert parser(Exercise)(plain(attack)).line() == attack.line()
    assert custom_exercise("b", OPEN_THREE.as_setup(Color.WHITE)).goal is ExerciseGoal.DEFEND
    with pytest.raises(UnusableMaterialError, match="no forced win for either side"):
        custom_exercise("c", setup("h8", "h9"))


def test_an_attempt_keeps_the_moves_that_stand_even_when_it_is_left_half_way():
    interrupted = play(start(FOUR_THREE), "i8")
    assert interrupted.take_attempt() is None  # Nothing was wrong, so it costs nothing.
    interrupted.hint()
    left = interrupted.take_attempt()
    assert (left.solved, left.line) == (False, "i8j8")
    solved = play(start(FOUR_THREE), "a1")
    solved.undo()
    assert play_out(solved).take_attempt().line == "".join(map(str, solved.moves))
    fouls = setup("g8 h8 i9 i10", "h9 g6 j10 f10", rule="renju")
    assert play(start(fouls, ExerciseGoal.FORBIDDEN), "i8").take_attempt().line == "i8"


def test_walking_past_a_five_is_answered_with_that_five():
    practice = play(start(setup("c3 d4 e5 f6", "b2 j3 j4 j5 j6 a9").as_setup()), "j7")
    assert (
        practice.feedback() == "Not quite. There is a better move: you can win with five in a row."
    )


@pytest.mark.parametrize(("goal", "target"), [(ExerciseGoal.MAKE, "five"), (ExerciseGoal.WIN, "")])
def test_six_is_called_six(goal, target):
    position = setup("c3 c4 c6 c7 c8 j3 k3 l3 m3", "i3 a1", rule="standard")
    assert "That is six in a row." in play(start(position, goal, target), "c5").feedback()


def test_the_six_are_marked_and_not_the_twos_that_they_cut():
    position = setup("e8 f8 g8 i8 j8 g9 g10 g11", "d8 f9 g7 h9 h11 i7 j10 e6", rule="standard")
    practice = play(start(position, ExerciseGoal.MAKE, "five"), "h8")
    assert " ".join(map(str, practice.lit_stones())) == "e8 f8 g8 h8 i8 j8"
    assert not practice.line().steps[0].caption.blocked


def test_a_missed_five_is_told_without_the_words_of_later_lessons():
    practice = play(start(setup("h6 h7 h8 h9", "h5 g7 i8 g9"), ExerciseGoal.MAKE, "five"), "h11")
    assert "with no gap" in practice.feedback() and "four" not in practice.feedback()


def test_a_pupil_who_was_told_of_a_four_is_not_said_to_have_seen_it():
    practice = start(setup("h5 g7 i8 a1", "h6 h7 h8 h9"), ExerciseGoal.DEFEND)
    practice.hint()
    said = play(practice, "h10").feedback()
    assert "you blocked it at h10" in said and "saw" not in said


def test_show_answer_takes_back_a_detour_and_names_the_idea():
    position = setup("f8 g8 h8 i9 i10 a1 a2 a3", "e8 h9 g7 j10 k6")
    practice = play(start(position), "a4")
    practice.give_up()
    assert practice.moves == practice.exercise.line()
    assert practice.feedback() == "The idea: play i8 and win with a four-three."
    assert "a four and an open three" in practice.line().steps[0].text


@pytest.mark.parametrize(("limits", "is_shown"), [(ONE_TRY, True), (NO_HELP, False)])
def test_a_missed_last_try_leaves_the_answer_only_where_it_may_be_shown(limits, is_shown):
    practice = play(start(FOUR_THREE, limits=limits), "a1")
    assert practice.is_over and not practice.take_attempt().solved
    practice.give_up()
    assert (practice.moves == practice.exercise.line()) == is_shown
    assert not practice.can_give_up and practice.take_attempt() is None


def test_a_solution_is_praised_for_what_it_did_and_help_is_admitted():
    assert "two threats with one stone" in play_out(start(FOUR_THREE)).feedback()
    helped = start(FOUR_THREE, hint_cost="A hint costs half.")
    assert helped.feedback() == "A hint costs half."
    helped.hint()
    assert play_out(helped).feedback().startswith("Solved, with help.")


@pytest.mark.parametrize(
    ("white", "move", "answer"),
    [
        ("e8 h9 g7 j10 k9", "j8", "j8 makes a four, but White answers at i8. After that"),
        ("e8 h9 g7 j10 k6", "j8", "at i8. That gives White a split three"),
        ("e8 h9 g7 j10 k6", "a1", "a1 makes no four and no open three, so White has time"),
    ],
)
def test_each_way_to_spoil_an_attack_has_its_own_answer(white, move, answer):
    assert answer in play(start(setup("f8 g8 h8 i9 i10", white)), move).feedback()
