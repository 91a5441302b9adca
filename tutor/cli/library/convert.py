"""`convert`: records from any format that can be read into any that can be written."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

import click

from gomoku import Rule, format_move
from records import (
    GameRecord,
    ReadOptions,
    ReadProblem,
    RecordError,
    files_in,
    read_games,
    read_paths,
)
from storage import write_atomically
from tutor.cli.common import F, wants_json, warn
from tutor.cli.path_checks import refuse_to_replace
from tutor.cli.root import BAD_INPUT
from tutor.export.record_files import (
    DIAGRAMS,
    KINDS,
    DiagramStyle,
    RecordExporter,
    describe,
    files_for,
)
from tutor.i18n import N_, _

_STANDARD_INPUT = "-"

encoding_option = click.option(
    "--encoding", metavar="NAME", help=N_("The text encoding, such as gbk or big5.")
)


def reading_options(command: F) -> F:
    """Adds the parameters `rule`, `size` and `encoding`, which make a `ReadOptions`."""
    rule = click.option(
        "--rule",
        type=click.Choice(Rule, case_sensitive=False),
        help=N_("The rule, where a file does not give it."),
    )
    size = click.option(
        "--size", type=int, metavar="N", help=N_("The size, where a file does not give it.")
    )
    return rule(size(encoding_option(command)))


@click.command(help=N_("Convert game records. FILE may be a folder, or - for standard input."))
@click.argument(
    "files",
    metavar="FILE...",
    nargs=-1,
    required=True,
    type=click.Path(readable=False, allow_dash=True),
)
@click.option(
    "--to",
    "kind",
    type=click.Choice(["json", *KINDS], case_sensitive=False),
    help=N_("The format to write. Without it, the suffix of OUT decides."),
)
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="OUT",
    help=N_("Write to this file."),
)
@reading_options
@click.option("--strict", is_flag=True, help=N_("Fail if any game has to be left out."))
@click.option("--crop", is_flag=True, help=N_("Show only the used part of a diagram's board."))
@click.option("--black-and-white", is_flag=True, help=N_("Draw a diagram with no colour."))
@click.option(
    "--number-from",
    type=click.IntRange(min=1),
    default=1,
    metavar="N",
    help=N_("Number a diagram's stones from this move on."),
)
@click.option("--from-one", is_flag=True, help=N_("Give the first numbered stone the number 1."))
def convert(
    files: tuple[str, ...],
    kind: str | None,
    output: Path | None,
    rule: Rule | None,
    size: int | None,
    encoding: str | None,
    strict: bool,
    crop: bool,
    black_and_white: bool,
    number_from: int,
    from_one: bool,
) -> None:
    kind = _chosen_format(kind, output)
    style = DiagramStyle(crop, black_and_white, number_from, from_one)
    if style != DiagramStyle() and kind not in DIAGRAMS:
        raise click.UsageError(_("the options for diagrams need --to png or --to svg"))
    options = ReadOptions(rule, size, encoding, doubts=True)
    conversion = _Conversion(RecordExporter(kind, style), options)
    parts = conversion.parts(files)
    if output is None and kind == "lib":
        click.echo(b"".join(parts), nl=False)
    elif output is None:
        for part in parts:
            text = part.decode().replace("\r\n", "\n")
            as_object = wants_json() and kind != "json"
            click.echo(_json_line({kind: text}) if as_object else text, nl=False)
    else:
        _write(output, list(parts), kind, files)
    if conversion.failed or (strict and conversion.left_out):
        raise click.exceptions.Exit(BAD_INPUT)


def _chosen_format(kind: str | None, output: Path | None) -> str:
    suffix = output.suffix.lower()[1:] if output else ""
    kind = kind or (suffix if suffix in ("json", *KINDS) else None)
    if kind is None and not wants_json():
        raise click.UsageError(_("say which format to write, with --to"))
    if kind in ("png", "gif") and output is None:
        raise click.UsageError(_("a picture needs a file: name it with -o"))
    if kind == "lib" and output is None and (wants_json() or sys.stdout.isatty()):
        raise click.UsageError(_("a library needs a file: name it with -o"))
    return kind or "json"


def _write(output: Path, parts: list[bytes], kind: str, inputs: tuple[str, ...]) -> None:
    targets = files_for(output, parts, kind)
    refuse_to_replace(targets, (file for name in inputs for file in files_in(Path(name))))
    for path, content in targets.items():
        if path.exists() and not path.is_file():  # a device or a pipe cannot be replaced
            path.write_bytes(content)
        else:
            write_atomically(path, content)
    if len(targets) > 1:
        message = _("this format holds one game a file, so {count} files were written from {path}")
        warn(message.format(count=len(parts), path=next(iter(targets))))


class _Conversion:
    def __init__(self, export: RecordExporter, options: ReadOptions) -> None:
        self.export, self.options = export, options
        self.failed = self.left_out = False

    def parts(self, names: tuple[str, ...]) -> Iterator[bytes]:
        """Each game as soon as it is read, or a library once all are."""
        for name in names:
            yield from self._converted(name)
        yield from self.export.take()
        for loss in self.export.lost:
            warn(loss)

    def _converted(self, name: str) -> Iterator[bytes]:
        """One input's games. An input that gives none fails, with one line on why."""
        if name == _STANDARD_INPUT:
            found = read_games(getattr(sys.stdin, "buffer", sys.stdin).read(), self.options)
        else:
            found = read_paths([Path(name)], self.options)
        held: list[ReadProblem] = []
        read = written = 0
        for each in found:
            if isinstance(each, GameRecord):
                read += 1
                try:
                    yield from self._content(each)
                    written += 1
                except RecordError as error:
                    held.append(ReadProblem(error, game=read, source=name))
            else:
                held.append(each)
            while written and held:
                self._report(held.pop(0))
        if not written:
            self.failed = True
            self._report(held[0])

    def _report(self, problem: ReadProblem) -> None:
        self.left_out |= problem.lost
        warn(describe(problem))

    def _content(self, record: GameRecord) -> list[bytes]:
        if self.export.kind == "json":
            return [_json_line(_summary(record)).encode("utf-8", "replace")]
        self.export.add(record)
        return [] if self.export.kind == "lib" else self.export.take()


def _json_line(data: object) -> str:
    return json.dumps(data, ensure_ascii=False) + "\n"


def _summary(record: GameRecord) -> dict[str, object]:
    setup = {"black": record.setup_black, "white": record.setup_white}
    return {
        "size": record.rules.size,
        "rule": record.rules.rule,
        "black": record.black,
        "white": record.white,
        "result": record.result,
        "moves": list(map(format_move, record.moves)),
        "nodes": len(record.tree) - 1,
        "first": record.first,
        "setup": {color: list(map(str, sorted(points))) for color, points in setup.items()},
        "title": record.title,
        "event": record.event,
        "date": record.date,
        "opening_rule": record.opening_rule,
        "opening_stones": record.opening_stones,
    }
