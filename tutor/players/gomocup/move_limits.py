"""What a manager's INFO lines allow one move: time, nodes, threads and memory."""

from dataclasses import dataclass, field

from gomoku import Limit
from tutor.players.gomocup.points_and_rules import UNLIMITED_MS

DEFAULT_SECONDS = 1.0
"""The thinking time when neither the manager nor the command line sets a limit."""
MOVES_TO_PLAN_FOR = 16
RESERVE_SECONDS, RESERVE_SHARE = 0.026, 0.02
"""Both are kept back from every move, for the pipe and a busy computer."""
MIN_SECONDS = 0.002
MAX_SECONDS = 3600.0
MAX_NODES = 10**12
MAX_THREADS = 64

PROGRAM_MB = 230
"""What Python, Numba and the kernels take before any table is made."""
DEFAULT_TABLE_MB = 128
MIN_TABLE_MB = 2


@dataclass
class MoveBudget:
    """`own_limit` and `own_threads` come from the command line. The manager can only tighten
    the limit."""

    own_limit: Limit | None = None
    own_threads: int = 1
    info: dict[str, int] = field(default_factory=dict)
    spent_seconds: float = 0.0
    """In this game, since the manager last told the time left."""

    def learn(self, key: str, value: int) -> None:
        self.info[key] = value
        if key == "time_left":
            self.spent_seconds = 0.0

    def start_game(self) -> None:
        if self.spent_seconds:
            self.info.pop("time_left", None)
        self.spent_seconds = 0.0

    def allowed_seconds(self) -> float | None:
        """How long this move may safely take by the manager's clocks, if it has any."""
        allowed = []
        if "timeout_turn" in self.info:
            allowed.append(self.info["timeout_turn"] / 1000)
        left = self.info.get("time_left", self.info.get("timeout_match"))
        if left is not None and self.info.get("timeout_match") != 0 and left < UNLIMITED_MS:
            allowed.append((left / 1000 - self.spent_seconds) / MOVES_TO_PLAN_FOR)
        if not allowed:
            return None
        usable = (1 - RESERVE_SHARE) * min(allowed) - RESERVE_SECONDS
        return min(MAX_SECONDS, max(MIN_SECONDS, usable))

    def limit(self, elapsed: float) -> Limit:
        """The search's limit when `elapsed` seconds of the move have gone already."""
        allowed = self.allowed_seconds()
        seconds = [] if allowed is None else [max(MIN_SECONDS, allowed - elapsed)]
        nodes = [min(MAX_NODES, self.info["max_node"])] if self.info.get("max_node", 0) > 0 else []
        if self.own_limit and self.own_limit.seconds is not None:
            seconds.append(self.own_limit.seconds)
        if self.own_limit and self.own_limit.nodes:
            nodes.append(self.own_limit.nodes)
        return Limit(
            min(seconds, default=None if nodes else DEFAULT_SECONDS), min(nodes, default=None)
        )

    def threads(self) -> int:
        return max(1, min(MAX_THREADS, self.info.get("thread_num", self.own_threads)))

    def table_mb(self) -> int:
        limit_mb = self.info.get("max_memory", 0) // 2**20
        if self.info.get("max_memory", 0) <= 0:
            return DEFAULT_TABLE_MB
        return max(MIN_TABLE_MB, min(4 * DEFAULT_TABLE_MB, (limit_mb - PROGRAM_MB) * 3 // 4))
