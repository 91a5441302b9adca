"""The turns of a game, with an engine that answers only when the test says so."""

from dataclasses import replace
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gomoku import (
    Analysis,
    Color,
    ForbiddenMoveError,
    Position,
    Rule,
    Rules,
    format_moves,
    parse_moves,
    parse_point,
    parse_position,
)
from storage import plain
from tutor.play.game import TWO_PEOPLE, Game, GameActionRefusedError, GameTerms, parse_game
from tutor.play.turns import EngineJobKind, TurnController


class ManualEngine:
    def __init__(self):
        self.requests = []

    def submit(self, job, *arguments, **callbacks):
        request = SimpleNamespace(arguments=arguments, **callbacks)
        request.cancel = lambda: self.requests.remove(request)
        self.requests.append(request)
        return request

    def answer(self, value):
        self.requests.pop().on_done(value)

    def reply(self, point):
        self.answer(Analysis(Color.WHITE, parse_point(point), 0.5))


def table(position=None, **terms):
    engine, saved = ManualEngine(), []
    flow = TurnController(engine, Game.new(GameTerms(**terms), position), saved.append)
    flow.attach(lambda: None)
    return flow, engine, saved


def play(flow, engine, moves):
    for move in parse_moves(moves):
        if flow.game.computers_turn:
            engine.reply(str(move))
        else:
            flow.play(move)


def moves_of(flow):
    return format_moves(flow.game.position.moves)


def test_a_five_ends_the_game_before_any_reply():
    flow, engine, saved = table()
    play(flow, engine, "h8a1i8a2j8a3k8a4")
    flow.guarded = True
    flow.play(parse_point("l8"))
    assert engine.requests == []
    assert (saved[-1].winner, saved[-1].score) == (Color.BLACK, 1)


def test_the_computer_moves_first_only_after_start():
    flow, engine, _saved = table(side=Color.WHITE)
    flow.play(parse_point("a1"))
    assert (engine.requests, moves_of(flow)) == ([], "")
    flow.begin(Game.new(flow.game.terms))
    engine.reply("h8")
    assert (moves_of(flow), flow.game.can_undo) == ("h8", False)


def test_undo_takes_back_the_pair_or_the_move_being_answered():
    flow, engine, _saved = table()
    play(flow, engine, "h8h9i8i9j8")
    flow.undo()
    assert (moves_of(flow), engine.requests) == ("h8h9i8i9", [])
    flow.undo()
    assert (moves_of(flow), flow.game.undos) == ("h8h9", 2)


@pytest.mark.parametrize(
    ("moves", "left"),
    [("h8a1i8a2j8a3k8a4l8", "h8a1i8a2j8a3k8a4"), ("h8a1i8a2j8a3k9a4l9a5", "h8a1i8a2j8a3k9a4")],
)
def test_undo_after_the_end_goes_on_as_an_unrated_copy(moves, left):
    flow, engine, _saved = table()
    play(flow, engine, moves)
    finished = flow.game
    flow.undo()
    assert (moves_of(flow), flow.game.users_turn, flow.game.rated) == (left, True, False)
    assert flow.game.id != finished.id


def test_undo_takes_back_a_resignation_and_the_computer_carries_on():
    flow, engine, _saved = table()
    play(flow, engine, "h8")
    flow.resign()
    assert (flow.game.winner, engine.requests) == (Color.WHITE, [])
    flow.undo()
    assert (moves_of(flow), flow.waiting) == ("h8", EngineJobKind.REPLY)


def test_switching_the_algorithm_replaces_the_search_and_ends_the_rating():
    flow, engine, _saved = table(opponent="level8")
    play(flow, engine, "h8h9i8")
    flow.set_players("classic", Color.BLACK, 2.0)
    assert [request.arguments[0].opponent for request in engine.requests] == ["classic"]
    assert not flow.game.rated


def test_two_people_take_turns_undo_one_move_and_can_draw_by_passing():
    flow, engine, _saved = table(opponent=TWO_PEOPLE)
    play(flow, engine, "h8h9i8")
    flow.undo()
    play(flow, engine, "pass pass")
    assert (moves_of(flow), flow.game.over, flow.game.winner) == ("h8h9passpass", True, None)


def test_the_moves_of_a_starting_position_stay():
    flow, engine, _saved = table(parse_position("h8h9i8"), side=Color.WHITE)
    play(flow, engine, "j8g8")
    flow.undo()
    assert (moves_of(flow), flow.game.can_undo, flow.game.rated) == ("h8h9i8", False, False)


def test_a_forbidden_move_is_refused():
    flow, _engine, saved = table(parse_position("h8a1i8a3j9a5j10a7", Rules(Rule.RENJU)))
    with pytest.raises(ForbiddenMoveError):
        flow.play(parse_point("j8"))
    assert saved == []


def test_three_steps_are_one_hint_and_homework_limits_hold():
    flow, engine, saved = table(max_hints=1, max_undos=1, homework="week1")
    flow.guarded = True
    flow.next_hint()
    engine.answer("a hint")
    flow.next_hint()
    flow.next_hint()
    assert (flow.hint_step, flow.can_hint, saved[-1].hints) == (3, False, 1)
    play(flow, engine, "h8h9i8i9")
    flow.undo()
    for refused in (flow.next_hint, flow.undo, lambda: flow.set_players("level1", Color.BLACK, 1)):
        with pytest.raises(GameActionRefusedError):
            refused()
    assert moves_of(flow) == "h8h9"


def test_the_guard_holds_a_blunder_until_the_user_decides():
    flow, engine, _saved = table()
    flow.guarded = True
    flow.play(parse_point("a1"))
    engine.answer("a finding")
    assert (moves_of(flow), format_moves(flow.shown.moves), flow.game.hints) == ("", "a1", 1)
    flow.play(parse_point("h8"))
    engine.answer(None)
    engine.reply("h9")
    flow.play(parse_point("a2"))
    engine.answer("a finding")
    flow.insist()
    assert moves_of(flow) == "h8h9a2"


@pytest.mark.parametrize(
    ("moves", "is_lost"),
    [
        ("a1h8a3i8o1j8", False),  # an open three, which can be blocked
        ("a1h8a3i8o1j8o3", True),  # and was not
        ("g8h8a3i8o1j8o3k8", False),  # a four with one end
        ("a1h8a3i8o1j8o3k8", True),  # an open four
        ("a1h8a7i8o1j9o7j10d15j8", True),  # two open threes
        ("a1h8a2i8a3j9o7j10d15j8", False),  # the same, with a four in hand
    ],
)
def test_help_is_resigning_only_where_the_board_shows_a_forced_loss(moves, is_lost):
    game = Game(GameTerms(opponent="level2"), parse_position(moves))
    assert game.help_is_resigning is is_lost
    assert not replace(game, terms=replace(game.terms, homework="week1")).help_is_resigning


def test_help_is_resigning_once_the_computer_has_proved_its_win():
    flow, engine, saved = table(opponent="level7")
    play(flow, engine, "a1h8a7i8o1")
    assert not flow.game.help_is_resigning
    engine.answer(Analysis(Color.WHITE, parse_point("h9"), 1.0, plies_to_win=9))
    assert parse_game(plain(flow.game)).help_is_resigning
    flow.resign_and_play_on()
    lost, copy = saved[-2:]
    assert (lost.is_rated, lost.score, copy.is_rated, copy.over) == (True, 0, False, False)
    assert copy.position == lost.position


def test_the_answer_to_a_marked_threat_is_not_counted_as_seen():
    flow, engine, _saved = table()
    flow.marks_threats = True
    play(flow, engine, "a1h8a3i8o1j8k8")
    assert format_moves(flow.game.unaided_moves()[::2]) == "a1a3o1pass"


def test_a_failed_search_can_be_tried_again():
    flow, engine, _saved = table()
    play(flow, engine, "h8")
    engine.requests.pop().on_error(failure := RuntimeError())
    assert (flow.problem, flow.waiting) == (failure, None)
    flow.proceed()
    engine.reply("h9")
    assert (moves_of(flow), flow.problem) == ("h8h9", None)


def test_each_game_has_a_seed_of_its_own():
    flow, engine, _saved = table(side=Color.WHITE)
    seeds = set()
    for _game in range(3):
        flow.begin(Game.new(flow.game.terms))
        seeds.add(engine.requests[0].arguments[2])
    assert len(seeds) == 3


ACTIONS = ("move", "answer", "undo", "reset", "resign", "swap", "hint", "leave", "guard")


@given(st.lists(st.sampled_from(ACTIONS), max_size=40))
def test_the_engine_is_only_ever_asked_about_the_position_on_the_board(actions):
    flow, engine, _saved = table(rules=Rules(size=7))
    for action in actions:
        game = flow.game
        free = next(iter(game.position.legal_points()), None)
        if action == "move":
            flow.play(free)
        elif action == "answer" and engine.requests:
            answers = {
                EngineJobKind.REPLY: Analysis(game.position.to_move, free, 0.5),
                EngineJobKind.HINT: "hint",
            }
            engine.answer(answers.get(flow.waiting))
        elif action == "undo" and game.can_undo:
            flow.undo()
        elif action == "reset":
            flow.reset(game.terms)
        elif action == "resign":
            flow.resign()
        elif action == "swap":
            flow.set_players("uct", game.terms.side.opponent, 1.0)
        elif action == "hint" and flow.can_hint:
            flow.next_hint()
        elif action == "guard":
            flow.guarded = not flow.guarded
        elif action == "leave":
            flow.detach()
            assert engine.requests == []
            flow.attach(lambda: None)
        asked = [it for one in engine.requests for it in one.arguments if isinstance(it, Position)]
        assert asked == ([flow.game.position] if flow.waiting else [])
        assert (flow.waiting is EngineJobKind.REPLY) == (flow.started and flow.game.computers_turn)
        assert parse_game(plain(flow.game)) == flow.game


def test_stored_games_keep_set_up_stones_and_refuse_nonsense():
    game = Game.new(GameTerms(), parse_position("h8h9i8", Rules(Rule.RENJU, 19)).as_setup())
    data = plain(replace(game, resigned=Color.WHITE))
    assert parse_game(data).position == game.position
    outside = {**data["terms"], "opponent": "cmd:some-engine"}
    for change in ({"hints": "many"}, {"position": None}, {"terms": outside}):
        with pytest.raises(ValueError):
            parse_game(data | change)
