"""Who plays whom, and the standings so far. A match is a tournament of two."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

from gomoku import GomokuError, Limit, OpeningRule, Position
from tutor.lab.elo import Tally
from tutor.lab.game import MatchPlayer, PlayedGame, ScheduledGame
from tutor.players import PlayerSpec

MAX_GAMES = 100_000
MAX_ENTRANTS = 64
TIME, NODES = "time", "nodes"


class TournamentError(GomokuError):
    """A tournament that cannot be arranged or carried on."""


@dataclass(frozen=True)
class Sweep:
    """One entrant for each value of an option, of the time or of the nodes."""

    option: str
    values: tuple[str, ...]


@dataclass
class Tournament:
    """In a sweep, the last entrant is the fixed opponent of all the others."""

    entrants: tuple[MatchPlayer, ...]
    tasks: tuple[ScheduledGame, ...]
    sweep: Sweep | None = None
    played: dict[int, PlayedGame] = field(default_factory=dict)

    @property
    def games(self) -> list[PlayedGame]:
        return [self.played[number] for number in sorted(self.played)]

    @property
    def remaining(self) -> list[ScheduledGame]:
        return [task for task in self.tasks if task.number not in self.played]

    @property
    def needs_kernels(self) -> bool:
        return not all(entrant.spec.is_outside for entrant in self.entrants)

    def open_under(self, rule: OpeningRule) -> None:
        """The players make their own openings, and take turns to open."""
        if rule is not OpeningRule.SWAP2 and any(each.spec.is_outside for each in self.entrants):
            raise TournamentError("swap2 is the only opening rule that outside engines can play")
        self.tasks = tuple(
            replace(task, opening=Position(task.opening.rules), opening_rule=rule)
            for task in self.tasks
        )

    def add(self, game: PlayedGame) -> None:
        """A game counts once, however often a worker reports it."""
        self.played.setdefault(game.task.number, game)

    def points(self, entrant: MatchPlayer) -> list[float]:
        """What the entrant made of each of its games, in the order in which they ended."""
        return [
            game.points(color)
            for game in self.played.values()
            if (color := game.task.color_of(entrant))
        ]

    def tally(self, entrant: MatchPlayer) -> Tally:
        return Tally.of(self.points(entrant))

    def standings(self) -> list[tuple[MatchPlayer, Tally]]:
        """Best first; a sweep keeps the order of its values and leaves out the opponent."""
        rows = [(entrant, self.tally(entrant)) for entrant in self.entrants]
        return rows[:-1] if self.sweep else sorted(rows, key=lambda row: -row[1].score)

    def forfeits(self, entrant: MatchPlayer) -> Counter[str]:
        return Counter(
            game.ending
            for game in self.played.values()
            if game.forfeit and game.task.entrant(game.final.to_move) == entrant
        )


def entrants_for(specs: Iterable[PlayerSpec], limit: Limit, threads: int = 1) -> list[MatchPlayer]:
    """Outside engines get the same time and one thread."""
    return [
        MatchPlayer(spec.label, spec, limit, 1 if spec.is_outside else threads) for spec in specs
    ]


def round_robin(
    entrants: Sequence[MatchPlayer],
    games: int,
    openings: Sequence[Position],
    seed: int | None = None,
) -> Tournament:
    """Every two entrants play `games` games, each opening twice with the colours swapped."""
    named = _named_apart(entrants)
    return Tournament(named, _schedule(list(combinations(named, 2)), games, openings, seed))


def sweep_against(
    base: MatchPlayer,
    sweep: Sweep,
    opponent: MatchPlayer,
    games: int,
    openings: Sequence[Position],
    seed: int | None = None,
) -> Tournament:
    named = _named_apart([*(_varied(base, sweep.option, text) for text in sweep.values), opponent])
    pairs = [(entrant, named[-1]) for entrant in named[:-1]]
    return Tournament(named, _schedule(pairs, games, openings, seed), sweep)


def _varied(base: MatchPlayer, option: str, text: str) -> MatchPlayer:
    if option not in (TIME, NODES):
        spec = base.spec.with_option(option, text)
        return replace(base, name=spec.label, spec=spec)
    if base.spec.level:
        raise TournamentError("a level has a fixed budget, so its time and nodes cannot vary")
    try:
        seconds, nodes = (float(text), None) if option == TIME else (None, int(text))
    except ValueError:
        raise TournamentError("{text} is not a number", text=repr(text[:20])) from None
    return replace(base, name=f"{base.name} {option}={text}", limit=Limit(seconds, nodes))


def _named_apart(entrants: Sequence[MatchPlayer]) -> tuple[MatchPlayer, ...]:
    if not 2 <= len(entrants) <= MAX_ENTRANTS:
        raise TournamentError("a tournament has 2 to {limit} players", limit=MAX_ENTRANTS)
    named: dict[str, MatchPlayer] = {}
    for entrant in entrants:
        name, copy = entrant.name, 1
        while name in named:
            copy += 1
            name = f"{entrant.name} ({copy})"
        named[name] = replace(entrant, name=name)
    return tuple(named.values())


def _schedule(
    pairs: Sequence[tuple[MatchPlayer, MatchPlayer]],
    games: int,
    openings: Sequence[Position],
    seed: int | None,
) -> tuple[ScheduledGame, ...]:
    """Opening by opening, so that the standings are fair whenever the play is stopped."""
    if not 1 <= games * len(pairs) <= MAX_GAMES:
        raise TournamentError("a tournament has 1 to {limit} games", limit=MAX_GAMES)
    seeds = random.Random(seed)
    tasks: list[ScheduledGame] = []
    for played in range(0, games, 2):
        opening = openings[played // 2 % len(openings)]
        for first, second in pairs:
            for black, white in [(first, second), (second, first)][: games - played]:
                game_seed = None if seed is None else seeds.getrandbits(31)
                tasks.append(ScheduledGame(len(tasks) + 1, black, white, opening, game_seed))
    return tuple(tasks)
