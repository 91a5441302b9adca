"""Which is better, and why? Five experiments that set UCT beside alpha-beta."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import partial
from statistics import fmean

from gomoku import SYMMETRIES, Limit, Position, Rules, StopSignal
from tutor.i18n import N_
from tutor.lab import which_is_better_conclusions as conclusions
from tutor.lab.experiment_conclusions import Measurement
from tutor.lab.experiments import EXPERIMENTS, Experiment
from tutor.lab.matches.game import MatchPlayer, raise_if_stopped
from tutor.lab.matches.openings import level_openings
from tutor.lab.matches.runner import play_here
from tutor.lab.sample_positions import HIDDEN_WIN, TRAP
from tutor.lab.which_is_better_conclusions import ADDED_AIDS, FAMILIES
from tutor.players import PlayerSpec, create_player, parse_player, warm_up
from tutor.players.description import FAIR_PAIRS
from tutor.players.options import DEFAULTS

GAMES = 10
AID_GAMES = 16
AID_SECONDS = 0.01
TIMES = (0.005, 0.02, 0.08)
PROOF = Limit(nodes=200_000)
_MEMORY_MB = 32
_TEXTBOOK = dict(zip(FAMILIES, FAIR_PAIRS["textbook"].players, strict=True))
_AID_SWITCHES = {
    "network": {
        "uct": f"evaluation=spatial,priors=on,playouts=none,c={DEFAULTS['uct']['c']},choice=visits",
        "alphabeta": "evaluation=spatial,ordering=on",
    },
    "solver": dict.fromkeys(FAMILIES, "solver=on"),
    "book": dict.fromkeys(FAMILIES, "book=on"),
}


def _player(spec: PlayerSpec | str, limit: Limit) -> MatchPlayer:
    return MatchPlayer(str(spec), parse_player(str(spec)), limit)


def _match(
    key: str,
    players: Sequence[MatchPlayer],
    openings: Sequence[Position],
    seed: int,
    stop: StopSignal | None,
) -> Measurement:
    """The first player's score under `key`, and its record and time under keys that start so."""
    result = play_here(players, openings, seed, stop)
    record = {f"{key}_{name}": getattr(result.tally, name) for name in ("wins", "losses", "draws")}
    return {key: result.tally.score, **record, f"{key}_seconds": result.seconds_a_move}


def _measure_time(pair: str, seconds: float, seed: int, stop: StopSignal | None) -> Measurement:
    # Each time has openings of its own, since the conclusion adds up their games.
    openings = level_openings(Rules(), len(TIMES) * GAMES // 2, seed)
    openings = openings[TIMES.index(seconds) :: len(TIMES)]
    players = [_player(spec, Limit(seconds)) for spec in FAIR_PAIRS[pair].players]
    row = _match("duel", players, openings, seed, stop)
    # No one opponent would do for both: the weaker would lose every game, or the other win all.
    for key, player in zip(FAMILIES, players, strict=True):
        row |= _match(key, (player, _player(player.spec, Limit(TIMES[0]))), openings, seed, stop)
    return row


def _measure_trap(seconds: float, seed: int, stop: StopSignal | None) -> Measurement:
    from engine import Solver

    warm_up(TRAP.position.rules.rule)
    solver = Solver(memory_mb=_MEMORY_MB)
    row: Measurement = {"searches": len(SYMMETRIES)}
    for key, spec in _TEXTBOOK.items():
        caught, times = [], []
        for number, symmetry in enumerate(SYMMETRIES):
            position = symmetry.position(TRAP.position)
            player = create_player(spec, seed=seed * len(SYMMETRIES) + number, memory_mb=_MEMORY_MB)
            found = player.analyse(position, Limit(seconds), stop=stop)
            loss = solver.solve(position.play(found.move), PROOF, kind="vcf", stop=stop).proof
            raise_if_stopped(stop)
            caught.append(bool(loss))
            times.append(found.seconds)
        row |= {key: fmean(caught), f"{key}_seconds": fmean(times)}
    return row


def _measure_quiet(depth: float, seed: int, stop: StopSignal | None) -> Measurement:
    from engine import Solver

    position, deep = HIDDEN_WIN.position, _TEXTBOOK["alphabeta"].with_option("depth", f"{depth}")
    make = partial(create_player, seed=seed, memory_mb=_MEMORY_MB)
    warm_up(position.rules.rule)
    alphabeta = make(deep).analyse(position, Limit(nodes=10**9), stop=stop)
    uct = make(_TEXTBOOK["uct"]).analyse(position, Limit(max(alphabeta.seconds, 0.2)), stop=stop)
    solution = Solver(memory_mb=_MEMORY_MB).solve(position, PROOF, stop=stop)
    raise_if_stopped(stop)
    return {
        "alphabeta": alphabeta.win_rate,
        "nodes": alphabeta.nodes,
        "uct": uct.win_rate,
        "simulations": uct.nodes,
        "proved_plies": solution.proof.plies if solution.proof else 0,
        "solver_nodes": solution.nodes,
    }


def _measure_aid(number: float, seed: int, stop: StopSignal | None) -> Measurement:
    aid, pairs = list(ADDED_AIDS)[int(number)], AID_GAMES // 2
    openings = [Position()] * pairs if aid == "book" else level_openings(Rules(), pairs, seed)
    row: Measurement = {}
    for key, spec in _TEXTBOOK.items():
        helped = f"{spec}:{_AID_SWITCHES[aid][key]}"
        players = [_player(each, Limit(AID_SECONDS)) for each in (helped, spec)]
        row |= _match(key, players, openings, seed, stop)
    return row


_SECONDS = N_("Seconds"), "g"
_SHARES = {key: (name, ".0%") for key, name in FAMILIES.items()}


def _against_time(pair: str, question: str, method: str) -> Experiment:
    return Experiment(
        question,
        method,
        None,
        TIMES,
        partial(_measure_time, pair),
        {
            "setting": _SECONDS,
            **_SHARES,
            "duel": (N_("UCT against alpha-beta"), ".0%"),
            "uct_seconds": (N_("UCT used"), ".3f"),
            "alphabeta_seconds": (N_("Alpha-beta used"), ".3f"),
        },
        conclusions.chart_time,
        conclusions.conclude_time,
        is_timed=True,
    )


COMPARISON: Mapping[str, Experiment] = {
    "time-textbook": _against_time(
        "textbook",
        N_("Textbook against textbook: what does time buy?"),
        N_(
            "Plain UCT and plain alpha-beta have no network, solver or book. At each time a move,"
            " they play each other 10 times, and each plays as often against itself at 0.005 s."
        ),
    ),
    "time-full": _against_time(
        "full",
        N_("At full strength: what does time buy?"),
        N_(
            "Guided UCT and classic search have the same network and solver. At each time a move,"
            " they play each other 10 times, and each plays as often against itself at 0.005 s."
        ),
    ),
    "trap": Experiment(
        N_("Does UCT miss a trap?"),
        N_(
            "White threatens to win by fours. The two textbook searches each choose Black's move"
            " in the eight turns and mirrors of this position. A search is caught if the solver"
            " then proves that win."
        ),
        TRAP,
        (0.01, 0.04, 0.16),
        _measure_trap,
        {"setting": _SECONDS, **_SHARES},
        conclusions.chart_trap,
        conclusions.conclude_trap,
        is_timed=True,
    ),
    "quiet": Experiment(
        N_("Does a shallow search misjudge a quiet position?"),
        N_(
            "White is to move, and nobody has a four or an open three. Plain alpha-beta judges"
            " this position at each depth. Plain UCT gets the same time, and at least 0.2 s."
        ),
        HIDDEN_WIN,
        (1, 2, 3, 4),
        _measure_quiet,
        {"setting": (N_("Depth"), "d"), **_SHARES, "nodes": (N_("Nodes"), ",")},
        conclusions.chart_quiet,
        conclusions.conclude_quiet,
        is_timed=True,
    ),
    "aids": Experiment(
        N_("What does each aid add?"),
        N_(
            "Each textbook search gets one aid, and plays 16 games against itself without it, at"
            " 0.01 s a move. The network both judges positions and orders moves, which turns UCT"
            " into PUCT. The book's games start from the empty board, where it has its moves."
        ),
        None,
        range(len(ADDED_AIDS)),
        _measure_aid,
        {"setting": (N_("Aid"), "d"), **_SHARES},
        conclusions.chart_aids,
        conclusions.conclude_aids,
        is_timed=True,
        setting_names=tuple(ADDED_AIDS.values()),
    ),
}
ALL_EXPERIMENTS = {**EXPERIMENTS, **COMPARISON}
