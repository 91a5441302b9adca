"""Every request, from everybody who might send it."""

import json
from dataclasses import replace

import pytest

from accounts import NotAllowedError, Pupil, Signer, SignInDelayError, WrongPasswordError
from gomoku import parse_position
from tests.classroom.live.hosted import HostedLesson, until
from tests.classroom.live.samples import POINT, REQUESTS, SHOWN
from tests.school import FIVE_IN_ONE
from tests.school import game as saved_game
from tutor.classroom.live import joining, message_encoding, network_thread, sign_in
from tutor.classroom.live import messages as say
from tutor.classroom.live.connection import PupilCredentials
from tutor.classroom.live.errors import LiveError
from tutor.classroom.live.game import LiveTerms
from tutor.classroom.live.host import Host
from tutor.classroom.roster.classroom import Classroom
from tutor.classroom.transfer import network_sync
from tutor.data.folder import DataFolder
from tutor.data.games import SavedGameStore
from tutor.sync import packing

GUARDED = [each for each in REQUESTS if type(each) not in say.OPEN_REQUESTS]
IN_LESSON = [each for each in REQUESTS if type(each) in say.LESSON_REQUESTS]


def refuses_all(client, requests):
    for request in requests:
        with pytest.raises(NotAllowedError):
            client.ask(request)


def test_names_go_only_to_those_who_have_the_lesson_code(lesson, monkeypatch):
    sent, encode = [], message_encoding.encode
    monkeypatch.setattr(
        message_encoding, "encode", lambda *said: sent.append(said[1]) or encode(*said)
    )
    client, secret = lesson.stranger(), lesson.host.code.secret
    with pytest.raises(WrongPasswordError):
        client.class_lists(f"{(int(secret) + 1) % 10**7:07}")
    refuses_all(client, [say.ListNames(b"", b""), say.SignIn(b"", b""), *GUARDED])
    assert joining.locate(str(lesson.host.address)).classes == ()
    for private in ("王伟", "Ann", "三年级", "'teacher'", secret, *lesson.ids):
        assert private not in repr(sent)
    (group,) = client.class_lists(secret)
    assert [each.name for each in group.pupils] == ["王伟 (001)", "王伟 (002)", "Ann Lee"]
    assert secret not in repr(sent) and lesson.room.wall() == []


def test_asking_for_a_name_does_not_show_whether_anybody_has_it(lesson, tmp_path):
    def answers(name):
        who, refusals = say.AskSalt(username=name), set()
        for _ in range(5):
            with pytest.raises(WrongPasswordError) as refusal:
                joining.join(DataFolder.open(tmp_path), lesson.host.address, who, "000000x")
            refusals.add(str(refusal.value))
        (salt,) = {lesson.stranger().ask(who).salt for _ in range(2)}
        return refusals, salt[:7], len(salt)

    assert answers("ann lee") == answers("nobody")


def test_guesses_at_the_lesson_code_are_slowed(lesson, monkeypatch):
    monkeypatch.setattr(sign_in, "WRONG_CODES_AT_ONCE", 0)
    lesson.restart()
    for error in (WrongPasswordError, SignInDelayError):
        with pytest.raises(error):
            lesson.stranger().class_lists("wrong")


def test_teachers_and_another_teachers_pupils_are_strangers(lesson):
    other = lesson.school.other_teacher()
    (card,) = Classroom.create(other, "4B").enrol([Pupil("Bo")])
    lesson.restart()
    visitors = (
        (other.account, "pw"),
        (lesson.school.teacher.account, "pw"),
        (card.account, card.code),
    )
    for account, code in visitors:
        client = lesson.stranger()
        assert [each.name for each in client.class_lists(lesson.host.code.secret)] == ["三年级2班"]
        assert client.ask(say.AskSalt(username=account.username)).salt != account.salt
        with pytest.raises(NotAllowedError):
            client.sign_in(account, code)
        refuses_all(client, [say.AskSalt(account.id), *GUARDED])
        refuses_all(lesson.seat(0), [say.AskSalt(account.id)])


def test_only_its_own_teacher_hosts_a_class_or_pairs_its_pupils(lesson):
    other = lesson.school.other_teacher()
    for session in (other, lesson.school.pupil(), lesson.school.folder.guest()):
        with pytest.raises(NotAllowedError):
            Host(session, lesson.school.classroom.id, ("127.0.0.1", 0))
    (card,) = Classroom.create(other, "4B").enrol([Pupil("Bo")])
    with pytest.raises(NotAllowedError):
        lesson.room.pair(lesson.ids[0], card.account.id, LiveTerms())


def test_a_lesson_for_one_class_keeps_out_the_teachers_other_class(school):
    (card,) = Classroom.create(school.teacher, "4B").enrol([Pupil("Bo")])
    with HostedLesson(school, school.classroom.id) as lesson, pytest.raises(NotAllowedError):
        lesson.stranger().sign_in(card.account, card.code)


def test_a_pupil_may_ask_everything_but_only_for_themselves(lesson):
    ann, first, second = lesson.signed_in(2), lesson.seat(0), lesson.seat(1)
    refuses_all(ann, IN_LESSON)
    with pytest.raises(NotAllowedError):
        ann.sign_in(lesson.school.cards[0].account, lesson.school.cards[0].code)
    lesson.room.show(SHOWN)
    first.tell(say.Challenge(second.id))
    refused = {}
    for request in GUARDED:
        try:
            ann.ask(request)
        except LiveError as error:
            refused[type(request)] = str(error)
    assert set(refused) == {say.Challenge, say.AnswerChallenge, say.PlayMove, say.TakeAction}
    with pytest.raises(LiveError, match="taken back"):
        ann.tell(say.AnswerChallenge(first.id, accepts=True))
    game = lesson.room.pair(first.id, second.id, LiveTerms())
    for request in (
        say.PlayMove(game.id, 0, "h8"),
        *(say.TakeAction(game.id, d) for d in say.GameAction),
    ):
        with pytest.raises(LiveError, match="not your game"):
            ann.tell(request)
    assert lesson.room.referee.game(game.id) == game
    assert [attendee.vote for attendee in lesson.room.wall()] == [None, None, POINT]
    del ann.heard[say.CurrentGame]
    ann.tell(say.EnterRoom("ab", game=game.id))
    assert ann.hears(say.CurrentGame).game is None


@pytest.mark.parametrize("change", ["new_cards", "archive", "erase"])
def test_a_right_that_is_taken_away_ends_at_the_next_request(lesson, change):
    client, pupil = lesson.seat(0), lesson.school.cards[0].account
    getattr(lesson.school.classroom, change)([pupil] if change == "new_cards" else pupil)
    refuses_all(client, GUARDED)
    assert lesson.room.present() == []


def test_no_hash_no_answer_and_no_classmates_work_reaches_a_pupil(lesson, tmp_path, monkeypatch):
    school, sent = lesson.school, []
    puzzle = replace(FIVE_IN_ONE, position=parse_position("b2a2c2a9d2a11e2a13"))
    school.homework.assign("Week 1", puzzles=[replace(puzzle, answers=(POINT,))])
    SavedGameStore(school.pupil(1)).save(saved_game(title="a classmate's"))
    encode, pack = message_encoding.encode, packing.pack
    monkeypatch.setattr(
        message_encoding, "encode", lambda *said: sent.append(said) or encode(*said)
    )
    monkeypatch.setattr(network_sync, "pack", lambda said: sent.append(said) or pack(said))
    link = lesson.link(0, tmp_path)
    everything = repr(sent)
    assert "b2a2c2" in everything
    secrets = [each.password_hash[-31:] for each in school.folder.directory.accounts()]
    for secret in (*secrets, str(POINT) + "'", repr(POINT), repr(school.cards[0].code)):
        assert secret not in everything
    assert SavedGameStore(link.pupil.session).entries() == []
    assert [each.id for each in DataFolder(tmp_path).directory.accounts()] == lesson.ids[:1]


def test_wrong_codes_are_slowed_but_keep_nobody_from_reconnecting(lesson, monkeypatch):
    monkeypatch.setattr(
        "accounts._sign_in_delays.FREE_TRIES", -10
    )  # the longest delay, at the first try
    monkeypatch.setattr("accounts._sign_in_delays.MAX_DELAY_SECONDS", 600)
    account, code = lesson.school.cards[0].account, lesson.school.cards[0].code
    ticket = lesson.stranger().sign_in(account, code)
    with pytest.raises(WrongPasswordError):
        lesson.stranger().sign_in(account, "wrong")
    for typed, shown in (("wrong", ""), (code, ""), ("wrong", ticket)):
        with pytest.raises(SignInDelayError):
            lesson.stranger().sign_in(account, typed, shown)
    assert lesson.stranger().sign_in(account, code, ticket) == ticket


def test_one_computer_cannot_spread_its_guesses_over_the_class(lesson, monkeypatch):
    monkeypatch.setattr(sign_in, "WRONG_CODES_AT_ONCE", 1)
    monkeypatch.setattr(sign_in, "WRONG_CODES_A_SECOND", 0.001)
    lesson.restart()
    for card, error in zip(
        lesson.school.cards, [WrongPasswordError] * 2 + [SignInDelayError], strict=True
    ):
        with pytest.raises(error):
            lesson.stranger().sign_in(card.account, "wrong")


def test_a_sign_in_cannot_be_replayed_on_another_connection(lesson, monkeypatch):
    sent, encode = [], message_encoding.encode
    monkeypatch.setattr(
        message_encoding, "encode", lambda *said: sent.append(said[1]) or encode(*said)
    )
    lesson.signed_in()
    client = lesson.stranger()
    client.ask(say.AskSalt(lesson.ids[0]))
    with pytest.raises(WrongPasswordError):
        client.ask(next(each for each in sent if isinstance(each, say.SignIn)))


def test_the_right_code_fails_through_a_relay_with_its_own_certificate(lesson):
    client, card = lesson.stranger(), lesson.school.cards[0]
    client.connection._certificate = b"the relay's"
    with pytest.raises(WrongPasswordError):
        client.sign_in(card.account, card.code)
    with pytest.raises(WrongPasswordError):
        client.class_lists(lesson.host.code.secret)


def test_a_false_host_cannot_check_even_the_right_code_afterwards(lesson, monkeypatch):
    card, service, heard = lesson.school.cards[0], lesson.host.sign_in, []
    exchange = service._exchange
    monkeypatch.setattr(service, "_exchange", lambda _secret, nonce: exchange("a guess", nonce))
    encode = message_encoding.encode
    monkeypatch.setattr(
        message_encoding, "encode", lambda *said: heard.append(said[1]) or encode(*said)
    )
    client = lesson.stranger()
    with pytest.raises(WrongPasswordError):
        client.sign_in(card.account, card.code)
    request = next(each for each in heard if isinstance(each, say.SignIn))
    later = exchange(card.account.password_hash, client.connection.greeting.nonce)
    later.finish(request.message)
    assert later.read(request.proof) is None


def test_a_stolen_hash_does_not_sign_in(lesson):
    pupil = lesson.school.cards[0].account
    thief = PupilCredentials(pupil.id, Signer(bytes(32)), pupil.password_hash)
    with pytest.raises(WrongPasswordError):
        network_thread.wait_for(lesson.stranger().connection.sign_in(thief))


@pytest.mark.parametrize("message", [b"", b"A", b"B" + bytes(32), b"A" + b"\xff" * 32, b"A" * 200])
def test_a_key_exchange_that_makes_no_sense_is_a_wrong_code(lesson, message):
    client = lesson.stranger()
    client.ask(say.AskLesson())
    with pytest.raises(WrongPasswordError):
        client.ask(say.ListNames(message, message))


def test_a_pupil_refuses_a_host_with_another_key(lesson):
    with pytest.raises(LiveError, match="not your teacher's"):
        joining.locate(str(replace(lesson.host.address, key="ab" * 32)))


def test_a_pupil_refuses_a_host_that_lacks_their_account(lesson, tmp_path, monkeypatch):
    pupil = lesson.school.cards[0].account
    monkeypatch.setattr(
        lesson.host.sign_in, "sign_in", lambda *_: (pupil, say.SignedIn(pupil.id, "", bytes(40)))
    )
    with pytest.raises(LiveError, match="not your teacher's"):
        lesson.link(0, tmp_path)
    assert DataFolder(tmp_path).directory.accounts() == []


def test_a_move_that_names_no_point_is_refused_and_the_game_goes_on(lesson):
    first, second = lesson.seat(0), lesson.seat(1)
    game = lesson.room.pair(first.id, second.id, LiveTerms())
    for answer in ("", "z99", "black", "h8h9", "-"):
        with pytest.raises(LiveError):
            first.tell(say.PlayMove(game.id, 0, answer))
    first.send_raw(json.dumps([9, "PlayMove", {"game": game.id, "step": 0, "answer": "h8"}]))
    until(lambda: lesson.room.referee.game(game.id).log == ("h8",))
