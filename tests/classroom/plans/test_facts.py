"""The checker refuses what is false, and the reader says what is wrong with a file."""

import pytest

from gomoku import GomokuError, Rule, Rules, parse_position
from tutor.classroom.plans.claim_checker import FactChecker, check_plan
from tutor.classroom.plans.plan_file import parse_plan, read_plan
from tutor.classroom.plans.printing import save_plan
from tutor.jobs.engine_worker import JobContext

PLAN = """
format = "1"
title = "Two <b>doors</b>"
aim = "Make an open four."
concept = "four"
[[part]]
title = "Idea"
minutes = 10
[[part.step]]
kind = "question"
text = "Make an open four."
say = "门有几扇"
black = "g8 h8 i8"
white = "e8 h9 i10"
asks = "open-four"
answers = "j8"
wrong.f8 = "One door."
[[part.step]]
kind = "homework"
text = "At home"
lesson = "four"
puzzles = { concept = "four", difficulty = "easy", count = 3 }
"""
THREE = parse_position("g8 a1 h8 a3 i8 c1")
CROSS = parse_position("g8 a1 i8 a3 h9 c1 h7 o1", Rules(Rule.RENJU))


def faults(source):
    return [str(problem) for problem in check_plan(JobContext(), parse_plan(source, "own"))]


@pytest.mark.parametrize(
    ("position", "true", "false"),
    [
        (THREE, "[g8 h8 i8](open-three)", "[g8 h8 i8](closed-three)"),
        (THREE, "[g8 h8 i8](open-three)", "[g8 h8 j8](open-three)"),
        (THREE, "[f8 j8](open-four)", "[f8](open-four)"),
        (THREE, "[f8 j8](wins-in-2)", "[e8 f8 j8](wins-in-2)"),
        (THREE, "[](five)", "[](four)"),
        (THREE, "e8(four) f8(blocks)", "e8(four) j8(blocks)"),
        (THREE, "pass [f8 j8](stops-in-2)", "pass e8(stops-in-2)"),
        (THREE, "f8(wins-by-fours)", "e8(wins-by-fours)"),
        (THREE, "m13(quiet threatens-in-2)", "m13(threatens-in-1)"),
        (THREE, "f8(not-four)", "f8(not-open-four)"),
        (THREE, "start g8", "g8"),
        (THREE, "f8(open-four)", "f8(open-four"),
        (THREE, "f8(open-four)", "f8(not-splendid)"),
        (CROSS, "[h8](forbidden)", "h8(double-four)"),
        (CROSS, "h8(double-three)", "h8"),
        (CROSS, "f8(open-three)", "f8(open-three open-three)"),
        (parse_position("h8 h9"), "[g9 i9](D4)", "i8(D4)"),
    ],
)
def test_a_true_fact_passes_and_a_false_one_does_not(position, true, false):
    checker = FactChecker()
    checker.check_fact(position, true)
    with pytest.raises(GomokuError):
        checker.check_fact(position, false)


def test_a_search_that_is_cut_short_is_never_a_defence(monkeypatch):
    from gomoku import Limit

    monkeypatch.setattr("tutor.classroom.plans.claim_checker._LIMIT", Limit(nodes=1))
    position = parse_position("h8 h9 i9 g7 i8 j10 i7")
    with pytest.raises(GomokuError, match="cannot settle"):
        FactChecker().check_fact(position, "i10(stops-by-threats)")


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('answers = "j8"', 'answers = "j8 k8"', "step 1: the right points are: j8"),
        ("e8 h9", "a1 h9", "step 1: the right points are: f8 j8"),
        ("wrong.f8", "wrong.j8", "step 1: j8 is given as both right and wrong"),
        ('lesson = "four"', 'lesson = "six"', "step 2: there is no lesson 'six'"),
    ],
)
def test_a_wrong_answer_key_is_named_with_its_step(old, new, fault):
    assert faults(PLAN) == []
    assert faults(PLAN.replace(old, new)) == [fault]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("minutes = 10", "minutes = 0", "minutes must be a number from 1 to 180"),
        ('"question"', '"quiz"', "step 1: kind must be one of"),
        ('answers = "j8"', "", "step 1: answers is missing"),
        ('answers = "j8"', 'answers = "z99"', "step 1: z99 is off"),
        ('answers = "j8"', 'answers = "j8"\nfacts = [3]', "step 1: facts must be text"),
        ("count = 3", "count = true", "step 2: count must be a number"),
        ("puzzles = {", "puzzles = 3 # {", "step 2: puzzles must have concept"),
        ("[[part]]", "[part]", r"\[\[part\]\] is missing"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(old, new, cause):
    with pytest.raises(GomokuError, match=cause):
        parse_plan(PLAN.replace(old, new), "own")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_a_plan_saved_by_notepad_prints_with_its_text_kept_as_text(tmp_path, encoding):
    (tmp_path / "own.toml").write_text(PLAN, encoding=encoding, newline="\r\n")
    save_plan(read_plan(tmp_path / "own.toml"), tmp_path / "own.html")
    page = (tmp_path / "own.html").read_text(encoding="utf-8")
    for part in ("Two &lt;b&gt;doors", "门有几扇", "Answer: j8", "One door.", "<svg"):
        assert part in page
