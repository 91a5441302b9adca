import codecs

import pytest
from hypothesis import given
from hypothesis import strategies as st

from accounts import NotAllowedError, Role
from gomoku import Color, GomokuError, Rule, parse_point
from tests.commands import run_cli
from tutor.common.errors import UnusableMaterialError
from tutor.course import lesson_store as lessons
from tutor.course.lesson_file import MAX_BYTES, parse_lesson, under_rule
from tutor.data.folder import DataFolder
from tutor.i18n import explain, set_language
from tutor.jobs.engine_worker import JobContext

HEAD = 'title = "活三练习"\nconcept = "three"\n'
STEP = '[[step]]\ntext = "挡住黑棋的活三。"\nblack = "g8 h8 i8"\nturn = "white"\n'
BLOCK = 'goal = "block"\ntarget = "open-three"\n'
GOOD = HEAD + STEP + BLOCK


@pytest.fixture
def folder():
    folder = DataFolder.open()
    lessons.lesson_folder(folder).mkdir()
    return folder


def put(folder, name, content):
    path = lessons.lesson_folder(folder) / name
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def test_one_language_serves_every_reader():
    lesson = parse_lesson(GOOD, "x")
    assert str(lesson.title) == "活三练习"
    (exercise,) = lesson.exercises
    assert exercise.position.to_move is Color.WHITE
    assert parse_point("i8") in exercise.position.black


def test_choices_are_read_as_people_type_them():
    typed = GOOD.replace("open-three", "Open Three").replace("g8 h8 i8", "Ｇ８，H8、i8")
    typed = 'format = "1"\n' + typed.replace(" = ", "\xa0=\u3000")
    assert parse_lesson(typed, "x").exercises == parse_lesson(GOOD, "x").exercises


def test_an_exercise_keeps_its_id_when_the_lesson_is_edited_or_the_rule_changes():
    edited = parse_lesson(HEAD + 'rule = "any"\n' + STEP + STEP.replace("挡住", "看") + BLOCK, "x")
    (in_renju,) = under_rule(edited, Rule.RENJU).exercises
    assert in_renju.position.rules.rule is Rule.RENJU
    assert in_renju.id == parse_lesson(GOOD, "x").exercises[0].id


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("", "title is missing"),
        ("format = 2\n" + GOOD, "only lessons with format = 1"),
        (HEAD, "[[step]]"),
        (HEAD + "[step]\ntext = 'a'", "[[step]]"),
        (GOOD.replace('"three"', '"tree"'), "concept must be one of five, four"),
        (GOOD.replace('"white"', "“white”"), "cannot read line 6 (turn = “white”)"),
        (GOOD + 'text = "b"', "line 9 sets something twice"),
        (GOOD + STEP + 'whte = "a1"', "step 2: 'whte' is not known here"),
        (GOOD + 'white = "h8"', "step 1: h8 is already taken"),
        (GOOD + 'light = "z9"', "z9 is off the 15x15 board"),
        (GOOD + 'white = "8h"', "write points like h8"),
        (GOOD + "white = 8", "white must be text"),
        (GOOD + "size = 99", "board size must be 7 to 20"),
        (GOOD + 'answers = "j8"', "answers does not go with"),
        (HEAD + STEP + 'target = "four"', "target does not go with"),
        (HEAD + STEP + 'goal = "make"', "target must be one of five"),
        (HEAD + STEP + 'goal = "find"', "answers is missing"),
        (HEAD + STEP + 'goal = "find"\nanswers = "h8"', "the answer h8 cannot be played"),
        (HEAD + '[[step]]\ntext.fr = "a"', "'fr' is not known here; choose from en, zh"),
        (HEAD + STEP * 101, "at most 100 steps"),
        (HEAD + f'[[step]]\ntext = "{"a" * 2001}"', "more than 2000 characters"),
        ("a = " + "[" * 5000, "not a lesson"),
        ("a." * 90_000 + "a = 1", "not a lesson"),
        ("#" * (MAX_BYTES + 1), "at most 200 KB"),
    ],
    ids=lambda value: ascii(value[-24:]),
)
def test_a_bad_lesson_is_refused_with_its_cause(source, message):
    with pytest.raises(GomokuError) as caught:
        parse_lesson(source, "x")
    assert message in str(caught.value)
    set_language("zh")
    assert explain(caught.value) != str(caught.value)


@given(
    st.sampled_from(["size", "rule", "goal", "white", "moves", "letters", "after", "answers"]),
    st.sampled_from(["1", "1.5", "true", "[]", "{}", "[[1]]", "{en = 1}", "2020-01-01", "nan"])
    | st.text("ah18 pas", max_size=8).map(repr),
    st.integers(0, 8),
)
def test_no_setting_can_crash_the_reader(key, value, line):
    lines = GOOD.splitlines()
    lines.insert(line, f"{key} = {value}")
    try:
        assert parse_lesson("\n".join(lines), "x").steps
    except GomokuError as error:
        assert explain(error)


@pytest.mark.parametrize(
    "content",
    [
        codecs.BOM_UTF8 + GOOD.replace("\n", "\r\n").encode(),
        GOOD.replace("\n", "\r").encode(),
        GOOD.encode("utf-16"),
        GOOD.encode("gbk"),
    ],
    ids=["bom-crlf", "cr", "utf-16", "gbk"],
)
def test_files_as_notepad_saves_them(folder, content):
    put(folder, "第一课.TOML.txt", content)
    lesson = lessons.LessonStore(folder).catalogue().get("own-第一课")
    assert lesson.steps == parse_lesson(GOOD, lesson.id).steps


@pytest.mark.parametrize("words", ["别害怕", "侯晨", "败"])
def test_a_gbk_lesson_with_few_chinese_words(folder, words):
    source = GOOD.encode("ascii", "replace").decode() + f"# {words}\n"
    put(folder, "a.toml", source.encode("gbk"))
    assert not lessons.LessonStore(folder).catalogue().problems


def test_big5_is_refused_and_not_garbled(folder):
    put(folder, "a.toml", GOOD.replace("练习", "練習").replace("挡", "擋").encode("big5"))
    assert "save it as UTF-8" in str(lessons.LessonStore(folder).catalogue().problems[0])


def test_a_bad_file_hides_no_other(folder):
    put(folder, "bad.toml", HEAD)
    put(folder, "good.toml", GOOD)
    put(folder, "._good.toml", b"\0\5\x16")
    result = run_cli("lessons", "list", "--json")
    assert len(result.objects) == len(lessons.course()) + 1
    assert result.objects[-1]["id"] == "own-good"
    assert result.err.count("\n") == 1 and "bad.toml: a lesson needs steps" in result.err


def test_check_names_the_step_that_cannot_be_solved(folder):
    assert "no fault found" in run_cli("lessons", "check", put(folder, "a.toml", GOOD)).out
    path = put(folder, "b.toml", GOOD + STEP + BLOCK.replace("open-three", "four"))
    assert "b.toml: step 2: no move does what" in run_cli("lessons", "check", path).refusal
    assert "gone.toml: No such file" in run_cli("lessons", "check", "gone.toml").refusal


def test_check_tries_every_rule_that_the_lesson_allows():
    six = '[[step]]\ntext = "a"\nblack = "a1 b1 c1 e1 f1"\ngoal = "make"\ntarget = "five"'
    problems = lessons.check_lesson(JobContext(), parse_lesson(HEAD + 'rule = "any"\n' + six, "x"))
    assert [str(each) for each in problems] == [
        "step 1: no move does what this exercise asks (rule: standard)"
    ]


def test_only_a_teacher_installs_a_lesson(folder):
    lesson = parse_lesson(GOOD, "own-new")
    teacher, _code = folder.register("teacher", "long password", Role.TEACHER)
    pupil, _code = folder.register("pupil", "long password")
    for session in (pupil, folder.guest()):
        with pytest.raises(NotAllowedError):
            lessons.LessonStore(folder).install(session, lesson)
    with pytest.raises(UnusableMaterialError, match="no lesson"):
        lessons.LessonStore(folder).catalogue().get("own-new")
    lessons.LessonStore(folder).install(teacher, lesson)
    assert lessons.LessonStore(folder).catalogue().get("own-new") == lesson
