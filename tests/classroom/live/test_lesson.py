"""The wall, the teacher's orders, and finding an opponent."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from accounts import NotAllowedError
from gomoku import Seat, parse_point
from tests.classroom.live.hosted import until
from tests.classroom.live.samples import ID, POSITION, SHOWN
from tutor.classroom.live import messages as say
from tutor.classroom.live.errors import LiveError
from tutor.classroom.live.game import LiveGame, LivePlayer, LiveTerms
from tutor.classroom.live.pairing import pairs_among
from tutor.classroom.live.room import STUCK_SECONDS
from tutor.common.game_state import GameEnding


def test_the_wall_shows_who_is_here_and_who_is_stuck(lesson):
    first, second = lesson.seat(0), lesson.seat(2)
    first.tell(say.PupilActivity("puzzles", POSITION, awaits_move=True, wrong_tries=2))
    second.tell(say.PupilActivity("play", POSITION, awaits_move=True))
    second.tell(say.RaiseHand(is_up=True))
    one, two = lesson.room.wall()
    assert (one.person.name, one.position, two.hand_is_up) == ("王伟 (001)", POSITION, True)
    assert [one.is_stuck(one.since), two.is_stuck(two.since)] == [True, False]
    assert two.is_stuck(two.since + STUCK_SECONDS + 1)
    lesson.room.pause(True)
    assert not lesson.room.attendee(second.id).is_stuck(two.since + STUCK_SECONDS + 1)
    lesson.room.set_hand(second.id, False)
    second.hears(say.PupilStatus, lambda status: not status.hand_is_up)
    first.close()
    until(lambda: [attendee.is_here for attendee in lesson.room.wall()] == [False, True])


def test_a_question_counts_each_pupils_last_answer_until_it_is_shared(lesson):
    clients, (a1, b2) = [lesson.seat(i) for i in range(3)], map(parse_point, ("a1", "b2"))
    lesson.room.show(SHOWN)
    for client, point in zip([*clients, clients[0]], (a1, a1, b2, b2), strict=True):
        client.tell(say.Vote(ID, point))
    for vote in (say.Vote(ID, parse_point("h8")), say.Vote(ID, None), say.Vote("c" * 24, a1)):
        with pytest.raises(LiveError):
            clients[0].tell(vote)
    assert clients[1].hears(say.TeacherControls, lambda controls: controls.shown).tally is None
    lesson.room.share_answers()
    shared = clients[1].hears(say.TeacherControls, lambda controls: controls.tally).tally
    assert shared == (say.VoteCount(b2, 2), say.VoteCount(a1, 1))
    with pytest.raises(LiveError, match="no longer"):
        clients[0].tell(say.Vote(ID, a1))
    lesson.room.show(replace(SHOWN, id="d" * 24))
    assert lesson.room.tally() == ()


def test_a_latecomer_gets_the_orders_and_a_restart_keeps_all_but_the_pause(lesson):
    lesson.room.show(SHOWN)
    lesson.room.lock_analysis(True)
    lesson.room.pause(True)
    assert lesson.seat(0).hears(say.TeacherControls) == say.TeacherControls(True, True, shown=SHOWN)
    lesson.restart()
    assert lesson.seat(0).hears(say.TeacherControls) == say.TeacherControls(
        False, True, shown=SHOWN
    )


def test_a_challenge_is_declined_or_becomes_a_game_and_ends_the_others(lesson):
    first, second, third = (lesson.seat(index) for index in range(3))
    first.tell(say.Challenge(third.id))
    third.tell(say.AnswerChallenge(first.id, accepts=False))
    assert (
        first.hears(say.PupilStatus, lambda status: status.declined_by).declined_by.id == third.id
    )
    with pytest.raises(LiveError, match="not free"):
        first.tell(say.Challenge(third.id))
    first.tell(say.Challenge(second.id, LiveTerms(size=9, event="World cup")))
    third.tell(say.Challenge(second.id))
    second.hears(say.PupilStatus, lambda status: len(status.invitations) == 2)
    second.tell(say.AnswerChallenge(first.id, accepts=True))
    game = first.hears(say.CurrentGame, lambda current: current.game).game
    assert (game.players[0].id, game.terms) == (second.id, LiveTerms(size=9))
    third.hears(say.PupilStatus, lambda status: status.invited is None)
    assert third.ask(say.ListClassmates()).free == ()
    for client, other in ((third, first), (first, third), (third, third)):
        with pytest.raises(LiveError):
            client.tell(say.Challenge(other.id))


def test_the_teacher_can_turn_off_challenges(lesson):
    first, second = lesson.seat(0), lesson.seat(1)
    first.tell(say.Challenge(second.id))
    lesson.room.allow_challenges(False)
    with pytest.raises(LiveError, match="taken back"):
        second.tell(say.AnswerChallenge(first.id, accepts=True))
    with pytest.raises(LiveError, match="turned off"):
        first.tell(say.Challenge(second.id))


def test_one_click_pairs_all_who_are_free(lesson):
    clients = [lesson.seat(index) for index in range(3)]
    (game,), odd = lesson.room.pair_everyone(LiveTerms())
    assert {odd.id, *(each.id for each in game.players)} == {each.id for each in clients}
    with pytest.raises(LiveError, match="two pupils"):
        lesson.room.pair_everyone(LiveTerms())


@given(st.integers(4, 31))
def test_the_next_round_brings_in_whoever_sat_out_and_sets_winner_against_winner(count):
    ids = [f"pupil-{number:03}" for number in range(count)]
    pairs, odd = pairs_among(ids, [])
    won = GameEnding(Seat.OPENER)
    games = [
        LiveGame(ID, (LivePlayer(a, a), LivePlayer(b, b)), LiveTerms(), "", verdict=won)
        for a, b in pairs
    ]
    again, next_odd = pairs_among(ids, games)
    assert sorted(filter(None, [*sum(again, ()), next_odd])) == ids
    assert odd is None or next_odd != odd
    assert set(again[0]) <= {winner for winner, _loser in pairs}
    assert set(map(frozenset, again[:-1])).isdisjoint(map(frozenset, pairs))


def test_a_pupil_who_moves_to_another_computer_is_not_pulled_back(lesson):
    old = lesson.seat(0, computer="aa")
    new = lesson.seat(0, computer="bb")
    assert old.hears(say.Disconnect) == say.Disconnect(is_over=False)
    for request in (say.RaiseHand(is_up=True), say.EnterRoom("aa", is_back=True)):
        with pytest.raises(NotAllowedError):
            old.tell(request)
    old.close()
    new.tell(say.RaiseHand(is_up=True))
    assert lesson.room.present() == [new.id]
