"""Plans as they are taught, with a room and without one, and what the summary makes of it."""

import time
from dataclasses import replace
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gomoku import Color, OpeningRule, parse_point
from tests.classroom.live.hosted import until
from tests.classroom.live.samples import SHOWN
from tutor.classroom.live import message_encoding
from tutor.classroom.live import messages as say
from tutor.classroom.live.errors import LiveError
from tutor.classroom.live.game import LivePlayer, LiveTerms
from tutor.classroom.live.messages import ExerciseResult, QuestionScore
from tutor.classroom.plans.model import ExerciseStep, GameStep, HomeworkStep, QuestionStep
from tutor.classroom.plans.plan_file import shipped_plans
from tutor.classroom.plans.printing import replies_to
from tutor.classroom.teaching.lesson_log import LessonLog, LessonLogStore, next_plan
from tutor.classroom.teaching.running_plan import LessonRun
from tutor.classroom.teaching.summary import FirstTryScore, summary_of
from tutor.data.games import SavedGameStore

FIRST, SOLVED, UNSOLVED = ExerciseResult


def teach(lesson, week):
    school = lesson.school
    return LessonRun(school.teacher, school.classroom.id, shipped_plans()[week - 1], lesson.room)


def go_to(run, kind):
    run.go_to(next(at for at, step in enumerate(run.steps) if isinstance(step, kind)))
    return run.room.controls.shown


def wrong_point(step):
    likely = [point for point in step.shown.replies if point]
    others = step.shown.lettered or step.shown.position.legal_points()
    return next(point for point in (*likely, *others) if point not in step.answers)


class Mailbox:
    """A pupil's computer with no socket. It reads what it is sent, as the real one would."""

    def __init__(self):
        self.heard = {}

    def post(self, kind, data):
        self.heard[kind] = data

    def latest(self, kind):
        return message_encoding.unwrap(self.heard[kind], say.PUSHES)[2]()


def test_next_alone_runs_every_plan_of_the_year_in_a_room(lesson):
    room, school, (right, wrong), mailbox = lesson.room, lesson.school, lesson.ids[:2], Mailbox()
    for pupil_id, outbox in ((right, mailbox), (wrong, Mailbox())):
        room.arrive(LivePlayer(pupil_id, "A"), school.classroom.id, outbox, say.EnterRoom())
    for week, plan in enumerate(shipped_plans(), 1):
        assert next_plan(shipped_plans(), LessonLogStore(school.classroom).all()) is plan
        run = teach(lesson, week)
        for step in plan.steps:
            run.next()
            controls, sent = mailbox.latest(say.TeacherControls), mailbox.heard[say.TeacherControls]
            shown = controls.shown
            assert (shown.position, shown.words) == (step.shown.position, step.shown.text.versions)
            private = (step.say, step.shown.after, *step.shown.replies.values())
            assert not any(each.versions["zh"].encode() in sent for each in private if str(each))
            assert controls.answer == say.RightAnswer()
            if isinstance(step, QuestionStep):
                room.vote(right, say.Vote(shown.id, step.answers[-1]))
                room.vote(wrong, say.Vote(shown.id, wrong_point(step)))
            if isinstance(step, ExerciseStep):
                work = shown.classwork
                assert (work.lesson, len(work.easier)) == (step.lesson, step.easier.count)
                assert work.for_everyone and work.harder
            if run.has_more_stages:
                run.next()
            if isinstance(step, QuestionStep):
                assert mailbox.latest(say.TeacherControls).answer.points == step.answers
            if isinstance(step, HomeworkStep):  # It is pushed, and does not wait for a merge.
                assert not shown.has_homework
                assert mailbox.latest(say.TeacherControls).shown.has_homework
            if isinstance(step, GameStep) and step.is_round:
                assert week == 32 and not room.referee.is_playing(right), "the event pairs them"
            elif isinstance(step, GameStep):
                game, start = mailbox.latest(say.CurrentGame).game, step.shown.position
                assert (game.position.stones, game.position.rules) == (start.stones, start.rules)
                assert game.position.to_move == start.to_move and not game.verdict
                if week > 30:
                    assert (game.asking.rule, game.terms.seconds) == (OpeningRule.SWAP2, 240)
                room.referee.call_off_friendlies()
        run.next()
        assert run.is_at_end and room.controls.shown is None
        run.finish()
        count = sum(isinstance(step, QuestionStep) for step in plan.steps)
        assert room.scores == {right: QuestionScore(count, count), wrong: QuestionScore(0, count)}
    dues = [each.due for each in school.homework.all()]
    assert (dues.count(date.today() + timedelta(7)), dues.count(None)) == (30, 2)
    assert next_plan(shipped_plans(), LessonLogStore(school.classroom).all()) is None


def test_a_pupil_who_drops_out_returns_to_the_current_step_with_nothing_lost(lesson, tmp_path):
    run, pupil_id, first = teach(lesson, 5), lesson.ids[0], lesson.seat(0, "aa")
    question = go_to(run, QuestionStep)
    first.tell(say.Vote(question.id, answer := run.step.answers[0]))
    first.close()
    until(lambda: not lesson.room.present())
    run.next()
    one, two, *_rest = go_to(run, ExerciseStep).classwork.items

    link = lesson.link(0, tmp_path / "another computer")
    until(lambda: link.controls.shown and link.status.score == QuestionScore(1, 1))
    assert link.controls.shown.classwork.items[0] == one
    link.report(say.PupilActivity(results={one: FIRST}))
    until(lambda: link.status.results == {one: FIRST})

    # The teacher's computer restarts, and meanwhile the pupil works on.
    lesson.host.close()
    link.report(say.PupilActivity(results={one: FIRST, two: SOLVED, "made-up": FIRST}))
    lesson.restart()
    again = teach(lesson, 5)
    assert (again.log.id, again.step) == (run.log.id, run.step)
    until(lambda: link.status.results == {one: FIRST, two: SOLVED})
    assert link.status.score == QuestionScore(1, 1)
    again.finish()
    (log,) = LessonLogStore(lesson.school.classroom).all()
    assert log.results == {pupil_id: {one: FIRST, two: SOLVED}}
    assert log.question(question.id).votes == {pupil_id: str(answer)}


def test_going_back_asks_no_scored_question_again_and_sets_no_homework_twice(lesson):
    run, client = teach(lesson, 5), lesson.seat(0)
    shown = go_to(run, QuestionStep)
    client.tell(say.Vote(shown.id, wrong := wrong_point(run.step)))
    run.next()
    run.next()
    run.back()
    assert lesson.room.controls.tally == (say.VoteCount(wrong, 1),)
    with pytest.raises(LiveError, match="no longer"):
        client.tell(say.Vote(shown.id, run.step.answers[0]))
    run.go_to(len(run.steps) - 1)
    for press in (run.next, run.next, run.back, run.next):
        press()
    assert run.is_at_end and len(lesson.school.homework.all()) == 1


def test_after_a_board_of_the_teachers_own_next_returns_to_the_step(lesson):
    run = teach(lesson, 1)
    run.next()
    planned = lesson.room.controls.shown
    lesson.room.show(SHOWN)
    run.next()
    assert lesson.room.controls.shown == planned


def test_a_game_from_a_set_position_is_played_again_the_other_way_round(lesson):
    run, clients = teach(lesson, 13), {each.id: each for each in map(lesson.seat, (0, 1))}
    start = go_to(run, GameStep).terms.start
    run.next()
    (game,) = lesson.room.referee.games()
    black, white = (clients[each.id] for each in game.players)
    white.tell(say.PlayMove(game.id, 0, str(move := start.legal_points()[0])))
    black.tell(say.TakeAction(game.id, say.GameAction.RESIGN))
    record = SavedGameStore(lesson.school.teacher, white.id).load(game.id)
    assert (record.human, record.played()) == (Color.WHITE, start.play(move))
    # A pupil's own terms, and their own position, give way to the plan's.
    own = LiveTerms(start=start.play(move).as_setup(), seconds=5)
    white.tell(say.Challenge(black.id, own))
    black.tell(say.Challenge(white.id, own))
    again = lesson.room.referee.latest(white.id)
    assert (again.players, again.terms) == (game.players[::-1], game.terms)


def test_the_teacher_gets_the_replies_only_to_wrong_answers_that_were_given():
    steps = (step for plan in shipped_plans() for step in plan.steps)
    step = next(s for s in steps if len({str(v) for p, v in s.shown.replies.items() if p}) > 1)
    point = next(filter(None, step.shown.replies))
    ((label, reply),) = replies_to(step, [point, *step.answers, point])
    assert "2 pupils" in label and reply.lower() == str(step.shown.replies[point]).lower()


def test_the_summary_judges_only_what_has_three_answers(lesson):
    run, classroom = teach(lesson, 5), lesson.school.classroom
    weak, strong, quiet = clients = [lesson.seat(index) for index in range(3)]
    for index in [at for at, step in enumerate(run.steps) if isinstance(step, QuestionStep)][:2]:
        run.go_to(index)
        right, wrong = run.step.answers[0], wrong_point(run.step)
        for client, point in zip(clients[: 2 if index else 3], (wrong, right, wrong), strict=False):
            client.tell(say.Vote(lesson.room.controls.shown.id, point))
        run.next()
    work = go_to(run, ExerciseStep).classwork
    weak.tell(say.PupilActivity(results={work.items[0]: FIRST}))
    missed = dict.fromkeys(work.harder, UNSOLVED)
    strong.tell(say.PupilActivity(results={work.items[0]: SOLVED} | missed))
    run.finish()

    logs = LessonLogStore(classroom)
    summary = summary_of(classroom, logs.all()[0])
    assert {pupil.id: tries for pupil, tries in summary.came} == {
        weak.id: FirstTryScore(1, 3),
        strong.id: FirstTryScore(2, 3),
        quiet.id: FirstTryScore(0, 1),
    }
    assert [pupil.name for pupil, _tries in summary.need_help] == ["王伟 (001)"]
    assert [tries.is_weak for _question, tries in summary.questions] == [True, False]
    assert not any(each[-1].is_weak for each in summary.exercises)
    classroom.erase(lesson.school.cards[0].account)
    assert weak.id not in repr(logs.all()) and strong.id in repr(logs.all())
    assert weak.id not in repr(classroom.space.at("lessons-taught").read_all(dict))


def test_a_plan_that_was_only_begun_is_offered_again():
    year, last_week = shipped_plans(), time.time() - 7 * 86_400
    taught = LessonLog("a", last_week, year[3].id, is_taught=True)
    begun = LessonLog("b", last_week, year[8].id)
    assert next_plan(year, []) is year[0]
    assert next_plan(year, [begun, LessonLog("c", last_week), taught]) is year[4]
    assert next_plan(year, [replace(taught, began=time.time())]) is year[3]


def test_only_lettered_points_can_be_chosen(lesson):
    client, (a1, b2) = lesson.seat(0), map(parse_point, ("a1", "b2"))
    lesson.room.show(replace(SHOWN, choices=(a1,)))
    with pytest.raises(LiveError, match="letter"):
        client.tell(say.Vote(SHOWN.id, b2))


RESULTS = st.dictionaries(st.sampled_from("abc"), st.sampled_from(ExerciseResult))


@given(RESULTS, RESULTS)
def test_results_that_are_sent_again_change_nothing_and_none_becomes_a_first_try(known, later):
    merged = say.merged_results(known, later)
    assert say.merged_results(merged, later) == merged == say.merged_results(merged, known)
    assert all((merged[item] is FIRST) == (known[item] is FIRST) for item in known)
    assert say.solved_count("abc", merged) >= max(
        say.solved_count("abc", r) for r in (known, later)
    )
