"""Listening, and the protocol's limits."""

import socket

import pytest

from accounts import WrongPasswordError
from storage import DiskFullError
from tests.classroom.live.hosted import Client, until
from tutor.classroom.live import (
    address,
    host,
    joining,
    message_encoding,
    network_thread,
    request_handlers,
)
from tutor.classroom.live import messages as say
from tutor.classroom.live.errors import LiveError, UnreachableError
from tutor.classroom.live.host import Host
from tutor.classroom.transfer import network_sync


@pytest.mark.parametrize(
    "data",
    [
        b"nonsense",
        message_encoding.encode(1, say.TeacherControls(paused=True)),
        b'[1,"RaiseHand",{"is_up":"yes"}]',
        message_encoding.encode(1, say.Upload(5, b"a gap", is_last=True)),
        message_encoding.encode(1, say.Hello()) + b" " * message_encoding.MAX_REQUEST_BYTES,
    ],
    ids=["not JSON", "the host's own", "a misfit", "out of order", "too long"],
)
def test_a_bad_message_ends_only_its_own_connection(lesson, data):
    bad, good = lesson.seat(0), lesson.seat(1)
    bad.send_raw(data)
    assert bad.is_cut_off()
    until(lambda: lesson.room.present() == [good.id])
    good.tell(say.RaiseHand(is_up=True))


def test_a_client_that_asks_too_fast_is_made_to_wait(lesson, monkeypatch):
    waits = []

    class Watched(message_encoding.RateLimit):
        def take(self):
            waits.append(super().take())
            return waits[-1]

    monkeypatch.setattr(
        message_encoding, "RateLimit", lambda rate, _burst: Watched(rate, 2, lambda: 0)
    )
    client = lesson.stranger()
    for _ in range(2):
        client.ask(say.Hello())
    assert waits == [0, 0, 1 / message_encoding.REQUESTS_A_SECOND]


def test_strangers_are_limited_in_number_and_in_time(lesson, monkeypatch):
    monkeypatch.setattr(host, "MAX_STRANGERS", 1)
    pupil = lesson.seat(0)
    lesson.stranger()
    with pytest.raises(UnreachableError):
        lesson.stranger()
    monkeypatch.setattr(host, "MAX_STRANGERS", 9)
    monkeypatch.setattr(host, "SIGN_IN_SECONDS", 0)
    with pytest.raises(UnreachableError):
        lesson.stranger()
    pupil.tell(say.RaiseHand(is_up=True))


def test_one_pupil_cannot_take_every_connection(lesson, monkeypatch):
    monkeypatch.setattr(host, "MAX_OF_A_PUPIL", 1)
    lesson.seat(0)
    assert lesson.signed_in(0).is_cut_off()


def test_a_long_merge_travels_in_pieces_up_to_its_limits(lesson, monkeypatch):
    monkeypatch.setattr(
        network_sync, "answer", lambda _t, _p, data: network_sync.SyncReply(data[::-1] * 2, False)
    )
    exchange, message = joining.carrier(lesson.signed_in().connection), bytes(range(250)) * 360
    assert exchange(message) == message[::-1] * 2
    monkeypatch.setattr(request_handlers, "MAX_BYTES_IN_TRANSIT", len(message) - 1)
    with pytest.raises(UnreachableError, match="busy"):
        exchange(message)
    assert exchange(b"ab") == b"baba"
    monkeypatch.setattr(network_sync, "MAX_MESSAGE_BYTES", 10)
    with pytest.raises(UnreachableError, match="cannot be reached"):
        exchange(b"a" * 11)


def test_one_pupils_unfinished_uploads_cannot_keep_out_the_others(lesson, monkeypatch):
    monkeypatch.setattr(network_sync, "MAX_MESSAGE_BYTES", 10)
    piece = say.Upload(0, b"a" * 6, is_last=False)
    lesson.signed_in(0).tell(piece)
    with pytest.raises(UnreachableError, match="busy"):
        lesson.signed_in(0).tell(piece)
    lesson.signed_in(1).tell(piece)


def test_a_full_disk_is_told_to_the_teacher_and_its_paths_to_no_pupil(lesson, monkeypatch):
    def fail(*_arguments):
        raise DiskFullError("{path}", path="C:/teacher")

    monkeypatch.setattr(network_sync, "answer", fail)
    with pytest.raises(LiveError, match="could not save"):
        joining.carrier(lesson.signed_in().connection)(b"")
    assert str(lesson.host.problem) == "C:/teacher"
    lesson.host.problem = None


def test_nothing_is_answered_without_encryption(lesson):
    with socket.create_connection(("127.0.0.1", lesson.host.address.port)) as plain:
        plain.sendall(b"GET / HTTP/1.1\r\nHost: localhost\r\n\r\n")
        assert b"HTTP" not in plain.recv(100)
    tls = lesson.stranger().connection._socket.transport.get_extra_info("ssl_object")
    assert tls.version() == "TLSv1.3"


def test_another_version_is_told_so(lesson):
    with pytest.raises(LiveError, match="another version"):
        lesson.stranger().ask(say.Hello(say.VERSION + 1))


def test_a_teacher_runs_one_lesson_and_a_taken_port_is_named(lesson):
    with pytest.raises(LiveError, match="already running"):
        Host(lesson.school.teacher, "", ("127.0.0.1", 0))
    lesson.host.close()
    with socket.create_server(("127.0.0.1", 0)) as taken:
        with pytest.raises(LiveError, match=f"hosted at 127.0.0.1:{taken.getsockname()[1]}"):
            Host(lesson.school.teacher, "", taken.getsockname())
        lesson.restart()


def test_the_lesson_code_finds_the_host_and_outlasts_a_restart(lesson, monkeypatch):
    monkeypatch.setattr(address, "PORTS", [lesson.host.address.port])
    code = lesson.host.code
    lesson.restart()
    assert joining.locate(str(code)).address == lesson.host.address
    lesson.host.end_lesson()
    with pytest.raises(UnreachableError):
        Client(lesson.host.address)
    lesson.restart()
    with pytest.raises(WrongPasswordError, match="not this lesson's code"):
        joining.locate(str(code))


def test_a_pupil_who_stops_reading_is_kept_only_the_latest_orders():
    class Stalled:
        async def send(self, _data):
            raise AssertionError

    async def flood():
        line = host._SocketOutbox(Stalled())
        for count in range(1000):
            line._put(say.TeacherControls, b"%d" % count)
        return line._waiting

    assert network_thread.wait_for(flood()) == {say.TeacherControls: b"999"}
