"""Four questions, each answered by running the searchers.

Budgets are in nodes and searches are seeded, so only the speeds differ between computers.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from gomoku import Analysis, Limit, Point, Rules, StopSignal, Verdict
from tutor.export.chart.model import Chart
from tutor.i18n import N_, _
from tutor.lab import experiment_conclusions
from tutor.lab.experiment_conclusions import PRUNINGS, Measurement
from tutor.lab.matches.game import raise_if_stopped
from tutor.lab.matches.openings import level_openings
from tutor.lab.matches.runner import play_here
from tutor.lab.matches.tournament import match_players
from tutor.lab.sample_positions import OPEN_THREE, QUIET, SamplePosition
from tutor.lab.steps.alphabeta_trace import TEXTBOOK_SWITCHES, node_counts
from tutor.players import create_player, parse_player
from tutor.players.factory import classic_options

TRIALS = 10
SIMULATIONS = 1000
GAMES = 20
GAME_SIMULATIONS = 1000
GAME_RULES = Rules(size=9)
GUIDED = "uct:priors=on,solver=on,playouts=none"
_MEMORY_MB = 32


@dataclass(frozen=True)
class Experiment:
    """`columns` gives the heading and the format of each measure that is shown."""

    question: str
    method: str
    sample: SamplePosition | None
    settings: Sequence[float]
    measure: Callable[[float, int, StopSignal | None], Measurement]
    columns: Mapping[str, tuple[str, str]]
    chart: Callable[[Sequence[Measurement]], Chart]
    conclusion: Callable[[Sequence[Measurement]], str]
    is_timed: bool = False
    setting_names: Sequence[str] = ()
    """Where there are any, a setting is an index into them."""

    def rows(self, seed: int, stop: StopSignal | None = None) -> Iterator[Measurement]:
        for setting in self.settings:
            yield {"setting": setting, **self.measure(setting, seed, stop)}

    def cell(self, key: str, row: Measurement) -> str:
        if key == "setting" and self.setting_names:
            return _(self.setting_names[int(row[key])])
        return format(row[key], self.columns[key][1])

    def table(self, rows: Sequence[Measurement]) -> list[list[str]]:
        headings = [_(heading) for heading, _format in self.columns.values()]
        return [headings, *([self.cell(key, row) for key in self.columns] for row in rows)]

    def outcome(self, rows: Sequence[Measurement]) -> str:
        """Only a whole table has a conclusion."""
        if len(rows) == len(self.settings):
            return self.conclusion(rows)
        stopped = _("Stopped after {done} of {total} rows, so there is no conclusion.")
        return stopped.format(done=len(rows), total=len(self.settings))


def _searches(
    player: str, simulations: float, count: int, seed: int, stop: StopSignal | None
) -> list[Analysis]:
    """Searches of the open three, each with a seed of its own."""
    found = []
    for trial in range(count):
        searcher = create_player(player, seed=seed * count + trial, memory_mb=_MEMORY_MB)
        found.append(
            searcher.analyse(OPEN_THREE.position, Limit(nodes=int(simulations)), stop=stop)
        )
        raise_if_stopped(stop)
    return found


def _blocks() -> set[Point]:
    from engine import Solver

    replies = Solver(memory_mb=4).defences(OPEN_THREE.position, Limit(nodes=10_000), kind="vcf")
    return {move for move, reply in replies.items() if reply.verdict is Verdict.NO_THREAT_WIN}


def _match(player: str, seed: int, stop: StopSignal | None) -> Measurement:
    """The player's results against plain UCT as it comes."""
    specs = map(parse_player, (player, "uct-plain"))
    players = match_players(specs, Limit(nodes=GAME_SIMULATIONS))
    openings = level_openings(GAME_RULES, GAMES // 2, seed, stop)
    return play_here(players, openings, seed, stop).tally.to_data()


def _measure_blocks(simulations: float, seed: int, stop: StopSignal | None) -> Measurement:
    plain, guided = (
        _searches(player, simulations, TRIALS, seed, stop) for player in ("uct-plain", GUIDED)
    )
    blocks = _blocks()
    others = [move for search in plain for move in search.candidates if move.move not in blocks]
    return {
        "searches": TRIALS,
        "plain": fmean(search.move in blocks for search in plain),
        "guided": fmean(search.move in blocks for search in guided),
        "moves": len(plain[0].candidates),
        "visits": fmean(move.visits or 0 for move in others),
        "belief": fmean(move.win_rate for move in others if move.visits),
    }


def _measure_pruning(depth: float, seed: int, stop: StopSignal | None) -> Measurement:
    """Counted as the step-through page counts: the one tree of that depth, with its root."""
    from engine import trace_search

    row: Measurement = {}
    switches = "pruning=off,ordering=off", "pruning=on,ordering=off", "pruning=on,ordering=on"
    for key, switch in zip(PRUNINGS, switches, strict=True):
        spec = parse_player(f"classic:depth={depth},{switch},{TEXTBOOK_SWITCHES},evaluation=static")
        options, limit = classic_options(spec), Limit(nodes=10**9)
        run = trace_search(QUIET.position, options, limit, seed=seed, max_events=0, stop=stop)
        raise_if_stopped(stop)
        row |= {key: node_counts(run)[-1], f"{key}_value": run.analysis.candidates[0].score or 0}
    return row | {"saved": 1 - row["ordered"] / row["minimax"]}


def _measure_uct(
    player: str, simulations: int, count: int, seed: int, stop: StopSignal | None
) -> Measurement:
    searches, blocks = _searches(player, simulations, count, seed, stop), _blocks()
    favourites = (max(move.visits or 0 for move in search.candidates) for search in searches)
    return {
        "searches": count,
        "blocked": fmean(search.move in blocks for search in searches),
        "focus": fmean(favourites) / simulations,
        "depth": round(fmean(search.depth for search in searches)),
        "moves": len(searches[0].candidates),
        "visits": simulations / len(searches[0].candidates),
        "speed": count * simulations / max(sum(search.seconds for search in searches), 1e-6),
    }


def _measure_exploration(c: float, seed: int, stop: StopSignal | None) -> Measurement:
    row = _measure_uct(f"uct-plain:c={c},radius=1", SIMULATIONS, 20 * TRIALS, seed, stop)
    del row["speed"]
    return row | _match(f"uct-plain:c={c}", seed, stop)


def _measure_radius(radius: float, seed: int, stop: StopSignal | None) -> Measurement:
    player = f"uct-plain:radius={radius}"
    row = _measure_uct(player, 3 * SIMULATIONS, 4 * TRIALS, seed, stop)
    return row | _match(player, seed, stop)


_BLOCKED = N_("Blocked"), ".0%"

EXPERIMENTS: Mapping[str, Experiment] = {
    "open-three": Experiment(
        N_("Why does plain UCT miss an open three?"),
        N_(
            "White must block now. Plain UCT and guided UCT each search this position ten times"
            " at each budget, and the threat solver says which moves are blocks. Visits and"
            " belief (a win rate) are those of plain UCT for the moves that lose."
        ),
        OPEN_THREE,
        (100, 1_000, 3_000, 10_000, 30_000),
        _measure_blocks,
        {
            "setting": (N_("Simulations"), ","),
            "plain": (N_("Plain UCT"), ".0%"),
            "guided": (N_("Guided UCT"), ".0%"),
            "visits": (N_("Visits a move"), ",.0f"),
            "belief": (N_("Belief"), ".0%"),
        },
        experiment_conclusions.chart_blocks,
        experiment_conclusions.conclude_blocks,
    ),
    "pruning": Experiment(
        N_("What does pruning save?"),
        N_(
            "Classic search looks at this position to each depth as plain minimax, with alpha-beta"
            " pruning, and with pruning and move ordering. Every other switch is off. As in"
            " Alpha-beta steps, a count leaves out the shallower searches that come first."
        ),
        QUIET,
        (1, 2, 3, 4),
        _measure_pruning,
        {
            "setting": (N_("Depth"), "d"),
            **{key: (name, ",") for key, name in PRUNINGS.items()},
            "saved": (N_("Nodes saved"), ".2%"),
        },
        experiment_conclusions.chart_pruning,
        experiment_conclusions.conclude_pruning,
    ),
    "exploration": Experiment(
        N_("What does the exploration constant do?"),
        N_(
            "White must block now. With each constant, plain UCT searches this position 200 times,"
            " with radius 1 and 1,000 simulations. It also plays 20 games on 9×9 against"
            " default plain UCT, at 1,000 simulations a move."
        ),
        OPEN_THREE,
        (0, 0.1, 0.4, 1.4, 5),
        _measure_exploration,
        {
            "setting": ("c", "g"),
            "blocked": _BLOCKED,
            "focus": (N_("Visits to the favourite"), ".0%"),
            "depth": (N_("Depth"), "d"),
        },
        experiment_conclusions.chart_exploration,
        experiment_conclusions.conclude_exploration,
    ),
    "radius": Experiment(
        N_("What does the radius cost?"),
        N_(
            "White must block now. With each radius, plain UCT searches this position 40 times,"
            " with 3,000 simulations. It also plays 20 games on 9×9 against default plain UCT,"
            " at 1,000 simulations a move."
        ),
        OPEN_THREE,
        (1, 2, 3, 0),
        _measure_radius,
        {
            "setting": (N_("Radius (0 is all)"), "d"),
            "moves": (N_("Moves to try"), "d"),
            "visits": (N_("Visits a move"), ",.0f"),
            "blocked": _BLOCKED,
        },
        experiment_conclusions.chart_radius,
        experiment_conclusions.conclude_radius,
    ),
}
