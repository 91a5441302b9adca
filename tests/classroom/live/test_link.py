"""A pupil's computer in a lesson: empty at first, cut off, and wiped."""

from dataclasses import replace

from tests.classroom.live.room import until
from tests.classroom.live.samples import POINT, SHOWN
from tests.classroom.live.test_referee import BLACK_WINS
from tests.school import FIVE_IN_ONE, attempt, game
from tutor.classroom.homework import pupil_side
from tutor.classroom.live import address, joining, network
from tutor.classroom.live import messages as say
from tutor.classroom.live.game import LiveTerms
from tutor.classroom.live.host import Host
from tutor.classroom.live.link import Link, LinkState
from tutor.course.attempts import Attempts
from tutor.data.folder import DataFolder
from tutor.data.games import Games


def game_ids(session, owner=None):
    return sorted(each.id for each in Games(session, owner).entries())


def test_work_done_while_the_host_is_away_arrives_once_and_follows_the_pupil(room, tmp_path):
    teacher, pupil = room.school.teacher, room.ids[0]
    link = room.link(0, tmp_path / "first")
    room.lesson.pause(True)
    until(lambda: link.orders.paused)
    room.host.close()
    until(lambda: not link.is_joined)
    assert not link.orders.paused
    game_id = Games(link.entry.session).save(game())
    Attempts(link.entry.session).add(attempt())
    room.restart()
    until(lambda: not link.has_unsent())
    assert (game_ids(teacher, pupil), len(Attempts(teacher, pupil).all())) == ([game_id], 1)

    wiped = room.link(0, tmp_path / "second").entry.session
    assert (game_ids(wiped), len(Attempts(wiped).all())) == ([game_id], 1)
    until(lambda: link.state is LinkState.SHUT_OUT)
    assert "another computer" in str(link.problem)


def test_new_homework_arrives_during_the_lesson(room, tmp_path):
    link = room.link(0, tmp_path)
    room.school.homework.assign("Week 1", puzzles=[FIVE_IN_ONE])
    room.lesson.tell_of_news(room.lesson.present())
    until(lambda: pupil_side.my_homework(link.entry.session) and link.arrivals)


def test_a_game_a_vote_and_a_raised_hand_survive_a_restart_of_the_host(room, tmp_path):
    links = [room.link(index, tmp_path / str(index)) for index in range(2)]
    room.lesson.show(SHOWN)
    links[0].tell(say.Vote(SHOWN.id, POINT))
    links[0].tell(say.Hand(is_up=True))
    table = room.lesson.pair(*room.ids[:2], LiveTerms())
    for step, move in enumerate(BLACK_WINS):
        if step == 4:
            until(lambda: links[0].desk.hand_is_up)
            room.host.close()
            until(lambda: not any(link.is_joined for link in links))
            room.restart()
            until(lambda: all(link.is_joined for link in links))
        links[step % 2].tell(say.Play(table.id, step, move))
    assert room.lesson.tally() == (say.Votes(POINT, 1),)
    assert room.lesson.place(room.ids[0]).hand_is_up
    until(lambda: all(game_ids(link.entry.session) == [table.id] for link in links))


def test_ending_the_lesson_collects_the_work_and_lifts_the_locks(room, tmp_path, monkeypatch):
    monkeypatch.setattr("tutor.classroom.live.link.SEND_SECONDS", 600)
    monkeypatch.setattr("tutor.classroom.live.host.GOODBYE_SECONDS", 600)
    link = room.link(0, tmp_path)
    room.lesson.lock_analysis(True)
    game_id = Games(link.entry.session).save(game())
    room.host.end_lesson()
    assert game_ids(room.school.teacher, room.ids[0]) == [game_id]
    assert (link.state, link.orders) == (LinkState.OVER, say.Orders())
    room.restart()
    until(lambda: link.is_joined)


def test_a_host_that_comes_back_elsewhere_is_found_again(room, tmp_path, monkeypatch):
    link = room.link(0, tmp_path)
    room.host.close()
    room.host = Host(room.school.teacher, "", ("127.0.0.1", 0))
    monkeypatch.setattr(network, "search", lambda: [("127.0.0.1", room.host.address.port)])
    until(lambda: room.lesson.present() and link.entry.address == room.host.address)


def test_signing_in_as_usual_finds_the_lesson_that_this_computer_was_in(room, tmp_path):
    room.link(0, tmp_path).close()
    until(lambda: not room.lesson.present())
    session = room.school.pupil(0, DataFolder(tmp_path))
    at = address.last_host(session)
    assert at == room.host.address
    room.callback(Link(joining.resume(session, at)).close)
    until(room.lesson.present)


def test_a_new_card_shuts_the_old_one_out_with_the_reason(room, tmp_path):
    link = room.link(0, tmp_path)
    (card,) = room.school.classroom.new_cards([room.school.cards[0].account])
    game_id = Games(link.entry.session).save(game())
    until(lambda: link.state is LinkState.SHUT_OUT)
    assert "code has been changed" in str(link.problem)
    room.school.cards[0] = replace(room.school.cards[0], code=card.code)
    room.link(0, tmp_path)
    assert game_ids(room.school.teacher, room.ids[0]) == [game_id]


def test_a_pupil_in_the_teachers_own_shared_folder_joins_with_no_merge(room):
    link = room.link(0, room.school.folder.path)
    assert link.entry.shares_folder
    assert (link.entry.session.account.issuer, room.lesson.present()) == ("", room.ids[:1])
