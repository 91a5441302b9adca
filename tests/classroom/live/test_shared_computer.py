"""What a shared computer keeps once a pupil has signed out."""

import pytest

from accounts import WrongPasswordError
from storage import StorageError
from tests.classroom.live.hosted import until
from tests.school import game
from tutor.classroom.transfer import handing_in
from tutor.data import encrypted_pupil_work
from tutor.data.folder import DataFolder
from tutor.data.games import SavedGameStore
from tutor.data.settings import SOUND_ON


def readable(path):
    return b"".join(each.read_bytes() for each in path.rglob("*") if each.is_file())


def sign_out(link):
    link.sign_off()
    link.close()
    link.pupil.session.settings.set(SOUND_ON, False)
    link.lock_work_away()


@pytest.fixture
def seated(lesson, tmp_path, monkeypatch):
    """Ann Lee, with a game that is not sent yet."""
    monkeypatch.setattr("tutor.classroom.live.reconnecting_client.SEND_SECONDS", 600)
    link = lesson.link(2, tmp_path)
    link.sync()
    SavedGameStore(link.pupil.session).save(game(title="my secret plan"), "one")
    return link


def test_nothing_is_readable_and_the_pupils_code_brings_it_all_back(lesson, seated, tmp_path):
    sign_out(seated)
    card, folder = lesson.school.cards[2], DataFolder(tmp_path)
    for private in ("my secret plan", "Ann Lee", card.account.password_hash):
        assert private.encode() not in readable(tmp_path)
    with pytest.raises(WrongPasswordError):
        folder.sign_in("Ann Lee", lesson.school.cards[0].code)
    lesson.host.close()
    assert SavedGameStore(folder.sign_in("ann lee", card.code)).load("one") == game(
        title="my secret plan"
    )


def test_work_that_the_teacher_lacks_survives_a_new_card(lesson, seated, tmp_path):
    lesson.host.close()
    until(lambda: not seated.is_joined)
    seated.close()
    SavedGameStore(seated.pupil.session).save(game(), "two")
    seated.lock_work_away()
    lesson.restart()
    for _ in range(2):  # The second time, the work is locked with a code that is gone.
        (card,) = lesson.school.classroom.new_cards([lesson.school.cards[2].account])
        lesson.school.cards[2] = card
        link = lesson.link(2, tmp_path)
        for games in (
            SavedGameStore(link.pupil.session),
            SavedGameStore(lesson.school.teacher, lesson.ids[2]),
        ):
            assert sorted(each.id for each in games.entries()) == ["one", "two"]
        sign_out(link)


def test_work_that_is_only_on_a_stick_is_not_locked(lesson, seated, tmp_path, tmp_path_factory):
    lesson.host.close()
    seated.close()
    SavedGameStore(session := seated.pupil.session).save(game(), "two")
    handing_in.hand_in(session, tmp_path_factory.mktemp("stick") / "ann.gomoku-work")
    seated.lock_work_away()
    assert len(SavedGameStore(session).entries()) == 2


def test_a_name_that_a_homework_file_listed_stays_to_be_picked(lesson, seated, tmp_path):
    seated.pupil.session.space("local").delete("came-by-lesson")
    sign_out(seated)
    card, folder = lesson.school.cards[2], DataFolder(tmp_path)
    assert folder.directory.find("Ann Lee")
    for private in ("my secret plan", card.account.password_hash):
        assert private.encode() not in readable(tmp_path)
    assert len(SavedGameStore(folder.sign_in("Ann Lee", card.code)).entries()) == 1


def test_unlocking_that_is_cut_short_is_finished_next_time(lesson, seated, tmp_path, monkeypatch):
    def fail_at_the_game(path, data):
        if path.stem == "one":
            raise StorageError("full")
        write(path, data)

    sign_out(seated)
    write, folder = encrypted_pupil_work.write_atomically, DataFolder(tmp_path)
    with monkeypatch.context() as patch, pytest.raises(StorageError):
        patch.setattr(encrypted_pupil_work, "write_atomically", fail_at_the_game)
        lesson.school.pupil(2, folder)
    assert SavedGameStore(lesson.school.pupil(2, folder)).load("one") == game(
        title="my secret plan"
    )
