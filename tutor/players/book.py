"""The opening book: moves that a long search chose, and starts that it found level."""

from __future__ import annotations

import random
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import msgspec

from gomoku import (
    Analysis,
    Candidate,
    Limit,
    Player,
    Position,
    Rules,
    StopSignal,
    parse_point,
    parse_position,
)
from tutor.players.zobrist import CanonicalPosition, board_name

SHIPPED = Path(__file__).with_name("book.json")
FORMAT = 1
NEARLY_AS_GOOD = 0.9
"""A move is played if its odds of winning are at least this share of the best move's."""


@dataclass(frozen=True)
class BookPosition:
    """The win rates of a position's best moves, from a search of this `depth`."""

    depth: int
    moves: dict[str, float]


@dataclass(frozen=True)
class OpeningLine:
    """A named opening played on under the RIF rule, and Black's win rate after its fifth move."""

    moves: str
    win_rate: float


@dataclass(frozen=True)
class BookSection:
    """One rule and size, as it is stored. Positions are written as move lists."""

    entries: dict[str, BookPosition] = field(default_factory=dict)
    fair_starts: list[str] = field(default_factory=list)
    openings: dict[str, list[OpeningLine]] = field(default_factory=dict)
    """By the opening's code, with White's best line first. Only Renju has them."""


@dataclass(frozen=True)
class _File:
    format: int
    sections: dict[str, BookSection]


def book_bytes(sections: Mapping[Rules, BookSection]) -> bytes:
    named = {board_name(rules): section for rules, section in sections.items()}
    return (
        msgspec.json.encode(_File(FORMAT, named))
        .replace(b"}},", b"}},\n")
        .replace(b"}],", b"}],\n")
        + b"\n"
    )


def read_section(path: Path, rules: Rules) -> BookSection:
    sections = msgspec.json.decode(path.read_bytes(), type=_File).sections
    return sections.get(board_name(rules), BookSection())


class OpeningBook:
    """A section, looked up under all eight symmetries and in any order of moves."""

    def __init__(self, rules: Rules, section: BookSection) -> None:
        self.fair_starts = [parse_position(text, rules) for text in section.fair_starts]
        self.openings = section.openings
        self._entries: dict[int, tuple[CanonicalPosition, BookPosition]] = {}
        for text, entry in section.entries.items():
            canonical = CanonicalPosition.of(parse_position(text, rules))
            self._entries[canonical.key] = canonical, entry

    def look_up(self, position: Position, chance: random.Random) -> Analysis | None:
        """One of the moves that are nearly as good as the best, if the position is known."""
        here = CanonicalPosition.of(position)
        if here.key not in self._entries:
            return None
        written, entry = self._entries[here.key]
        candidates = tuple(
            Candidate(move, rate, line=(move,))
            for text, rate in sorted(entry.moves.items(), key=lambda item: -item[1])
            for move in here.played(written.stored(parse_point(text)))
        )
        best = candidates[0].win_rate
        floor = NEARLY_AS_GOOD * best / (NEARLY_AS_GOOD * best + 1 - best)
        chosen = chance.choice([each for each in candidates if each.win_rate >= floor])
        return Analysis(
            position.to_move,
            chosen.move,
            chosen.win_rate,
            entry.depth,
            line=chosen.line,
            candidates=candidates,
            is_from_book=True,
        )


@cache
def shipped_book(rules: Rules) -> OpeningBook:
    return OpeningBook(rules, read_section(SHIPPED, rules))


class BookPlayer:
    """Plays from the shipped book while it can, and then as `player` does."""

    def __init__(self, player: Player, seed: int | None = None) -> None:
        self._player, self._seed = player, seed

    def analyse(
        self,
        position: Position,
        limit: Limit,
        *,
        stop: StopSignal | None = None,
        on_progress: Callable[[Analysis], None] | None = None,
    ) -> Analysis:
        stones = sorted(position.stones.items())
        chance = random.Random(None if self._seed is None else f"book {self._seed} {stones}")
        known = None if position.outcome else shipped_book(position.rules).look_up(position, chance)
        return known or self._player.analyse(position, limit, stop=stop, on_progress=on_progress)
