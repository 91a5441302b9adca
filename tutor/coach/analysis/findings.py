"""What the coach knows about a move: a kind, points and evidence, and no prose."""

from dataclasses import dataclass
from enum import StrEnum

from gomoku import Color, Foul, Move, Point, Position, Proof
from tutor.common.concepts import Concept
from tutor.common.stored_forms import StoredMove, StoredPoints, StoredProof
from tutor.common.tactics import WinningTactic
from tutor.common.threats import ShapeName


class FindingKind(StrEnum):
    # What a good move does.
    WINS = "wins"
    BLOCKS = "blocks"
    COUNTERS = "counters"
    BUILDS = "builds"
    SLOWER_WIN = "slower-win"
    ALREADY_LOST = "already-lost"
    OPENING_STONE = "opening-stone"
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
    EARLY_THREAT = "early-threat"
    SPENT_IN_VAIN = "spent-in-vain"
    ALLOWED_ATTACK = "allowed-attack"
    HELPED_ATTACK = "helped-attack"
    MISSED_ATTACK = "missed-attack"
    COUNTERED = "countered"
    KEY_POINT = "key-point"
    FAR_AWAY = "far-away"
    IDLE = "idle"
    UNCLEAR = "unclear"
    # Only in the reviews that earlier releases stored.
    LEFT_FREE = "left-free"
    WEAKER_SHAPE = "weaker-shape"
    STOPS_WIN = "stops-win"
    FOUR_FIRST = "four-first"
    DEVELOPS = "develops"
    RESISTS = "resists"
    WEAKER = "weaker"


_OPPONENT_WINS = (
    FindingKind.UNBLOCKED,
    FindingKind.WRONG_BLOCK,
    FindingKind.OUTPACED,
    FindingKind.ALLOWED_WIN,
    FindingKind.ALREADY_LOST,
)


@dataclass(frozen=True)
class Finding:
    """One fact about `move`, played or advised for `color`.

    `row` holds the stones of the `shape` that the fact names, and `stones` all that light up.
    `answers` are shown to do the job that the move left undone; `better` is only the search's
    choice. `proof` wins by `tactic`, from `proof_start`. For ESCAPES and DELAYS, `answers` holds
    the opponent's reply.
    """

    kind: FindingKind
    concept: Concept
    color: Color
    move: StoredMove
    stones: StoredPoints = ()
    shape: ShapeName | None = None
    row: StoredPoints = ()
    tactic: WinningTactic | None = None
    foul: Foul | None = None
    answers: StoredPoints = ()
    better: StoredMove = None
    proof: StoredProof = None

    @property
    def is_refuted(self) -> bool:
        """Whether the proof is the opponent's win after `move`."""
        return self.kind in _OPPONENT_WINS

    def proof_start(self, before: Position) -> Position:
        """Where the proof's first move is played, given the position before `move`."""
        return before.play(self.move) if self.is_refuted else before


@dataclass(frozen=True)
class HintedMove:
    """A hint's move. `win` is the mover's own, and `threat` the opponent's if left alone.

    `chance` is what the move leaves, and `likely_moves` are likely to follow it.
    """

    position: Position
    move: Move
    chance: float = 0.5
    win: Proof | None = None
    threat: Proof | None = None
    likely_moves: tuple[Point, ...] = ()
