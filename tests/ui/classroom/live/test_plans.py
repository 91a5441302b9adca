"""Teaching a plan in the window: with a projector alone, with a room, and as a pupil."""

import re
from dataclasses import replace
from types import SimpleNamespace

from accounts import Role
from gomoku import Position, Rule, parse_moves, parse_point
from tests.classroom.live.hosted import Client
from tests.classroom.teaching.test_running_plan import go_to, teach, wrong_point
from tests.school import FIVE_IN_ONE, open_school
from tests.ui.classroom.live import computer
from tests.ui.classroom.live.computer import awaits, reaches
from tests.ui.classroom.live.test_lesson import lesson, teaching  # noqa: F401
from tests.ui.driver import descendants, text_of
from tutor.classroom.events.store import EventStore
from tutor.classroom.live import address
from tutor.classroom.live import messages as say
from tutor.classroom.plans.model import ExerciseStep, GameStep, QuestionStep
from tutor.classroom.plans.plan_file import shipped_plans
from tutor.classroom.teaching.running_plan import LessonRun
from tutor.classroom.transfer.backup_schedule import backups_in, first_place
from tutor.common.game_words import legible
from tutor.course import judge
from tutor.course.jobs import mark_moves_job
from tutor.ui.classroom.live.class_table import PupilStatusTable
from tutor.ui.classroom.live.plan_slides import slide_of
from tutor.ui.classroom.live.teacher_bar import running_host
from tutor.ui.shell.projector import SlideView
from tutor.ui.shell.routes import (
    LessonRoute,
    LessonSummaryRoute,
    LiveGameRoute,
    LiveSharedBoardRoute,
    PlanSlidesRoute,
    RegisterRoute,
    SignInRoute,
    SolvePuzzlesRoute,
    TeachLessonRoute,
)
from tutor.ui.widgets.board_overlays import HeatPatch


def seat_everyone(window, school):
    clients = [Client(running_host(window.app).address) for _card in school.cards]
    for client, card in zip(clients, school.cards, strict=True):
        client.sign_in(card.account, card.code)
        client.tell(say.EnterRoom())
    return clients


def rows(window):
    return [row.cells for table in window.widgets(PupilStatusTable) for row in table.rows]


def press(window, *buttons):
    for text in buttons:
        window.click(text)
        window.settle()


def test_a_new_teacher_reaches_the_first_slide(window):
    """figures.md counts these steps."""
    window.show(SignInRoute())
    window.settle()
    press(window, "Create an account")
    assert window.app.is_on(RegisterRoute)
    window.fill("Ms Li", "a long password", "a long password")
    press(window, "I am a teacher", "Register")
    assert window.app.session.account.role is Role.TEACHER
    (code,) = (
        text for text in window.texts() if re.fullmatch(r"(\w+[- ])+\w+", text) and text.isupper()
    )
    press(window, "I have written it down")
    window.fill(code)
    press(window, "OK", "New class…")
    window.fill("3A")
    press(window, "OK", "Add pupils…")
    window.screen.text.insert("1.0", "Ann Lee\n王伟\n")
    window.settle()
    press(window, "Add pupils (2)", "Close")
    window.resize("1024x690")
    assert window.clipped() == []
    press(window, "Teach a lesson")
    assert window.sees("Week 1: Five in a row") and window.clipped() == []
    press(window, "Start with a projector only", "Next")
    assert window.sees(str(shipped_plans()[0].steps[0].shown.text))


def test_every_plan_runs_on_a_projector_with_no_early_answer_and_none_of_the_teachers_words():
    school = open_school()
    for plan in shipped_plans():
        run, exercises = LessonRun(school.teacher, school.classroom.id, plan), 0
        run.next()
        while step := run.step:
            slide = slide_of(run, None)
            text = f"{slide.headline} {slide.caption} {slide.answer}"
            private = (step.say, *step.shown.replies.values())
            assert not any(legible(str(each)) in text for each in private if str(each))
            if isinstance(step, QuestionStep) or run.exercise:
                is_shown = run.is_revealed or (run.exercise and run.exercise[1])
                assert slide.answer.startswith("Answer: ") if is_shown else not slide.answer
                assert is_shown or not slide.marks_forbidden
                exercises += bool(run.exercise and is_shown and slide.overlays)
            run.next()
        assert exercises >= 4 * sum(isinstance(step, ExerciseStep) for step in plan.steps)
    assert len(school.homework.all()) == 32


def test_a_projector_lesson_keeps_the_notes_apart_and_next_week_is_offered(window):
    school, plan = open_school(window.app.folder), shipped_plans()[0]
    window.enter(school.teacher, TeachLessonRoute())
    window.settle()
    words = legible(str(plan.steps[0].say))
    assert not window.sees(words)
    press(window, "Read it, with the answers")
    assert window.sees(words)
    press(window, "Start with a projector only", "Next", "Teacher's view (Esc)")
    assert not window.sees(words)
    window.pick("Open a window for a second screen")
    press(window, "My notes")
    (view,) = window.widgets(SlideView)
    projected = " ".join(map(text_of, descendants(view)))
    assert window.sees(words) and words not in projected
    assert legible(str(plan.steps[0].shown.text)) in projected
    window.play("a1", window.screen.children["!planstepview"].board)
    window.settle()
    assert parse_point("a1") in view.board.position.stones
    run = window.app.state.presenter.run
    run.go_to(len(run.steps) - 1)
    window.settle()
    press(window, "Next: set the homework", "Next", "End lesson")
    assert window.sees("Too few answers were recorded") and window.sees("Nobody is marked")
    assert not view.winfo_exists()
    press(window, "Close")
    assert window.sees("Week 2: ")
    window.pick(f"{run.log.day} · Five in a row")
    awaits(window, "“Five in a row” was set")


def test_a_projector_lesson_ends_with_a_backup(window, monkeypatch):
    monkeypatch.setattr("tutor.classroom.transfer.backup_schedule.is_due", lambda *_: False)
    teacher = open_school(window.app.folder).teacher
    window.enter(teacher, TeachLessonRoute())
    window.settle()
    press(window, "Start with a projector only", "Teacher's view (Esc)")
    assert not backups_in(first_place(teacher))
    press(window, "End lesson")
    window.wait(lambda: backups_in(first_place(teacher)))


def test_a_live_plan_shows_scores_replies_the_table_and_a_summary(window, monkeypatch):
    monkeypatch.setattr(address, "PORTS", [0])
    monkeypatch.setattr("tutor.classroom.live.host.GOODBYE_SECONDS", 0)
    school = open_school(window.app.folder)
    window.enter(school.teacher, TeachLessonRoute())
    window.settle()
    window.choose("Week 5: The open three: block it now")
    press(window, "Start lesson")
    clients, run = seat_everyone(window, school), window.app.state.presenter.run
    press(window, "Next")
    assert window.app.is_on(PlanSlidesRoute)
    assert window.sees(f"Lesson code {running_host(window.app).code}")
    right, wrong = run.step.answers[0], wrong_point(run.step)
    for client, point in zip(clients, (right, wrong, wrong), strict=True):
        client.tell(say.Vote(run.room.controls.shown.id, point))
    awaits(window, "Answered: 3 of 3")
    assert not any(isinstance(each, HeatPatch) for each in window.screen.board.overlays)
    press(window, "Next: show the answer")
    reply = legible(str(run.step.shown.replies[wrong]))
    assert window.sees("Right: 1 of 3") and not window.sees(reply)
    window.resize("1024x690")
    press(window, "Teacher's view (Esc)", "My notes")
    assert window.sees(f"(2 pupils) · {reply}") and window.clipped() == []
    assert rows(window)[-1] == ("王伟 (001)", legible(f"√ {right}"), "1 / 1")

    items = go_to(run, ExerciseStep).classwork.items
    clients[0].tell(say.PupilActivity(results=dict.fromkeys(items, say.ExerciseResult.FIRST_TRY)))
    clients[2].tell(
        say.PupilActivity(results=dict.fromkeys(items[:2], say.ExerciseResult.UNSOLVED))
    )
    clients[1].tell(say.PupilActivity(results={items[1]: say.ExerciseResult.SOLVED}))
    awaits(window, "Done: 1 of 3 · Need help: 1")
    awaits(window, "Here: 3 of 3 · Need help: 1")
    window.settle()
    assert [row[:3] for row in rows(window)[::2]] == [
        ("Ann Lee", "Gave up on 2", f"0 / {len(items)}"),
        ("王伟 (001)", "Done", f"{len(items)} / {len(items)}"),
    ]
    press(window, "My notes")
    assert not window.widgets(PupilStatusTable), "a projector may be copying this screen"
    assert window.sees("Need help: 1") and window.sees("to see who is stuck")
    assert not window.sees("Ann Lee")
    press(window, "My notes", "Next", "Next: start the games")
    assert window.sees("Games still being played: 1")
    press(window, "Next", "Call them off", "My notes", "End lesson", "End lesson", "OK")
    assert window.app.is_on(LessonSummaryRoute) and not window.sees("Ann Lee · ")
    press(window, "Show the names (turn the projector off first)")
    assert window.sees("Ann Lee · 0 of 3 right at the first try")
    assert window.sees("too few to tell: 王伟 (002)") and window.sees("Right: 1 of 3")
    press(window, "Where to block, exercise 2 · 1 of 3 right at the first try")
    assert window.screen.lesson.steps[window.screen.index].exercise.id == items[1]


def test_ask_everyone_shows_the_right_answer_and_the_scores(window, teaching):  # noqa: F811
    clients, bar = seat_everyone(window, teaching), window.app.state.lesson_bar
    bar.offer(FIVE_IN_ONE.position)
    press(window, "Ask everyone for a move")
    for client, point in zip(clients, ("l8", "l8", "b2"), strict=True):
        client.tell(say.Vote(bar.room.controls.shown.id, parse_point(point)))
    press(window, "Show the answers")
    awaits(window, "Answer: L8\nBlack to play and win.\nRight: 2 of 3")
    window.settle()
    assert not window.widgets(PupilStatusTable), "a projector may be copying this screen"
    press(window, "Show who answered what")
    assert rows(window)[0] == ("Ann Lee", "× b2", "0 / 1")
    clients[0].hears(say.PupilStatus, lambda status: status.score == say.QuestionScore(1, 1))
    # The teacher had another question in mind, and corrects the coach.
    press(window, "My clicks mark the right answers")
    for point in ("l8", "b2"):
        window.play(point)
        window.settle()
    assert window.sees("Answer: b2\nRight: 1 of 3")
    clients[0].hears(say.PupilStatus, lambda status: status.score == say.QuestionScore(0, 1))


def test_both_ends_of_an_open_three_are_given_as_answers_though_nobody_chose_them():
    position = Position(moves=parse_moves("h8a1i8o1j8a15"))
    marked = mark_moves_job(SimpleNamespace(stop=None), position, [parse_point("b2")])
    assert {"g8", "k8"} == set(map(str, marked.answers))


def test_the_last_week_makes_its_own_event_and_every_round_leads_to_it(window):
    school, plan = open_school(window.app.folder), shipped_plans()[-1]
    window.enter(school.teacher, TeachLessonRoute())
    window.settle()
    window.choose("Week 32: The club tournament")
    press(window, "Start with a projector only", "Next", "Next: show the answer", "Next")
    for number in (1, 2):
        press(window, "Next", "Next: open the event", "Pair the next round")
        (event,) = EventStore(school.teacher).all()
        assert (event.name, len(event.entrants), len(event.rounds)) == (str(plan.title), 3, number)
        press(window, "A draw")
        window.app.back()
        window.settle()
        assert window.app.is_on(PlanSlidesRoute)
    assert (event.planned_rounds, event.terms.rule, event.terms.seconds) == (3, Rule.RENJU, 240)


def test_a_pupil_follows_a_plan_and_carries_on_after_signing_in_again(window, lesson):  # noqa: F811
    run, pupil_id, other = teach(lesson, 7), lesson.ids[2], lesson.seat(0)
    go_to(run, QuestionStep)
    reaches(window, LiveSharedBoardRoute)
    window.play(run.step.answers[0])
    window.wait(lesson.room.votes)
    run.next()
    awaits(window, "Your score today: 1 of 1")
    assert window.sees("You were right!")

    items = go_to(run, ExerciseStep).classwork.items
    reaches(window, LessonRoute)
    while not window.screen.view.practice:
        press(window, "Next")
    window.play(judge.prepare(window.screen.view.practice.exercise).answers[0])
    window.wait(lambda: lesson.room.results == {pupil_id: {items[0]: "first-try"}})
    solved_at = window.screen.index
    computer.sign_out(window)
    window.enter(lesson.school.pupil(2, window.app.folder))
    reaches(window, LessonRoute)
    assert window.screen.index == solved_at + 1
    window.app.back()
    assert window.sees(f"Today's exercises  1 / {len(items)}")
    press(window, "Easier puzzles  0 / 4")
    assert window.app.is_on(SolvePuzzlesRoute)

    go_to(run, GameStep)
    reaches(window, LiveSharedBoardRoute)
    run.next()
    reaches(window, LiveGameRoute)
    assert window.sees(str(run.step.shown.text)) and len(window.screen.board.position.stones) == 4
    game = lesson.room.referee.latest(pupil_id)
    other.tell(say.TakeAction(game.id, say.GameAction.RESIGN))
    awaits(window, "You win!")
    assert window.clipped() == []
    press(window, "Play from an empty board")
    other.hears(say.PupilStatus, lambda status: status.invitations)
    other.tell(say.AnswerChallenge(pupil_id, accepts=True))
    assert lesson.room.referee.latest(pupil_id).terms == replace(game.terms, start=None)
