"""A lesson file's comments, which TOML's reader drops, kept with the settings that they explain."""

import re
from collections.abc import Iterator

import tomli_w

from tutor.common.stored_forms import Data

COMMENTS = "#"  # In the lesson's table and each step's: the comments, by the setting below them.
_STEP = "[[step]]"
# A line runs on to the end of any string in it, and a # in a string starts no comment.
_STRING = r'"{3}(?:\\.|[^\\])*?"{3,5}|"(?:\\.|[^"\\])*"|' + r"'{3}.*?'{3,5}|'[^']*'"
_LINE = re.compile(rf"""((?:{_STRING}|[^"'#\r\n])*)(#[^\r\n]*)?""", re.DOTALL)


def attach_comments(data: Data, source: str) -> None:
    """`data` was read from `source`. A step's comments then move, and are removed, with it."""
    table, steps = data, iter(data["step"])
    waiting: list[str] = []
    for code, comment in _LINE.findall(source):
        waiting += [comment] if comment else []
        if not (name := re.split("[=.]", re.sub(r"""[\s"']""", "", code))[0]):
            continue
        if name == _STEP:
            table = next(steps)
        if waiting:
            table.setdefault(COMMENTS, {}).setdefault(name, []).extend(waiting)
            waiting = []
    if waiting:
        table.setdefault(COMMENTS, {})[""] = waiting


def lesson_source(data: Data) -> str:
    parts = [_lines(data), *(_lines(step, _STEP) for step in data["step"])]
    return "\n".join("".join(f"{line}\n" for line in part) for part in parts)


def _lines(table: Data, heading: str = "") -> Iterator[str]:
    comments = dict(table.get(COMMENTS, {}))
    if heading:
        yield from (*comments.pop(heading, ()), heading)
    for key, value in table.items():
        if key not in (COMMENTS, "step"):
            yield from (*comments.pop(key, ()), *_settings(key, value))
    for rest in comments.values():  # Their setting has gone, or they ended the file.
        yield from rest


def _settings(key: str, value: object) -> Iterator[str]:
    """Written as `text.en = …`, as the docs teach, and not as a table of their own."""
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from (f"{key}.{line}" for line in _settings(name, inner))
    else:
        yield tomli_w.dumps({key: value}).rstrip("\n")
