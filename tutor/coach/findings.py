"""What the coach knows about a move: a kind, points and evidence, and no prose."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from gomoku import Color, Foul, Move, Point, Position, Proof, format_move, format_moves
from tutor.coach.concepts import Concept
from tutor.coach.encoding import (
    Data,
    move_from,
    points_from,
    proof_from_text,
    proof_to_text,
)
from tutor.coach.tactics import Tactic
from tutor.coach.threats import ShapeName


class Kind(StrEnum):
    # What a good move does.
    WINS = "wins"
    BLOCKS = "blocks"
    COUNTERS = "counters"
    STOPS_WIN = "stops-win"
    BUILDS = "builds"
    FOUR_FIRST = "four-first"
    DEVELOPS = "develops"
    RESISTS = "resists"
    SLOWER_WIN = "slower-win"
    ALREADY_LOST = "already-lost"
    # Errors that the rules or a proof show.
    FORBIDDEN = "forbidden"
    MISSED_WIN = "missed-win"
    UNBLOCKED = "unblocked"
    WRONG_BLOCK = "wrong-block"
    OUTPACED = "outpaced"
    ALLOWED_WIN = "allowed-win"
    ESCAPES = "escapes"
    DELAYS = "delays"
    # Errors that the search estimates.
    WEAKER_BLOCK = "weaker-block"
    WEAKER_SHAPE = "weaker-shape"
    EARLY_THREAT = "early-threat"
    FAR_AWAY = "far-away"
    WEAKER = "weaker"


_OPPONENT_WINS = (
    Kind.UNBLOCKED,
    Kind.WRONG_BLOCK,
    Kind.OUTPACED,
    Kind.ALLOWED_WIN,
    Kind.RESISTS,
    Kind.ALREADY_LOST,
)


@dataclass(frozen=True)
class Finding:
    """One fact about `move`, played or advised for `color`.

    `row` holds the stones of the `shape` that the fact names, and `stones` all that light up.
    `answers` are shown to do the job that the move left undone; `better` is only the search's
    choice. `proof` wins by `tactic`, from `proof_start`. For ESCAPES and DELAYS, `answers` holds
    the opponent's reply.
    """

    kind: Kind
    concept: Concept
    color: Color
    move: Move
    stones: tuple[Point, ...] = ()
    shape: ShapeName | None = None
    row: tuple[Point, ...] = ()
    tactic: Tactic | None = None
    foul: Foul | None = None
    answers: tuple[Point, ...] = ()
    better: Move = None
    proof: Proof | None = None

    @property
    def is_refuted(self) -> bool:
        """Whether the proof is the opponent's win after `move`."""
        return self.kind in _OPPONENT_WINS

    def proof_start(self, before: Position) -> Position:
        """Where the proof's first move is played, given the position before `move`."""
        if self.kind is Kind.STOPS_WIN:
            return before.as_setup(self.color.opponent)
        return before.play(self.move) if self.is_refuted else before

    def to_data(self) -> Data:
        return {
            "kind": self.kind.value,
            "concept": self.concept.value,
            "color": self.color.value,
            "move": format_move(self.move),
            "stones": format_moves(self.stones),
            "shape": self.shape and self.shape.value,
            "row": format_moves(self.row),
            "tactic": self.tactic and self.tactic.value,
            "foul": self.foul and self.foul.value,
            "answers": format_moves(self.answers),
            "better": format_move(self.better),
            "proof": proof_to_text(self.proof),
        }

    @classmethod
    def from_data(cls, data: Data) -> Self:
        return cls(
            Kind(data["kind"]),
            Concept(data["concept"]),
            Color(data["color"]),
            move_from(data["move"]),
            points_from(data["stones"]),
            ShapeName(data["shape"]) if data["shape"] else None,
            points_from(data["row"]),
            Tactic(data["tactic"]) if data["tactic"] else None,
            Foul(data["foul"]) if data["foul"] else None,
            points_from(data["answers"]),
            move_from(data["better"]),
            proof_from_text(data["proof"]),
        )
