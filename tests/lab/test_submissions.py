"""A student's function is stepped through and marked, and its faults point at its own lines."""

import csv
import random

import pytest

from gomoku import Limit
from tests.commands import run_cli
from tutor.jobs.engine_worker import JobContext
from tutor.lab.sample_positions import EARLY
from tutor.lab.steps.textbook_run import TextbookRun, record_run, textbook_scene
from tutor.lab.submissions.marking import mark
from tutor.lab.submissions.submission import FUNCTIONS, Submission, SubmissionError, new_file
from tutor.lab.textbook.game import Gomoku
from tutor.lab.textbook.player import TextbookPlayer


def test_the_originals_are_the_textbooks():
    limit, state = Limit(nodes=60), Gomoku(EARLY.position)
    players = Submission().player("uct", limit), TextbookPlayer("uct", limit)
    assert len({player.choose(state, random.Random(1)) for player in players}) == 1
    assert Submission().selection(3, 4, 10, 1.2) == players[1].score(3, 4, 10, 1.2)


def test_a_folder_is_marked_though_some_files_fail(tmp_path):
    folder = tmp_path / "class"
    (folder / "late").mkdir(parents=True)
    (folder / "all.py").write_bytes(b"\n".join(map(new_file, FUNCTIONS)))
    wrong = "# 我的评估函数\r\ndef evaluation(state):\r\n print(1)\r\n return stat\r\n"
    (folder / "late" / "name.py").write_bytes(wrong.encode("gbk"))
    (folder / "none.py").write_text("\ndef rollout(state, choose):\n    pass\n")
    (folder / "syntax.py").write_text("x = 1\ndef rollout(state, choose)\n    return 1\n")
    words = "--games", 2, "--nodes", 10, "--json", "--csv", tmp_path / "marks.csv"
    result = run_cli("textbook", "mark", folder, *words)
    alphabeta, uct, name, none, syntax = result.objects
    assert [each["score"] for each in (alphabeta, uct)] == [0.5, 0.5]
    assert "line 4, `return stat`: NameError" in name["error"]
    assert "line 2" in none["error"] and "returned None" in none["error"]
    assert "line 2" in syntax["error"] and "SyntaxError" in syntax["error"]
    assert "runs with your rights" in result.err
    rows = list(csv.DictReader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines()))
    assert len(rows) == 5
    assert [float(rows[1][key]) for key in ("seconds", "original_seconds")] == uct["seconds_a_move"]


def test_an_endless_loop_is_ended_and_named(tmp_path, monkeypatch):
    (path := tmp_path / "loop.py").write_text("while True: pass\n")
    monkeypatch.setattr("tutor.lab.submissions.child_process.PATIENCE_SECONDS", 1.5)
    with pytest.raises(SubmissionError, match=r"loop\.py.* still running"):
        mark(JobContext(), path)


def test_a_step_lights_the_students_own_lines(tmp_path):
    code = "def evaluation(state):\n    if state.winner:\n        return 0\n    return 7\n"
    (path := tmp_path / "seven.py").write_text(code)
    trace = record_run(JobContext(), TextbookRun(EARLY.position, "alphabeta", 1, file=path))
    leaf = textbook_scene(trace, 1)
    assert leaf.code == (tuple(code.splitlines()), {1, 3}) and trace.root.value == 7


def test_a_new_file_replaces_nothing(tmp_path):
    (path := tmp_path / "mine.py").write_text("work")
    assert "exists already" in run_cli("textbook", "new", "rollout", path).err
    assert path.read_text() == "work"
