"""Finding games by what is known of them, and by a position that they reach."""

import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, lru_cache

from gomoku import OPENINGS, SYMMETRIES, Color, Move, Position, Symmetry
from records._index import GameEntry
from records._position_in_tree import find_position
from records._record import GameRecord, Result
from records._tree import CODES, PASS, decode_moves

_OPENING_NAMES = {each.code: {each.chinese_name, each.english_name.casefold()} for each in OPENINGS}


@dataclass(frozen=True)
class GameFilter:
    """Empty fields match everything. Text matches in part, in any case and width.

    Each word of `text` must be in a name, the title, the event or a tag, or be the whole name of
    the opening. `since` and `until` are ISO dates of any precision, and are included.
    """

    text: str = ""
    since: str = ""
    until: str = ""
    results: frozenset[Result | None] = frozenset()
    opening: str = ""
    tag: str = ""

    def select(self, entries: Iterable[GameEntry]) -> list[GameEntry]:
        chosen = list(entries)
        for test in self._tests():
            chosen = list(filter(test, chosen))
        return chosen

    def _tests(self) -> list[Callable[[GameEntry], object]]:
        words, tag = _key(self.text).split(), _key(self.tag)
        since, until = self.since, self.until

        def has_words(entry: GameEntry) -> bool:
            parts = (entry.black, entry.white, entry.title, entry.event, *entry.tags)
            text = "\n".join(map(_key, parts))
            opening = _OPENING_NAMES.get(entry.opening, ())
            return all(word in text or word in opening for word in words)

        tests: list[tuple[object, Callable[[GameEntry], object]]] = [
            (self.results, lambda entry: entry.result in self.results),
            (self.opening, lambda entry: entry.opening == self.opening),
            (since, lambda entry: entry.date and entry.date >= since[: len(entry.date)]),
            (until, lambda entry: entry.date and entry.date[: len(until)] <= until),
            (tag, lambda entry: tag in map(_key, entry.tags)),
            (words, has_words),
        ]
        return [test for wanted, test in tests if wanted]


@lru_cache(maxsize=2**14)
def _key(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().strip()


@dataclass(frozen=True)
class PositionMatch:
    """After `move_count` moves this game, turned by `symmetry`, shows the position.

    `variation` is the node that shows it, if that is not on the main line.
    """

    entry: GameEntry
    move_count: int
    symmetry: Symmetry
    variation: int | None = None


@dataclass(frozen=True)
class NextMoveStats:
    """A move played from the position, as that is oriented, and how those games ended."""

    move: Move
    games: int
    black_wins: int
    white_wins: int
    draws: int


@dataclass(frozen=True)
class PositionSearchResult:
    matches: tuple[PositionMatch, ...]
    continuations: tuple[NextMoveStats, ...]


def search_position(
    entries: Iterable[GameEntry],
    position: Position,
    load: Callable[[str], GameRecord],
) -> PositionSearchResult:
    """The games that reach a position, in any move order, rotation or reflection.

    `load` gives the record of an id, whose variations are searched too. Their moves have no result.
    Moves that are the same because the position is symmetrical count as one.
    """
    size, to_move = position.rules.size, position.to_move
    images: dict[tuple[frozenset[str], ...], list[Symmetry]] = {}
    for symmetry in SYMMETRIES:
        images.setdefault(_image(position, symmetry.inverse), []).append(symmetry)
    anywhere = {PASS}.union(*(stones for image in images for stones in image))
    alike = {each: symmetries for symmetries in images.values() for each in symmetries}

    @cache
    def seen(code: str, symmetry: Symmetry) -> Move:
        (point,) = decode_moves(code)
        return point and max(each.point(point, size) for each in alike[symmetry])

    def on_main_line(entry: GameEntry) -> PositionMatch | None:
        count = _count_at(entry, len(position.stones), to_move)
        if count is None or not anywhere.issuperset(line := entry.packed_moves[:count]):
            return None
        own, other = line[0::2], line[1::2]
        black, white = (own, other) if entry.first is Color.BLACK else (other, own)
        stones = (entry.packed_black + black, entry.packed_white + white)
        symmetries = images.get(tuple(frozenset(s.replace(PASS, "")) for s in stones))
        return PositionMatch(entry, count, symmetries[0]) if symmetries else None

    matches = []
    results: dict[Move, list[Result | None]] = {}
    for entry in (entry for entry in entries if entry.size == size):
        match, played = on_main_line(entry), {}
        if match and match.move_count < entry.length:
            played[seen(entry.packed_moves[match.move_count], match.symmetry)] = entry.result
        if entry.nodes > entry.length:
            tree = (record := load(entry.id)).tree
            nodes = find_position(record, position)
            for node, symmetry in sorted(nodes, key=lambda found: -tree.size(found.node)):
                match = match or PositionMatch(entry, tree.depth(node), symmetry, node)
                for child in tree.children(node):
                    played.setdefault(seen(CODES[tree.move(child)], symmetry), None)
        if match:
            matches.append(match)
        for move, result in played.items():
            results.setdefault(move, []).append(result)
    return PositionSearchResult(tuple(matches), _continuations(results))


def _image(position: Position, symmetry: Symmetry) -> tuple[frozenset[str], ...]:
    size, stones = position.rules.size, position.stones
    return tuple(
        frozenset(CODES[symmetry.point(point, size)] for point in stones if stones[point] is color)
        for color in (Color.BLACK, Color.WHITE)
    )


def _count_at(entry: GameEntry, stones: int, to_move: Color) -> int | None:
    """After how many moves the game has this many stones and this side to move."""
    line = entry.packed_moves
    count = placed = stones - len(entry.packed_black) - len(entry.packed_white)
    while 0 <= count < placed + line.count(PASS, 0, count):
        count += 1
    if (count % 2 == 0) != (entry.first is to_move):
        if line[count : count + 1] != PASS:
            return None
        count += 1
    return count if placed >= 0 and count <= len(line) else None


def _continuations(by_move: dict[Move, list[Result | None]]) -> tuple[NextMoveStats, ...]:
    found = (
        NextMoveStats(move, len(ends), *(ends.count(result) for result in Result))
        for move, ends in by_move.items()
    )
    return tuple(sorted(found, key=lambda each: (-each.games, str(each.move))))
