"""A game in progress, and its file. Only this referee knows what lies face down."""

from __future__ import annotations

import json
import random
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from gomoku import GomokuError
from storage import decode_text, parser, plain
from tutor.lab.textbook.player import SEARCHES
from tutor.lab.xiangqi.board import EMPTY, SIDES, PieceMove
from tutor.lab.xiangqi.computer import LEVELS
from tutor.lab.xiangqi.fen import GAMES, format_fen, parse_fen, start_of
from tutor.lab.xiangqi.pieces import RevealedPiece
from tutor.lab.xiangqi.state import Xiangqi

MAX_BYTES = 200_000
HUMAN_SIDES = ("red", "black", "both")


class SavedXiangqiError(GomokuError):
    """A saved game that cannot be opened."""


class XiangqiMove(NamedTuple):
    """`shown` has the pieces that it turned up, and `captured` the one that it took."""

    move: PieceMove
    shown: str
    captured: str
    after: Xiangqi

    def __str__(self) -> str:
        return f"{self.move}={self.shown}" if self.shown else str(self.move)


@dataclass
class XiangqiGameSettings:
    """`human` is the side that people play."""

    human: str = "red"
    search: str = "alphabeta"
    level: int = 2


@dataclass
class _SavedXiangqi:
    game: str
    start: str
    moves: list[str]
    setup: XiangqiGameSettings = field(default_factory=XiangqiGameSettings)


class XiangqiGame:
    def __init__(
        self,
        start: Xiangqi | None = None,
        setup: XiangqiGameSettings | None = None,
        dice: random.Random | None = None,
    ) -> None:
        self.start, self.setup = start or start_of("xiangqi"), setup or XiangqiGameSettings()
        self.played: list[XiangqiMove] = []
        self.is_saved = True
        self._deal(dice or random.Random())

    @property
    def name(self) -> str:
        return "co-up" if self.start.is_co_up else "xiangqi"

    @property
    def state(self) -> Xiangqi:
        return self.played[-1].after if self.played else self.start

    def is_humans_turn(self, state: Xiangqi) -> bool:
        return self.setup.human in ("both", "red" if state.is_red else "black")

    def play(self, move: PieceMove) -> None:
        if move not in self.state.moves():
            raise GomokuError("{move} is not a legal move here", move=str(move))
        self._record(move, "".join(self._face_down.pop(point, "") for point in move))

    @property
    def moves_to_undo(self) -> int:
        """Back to a person's last turn, or 0 if there is none."""
        before = [self.start, *(played.after for played in self.played)][:-1]
        turns = (back for back, state in enumerate(before[::-1], 1) if self.is_humans_turn(state))
        return next(turns, 0)

    def undo(self) -> None:
        """A piece that was seen cannot be forgotten, and a new deal would be a second chance."""
        kept = len(self.played) - self.moves_to_undo
        if any(played.shown for played in self.played[kept:]):
            raise GomokuError("A move that showed a face-down piece cannot be taken back.")
        del self.played[kept:]
        self.is_saved = not self.played

    def to_bytes(self) -> bytes:
        """It holds only what was seen, so reading the file gives nothing away."""
        moves = list(map(str, self.played))
        saved = _SavedXiangqi(self.name, format_fen(self.start), moves, self.setup)
        return json.dumps(plain(saved), indent=1).encode()

    @classmethod
    def open(cls, path: Path) -> XiangqiGame:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        try:
            return cls.from_bytes(data)
        except (ValueError, RecursionError) as error:
            raise SavedXiangqiError(
                "{file} cannot be opened: {reason}", file=path.name, reason=error
            ) from None

    @classmethod
    def from_bytes(cls, data: bytes) -> XiangqiGame:
        if len(data) > MAX_BYTES:
            raise GomokuError("it is larger than any saved game (200 kB)")
        try:
            saved = parser(_SavedXiangqi)(json.loads(decode_text(data, ["gb18030"]).text))
        except json.JSONDecodeError as error:
            raise GomokuError(
                "it is cut short or damaged at line {line}, or is no saved game", line=error.lineno
            ) from None
        setup = saved.setup
        for value, known in (
            (saved.game, GAMES),
            (setup.human, HUMAN_SIDES),
            (setup.search, SEARCHES),
            (setup.level, LEVELS),
        ):
            if value not in known:
                raise GomokuError(
                    "{value} is not one of {known}", value=value, known=", ".join(map(str, known))
                )
        game = cls(parse_fen(saved.start, saved.game), setup)
        for number, text in enumerate(saved.moves, 1):
            name, _equals, shown = text.partition("=")
            move = next((move for move in game.state.moves() if str(move) == name), None)
            if not isinstance(move, PieceMove):
                raise GomokuError("move {number}, {move}, is not legal", number=number, move=text)
            game._record(move, shown)
        game._deal(random.Random())
        game.is_saved = True
        return game

    def _record(self, move: PieceMove, shown: str) -> None:
        captured, state = self.state.board[move.target], self.state.play(move)
        is_possible = len(shown) == len(state.turning)
        for piece in shown:
            if is_possible := is_possible and RevealedPiece(piece) in state.moves():
                state = state.play(RevealedPiece(piece))
        if not is_possible:
            raise GomokuError(
                "move {number} does not turn up the pieces that it should",
                number=len(self.played) + 1,
            )
        captured = shown[-1] if captured in "Xx" else captured.strip(EMPTY)
        self.played.append(XiangqiMove(move, shown, captured, state))
        self.is_saved = False

    def _deal(self, dice: random.Random) -> None:
        state = self.state
        self._face_down: dict[int, str] = {}
        for letter in "Xx":
            points = [point for point, piece in enumerate(state.board) if piece == letter]
            pieces = [piece for piece in state.unseen if piece in SIDES[letter.isupper()]]
            self._face_down.update(zip(points, dice.sample(pieces, len(points)), strict=True))
