"""What the release's user docs show keeps working: commands, JSON, files, bots and examples."""

import doctest
import json
import math
import shlex
import shutil
import subprocess
import sys
import tomllib
from importlib import import_module
from itertools import islice
from pathlib import Path

import pytest

from tests.commands import run_cli
from tests.release import describe

HERE = Path(__file__).parent
FILES = HERE / "interface" / "files"


def released(name):
    return json.loads((HERE / "interface" / f"{name}.json").read_text(encoding="utf-8"))


def parameter_is_kept(old, new):
    fixed = {"name", "values", "multiple", "default", "variable"} & old.keys()
    return (
        all(new.get(fact) == old[fact] for fact in fixed)
        and new.get("required", False) <= old.get("required", False)
        and ("choices" not in new or set(old.get("choices", [None])) <= set(new["choices"]))
        and new.get("min", -math.inf) <= old.get("min", -math.inf)
        and new.get("max", math.inf) >= old.get("max", math.inf)
    )


def broken(old, new, is_kept):
    return [
        f"{name}: was {was}, is {new.get(name, 'gone')}"
        for name, was in old.items()
        if name not in new or not is_kept(was, new[name])
    ]


def test_commands_keep_their_arguments_and_options():
    old, new = released("commands"), describe.commands()
    assert broken(old, new, parameter_is_kept) == []
    required = (name for name, facts in new.items() if facts.get("required") and name not in old)
    assert [name for name in required if name.rpartition(" ")[0] in old] == []


def test_both_programs_are_still_installed():
    project = tomllib.loads((HERE.parents[1] / "pyproject.toml").read_text(encoding="utf-8"))
    for program in ("gomoku-tutor", "pbrain-gomoku-tutor"):
        module, function = project["project"]["scripts"][program].split(":")
        assert callable(getattr(import_module(module), function))


def test_commands_keep_their_json_keys(release, monkeypatch):
    describe.prepare_commands(release, monkeypatch)
    problems = [
        f"{line}: {problem}"
        for line, keys in released("json-keys").items()  # Each works on what the last one left.
        for problem in broken(keys, describe.json_keys(line), lambda old, new: old in (None, new))
    ]
    assert problems == []


def test_every_released_command_has_its_json_keys_held():
    names = [name for name, facts in released("commands").items() if not facts]
    leaves = [name for name in names if not any(other.startswith(f"{name} ") for other in names)]
    lines = [f"gomoku-tutor {line} " for line in released("json-keys")]
    left_out = [name for name in leaves if not any(line.startswith(f"{name} ") for line in lines)]
    # One speaks the Gomocup protocol, and two need a running host. They have tests of their own.
    assert left_out == [f"gomoku-tutor {name}" for name in ("class sync", "engine", "host")]


def test_the_python_examples_of_the_docs_still_run():
    examples = HERE / "interface" / "examples.txt"
    result = doctest.testfile(str(examples), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted) == (0, 15)


@pytest.mark.parametrize("name", released("records"))
def test_exported_and_typed_records_read_as_they_did(name):
    (then,), (now,) = (
        released("records")[name],
        run_cli("convert", FILES / name, "--to", "json").objects,
    )
    if name.endswith(".c5"):  # The release took the contest's games for freestyle, wrongly.
        then = then | {"rule": "renju"}
    assert now | then == now


@pytest.mark.parametrize("kind", ["sgf", "psq", "c5", "lib", "moves"])
def test_records_are_written_as_they_were(kind, tmp_path):
    name = "game.txt" if kind == "moves" else f"game.{kind}"
    assert run_cli("convert", FILES / "game.sgf", "--to", kind, "-o", tmp_path / name).status == 0
    assert (tmp_path / name).read_bytes() == (FILES / name).read_bytes()


def test_the_documented_lesson_file_passes_its_check():
    (row,) = run_cli("lessons", "check", FILES / "lesson.toml", "--json").objects
    assert (row["title"], row["exercises"]) == ("Stop the three", 1)


def test_the_example_bot_plays_from_both_kinds_of_opening_line(tmp_path):
    bot, openings = shutil.copy(FILES / "bot.txt", tmp_path / "bot.py"), tmp_path / "openings.txt"
    openings.write_text("# both forms\nh8i9j10\n0,0, 1,-1\n", encoding="utf-8")
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    player = f"cmd:{join([sys.executable, str(bot)])}"
    options = "--games", 4, "--nodes", 100, "--seed", 1, "--openings", openings, "--json"
    (row,) = run_cli("match", player, "level1", *options).objects
    assert row["games"] == 4
    assert not row["forfeits"] and not row["opponent_forfeits"]


def test_the_engine_answers_a_gomocup_manager():
    four = [f"{x},7,1\n{2 * x},0,2" for x in range(4)]
    commands = ["START 15", "INFO timeout_turn 1000", "BOARD", *four, "DONE", "RESTART", "BEGIN"]
    program = sys.executable, HERE.parents[1] / "main.py", "engine"
    with subprocess.Popen(program, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as run:
        run.stdin.write("".join(f"{command}\n" for command in commands))
        run.stdin.flush()
        answers = (line.strip() for line in run.stdout if not line.startswith(("MESSAGE", "DEBUG")))
        assert list(islice(answers, 4)) == ["OK", "4,7", "OK", "7,7"]
        run.communicate("END\n")
    assert run.returncode == 0


@pytest.mark.parametrize(
    ("change", "is_kept"),
    [
        ({"choices": ["c", "a", "b"], "max": 10}, True),
        ({"choices": ["a"]}, False),
        ({"max": 8}, False),
        ({"min": 1}, False),
        ({"required": True}, False),
        ({"default": "b"}, False),
        ({"values": 0}, False),
    ],
)
def test_only_compatible_options_pass(change, is_kept):
    old = {"values": 1, "default": "a", "choices": ["a", "b"], "max": 9}
    assert parameter_is_kept(old, old | change) is is_kept
