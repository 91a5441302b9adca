"""A lesson that is changed by clicking keeps what was not changed, and the marks already given."""

from hypothesis import given, settings
from hypothesis import strategies as st

from gomoku import parse_point
from tests.school import attempt, open_school
from tutor.classroom.homework import pupil_side
from tutor.classroom.homework.task_sources import lesson_of, lesson_task
from tutor.course.lesson_draft import LessonDraft, put
from tutor.course.lesson_store import LessonStore, course


def test_every_lesson_of_the_course_comes_through_unchanged():
    for lesson in course():
        assert LessonDraft(lesson).lesson(lesson.id).steps == lesson.steps


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.text(max_size=60).filter(str.strip))
def test_any_words_stay_words(words):
    draft = LessonDraft()
    put(draft.data, "title", "T")
    put(draft.step, "text", words)
    (step,) = draft.lesson("own-t").steps
    assert str(step.text).split() == words.split()


def test_changing_the_answer_changes_no_mark_and_credits_no_other_version():
    school, draft = open_school(), LessonDraft()
    lessons, pupil = LessonStore(school.folder), school.pupil()
    put(draft.data, "title", "Centre")
    draft.step.update(text="Where?", goal="find", answers="h8")
    lessons.install(school.teacher, first := draft.lesson(lessons.free_id("Centre")))
    homework = school.homework.assign("Week 1", lessons=[lesson_task(first)])
    (item,) = homework.items
    pupil_side.credit(pupil, attempt(item, line="h8"))
    draft.step["answers"] = "a1"
    lessons.install(school.teacher, draft.lesson(first.id))
    pupil_side.credit(
        school.pupil(1), attempt(item, solved=False, wrong_moves=(parse_point("h8"),))
    )
    assert [work.mark for _pupil, work in school.homework.work_on(homework)] == [100, None, None]
    assert lesson_of(homework.lessons[0]).exercises[0].answers == (parse_point("h8"),)
    assert lessons.free_id("centre") != first.id
