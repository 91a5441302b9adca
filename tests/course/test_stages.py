from dataclasses import replace
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from tutor.course.certificate import Certificate, stage_certificate, write_certificates
from tutor.course.earlier_lesson_editions import EDITION, earlier_editions
from tutor.course.exercises import Attempt
from tutor.course.lesson_store import course
from tutor.course.stages import CourseProgress, stage_of, stages
from tutor.i18n import set_language

FIRST, SECOND = stages()[:2]
LESSON, TEST = FIRST.lessons[0], FIRST.test


def attempts_at(exercises, solved=True, at=0, **fields):
    fields |= {"edition": EDITION}
    return [Attempt(each.id, each.concepts, solved, at=at, **fields) for each in exercises]


def result(test, right, at=0):
    return attempts_at(test.exercises[:right], at=at) + attempts_at(
        test.exercises[right:], False, at
    )


def test_every_stage_ends_in_its_only_test():
    assert tuple(part for stage in stages() for part in stage.parts) == course()
    for stage in stages():
        assert stage.test.is_test and not any(lesson.is_test for lesson in stage.lessons)
        assert stage_of(stage.test.id) == stage


def test_stars_are_for_half_for_all_and_for_doing_it_alone():
    exercises = LESSON.exercises
    half, helped = (len(exercises) + 1) // 2, attempts_at(exercises, hints=1)
    pasts = [attempts_at(exercises[: half - 1]), attempts_at(exercises[:half]), helped]
    pasts += [helped + attempts_at(exercises[2:]), helped + attempts_at(exercises[1:])]
    assert [CourseProgress(past).stars(LESSON) for past in pasts] == [0, 1, 2, 2, 3]


@given(st.lists(st.tuples(st.sampled_from(LESSON.exercises + TEST.exercises), st.booleans())))
def test_nothing_that_was_earned_is_lost_by_trying_again(results):
    progress, earned = CourseProgress([]), (0, False)
    for exercise, solved in results:
        progress.note(*attempts_at([exercise], solved))
        now = progress.stars(LESSON), progress.is_done(TEST)
        assert now[0] >= earned[0] and now[1] >= earned[1]
        earned = now


def test_a_test_is_passed_in_one_go_and_not_by_adding_up_two():
    first_half = result(TEST, 4)
    second_half = attempts_at(TEST.exercises[:4], False) + attempts_at(TEST.exercises[4:])
    assert CourseProgress(first_half + second_half).passed == []
    progress = CourseProgress(
        first_half + result(TEST, TEST.pass_mark, at=9) + result(TEST, 0, at=20)
    )
    assert progress.passed == [FIRST] and progress.passed_at(FIRST) == 9


def test_a_better_mark_does_not_move_the_day_on_which_a_stage_was_passed():
    progress = CourseProgress(result(TEST, TEST.pass_mark, at=9) + result(TEST, 8, at=20))
    assert (progress.passed_at(FIRST), progress.best_pass(TEST).mark) == (9, 8)


def test_the_next_lesson_skips_what_is_done_passed_or_before_the_start():
    assert (
        CourseProgress([]).next_lesson is CourseProgress([], "no such stage").next_lesson is LESSON
    )
    assert CourseProgress(attempts_at(LESSON.exercises)).next_lesson is FIRST.lessons[1]
    learned = [attempt for lesson in FIRST.lessons for attempt in attempts_at(lesson.exercises)]
    assert CourseProgress(learned).next_lesson is TEST
    assert CourseProgress(result(TEST, 8)).next_lesson is SECOND.lessons[0]
    assert CourseProgress([], SECOND.id).next_lesson is SECOND.lessons[0]
    everything = CourseProgress(
        attempt for lesson in course() for attempt in attempts_at(lesson.exercises)
    )
    assert everything.next_lesson is None and everything.total_stars == everything.most_stars


def test_a_certificate_has_a_page_of_its_own_and_keeps_a_name_as_text(tmp_path):
    set_language("zh")
    best = CourseProgress(result(TEST, 7, at=1.9e9)).best_pass(TEST)
    pages = [stage_certificate("<b>小明", FIRST, best), Certificate("Bo", "won the cup", [], 0)]
    write_certificates(tmp_path / "out.html", pages)
    page = (tmp_path / "out.html").read_text(encoding="utf-8")
    assert page.count("<section>") == 2 and "&lt;b&gt;小明" in page
    assert "8 题做对 7 题" in page and "2030-03-1" in page


def test_what_was_finished_in_an_earlier_release_stays_finished():
    lesson = stages()[0].lessons[0]
    then = [Attempt(item, (), True) for item in earlier_editions(lesson.id)[1]]
    assert len(then) < len(lesson.exercises)
    assert (CourseProgress(then).is_done(lesson), CourseProgress(then).stars(lesson)) == (True, 3)
    assert not CourseProgress(replace(each, edition=EDITION) for each in then).is_done(lesson)


def test_a_pass_outlasts_new_questions():
    test = stages()[0].test
    then = [Attempt(item, (), True, line="h8") for item in earlier_editions(test.id)[2]]
    rewritten = replace(test, steps=stages()[1].test.steps)
    assert CourseProgress(then).is_done(rewritten) and not CourseProgress(then).results(rewritten)


def test_the_lessons_of_every_release_are_listed():
    assert len(list(Path(__file__).parents[1].glob("release/v[0-9]*"))) + 1 == EDITION
