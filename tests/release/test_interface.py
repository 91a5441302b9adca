"""Programs written against the release keep working: its names, commands and JSON keys."""

import inspect
import json
import math
import tomllib
from importlib import import_module
from pathlib import Path

import pytest

from tests.release import describe

HERE = Path(__file__).parent


def released(name):
    return json.loads((HERE / "interface" / f"{name}.json").read_text(encoding="utf-8"))


def parameters_of(signature):
    return inspect.signature(eval(f"lambda {signature[1:-1]}: None")).parameters


def takes_every_call(old, new):
    """Whether each call that fits the old signature fits the new, and means the same."""
    old, new = parameters_of(old), parameters_of(new)
    for place, was in enumerate(old.values()):
        if was.kind in (was.VAR_POSITIONAL, was.VAR_KEYWORD, was.POSITIONAL_ONLY):
            alike = (each for each in new.values() if each.kind is was.kind)
            now = new.get(was.name) or next(alike, None)
        else:
            now = new.get(was.name)
        if now is None or now.kind not in (was.kind, was.POSITIONAL_OR_KEYWORD):
            return False
        if was.kind < was.KEYWORD_ONLY and list(new).index(now.name) != place:
            return False
        if was.default is not was.empty and now.default is now.empty:
            return False
    required = (each for each in new.values() if each.default is each.empty)
    return all(each.name in old or str(each).startswith("*") for each in required)


def name_is_kept(old, new):
    if isinstance(old, list):  # Additions may stand anywhere; the constructor holds positions.
        return [each for each in new if each in old] == old
    if old.startswith("("):
        return new.startswith("(") and takes_every_call(old, new)
    return True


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


def test_public_names_keep_their_signatures_fields_members_and_methods():
    assert broken(released("names"), describe.public_names(), name_is_kept) == []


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
    assert left_out == ["gomoku-tutor engine"]  # It speaks the Gomocup protocol.


@pytest.mark.parametrize(
    ("new", "is_kept"),
    [
        ("(a, b=..., *, c=...)", True),
        ("(a, b=..., d=..., *, e=..., c=...)", True),
        ("(a=..., b=..., c=..., **more)", True),
        ("(a, *, c=...)", False),
        ("(a, renamed=..., *, c=...)", False),
        ("(a, d=..., b=..., *, c=...)", False),
        ("(a, b, *, c=...)", False),
        ("(a, b=..., *, c=..., d)", False),
        ("(a, *, b=..., c=...)", False),
        ("(a, /, b=..., *, c=...)", False),
        ("value", False),
    ],
)
def test_only_compatible_signatures_pass(new, is_kept):
    assert name_is_kept("(a, b=..., *, c=...)", new) is is_kept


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
