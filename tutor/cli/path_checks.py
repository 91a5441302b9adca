"""What `root` does for the paths of every command. An output never replaces an input."""

import glob
import os
import stat
from collections.abc import Hashable, Iterable
from pathlib import Path

import click

from gomoku import GomokuError
from storage import StorageError
from tutor.cli.common import OUTPUT_FILE
from tutor.data.folder import current_folder


def expand_wildcards(arguments: Iterable[str]) -> list[str]:
    """As a shell would, which Windows has not. A word that matches no file stays as it is."""

    def matches(word: str) -> list[str]:
        is_pattern = "*" in word or "?" in word
        return sorted(glob.glob(word.replace("[", "[[]"))) if is_pattern else []  # noqa: PTH207

    return [each for word in arguments for each in matches(word) or [word]]


def check_paths(context: click.Context) -> None:
    """No file may serve two parameters. One that takes many paths is a list of inputs.

    An `OUTPUT_FILE` is written after long work, so its folder is looked for first.
    """
    single: list[Path] = []
    lists: list[Path] = []
    for parameter in context.command.params:
        value = context.params.get(parameter.name or "")
        if value and isinstance(parameter.type, click.Path):
            if isinstance(value, tuple):
                lists += map(Path, value)
            else:
                single.append(Path(value))
            if parameter.type is OUTPUT_FILE and not value.absolute().parent.is_dir():
                raise GomokuError("the folder {folder} does not exist", folder=str(value.parent))
    for index, path in enumerate(single):
        refuse_to_replace([path], single[:index])
        real = Path(os.path.realpath(path))
        if real.suffix == ".pkl" and _identity(current_folder()) in map(_identity, real.parents):
            raise StorageError(
                "{path} is one of the data folder's own files. Choose another name.", path=str(path)
            )
    if single and lists:
        from records import files_in

        refuse_to_replace(single, (file for path in lists for file in files_in(path)))


def refuse_to_replace(outputs: Iterable[Path], inputs: Iterable[Path]) -> None:
    """A command calls this itself only for files that its parameters do not name outright."""
    taken = set(map(_identity, inputs)) - {None}
    for path in outputs:
        if _identity(path) in taken:
            raise StorageError(
                "Writing {path} would replace an input or another output. Choose another name.",
                path=str(path),
            )


def _identity(path: Path) -> Hashable:
    """The same for every link to a file and every spelling of it. A device has none."""
    try:
        status = path.stat()
    except OSError:
        status = None
    if status and not (stat.S_ISREG(status.st_mode) or stat.S_ISDIR(status.st_mode)):
        return None
    if status and status.st_ino:  # Some network drives number every file 0.
        return status.st_dev, status.st_ino
    return os.path.normcase(os.path.realpath(path))
