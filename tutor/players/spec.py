"""PLAYER as text: `uct`, `classic:depth=4,pruning=off`, `level3` or `cmd:COMMAND`."""

from __future__ import annotations

import os
import re
import shlex
import shutil
import subprocess
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from tutor.players.options import DEFAULTS, OPTIONS, PlayerSpecError, Value

LEVEL_NAMES = tuple(f"level{number}" for number in range(1, 11))
LEARNING_LEVEL = "level8"
"""It learns from its losses, by searches that match its own evaluation and budget."""
MAX_LENGTH = 4000
_SETTINGS = re.compile(r"(evaluation\s*=.*?)(?=[,，]\s*(?:\w+\s*=|$)|$)|([^,，\s][^,，]*)", re.I)
"""A file's name may hold commas, so it runs on to the next option."""


@dataclass(frozen=True)
class PlayerSpec:
    """A checked PLAYER. `str(spec)` reads back as the same spec."""

    name: str
    options: tuple[tuple[str, Value], ...] = ()
    command: str = ""

    def __str__(self) -> str:
        if self.is_outside:
            return f"cmd:{self.command}"
        settings = (f"{key}={OPTIONS[self.name][key].write(value)}" for key, value in self.options)
        return f"{self.name}:{','.join(settings)}" if self.options else self.name

    @property
    def is_outside(self) -> bool:
        return self.name == "cmd"

    @property
    def is_classic(self) -> bool:
        return self.name.startswith("classic")

    @property
    def settings(self) -> dict[str, Value]:
        """A searcher's switches, whether they were given or not."""
        return {**DEFAULTS[self.name], **dict(self.options)}

    @property
    def level(self) -> int | None:
        return LEVEL_NAMES.index(self.name) + 1 if self.name in LEVEL_NAMES else None

    @property
    def label(self) -> str:
        """A short name for tables and records: programs and files without their folders."""
        if not self.is_outside:
            file = str(dict(self.options).get("evaluation", ""))
            return str(self).replace(file, Path(file).name)
        return " ".join(word.replace("\\", "/").rpartition("/")[2] for word in self.arguments())

    def with_option(self, key: str, text: str) -> PlayerSpec:
        known = OPTIONS.get(self.name)
        if known is None:
            raise PlayerSpecError("{player} has no options", player=self.name)
        if key not in known:
            raise PlayerSpecError(
                "{player} has no option {option}: choose from {choices}",
                player=self.name,
                option=repr(key[:20]),
                choices=", ".join(known),
            )
        options = {**dict(self.options), key: known[key].read(text)}
        return replace(self, options=tuple(options.items()))

    def for_games(self) -> PlayerSpec:
        """With the book, if it is a searcher at full strength. An analysis needs a real search."""
        is_full_strength = self.name in ("classic", "uct") and not self.options
        return self.with_option("book", "on") if is_full_strength else self

    def arguments(self) -> list[str]:
        """An outside engine's command as words. No shell is involved."""
        if shutil.which(self.command):
            return [self.command]  # A path with spaces needs no quotes.
        try:
            if os.name == "nt":
                return windows_words(self.command)
            return [os.path.expanduser(word) for word in shlex.split(self.command)]  # noqa: PTH111
        except ValueError:
            raise PlayerSpecError("the command after cmd: has an unclosed quote") from None

    def check_installed(self) -> None:
        """Refuse an outside engine whose program is not on this computer."""
        if self.is_outside and not shutil.which(program := self.arguments()[0]):
            raise PlayerSpecError("cannot find a program named {program}", program=repr(program))


def join_words(words: Iterable[str]) -> str:
    """A command line, quoted as this system expects."""
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def windows_words(command: str) -> list[str]:
    """Double quotes may start in mid-word, and a backslash belongs to a path."""
    words = shlex.shlex(command, posix=True)
    words.whitespace_split, words.quotes, words.escape, words.commenters = True, '"', "", ""
    return list(words)


def parse_player(text: str) -> PlayerSpec:
    if len(text) > MAX_LENGTH or "\0" in text:
        raise PlayerSpecError(
            "a player is plain text of at most {limit} characters", limit=MAX_LENGTH
        )
    name, _colon, settings = text.replace("：", ":", 1).partition(":")
    name = unicodedata.normalize("NFKC", name).strip().lower()
    if name == "cmd":
        spec = PlayerSpec(name, command=settings.strip())
        if not any(spec.arguments()[:1]):
            raise PlayerSpecError("cmd: must be followed by the command that starts an engine")
        return spec
    if name not in (*OPTIONS, *LEVEL_NAMES):
        raise PlayerSpecError(
            "unknown player {name}: choose uct, uct-plain, classic, classic-plain,"
            " level1 to level10 or cmd:COMMAND",
            name=repr(name[:30]),
        )
    spec = PlayerSpec(name)
    for as_typed, other in _SETTINGS.findall(settings):
        setting = as_typed or unicodedata.normalize("NFKC", other).lower()
        key, _equals, value = (part.strip() for part in setting.partition("="))
        key = key.lower()
        if key in dict(spec.options):
            raise PlayerSpecError("the option {option} is given twice", option=key)
        spec = spec.with_option(key, value)
    return spec
