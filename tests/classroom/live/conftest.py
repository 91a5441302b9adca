import pytest

from tests.classroom.live.room import Room


@pytest.fixture
def room(school, monkeypatch):
    monkeypatch.setattr("tutor.classroom.live.link.RETRY_SECONDS", 0.02)
    monkeypatch.setattr("tutor.classroom.live.link.SEND_SECONDS", 0.05)
    monkeypatch.setattr("tutor.classroom.live.address._seal", _quick_seal)
    with Room(school) as room:
        yield room
        assert room.host.problem is None


def _quick_seal(key, lesson):
    return int(key[:8] + lesson[:8], 16) % 10**7
