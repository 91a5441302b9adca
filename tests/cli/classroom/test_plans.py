"""Listing, printing and checking lesson plans, none of which needs a sign-in."""

from tests.commands import run_cli
from tutor.classroom.plans.plan_file import YEAR_FOLDER


def test_the_list_has_a_line_a_plan_in_the_chosen_language():
    plans = run_cli("--lang", "zh", "--json", "lessons", "plans").objects
    assert [sum(part["minutes"] for part in plan["parts"]) for plan in plans] == [40] * 32
    assert (plans[0]["id"], plans[0]["title"]) == ("five-in-a-row", "五子连珠")
    assert plans[1]["parts"][0] == {"title": "热身", "minutes": 5}


def test_a_plan_is_printed_by_its_week_or_its_id(tmp_path):
    for name in ("13", "four-three"):
        assert run_cli("lessons", "print-plan", name, "-o", tmp_path / f"{name}.html").status == 0
    page = (tmp_path / "13.html").read_text(encoding="utf-8")
    assert page == (tmp_path / "four-three.html").read_text(encoding="utf-8")
    assert page.count("<svg") == 6
    assert "no lesson '33'" in run_cli("lessons", "print-plan", 33, "-o", tmp_path / "x").refusal


def test_a_changed_file_is_checked_and_never_printed_over(tmp_path):
    path, source = tmp_path / "mine.toml", min(YEAR_FOLDER.glob("*.toml")).read_text("utf-8")
    path.write_text(source, encoding="utf-8")
    assert run_cli("--json", "lessons", "check-plan", path).objects[0]["title"] == "Five in a row"
    assert "replace" in run_cli("lessons", "print-plan", path, "-o", path).refusal
    path.write_text(source.replace('answers = "g4"', 'answers = "g3"'), encoding="utf-8")
    assert "step 3: the right points are: g4" in run_cli("lessons", "check-plan", path).refusal
