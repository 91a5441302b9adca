"""The table of commands, the global options, and what becomes of every error."""

from __future__ import annotations

import copy
import errno
import io
import os
import stat
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any, TextIO

import click

from gomoku import ExplainedError
from storage import StorageError
from tutor import __version__
from tutor.cli.click_messages import translate_click
from tutor.cli.common import GlobalOptions, warn
from tutor.cli.interrupts import INTERRUPTED
from tutor.cli.path_checks import check_paths, expand_wildcards
from tutor.data import damaged_file_messages, error_log
from tutor.data.folder import HOME_VARIABLE, DataFolder, current_folder, full_path
from tutor.i18n import LANGUAGES, N_, _, explain, set_language, system_language

# Each command is `module:attribute` in this package, imported only when it is used.
COMMANDS: dict[str, str] = {
    # Keep in alphabetical order.
    "account": "account:account",
    "analyse": "players.search:analyse",
    "bench": "players.search:bench",
    "class": "classroom:classes",
    "convert": "library.convert:convert",
    "doctor": "doctor:doctor",
    "engine": "players.engine:engine",
    "evaluate": "lab.steps:evaluate",
    "event": "classroom.events:event",
    "experience": "players.experience:experience",
    "experiment": "lab.experiment:experiment",
    "host": "classroom.live:host",
    "learn": "lab.learn:learn",
    "lessons": "course:lessons",
    "match": "lab.match:match",
    "other": "lab.xiangqi:other",
    "puzzles": "course:puzzles",
    "review": "review:review",
    "solve": "players.search:solve",
    "steps": "lab.steps:steps",
    "sweep": "lab.match:sweep",
    "textbook": "lab.textbook:textbook",
    "tournament": "lab.match:tournament_command",
}

PROGRAM = "gomoku-tutor"
BAD_INPUT, BROKEN_PIPE = 2, 141

# Where marks and accounts are at stake, it is worth the time to test every stored file.
_READ_ALL_FILES = {"account", "class", "event", "experience"}
# `doctor` lists damaged files itself, and a Gomocup manager takes a stray line for a fault.
_NO_DAMAGE_WARNINGS = {"doctor", "engine"}


class _Root(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module, attribute = COMMANDS[cmd_name].split(":")
        return _with_global_options(getattr(import_module(f"tutor.cli.{module}"), attribute))


@click.group(
    cls=_Root,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    help=N_("Learn, play and study Gomoku. With no command, this opens the app."),
)
@click.version_option(__version__, prog_name=PROGRAM, help=N_("Show the version and exit."))
@click.pass_context
def _root(context: click.Context) -> None:
    if context.invoked_subcommand is None:
        from tutor import ui

        try:
            ui.run(context.obj.data_dir, context.obj.language)
        except Exception as error:
            from tutor.ui.widgets.system_checks import alert

            message, status = _error_message(error)
            warn(message)
            alert(_("Gomoku Tutor"), message)  # A double-click gives it no terminal.
            context.exit(status)


def _remember(context: click.Context, option: click.Parameter, value: Any) -> None:
    if value and option.name == "data_dir":
        value = full_path(Path(value))
        # The environment reaches every service and every child process.
        os.environ[HOME_VARIABLE] = os.fspath(value)
    if value:
        setattr(context.obj, str(option.name), value)


def _global_options() -> list[click.Parameter]:
    shared: dict[str, Any] = {"expose_value": False, "callback": _remember}
    return [
        click.Option(["--json"], is_flag=True, help=N_("Print one JSON object a line."), **shared),
        click.Option(
            ["--lang", "language"],
            type=click.Choice(LANGUAGES, case_sensitive=False),
            help=N_("The language of messages."),
            **shared,
        ),
        click.Option(
            ["--data-dir"],
            type=click.Path(file_okay=False),
            metavar="DIR",
            help=N_("The folder of accounts and games."),
            **shared,
        ),
    ]


def _with_global_options(original: click.Command) -> click.Command:
    """A copy of a command that takes the global options and has its help translated."""
    command = copy.copy(original)
    command.params = [*map(copy.copy, original.params), *_global_options()]
    for owner in (command, *command.params):
        for field in ("help", "short_help", "epilog", "prompt"):
            if isinstance(text := getattr(owner, field, None), str):
                setattr(owner, field, _(text))
    if isinstance(command, click.Group):
        command.commands = {
            name: _with_global_options(child) for name, child in command.commands.items()
        }
    elif command.callback:
        command.callback = partial(_run_command, command.callback)
    return command


def _run_command(callback: Callable[..., None], /, **arguments: Any) -> None:
    """What every command gets: its inputs are kept safe, and damaged files are reported."""
    context = click.get_current_context()
    check_paths(context)
    name = context.find_root().invoked_subcommand
    try:
        callback(**arguments)
    except Exception:
        _warn_of_damage(name)  # It may be the cause.
        raise
    _warn_of_damage(name)


def _warn_of_damage(command: str | None) -> None:
    if command not in _NO_DAMAGE_WARNINGS:
        with suppress(StorageError, OSError):  # Many commands need no data folder.
            folder = DataFolder(current_folder())
            for line in damaged_file_messages.warnings(folder, read_all=command in _READ_ALL_FILES):
                warn(line)


def _asked_language(arguments: Sequence[str]) -> str:
    """Found before parsing, so that help and usage errors are in that language too."""
    words = [part for word in arguments for part in word.lower().split("=", 1)]
    asked = [words[at + 1] for at, word in enumerate(words[:-1]) if word == "--lang"]
    return asked[-1] if asked else system_language()


def _use_utf8() -> None:
    for stream, errors in ((sys.stdin, "replace"), (sys.stdout, None), (sys.stderr, None)):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors=errors or "backslashreplace")


def run(arguments: Sequence[str]) -> int:
    """Carry out a command line and give its exit status."""
    _use_utf8()
    set_language(_asked_language(arguments))
    translate_click()
    if sys.platform == "win32":
        arguments = expand_wildcards(arguments)
    try:
        with _with_global_options(_root).make_context(
            PROGRAM, list(arguments), obj=GlobalOptions()
        ) as context:
            context.command.invoke(context)
        if sys.stdout:
            sys.stdout.flush()
    except click.exceptions.Exit as request:
        return request.exit_code
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
    except (KeyboardInterrupt, click.Abort):
        warn(_("interrupted"))
        return INTERRUPTED
    except Exception as error:
        if _is_output_closed(error):
            # Python flushes again as it exits, and would complain again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return BROKEN_PIPE
        message, status = _error_message(error)
        warn(message)
        return status
    return 0


def _is_output_closed(error: Exception) -> bool:
    """Windows calls a write to a closed pipe an invalid argument, and names no file."""
    is_nameless = isinstance(error, OSError) and error.errno == errno.EINVAL and not error.filename
    return isinstance(error, BrokenPipeError) or (is_nameless and _is_pipe(sys.stdout))


def _is_pipe(stream: TextIO | None) -> bool:
    with suppress(OSError):
        return stream is not None and stat.S_ISFIFO(os.fstat(stream.fileno()).st_mode)
    return False


def _error_message(error: Exception) -> tuple[str, int]:
    """What to say of an error, and the exit status."""
    if os.environ.get("GOMOKU_TUTOR_DEBUG"):
        raise error
    if isinstance(error, click.ClickException):
        return error.format_message(), BAD_INPUT
    if isinstance(error, ExplainedError):
        return explain(error), BAD_INPUT
    if isinstance(error, OSError):
        parts = error.filename, error.strerror or error
        return ": ".join(str(part) for part in parts if part), BAD_INPUT
    if log := error_log.record(error):
        return _("unexpected {error} (see {path})").format(error=repr(error), path=log), 1
    return _("unexpected {error} (set GOMOKU_TUTOR_DEBUG=1 for details)").format(
        error=repr(error)
    ), 1
