"""Four questions, each answered by running the searchers. A conclusion quotes what was measured.

Budgets are in nodes and searches are seeded, so only the speeds differ between computers.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from gomoku import Analysis, Limit, Position, Rules, StopSignal, Verdict
from tutor.export.chart import Chart, Curve
from tutor.i18n import N_, _
from tutor.lab.elo import Tally
from tutor.lab.export import score_curve
from tutor.lab.game import GameStoppedError, play_game
from tutor.lab.openings import random_openings
from tutor.lab.samples import OPEN_THREE, QUIET, Sample
from tutor.lab.tournament import entrants_for, round_robin
from tutor.players import create_player, parse_player

Row = dict[str, float]
"""The setting that was tried, under "setting", and what was measured with it."""

TRIALS = 10
SIMULATIONS = 20_000
GAMES = 20
GAME_SIMULATIONS = 1000
GAME_RULES = Rules(size=9)
_MEMORY_MB = 32


@dataclass(frozen=True)
class Experiment:
    """`columns` gives the heading and the format of each measure that is shown."""

    question: str
    method: str
    sample: Sample
    settings: Sequence[float]
    measure: Callable[[float, int, StopSignal | None], Row]
    columns: Mapping[str, tuple[str, str]]
    chart: Callable[[Sequence[Row]], Chart]
    conclusion: Callable[[Sequence[Row]], str]

    def rows(self, seed: int, stop: StopSignal | None = None) -> Iterator[Row]:
        for setting in self.settings:
            yield {"setting": setting, **self.measure(setting, seed, stop)}

    def cell(self, key: str, row: Row) -> str:
        return format(row[key], self.columns[key][1])


def _search(
    player: str, position: Position, limit: Limit, seed: int, stop: StopSignal | None
) -> Analysis:
    searcher = create_player(player, seed=seed, memory_mb=_MEMORY_MB)
    analysis = searcher.analyse(position, limit, stop=stop)
    if stop and stop.is_set():
        raise GameStoppedError("the game was stopped")
    return analysis


def _match(player: str, seed: int, stop: StopSignal | None) -> Row:
    """The player's results against plain UCT as it comes."""
    specs = map(parse_player, (player, "uct-plain"))
    entrants = entrants_for(specs, Limit(nodes=GAME_SIMULATIONS))
    event = round_robin(entrants, GAMES, random_openings(GAME_RULES, GAMES // 2, seed), seed)
    for task in event.tasks:
        event.add(play_game(task, stop))
    return event.tally(event.entrants[0]).to_data()


def _tally(row: Row) -> Tally:
    return Tally(*(int(row[key]) for key in ("wins", "losses", "draws")))


def _ranking(rows: Sequence[Row]) -> str:
    """Whether the games were enough to tell the best setting from the worst."""
    worst, *_others, best = sorted(map(_tally, rows), key=lambda tally: tally.score)
    if best.score_interval[0] > worst.score_interval[1]:
        text = _("Scores run from {worst:.0%} to {best:.0%}, a gap too wide to be chance.")
    else:
        text = _(
            "Scores run from {worst:.0%} to {best:.0%}, but their intervals overlap: to rank the"
            " settings, sweep with more games in the Arena."
        )
    return text.format(worst=worst.score, best=best.score)


# Why plain UCT misses an open three


def _measure_blocks(simulations: float, seed: int, stop: StopSignal | None) -> Row:
    from engine import Solver

    position, limit = OPEN_THREE.position, Limit(nodes=int(simulations))
    replies = Solver(memory_mb=4).defences(position, Limit(nodes=10_000), kind="vcf")
    blocks = {move for move, reply in replies.items() if reply.verdict is Verdict.NO_THREAT_WIN}
    plain, guided = (
        [_search(player, position, limit, seed * TRIALS + trial, stop) for trial in range(TRIALS)]
        for player in ("uct-plain", "uct")
    )
    others = [move for search in plain for move in search.candidates if move.move not in blocks]
    return {
        "plain": fmean(search.move in blocks for search in plain),
        "guided": fmean(search.move in blocks for search in guided),
        "moves": len(plain[0].candidates),
        "visits": fmean(move.visits or 0 for move in others),
        "belief": fmean(move.win_rate for move in others if move.visits),
    }


def _chart_blocks(rows: Sequence[Row]) -> Chart:
    curves = [
        Curve(name, [(row["setting"], row[key]) for row in rows])
        for key, name in (("plain", _("Plain UCT")), ("guided", _("Guided UCT")))
    ]
    return Chart(
        _("How often the three is blocked"),
        _("Simulations"),
        _("Share of searches"),
        curves,
        log_x=True,
    )


def _conclude_blocks(rows: Sequence[Row]) -> str:
    return _(
        "With {setting:,} simulations, plain UCT blocked in {plain:.0%} of its searches and guided"
        " UCT in {guided:.0%}. Every other move loses by force, yet plain UCT gave those moves a"
        " win rate of {belief:.0%}. Random playouts seldom find the open four that punishes them,"
        " and {visits:.0f} visits each are too few for the tree to find it. With {most:,}"
        " simulations it blocked in {at_last:.0%}."
    ).format(**rows[1], most=rows[-1]["setting"], at_last=rows[-1]["plain"])


# What pruning saves

_BARE = "table=off,null=off,extensions=off,solver=off"
_PRUNINGS = {
    "minimax": (N_("Minimax"), "pruning=off,ordering=off"),
    "pruned": (N_("Alpha-beta"), "ordering=off"),
    "ordered": (N_("With ordering"), "ordering=on"),
}


def _measure_pruning(depth: float, seed: int, stop: StopSignal | None) -> Row:
    searches = {
        key: _search(
            f"classic:depth={depth},{_BARE},{switches}",
            QUIET.position,
            Limit(nodes=10**9),
            seed,
            stop,
        )
        for key, (_name, switches) in _PRUNINGS.items()
    }
    row: Row = {key: search.nodes for key, search in searches.items()}
    values = {f"{key}_value": search.candidates[0].score or 0 for key, search in searches.items()}
    return row | values | {"saved": 1 - row["ordered"] / row["minimax"]}


def _chart_pruning(rows: Sequence[Row]) -> Chart:
    curves = [
        Curve(_(name), [(row["setting"], math.log10(row[key])) for row in rows])
        for key, (name, _switches) in _PRUNINGS.items()
    ]
    return Chart(
        _("Nodes visited"), _("Depth"), _("Nodes, on a logarithmic scale"), curves, log_y=True
    )


def _conclude_pruning(rows: Sequence[Row]) -> str:
    agreed = sum(len({row[f"{key}_value"] for key in _PRUNINGS}) == 1 for row in rows)
    return _(
        "At depth {setting}, minimax visited {minimax:,} nodes, alpha-beta {pruned:,}, and"
        " alpha-beta with good moves first {ordered:,}: a saving of {saved:.2%}. All three found"
        " the same value at {agreed} of {depths} depths. One good reply is enough to refute a"
        " move, so the other replies need no search."
    ).format(**rows[-1], agreed=agreed, depths=len(rows))


# What the exploration constant does


def _measure_exploration(c: float, seed: int, stop: StopSignal | None) -> Row:
    player = f"uct-plain:c={c}"
    search = _search(player, QUIET.position, Limit(nodes=SIMULATIONS), seed, stop)
    visits = [candidate.visits or 0 for candidate in search.candidates]
    return {"focus": max(visits) / sum(visits), "depth": search.depth, **_match(player, seed, stop)}


def _chart_exploration(rows: Sequence[Row]) -> Chart:
    focus = Curve(_("Visits to the favourite"), list(enumerate(row["focus"] for row in rows)))
    score = score_curve(_("Score"), dict(enumerate(map(_tally, rows))))
    names = [f"{row['setting']:g}" for row in rows]
    return Chart(
        _("Focus and strength"),
        _("Exploration constant"),
        _("Share"),
        [score, focus],
        categories=names,
    )


def _conclude_exploration(rows: Sequence[Row]) -> str:
    return _(
        "With c = {low[setting]:g} the favourite move got {low[focus]:.0%} of the visits and the"
        " tree reached depth {low[depth]}. With c = {high[setting]:g} it got {high[focus]:.0%} and"
        " the depth was {high[depth]}. A small constant trusts early luck; a large one spends its"
        " simulations on moves that already look bad. {ranking}"
    ).format(low=rows[0], high=rows[-1], ranking=_ranking(rows))


# What the radius costs


def _measure_radius(radius: float, seed: int, stop: StopSignal | None) -> Row:
    player = f"uct-plain:radius={radius}"
    search = _search(player, QUIET.position, Limit(nodes=SIMULATIONS), seed, stop)
    return {
        "moves": len(search.candidates),
        "visits": search.nodes / len(search.candidates),
        "speed": search.nodes / max(search.seconds, 1e-6),
        **_match(player, seed, stop),
    }


def _chart_radius(rows: Sequence[Row]) -> Chart:
    names = [str(row["setting"] or _("whole board")) for row in rows]
    score = score_curve("", dict(enumerate(map(_tally, rows))))
    share = _("Share of the points, with its 95% interval")
    return Chart(
        _("Score against {player}").format(player="uct-plain"),
        _("Radius"),
        share,
        [score],
        categories=names,
    )


def _conclude_radius(rows: Sequence[Row]) -> str:
    return _(
        "Radius 1 leaves {near[moves]} moves to try and the whole board {far[moves]}, so the same"
        " budget gives each move {near[visits]:.0f} visits or only {far[visits]:.0f}. The price of"
        " a small radius is that a good move further out is never seen. {ranking}"
    ).format(near=rows[0], far=rows[-1], ranking=_ranking(rows))


_SCORE = (N_("Score"), ".0%")

EXPERIMENTS: Mapping[str, Experiment] = {
    "open-three": Experiment(
        N_("Why does plain UCT miss an open three?"),
        N_(
            "White must block now. Plain UCT and guided UCT each search this position ten times"
            " at each budget, and the threat solver says which moves are blocks."
        ),
        OPEN_THREE,
        (100, 1_000, 3_000, 10_000, 30_000),
        _measure_blocks,
        {
            "setting": (N_("Simulations"), ","),
            "plain": (N_("Plain UCT"), ".0%"),
            "guided": (N_("Guided UCT"), ".0%"),
            "visits": (N_("Visits to a losing move"), ",.0f"),
            "belief": (N_("Believed win rate"), ".0%"),
        },
        _chart_blocks,
        _conclude_blocks,
    ),
    "pruning": Experiment(
        N_("What does pruning save?"),
        N_(
            "Classic search looks at this position to each depth as plain minimax, with alpha-beta"
            " pruning, and with pruning and move ordering. Every other switch is off."
        ),
        QUIET,
        (1, 2, 3, 4),
        _measure_pruning,
        {
            "setting": (N_("Depth"), "d"),
            **{key: (name, ",") for key, (name, _switches) in _PRUNINGS.items()},
            "saved": (N_("Nodes saved"), ".2%"),
        },
        _chart_pruning,
        _conclude_pruning,
    ),
    "exploration": Experiment(
        N_("What does the exploration constant do?"),
        N_(
            "With each constant, plain UCT searches this position for 20,000 simulations. Then it"
            " plays 20 games on 9×9 against its default self, at 1,000 simulations a move."
        ),
        QUIET,
        (0, 0.1, 0.4, 1.4, 5),
        _measure_exploration,
        {
            "setting": (N_("Exploration constant"), "g"),
            "focus": (N_("Visits to the favourite"), ".0%"),
            "depth": (N_("Depth"), "d"),
            "score": _SCORE,
        },
        _chart_exploration,
        _conclude_exploration,
    ),
    "radius": Experiment(
        N_("What does the radius cost?"),
        N_(
            "With each radius, plain UCT searches this position for 20,000 simulations. Then it"
            " plays 20 games on 9×9 against its default self, at 1,000 simulations a move."
        ),
        QUIET,
        (1, 2, 3, 0),
        _measure_radius,
        {
            "setting": (N_("Radius (0 is all)"), "d"),
            "moves": (N_("Moves to try"), "d"),
            "visits": (N_("Visits a move"), ",.0f"),
            "speed": (N_("Simulations a second"), ",.0f"),
            "score": _SCORE,
        },
        _chart_radius,
        _conclude_radius,
    ),
}
