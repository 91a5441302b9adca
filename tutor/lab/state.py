"""What the lab remembers during a visit."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field

from gomoku import Limit, Move, Position
from tutor.jobs.engine_process import EngineRequest
from tutor.lab.experiment_conclusions import Measurement
from tutor.lab.experiments import EXPERIMENTS
from tutor.lab.learning.rounds import LearningRound
from tutor.lab.matches.background_tournament import Arena, ArenaFormat, ArenaSettings
from tutor.lab.matches.tournament import Tournament
from tutor.lab.sample_positions import OPEN_THREE, TINY_CASES
from tutor.lab.side_by_side import JudgedMove, SearchProgress, searches_of
from tutor.lab.steps.textbook_run import TextbookPageSettings
from tutor.lab.xiangqi.game import XiangqiGame
from tutor.players import PlayerSpec, parse_player
from tutor.players.description import FAIR_PAIRS


def _tiny_players() -> dict[str, PlayerSpec]:
    return {page: parse_player(case.player) for page, case in TINY_CASES.items()}


@dataclass
class ExperimentRun:
    """The rows of an experiment so far, and the seed that they were measured with."""

    seed: int
    rows: list[Measurement] = field(default_factory=list)


@dataclass
class LearningRun:
    method: str = "td"
    seed: int = 1
    rounds: list[LearningRound] = field(default_factory=list)


@dataclass
class LabState:
    """Once a position is chosen, every page shows it. Until then, each has its own sample."""

    position: Position = field(default_factory=lambda: OPEN_THREE.position)
    taken_back: tuple[Move, ...] = ()
    """The moves that have been taken back, the next one first."""
    is_chosen: bool = False
    page: str = "compare"
    is_projected: bool = False
    predicts: bool = False
    evaluation: str = "learned"
    seed: int = 1
    limit: Limit = field(default_factory=lambda: Limit(1))
    searches: list[SearchProgress] = field(
        default_factory=lambda: searches_of(FAIR_PAIRS["textbook"].players)
    )
    judged_moves: list[JudgedMove] = field(default_factory=list)
    stepped_players: dict[str, PlayerSpec] = field(default_factory=_tiny_players)
    steps: Counter[str] = field(default_factory=Counter)
    """How far each step-through page has got."""
    textbook: TextbookPageSettings = field(default_factory=TextbookPageSettings)
    xiangqi: XiangqiGame = field(default_factory=XiangqiGame)
    arena_settings: ArenaSettings = field(default_factory=ArenaSettings)
    arranging: EngineRequest | None = None
    """The job that finds the next tournament's openings."""
    arena: Arena | None = None
    arena_origin: tuple[ArenaSettings, int] | None = None
    """The settings and the seed as they were when the arena started."""
    experiment: str = next(iter(EXPERIMENTS))
    measured: dict[str, ExperimentRun] = field(default_factory=dict)
    learning: LearningRun = field(default_factory=LearningRun)

    def turn_to(self, page: str) -> None:
        self.page = page
        if not self.is_chosen:
            self.position = (TINY_CASES[page].sample if page in TINY_CASES else OPEN_THREE).position

    def return_to_tiny_case(self) -> None:
        self.stepped_players[self.page] = _tiny_players()[self.page]
        self.is_chosen, self.taken_back = False, ()
        self.turn_to(self.page)
        self._start_over()

    def set_position(self, position: Position) -> None:
        """Moving along one line, in either direction, keeps the rest of that line ahead."""
        line, count = self.position.moves + self.taken_back, len(position.moves)
        is_same_start = position.rewind(0) == self.position.rewind(0)
        is_on_line, self.is_chosen = is_same_start and position.moves == line[:count], True
        self.position, self.taken_back = position, line[count:] if is_on_line else ()
        self._start_over()

    def open_position(self, position: Position) -> None:
        """A finished game is shown before its last move, where there is something to search."""
        self.set_position(position)
        if position.outcome:
            self.set_position(position.rewind(-1))

    def set_seed(self, seed: int) -> None:
        self.seed = seed
        self._start_over()

    def forget_searches(self) -> None:
        self.searches, self.judged_moves = (
            [SearchProgress(search.spec) for search in self.searches],
            [],
        )

    def start_arena(self, settings: ArenaSettings, seed: int, tournament: Tournament) -> None:
        is_watched = settings.format is ArenaFormat.WATCH
        self.arena = Arena(tournament, settings.jobs, settings.cluster, is_watched=is_watched)
        self.arena_origin = settings, seed
        self.arena.resume()

    def close(self) -> None:
        if self.arranging:
            self.arranging.cancel()
        if self.arena:
            self.arena.close()

    def _start_over(self) -> None:
        self.forget_searches()
        self.steps.clear()
