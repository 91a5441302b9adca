import pytest

from tests.classroom.live.hosted import HostedLesson


@pytest.fixture
def lesson(school, monkeypatch):
    monkeypatch.setattr("tutor.classroom.live.reconnecting_client.RETRY_SECONDS", 0.02)
    monkeypatch.setattr("tutor.classroom.live.reconnecting_client.SEND_SECONDS", 0.05)
    with HostedLesson(school) as lesson:
        yield lesson
        assert lesson.host.problem is None
