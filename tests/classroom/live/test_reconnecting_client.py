"""A pupil's computer in a lesson: empty at first, cut off, and wiped."""

from dataclasses import replace

from tests.classroom.live.hosted import until
from tests.classroom.live.samples import POINT, SHOWN
from tests.classroom.live.test_referee import BLACK_WINS
from tests.school import FIVE_IN_ONE, attempt
from tests.school import game as saved_game
from tutor.classroom.homework import pupil_side
from tutor.classroom.live import address, host_discovery, joining
from tutor.classroom.live import messages as say
from tutor.classroom.live.game import LiveTerms
from tutor.classroom.live.host import Host
from tutor.classroom.live.reconnecting_client import LinkState, PupilLink
from tutor.course.attempts import AttemptLog
from tutor.data.folder import DataFolder
from tutor.data.games import SavedGameStore


def game_ids(session, owner=None):
    return sorted(each.id for each in SavedGameStore(session, owner).entries())


def test_work_done_while_the_host_is_away_arrives_once_and_follows_the_pupil(lesson, tmp_path):
    teacher, pupil = lesson.school.teacher, lesson.ids[0]
    link = lesson.link(0, tmp_path / "first")
    lesson.room.pause(True)
    until(lambda: link.controls.paused)
    lesson.host.close()
    until(lambda: not link.is_joined)
    assert not link.controls.paused
    game_id = SavedGameStore(link.pupil.session).save(saved_game())
    AttemptLog(link.pupil.session).add(attempt())
    lesson.restart()
    until(lambda: not link.has_unsent())
    assert (game_ids(teacher, pupil), len(AttemptLog(teacher, pupil).all())) == ([game_id], 1)

    wiped = lesson.link(0, tmp_path / "second").pupil.session
    assert (game_ids(wiped), len(AttemptLog(wiped).all())) == ([game_id], 1)
    until(lambda: link.state is LinkState.SHUT_OUT)
    assert "another computer" in str(link.problem)


def test_new_homework_arrives_during_the_lesson(lesson, tmp_path):
    link = lesson.link(0, tmp_path)
    lesson.school.homework.assign("Week 1", puzzles=[FIVE_IN_ONE])
    lesson.room.tell_of_news(lesson.room.present())
    until(lambda: pupil_side.my_homework(link.pupil.session) and link.syncs_with_news)


def test_a_game_a_vote_and_a_raised_hand_survive_a_restart_of_the_host(lesson, tmp_path):
    links = [lesson.link(index, tmp_path / str(index)) for index in range(2)]
    lesson.room.show(SHOWN)
    links[0].tell(say.Vote(SHOWN.id, POINT))
    links[0].tell(say.RaiseHand(is_up=True))
    game = lesson.room.pair(*lesson.ids[:2], LiveTerms())
    for step, move in enumerate(BLACK_WINS):
        if step == 4:
            until(lambda: links[0].status.hand_is_up)
            lesson.host.close()
            until(lambda: not any(link.is_joined for link in links))
            lesson.restart()
            until(lambda: all(link.is_joined for link in links))
        links[step % 2].tell(say.PlayMove(game.id, step, move))
    assert lesson.room.tally() == (say.VoteCount(POINT, 1),)
    assert lesson.room.attendee(lesson.ids[0]).hand_is_up
    until(lambda: all(game_ids(link.pupil.session) == [game.id] for link in links))


def test_ending_the_lesson_collects_the_work_and_lifts_the_locks(lesson, tmp_path, monkeypatch):
    monkeypatch.setattr("tutor.classroom.live.reconnecting_client.SEND_SECONDS", 600)
    monkeypatch.setattr("tutor.classroom.live.host.GOODBYE_SECONDS", 600)
    link = lesson.link(0, tmp_path)
    lesson.room.lock_analysis(True)
    game_id = SavedGameStore(link.pupil.session).save(saved_game())
    assert lesson.host.end_lesson() == []
    assert game_ids(lesson.school.teacher, lesson.ids[0]) == [game_id]
    assert (link.state, link.controls) == (LinkState.OVER, say.TeacherControls())
    lesson.restart()
    until(lambda: link.is_joined)


def test_ending_names_those_who_were_cut_off_but_not_those_who_signed_off(lesson, tmp_path):
    cut, gone, _staying = (lesson.link(index, tmp_path / str(index)) for index in range(3))
    gone.sign_off()
    for link in (cut, gone):
        link.close()
    until(lambda: len(lesson.room.present()) == 1)
    assert [each.name for each in lesson.room.cut_off()] == ["王伟 (001)"]
    assert [each.name for each in lesson.host.end_lesson()] == ["王伟 (001)"]


def test_a_host_that_comes_back_elsewhere_is_found_again(lesson, tmp_path, monkeypatch):
    link = lesson.link(0, tmp_path)
    lesson.host.close()
    lesson.host = Host(lesson.school.teacher, "", ("127.0.0.1", 0))
    monkeypatch.setattr(host_discovery, "search", lambda: [("127.0.0.1", lesson.host.address.port)])
    until(lambda: lesson.room.present() and link.pupil.address == lesson.host.address)


def test_signing_in_as_usual_finds_the_lesson_that_this_computer_was_in(lesson, tmp_path):
    lesson.link(0, tmp_path).close()
    until(lambda: not lesson.room.present())
    session = lesson.school.pupil(0, DataFolder(tmp_path))
    at = address.last_host(session)
    assert at == lesson.host.address
    lesson.callback(PupilLink(joining.resume(session, at)).close)
    until(lesson.room.present)


def test_a_new_card_shuts_the_old_one_out_with_the_reason(lesson, tmp_path):
    link = lesson.link(0, tmp_path)
    (card,) = lesson.school.classroom.new_cards([lesson.school.cards[0].account])
    game_id = SavedGameStore(link.pupil.session).save(saved_game())
    until(lambda: link.state is LinkState.SHUT_OUT)
    assert "code has been changed" in str(link.problem)
    lesson.school.cards[0] = replace(lesson.school.cards[0], code=card.code)
    lesson.link(0, tmp_path)
    assert game_ids(lesson.school.teacher, lesson.ids[0]) == [game_id]


def test_a_pupil_in_the_teachers_own_shared_folder_joins_with_no_merge(lesson):
    link = lesson.link(0, lesson.school.folder.path)
    assert link.pupil.shares_folder
    assert (link.pupil.session.account.issuer, lesson.room.present()) == ("", lesson.ids[:1])
