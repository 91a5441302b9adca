"""A live lesson in the window."""

import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import pytest

from gomoku import OpeningRule, parse_point
from records import Result
from tests.classroom.live.hosted import Client, HostedLesson
from tests.classroom.live.samples import POSITION, SHOWN
from tests.classroom.live.test_referee import BLACK_WINS
from tests.school import FIVE_IN_ONE, open_school
from tests.ui.classroom.live import computer
from tests.ui.classroom.live.computer import awaits, other_computer, reaches
from tutor.classroom.events.model import Event, EventKind
from tutor.classroom.events.store import EventStore
from tutor.classroom.live import address, firewall
from tutor.classroom.live import messages as say
from tutor.classroom.live.game import LiveTerms
from tutor.course.attempts import AttemptLog
from tutor.course.lesson_store import course
from tutor.data.folder import DataFolder
from tutor.data.games import SavedGameStore
from tutor.play.store import remembered_terms
from tutor.ui.classroom.live.teacher_bar import running_host
from tutor.ui.shell.routes import (
    ClassesRoute,
    EventRoute,
    HomeRoute,
    LabRoute,
    LessonRoute,
    LiveGameRoute,
    LiveJoinRoute,
    PlayRoute,
    ReviewRoute,
    SignInRoute,
    StudyRoute,
    TeachLessonRoute,
)
from tutor.ui.widgets.board_overlays import HeatPatch


@pytest.fixture
def teaching(window, monkeypatch):
    """The school, whose teacher has pressed Start lesson."""
    monkeypatch.setattr(address, "PORTS", [0])
    school = open_school(window.app.folder)
    school.homework.assign("Week 1", puzzles=[FIVE_IN_ONE])
    window.enter(school.teacher, TeachLessonRoute())
    window.settle()
    assert running_host(window.app) is None
    window.choose("No plan")
    window.click("Start lesson")
    awaits(window, "Here: 0 of 3")
    return school


@pytest.fixture
def lesson(window, tmp_path, monkeypatch):
    """A lesson on another computer, which Ann Lee has joined in this window."""
    monkeypatch.setattr("tutor.classroom.live.reconnecting_client.RETRY_SECONDS", 0.02)
    with HostedLesson(open_school(DataFolder.open(tmp_path))) as lesson:
        computer.join(window, lesson.code, "Ann Lee", lesson.school.cards[2].code)
        yield lesson


@pytest.mark.skipif(sys.platform != "linux", reason="each computer needs an Xvfb of its own")
def test_a_whole_lesson_on_three_computers(window, teaching, tmp_path):
    host, names = running_host(window.app), ("王伟 (001)", "王伟 (002)")
    with (
        other_computer(tmp_path / "one", host.address.port) as one,
        other_computer(tmp_path / "two", host.address.port) as two,
    ):
        pupils = [one, two]
        for pupil, name, card in zip(pupils, names, teaching.cards, strict=False):
            pupil.join(str(host.code), name, card.code)
            pupil.awaits("Have you played")
            pupil.click("I am new to the game")
            pupil.awaits("Week 1")
        one.click("Raise my hand")
        awaits(window, "Here: 2 of 3 · Need help: 1")
        assert window.sees("Not here: Ann Lee")

        window.click("Pause screens")
        one.awaits("Eyes on the teacher")
        assert one.is_paused()
        window.click("Send a board…")
        window.play("h8")
        window.fill("Where next?")
        window.click("Ask everyone for a move")
        for pupil in pupils:
            pupil.awaits("Where next?")
            pupil.resumes()
            pupil.play("i9")
        awaits(window, "Answered: 2 of 2")
        window.click("Show the answers")
        two.awaits("(100%)")
        awaits(window, "(100%)")
        assert window.screen.board.overlays == (HeatPatch(parse_point("i9"), 1, "2"),)
        window.click("Stop showing")
        one.reaches(HomeRoute)

        window.click("Back to the wall")
        window.click("Pair everyone")
        awaits(window, "Playing 王伟")
        (game,) = host.room.referee.games()
        players = [pupils[names.index(each.name)] for each in game.players]
        for step, move in enumerate(BLACK_WINS):
            players[step % 2].awaits("Your move")
            players[step % 2].play(move)
            players[step % 2].has_stone(move)
        players[0].awaits("You win!")
        awaits(window, f"{game.players[0].name} wins")
        assert len(window.screen.wall.tiles[game.players[1].id].board.position.moves) == 9

        one.sign_out()
        window.click("End lesson")
        window.click("End lesson")
        two.awaits("The lesson is over")
        awaits(window, "2 of 3: 王伟 (001), 王伟 (002)")
    for index, home in enumerate(("one", "two")):
        games = SavedGameStore(teaching.pupil(index, DataFolder(tmp_path / home)))
        assert [games.load(each.id).result for each in games.entries()] == [Result.BLACK]


def test_the_teacher_enlarges_projects_and_sends_a_pupils_board(window, teaching):
    host, clients = running_host(window.app), []
    for card in teaching.cards[1:]:
        clients.append(client := Client(host.address))
        client.sign_in(card.account, card.code)
        client.tell(say.EnterRoom())
    client.tell(say.PupilActivity("puzzles", POSITION, awaits_move=True, wrong_tries=3))
    awaits(window, "Need help: 1")
    window.settle()  # A projector may be copying this screen.
    assert len({tile.look.fill for tile in window.screen.wall.tiles.values()}) == 1
    assert not window.sees("wrong tries")
    window.click("Show who is stuck")
    awaits(window, "3 wrong tries")
    assert window.clipped() == []
    window.screen.wall.tiles[client.id].event_generate("<ButtonRelease-1>")
    window.click("Project this board")
    window.play("a1")
    client.tell(say.PupilActivity("puzzles", moved := POSITION.play(parse_point("a1"))))
    window.wait(lambda: host.room.attendee(client.id).position == moved)
    window.settle()
    assert window.screen.board.position == moved
    window.press("<Escape>")

    window.click("Send this board…")
    window.click("Show on every screen")
    window.play("b2")
    window.play("c3")
    window.settle()
    clients[0].hears(
        say.TeacherControls, lambda controls: controls.shown and controls.shown.position.moves[5:]
    )
    window.app.back()
    window.pick("王伟 (002)")
    awaits(window, "Playing 王伟 (002)")
    window.pick("Ann Lee wins")
    window.click("OK")
    client.hears(say.CurrentGame, lambda current: current.game and current.game.verdict)

    window.show(StudyRoute())
    awaits(window, "Back to the lesson")
    window.app.sign_out()
    window.click("Cancel")
    assert running_host(window.app) is host
    window.restart()
    assert all(each.is_cut_off() for each in clients)


def test_an_events_game_outlasts_a_restart_and_its_result_comes_in(window, teaching):
    def open_event():
        window.show(EventRoute(event_id=cup.id))
        window.settle()

    def play(steps):
        for step in steps:
            with closing(Client(running_host(window.app).address)) as client:
                card = cards[game.players[step % 2].id]
                client.sign_in(card.account, card.code)
                client.tell(say.EnterRoom())
                client.tell(say.PlayMove(game.id, step, BLACK_WINS[step]))

    events, cards = EventStore(teaching.teacher), {each.account.id: each for each in teaching.cards}
    entrants = events.entrants(card.account.username for card in teaching.cards[1:])
    cup = events.create(Event("Cup", EventKind.ROUND_ROBIN, entrants=tuple(entrants)))
    for card in teaching.cards[1:]:
        client = Client(running_host(window.app).address)
        client.sign_in(card.account, card.code)
        client.tell(say.EnterRoom())
    open_event()
    window.click("Pair the next round")
    window.settle()
    window.click("Play on the computers")
    awaits(window, "Games started: 1")
    (game,) = running_host(window.app).room.referee.games()
    play(range(4))

    window.restart()
    window.enter(teaching.teacher, TeachLessonRoute())
    window.settle()
    window.click("Start lesson")
    awaits(window, "Here: 0 of 3")
    open_event()
    play(range(4, len(BLACK_WINS)))
    window.wait(lambda: "1 : 0" in window.screen.games.rows[0][1])


def test_a_lesson_step_opens_and_the_work_on_it_is_sent_at_sign_out(window, lesson, monkeypatch):
    monkeypatch.setattr("tutor.classroom.live.reconnecting_client.SEND_SECONDS", 600)
    first = course()[0]
    index, step = next((at, each) for at, each in enumerate(first.steps) if each.exercise)
    lesson.room.show(replace(SHOWN, position=step.position, lesson=first.id, step=index))
    reaches(window, LessonRoute)
    wrong = next(p for p in step.position.rules.points() if p not in step.position.stones)
    window.play(wrong)
    window.wait(lambda: lesson.room.attendee(lesson.ids[2]).activity.wrong_tries == 1)
    computer.sign_out(window)
    (attempt,) = AttemptLog(lesson.school.teacher, lesson.ids[2]).all()
    assert attempt.wrong_moves == (wrong,)
    assert list(window.app.folder.path.glob("users/*")) == []

    window.enter(lesson.school.pupil(2, window.app.folder))
    awaits(window, "You are in the lesson")


def test_a_lock_closes_study_and_a_lost_host_lifts_the_pause_but_not_the_lock(window, lesson):
    window.show(StudyRoute())
    lesson.room.lock_analysis(True)
    window.wait(lambda: not window.app.is_on(StudyRoute))
    lesson.room.pause(True)
    window.wait(lambda: computer.is_paused(window))
    lesson.host.close()
    awaits(window, "Carry on")
    assert not computer.is_paused(window)
    window.show(LabRoute())
    assert window.sees("Your teacher has turned this off")
    lesson.restart()
    lesson.room.lock_analysis(False)
    window.wait(lambda: not window.app.why_closed(LabRoute()))


def test_a_challenge_leads_through_an_opening_to_a_draw(window, lesson, monkeypatch):
    other = lesson.seat(0)
    window.click("Play a classmate")
    awaits(window, "王伟 (001)")
    window.click("王伟 (001)")
    awaits(window, "Waiting for 王伟")
    other.tell(say.AnswerChallenge(lesson.ids[2], accepts=False))
    awaits(window, "cannot play just now")
    other.tell(say.Challenge(lesson.ids[2], LiveTerms(opening=OpeningRule.SWAP, seconds=600)))
    awaits(window, "invites you")
    window.click("Accept")
    reaches(window, LiveGameRoute)
    assert all(window.app.why_closed(each) for each in (StudyRoute(), ReviewRoute(), PlayRoute()))
    window.play("h8")
    game = other.hears(say.CurrentGame, lambda current: current.game and current.game.log).game
    other.tell(say.PlayMove(game.id, 1, "black"))
    other.tell(say.TakeAction(game.id, say.GameAction.OFFER_DRAW))
    awaits(window, "offers a draw")
    assert window.sees("Your move")
    assert window.clipped() == []
    window.click("Accept the draw")
    awaits(window, "agreed to a draw")
    assert not window.app.why_closed(ReviewRoute())
    opened = {}
    monkeypatch.setattr(window.app, "show", lambda route: opened.update(vars(route)))
    window.click("Review this game")
    assert (opened["tournament_opening"].rule, opened["tournament_opening"].stones) == (
        OpeningRule.SWAP,
        1,
    )


def test_a_wiped_computer_joins_in_three_steps_and_plays_at_the_pupils_level(window, tmp_path):
    with HostedLesson(school := open_school(DataFolder.open(tmp_path))) as lesson:
        school.homework.assign("Week 1", puzzles=[FIVE_IN_ONE])
        window.show(SignInRoute())
        window.settle()
        assert window.clipped() == []
        window.root.focus_lastfor().insert(0, lesson.code)
        window.press("<Return>")
        awaits(window, "Ann Lee")
        window.click("Ann Lee")
        window.fill(school.cards[2].code)
        window.press("<Return>")
        awaits(window, "Have you played")
        assert remembered_terms(window.app.session.settings).opponent == "level1"


def test_a_full_address_leads_on_to_the_lesson_code(window, tmp_path):
    with HostedLesson(open_school(DataFolder.open(tmp_path))) as lesson:
        window.show(LiveJoinRoute(code=str(lesson.host.address)))
        awaits(window, "Now type its lesson code")
        window.fill(str(lesson.host.code))
        window.click("Join")
        awaits(window, "Ann Lee")


def test_ending_names_a_pupil_who_is_cut_off_and_offers_to_wait(window, teaching):
    host, card = running_host(window.app), teaching.cards[2]
    with closing(Client(host.address)) as client:
        client.sign_in(card.account, card.code)
        client.tell(say.EnterRoom())
    window.wait(host.room.cut_off)
    window.click("End lesson")
    assert window.sees("cannot be collected: Ann Lee")
    window.click("Wait for them")
    assert running_host(window.app) is host
    window.click("End lesson")
    window.click("End lesson")
    awaits(window, "may still be on their computers: Ann Lee")


def test_a_firewalls_block_is_named_with_a_way_round_it(window, teaching, monkeypatch):
    monkeypatch.setattr(firewall, "blocked_program", lambda: "GomokuTutor.exe")
    window.app.rebuild()
    awaits(window, "has a rule that blocks this program")
    window.click("If pupils cannot join…")
    window.click("Use a USB stick")
    assert window.app.is_on(ClassesRoute)


def test_a_mistyped_lesson_code_is_explained(window):
    window.show(LiveJoinRoute())
    window.fill("1234")
    window.click("Join")
    awaits(window, "has 12 digits")


def test_the_window_opens_without_the_networks_libraries():
    code = (
        "import sys, tutor.ui.launch; from tutor.ui.classroom.live import rejoining, start;"
        "sys.exit(bool({'websockets', 'zeroconf', 'cryptography', 'ifaddr'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
