"""What the top level keeps from the games that it loses, so as not to lose that way again.

A lost game is searched again from its end. Each of the loser's moves is marked down to what the
position two plies on has turned out to be worth, until a position offers a playable alternative.
"""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated

from msgspec import Meta

from gomoku import (
    Analysis,
    Color,
    GomokuError,
    Limit,
    Player,
    Point,
    Position,
    Rule,
    Rules,
    StopSignal,
)
from storage import StorageError, Store, parser
from tutor.data.stores import FolderStores
from tutor.players.levels import level_numbered
from tutor.players.zobrist import CanonicalPosition, board_name

MAX_POSITIONS = 5000
"""For each rule and size. Those that were learned longest ago go first."""
MAX_MOVES = 8
"""In one position."""
MAX_STEPS = 30
"""How many of its own moves the loser looks back."""
NODES = 60_000
PLAYABLE = 0.45
HOPELESS = 0.005
PENALTY = 0.03
"""A move that has lost ranks below one that merely looks as bad."""

LostMoves = dict[Point, float]
"""The win rates of one position's moves that have lost, in its canonical image."""
LostMovesByPosition = dict[int, LostMoves]

_Rate = Annotated[float, Meta(ge=0, le=1)]
_Row = tuple[int, Annotated[list[tuple[int, int, _Rate]], Meta(max_length=MAX_MOVES)]]


class NothingToLearnError(GomokuError):
    """A game that nothing can be learned from."""


@dataclass(frozen=True)
class Experience:
    """A file for each rule and size, shared by everyone who uses the data folder `root`."""

    root: Store

    @classmethod
    def of(cls, folder: FolderStores) -> Experience:
        return cls(folder.store)

    def counts(self) -> dict[Rules, int]:
        """How many positions are remembered on each board that has any."""
        counts = {}
        for name, table in self._store.read_all(_parse).items():
            rule, _dash, size = name.partition("-")
            with suppress(ValueError):  # not a file of ours
                counts[Rules(Rule(rule), int(size))] = len(table)
        return counts

    def marks(self, position: Position) -> LostMoves:
        """The moves that have lost from here, as points of this very board."""
        canonical = CanonicalPosition.of(position)
        return _on_board(self._read(position.rules).get(canonical.key, {}), canonical)

    def learn(self, final: Position, stop: StopSignal | None = None) -> int:
        """Learn from the loser's side of a game. Gives the number of positions re-scored."""
        if not (final.outcome and final.outcome.winner):
            raise NothingToLearnError("there is nothing to learn from a game that nobody has won")
        known, learned = self._read(final.rules), LostMovesByPosition()
        value = 0.0
        for position, move in _turns(final, final.outcome.winner.opponent)[:MAX_STEPS]:
            canonical = CanonicalPosition.of(position)
            mark = learned[canonical.key] = {canonical.stored(move): max(0.0, value - PENALTY)}
            marks = _on_board(_merged(known.get(canonical.key, {}), mark), canonical)
            value = _search_again(position, marks, stop).win_rate
            if value >= PLAYABLE or (stop and stop.is_set()):
                break
        if learned:
            self._store.update(board_name(final.rules), _parse, partial(_rows_with, learned))
        return len(learned)

    def clear(self) -> None:
        for name in self._store.names():
            with self._store.lock(name):  # or an update under way would write it all back
                self._store.delete(name)

    @property
    def _store(self) -> Store:
        return self.root.at("experience")

    def _read(self, rules: Rules) -> LostMovesByPosition:
        return self._store.read(board_name(rules), _parse) or {}


class LossAvoidingPlayer:
    """Plays as `player` does, except in a position from which a game has been lost."""

    def __init__(self, player: Player, experience: Experience) -> None:
        self._player, self._experience = player, experience

    def analyse(
        self,
        position: Position,
        limit: Limit,
        *,
        stop: StopSignal | None = None,
        on_progress: Callable[[Analysis], None] | None = None,
    ) -> Analysis:
        try:
            marks = self._experience.marks(position)
        except StorageError:  # A missing drive must not stop the game.
            marks = {}
        if marks:
            return _search_again(position, marks, stop)
        return self._player.analyse(position, limit, stop=stop, on_progress=on_progress)


def _search_again(position: Position, marks: LostMoves, stop: StopSignal | None) -> Analysis:
    """The best move once the marked ones are marked down. Only the search proposes moves."""
    from engine import ClassicSearch

    # One seed, so that play finds the very alternative that learning counted on.
    search = ClassicSearch(level_numbered(8).options(len(marks) + 1), seed=0, memory_mb=8)
    analysis = search.analyse(position, Limit(nodes=NODES), stop=stop)
    if analysis.plies_to_win or not analysis.candidates:
        return analysis
    candidates = [
        replace(each, win_rate=min(each.win_rate, marks.get(each.move, 1)))
        for each in analysis.candidates
    ]
    # Where everything loses, the search's own order is the longest resistance.
    if any(each.win_rate > HOPELESS for each in candidates):
        candidates.sort(key=lambda each: -each.win_rate)
    best = candidates[0]
    return replace(
        analysis,
        move=best.move,
        win_rate=best.win_rate,
        line=best.line,
        candidates=tuple(candidates),
    )


def _turns(final: Position, color: Color) -> list[tuple[Position, Point]]:
    """The stones that a side played, each with the position before it, the last one first."""
    position, turns = final.rewind(0), []
    for move in final.moves:
        if move and position.to_move is color:
            turns.append((position, move))
        position = position.play(move, allow_forbidden=True)
    return turns[::-1]


def _on_board(marks: LostMoves, canonical: CanonicalPosition) -> LostMoves:
    return {move: rate for stored, rate in marks.items() for move in canonical.played(stored)}


def _merged(old: LostMoves, new: LostMoves) -> LostMoves:
    kept = [(move, rate) for move, rate in old.items() if move not in new]
    lowest = [(move, min(rate, old.get(move, 1))) for move, rate in new.items()]
    return dict([*kept, *lowest][-MAX_MOVES:])


def _rows_with(learned: LostMovesByPosition, table: LostMovesByPosition | None) -> list[_Row]:
    table = table or {}
    for key, marks in learned.items():
        table[key] = _merged(table.pop(key, {}), marks)
    rows = [(key, [(*move, rate) for move, rate in marks.items()]) for key, marks in table.items()]
    return rows[-MAX_POSITIONS:]


def _parse(data: object) -> LostMovesByPosition:
    rows = parser(list[_Row])(data)
    return {key: {Point(x, y): rate for x, y, rate in marks} for key, marks in rows}
