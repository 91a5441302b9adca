"""Who plays whom, and the standings so far. A match is a tournament of two."""

from __future__ import annotations

import math
import random
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations

from gomoku import GomokuError, Limit, OpeningRule, Position
from tutor.lab.elo import Tally
from tutor.lab.matches.game import MatchPlayer, PlayedGame, ScheduledGame
from tutor.players import PlayerSpec

MAX_GAMES = 100_000
MAX_PLAYERS = 64
TIME, NODES = "time", "nodes"
LATE_SECONDS = 0.05
"""This and a tenth of its time are forgiven a move, for the pipe and the system's clock."""


class TournamentError(GomokuError):
    """A tournament that cannot be arranged or carried on."""


@dataclass(frozen=True)
class Sweep:
    """One player for each value of an option, of the time or of the nodes."""

    option: str
    values: tuple[str, ...]


@dataclass(frozen=True)
class PlayerStanding:
    """`tally` has every game, and `played_out` only those that neither side forfeited."""

    player: MatchPlayer
    tally: Tally
    played_out: Tally
    forfeits: Counter[str]
    """Its own, by cause."""
    move_seconds: Sequence[float]

    @property
    def verdict(self) -> str:
        """A crash says nothing of how well a program plays."""
        return self.played_out.verdict

    @property
    def seconds_a_move(self) -> float:
        return sum(self.move_seconds) / max(1, len(self.move_seconds))

    @property
    def overruns(self) -> list[float]:
        """The times of the moves that took clearly longer than allowed."""
        allowed = 1.1 * (self.player.limit.seconds or math.inf) + LATE_SECONDS
        return [seconds for seconds in self.move_seconds if seconds > allowed]


@dataclass
class Tournament:
    """In a sweep, the last player is the fixed opponent of all the others."""

    players: tuple[MatchPlayer, ...]
    schedule: tuple[ScheduledGame, ...]
    sweep: Sweep | None = None
    played: dict[int, PlayedGame] = field(default_factory=dict)

    @property
    def games(self) -> list[PlayedGame]:
        return [self.played[number] for number in sorted(self.played)]

    @property
    def remaining(self) -> list[ScheduledGame]:
        return [scheduled for scheduled in self.schedule if scheduled.number not in self.played]

    def open_under(self, rule: OpeningRule) -> None:
        """The players make their own openings, and take turns to open."""
        if rule is not OpeningRule.SWAP2 and any(each.spec.is_outside for each in self.players):
            raise TournamentError("swap2 is the only opening rule that outside engines can play")
        self.schedule = tuple(
            replace(scheduled, opening=Position(scheduled.opening.rules), opening_rule=rule)
            for scheduled in self.schedule
        )

    def add(self, game: PlayedGame) -> None:
        """A game counts once, however often a worker reports it."""
        self.played.setdefault(game.scheduled.number, game)

    def points(self, player: MatchPlayer) -> list[float]:
        """What the player made of each of its games, in the order in which they ended."""
        return [
            game.points(color)
            for game in self.played.values()
            if (color := game.scheduled.color_of(player))
        ]

    def tally(self, player: MatchPlayer) -> Tally:
        return Tally.of(self.points(player))

    def result_of(self, player: MatchPlayer) -> PlayerStanding:
        games = [(game, side) for game in self.games if (side := game.scheduled.color_of(player))]
        return PlayerStanding(
            player,
            self.tally(player),
            Tally.of(game.points(side) for game, side in games if not game.forfeit),
            Counter(game.ending for game, _side in games if game.forfeiter == player),
            [seconds for game, side in games for seconds in game.seconds_of(side)],
        )

    def standings(self) -> list[PlayerStanding]:
        """Best first; a sweep keeps the order of its values and leaves out the opponent."""
        rows = list(map(self.result_of, self.players))
        return rows[:-1] if self.sweep else sorted(rows, key=lambda row: -row.tally.score)


def match_players(specs: Iterable[PlayerSpec], limit: Limit, threads: int = 1) -> list[MatchPlayer]:
    """Outside engines get the same time and one thread."""
    return [
        MatchPlayer(spec.label, spec, limit, 1 if spec.is_outside else threads) for spec in specs
    ]


def round_robin(
    players: Sequence[MatchPlayer],
    games: int,
    openings: Sequence[Position],
    seed: int | None = None,
) -> Tournament:
    """Every two players play `games` games, each opening twice with the colours swapped."""
    named = _named_apart(players)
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
    pairs = [(player, named[-1]) for player in named[:-1]]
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


def _named_apart(players: Sequence[MatchPlayer]) -> tuple[MatchPlayer, ...]:
    if not 2 <= len(players) <= MAX_PLAYERS:
        raise TournamentError("a tournament has 2 to {limit} players", limit=MAX_PLAYERS)
    named: dict[str, MatchPlayer] = {}
    for player in players:
        name, copy = player.name, 1
        while name in named:
            copy += 1
            name = f"{player.name} ({copy})"
        named[name] = replace(player, name=name)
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
    schedule: list[ScheduledGame] = []
    for played in range(0, games, 2):
        opening = openings[played // 2 % len(openings)]
        for first, second in pairs:
            for black, white in [(first, second), (second, first)][: games - played]:
                game_seed = None if seed is None else seeds.getrandbits(31)
                schedule.append(ScheduledGame(len(schedule) + 1, black, white, opening, game_seed))
    return tuple(schedule)
