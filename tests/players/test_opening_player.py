import pytest

from gomoku import Color, GomokuError, Limit, OpeningRule, OpeningState, Rule, Rules, Seat
from tutor.players.gomocup import swap2
from tutor.players.opening_player import OpeningRulePlayer

LIMIT = Limit(nodes=20_000)


def opening(rule, answers="", game_rule=Rule.FREESTYLE):
    return OpeningState(rule, Rules(game_rule), tuple(answers.split()))


@pytest.mark.parametrize("rule", OpeningRule)
def test_two_computers_finish_any_opening_and_a_seed_repeats_it(rule):
    def played():
        play = opening(rule, game_rule=Rule.RENJU)
        while play.turn:
            seat, play = play.turn.seat, OpeningRulePlayer(3).take_turn(play, Limit(nodes=2000))
            assert play.turn is None or play.turn.seat is not seat
        return play

    assert played() == played()


@pytest.mark.parametrize(
    ("stones", "color"), [("h8 a1 i9", Color.BLACK), ("a1 h8 o15", Color.WHITE)]
)
def test_it_takes_the_better_colour(stones, color):
    after = OpeningRulePlayer(1).take_turn(opening("swap2", stones), LIMIT)
    assert after.color_of(Seat.CHOOSER) is color


@pytest.mark.parametrize("rule", ["swap", "swap2"])
def test_its_proposals_are_nearly_level(rule):
    for seed in range(3):
        proposed = OpeningRulePlayer(seed).take_turn(opening(rule), Limit(nodes=60_000))
        assert 0.25 < OpeningRulePlayer().black_chance(proposed, LIMIT) < 0.75


def test_it_keeps_the_fifth_move_that_is_worst_for_black():
    play = opening("rif", "h8 h9 i9 white j10 i8 a1", Rule.RENJU)
    assert OpeningRulePlayer(1).take_turn(play, LIMIT).log[-1] == "a1"


def test_more_offers_are_worse_for_black():
    one, six = (opening("yamaguchi", f"h8 h9 j10 {n} white i9", Rule.RENJU) for n in (1, 6))
    assert OpeningRulePlayer().black_chance(one, LIMIT) > OpeningRulePlayer().black_chance(
        six, LIMIT
    )


@pytest.mark.parametrize(
    ("rule", "answers"),
    [
        ("yamaguchi", "h8 i9 g10 5 white j8"),
        ("yamaguchi", "h8 h9 j10 3 black i9"),
        ("rif", "h8 h9 h10 black i9"),
    ],
)
def test_the_order_of_its_offers_does_not_tell_the_best(rule, answers):
    play = opening(rule, answers, Rule.RENJU)
    offers = [
        OpeningRulePlayer(seed).take_turn(play, Limit(nodes=2000)).offers for seed in range(6)
    ]
    assert len(set(map(frozenset, offers))) == 1 < len({each[0] for each in offers})


def test_it_offers_different_shapes_where_the_stones_are_symmetric():
    play = OpeningRulePlayer(1).take_turn(
        opening("yamaguchi", "h8 h9 h7 8 white h6", Rule.RENJU), LIMIT
    )
    assert len(play.offers) == 8
    assert all(max(abs(x - 7), abs(y - 7)) <= 4 for x, y in play.offers)


@pytest.mark.parametrize(
    ("before", "line", "after", "move"),
    [
        ("", "7,7 8,7 0,0", "h8 i8 a15", None),
        ("h8 i8 a15", "swap", "h8 i8 a15 black", None),
        ("h8 i8 a15", "1, 1", "h8 i8 a15 white", "b14"),
        ("h8 i8 a15", "1,1 2,2", "h8 i8 a15 more b14 c13", None),
        ("h8 i8 a15 more b14 c13", "3,3", "h8 i8 a15 more b14 c13 white", "d12"),
    ],
)
def test_replies_to_swap2board(before, line, after, move):
    play, made = swap2.replied(opening("swap2", before), line)
    assert (" ".join(play.log), made and str(made)) == (after, move)


@pytest.mark.parametrize(
    ("before", "line"),
    [("", "SWAP"), ("", "7,7"), ("", "7,7 7,7 1,1"), ("h8 i8 a15", "7,7"), ("h8 i8 a15", "99,1")],
)
def test_wrong_replies_to_swap2board(before, line):
    with pytest.raises(GomokuError):
        swap2.replied(opening("swap2", before), line)
