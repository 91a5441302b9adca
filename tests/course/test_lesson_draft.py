"""A lesson that is changed by clicking keeps what was not changed, and the marks already given."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gomoku import parse_point
from tests.school import attempt, open_school
from tutor.classroom.homework import pupil_side
from tutor.classroom.homework.task_sources import lesson_of, lesson_task
from tutor.course.lesson_draft import LessonDraft, put
from tutor.course.lesson_file import parse_lesson
from tutor.course.lesson_store import LessonStore, course, read_own_lesson, save_example

COMMENTED = '''# For 3A's Monday
title = "Number #1"  # short
concept = "three"

# Ask the back row.
[[step]]
text = """Look:
# is no comment here
[[step]]"""
# from a real game
moves = 'h8 h9'

[[ step ]]  # too hard last year
text = "Hidden"
replaced = true

# The end
[[step]]
text.en = "It's \\"over\\" # really"
# Print it.
'''


def comments(lesson):
    return [line for line in lesson.source.splitlines() if line.startswith("#")]


def test_every_lesson_of_the_course_comes_through_unchanged():
    for lesson in course():
        assert LessonDraft(lesson).lesson(lesson.id).steps == lesson.steps


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_teachers_comments_and_hidden_steps_survive_and_move_with_their_step(newline):
    lesson = parse_lesson(COMMENTED.replace("\n", newline), "own-t")
    draft = LessonDraft(lesson)
    draft.index = 1
    draft.move_step_up()
    saved = draft.lesson("own-t")
    assert saved.steps == lesson.steps[::-1]
    assert comments(saved) == [
        "# For 3A's Monday",
        "# short",
        "# The end",
        "# Print it.",
        "# Ask the back row.",
        "# from a real game",
        "# too hard last year",
    ]
    assert '# from a real game\nmoves = "h8 h9"' in saved.source
    assert comments(LessonDraft(saved).lesson("own-t")) == comments(saved)


def test_the_example_lesson_keeps_its_explanations(tmp_path):
    save_example(tmp_path / "mine.toml")
    lesson = read_own_lesson(tmp_path / "mine.toml")
    assert comments(LessonDraft(lesson).lesson(lesson.id)) == comments(lesson) != []


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.text(max_size=60).filter(str.strip))
def test_any_words_stay_words(words):
    draft = LessonDraft()
    put(draft.data, "title", "T")
    put(draft.step, "text", words)
    (step,) = LessonDraft(draft.lesson("own-t")).lesson("own-t").steps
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
