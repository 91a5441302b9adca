"""Describes the program's interface as flat tables, in the form of the files in `interface/`."""

import shlex
from functools import partial
from unittest.mock import patch

import click

from tests.commands import run_cli
from tests.release import inside
from tests.release.stored import CLASS, PASSWORDS, RECOVERY_CODE


def commands():
    """Each command's arguments in order, and each spelling of each of its options."""
    real = click.Command.make_context
    with patch.object(click.Command, "make_context", autospec=True, side_effect=real) as made:
        run_cli("--version")
    return dict(_command_parts("gomoku-tutor", made.call_args_list[0].args[0]))


def _command_parts(path, command, parent=None):
    context = click.Context(command, parent, **command.context_settings)
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    yield path, {}
    for number, argument in enumerate(arguments, 1):
        yield f"{path} <{number}>", {"name": argument.human_readable_name, **_facts(argument)}
    for option in command.get_params(context):
        if option not in arguments:
            for spelling in sorted((*option.opts, *option.secondary_opts)):
                yield f"{path} {spelling}", _facts(option)
    if isinstance(command, click.Group):
        for name in command.list_commands(context):
            yield from _command_parts(f"{path} {name}", command.get_command(context, name), context)


def _facts(parameter):
    facts = {
        "values": 0 if getattr(parameter, "is_flag", False) else parameter.nargs,
        "required": parameter.required or None,
        "multiple": parameter.multiple or None,
        "default": parameter.default if type(parameter.default) in (str, int, float) else None,
        "variable": parameter.envvar,
        "choices": list(map(str, getattr(parameter.type, "choices", ()))) or None,
        "min": getattr(parameter.type, "min", None),
        "max": getattr(parameter.type, "max", None),
    }
    return {name: fact for name, fact in facts.items() if fact is not None}


def prepare_commands(release, monkeypatch):
    """Work in a copy of the stored files, with the long measurements cut short."""
    import engine
    import mcts

    monkeypatch.chdir(release)
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.setattr(engine, "bench", partial(engine.bench, 1000))
    monkeypatch.setattr(mcts, "bench", partial(mcts.bench, 100))
    inside.shorten_experiments(monkeypatch)
    (release / "game.txt").write_text("h8a1i8a3j8a5k8a7l8", encoding="utf-8")
    (release / "roster.csv").write_text("number,name\n004,pupil four\n", encoding="utf-8")


def json_keys(line):
    """The type of each key that a command prints. `<` gives it lines of input, split at commas.

    A line that names a `--user` and has no input of its own gets that user's password.
    """
    command, _, typed = line.format(CLASS=CLASS, CODE=RECOVERY_CODE).partition(" < ")
    arguments = shlex.split(command)
    if "--user" in arguments:
        typed = typed or PASSWORDS[arguments[arguments.index("--user") + 1]]
    sign_in = ["--password-stdin"] if typed else []
    home = [] if "--data-dir" in arguments else ["--data-dir", "school"]
    result = run_cli(*arguments, *sign_in, *home, "--json", stdin=typed.replace(",", "\n") + "\n")
    keys = {}
    for path, kind in (pair for row in result.objects for pair in _keys("", row)):
        keys[path] = keys.get(path) or kind
    return keys


def _keys(path, value):
    kinds = {bool: "boolean", int: "number", float: "number", str: "text", list: "list"}
    if path:
        yield path, None if value is None else kinds.get(type(value), "object")
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _keys(f"{path}.{key}".lstrip("."), inner)
    elif isinstance(value, list):
        for inner in value:
            yield from _keys(f"{path}[]", inner)
