"""An event as a value. Only pairings and results are kept: every standing follows from them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from accounts import clean_name, name_key
from storage import new_id
from tutor.classroom.errors import ClassroomError
from tutor.classroom.live.game import LiveTerms

MAX_PLAYERS = 200
MAX_SWISS_ROUNDS = 15


class EventKind(StrEnum):
    SWISS = "swiss"
    ROUND_ROBIN = "round-robin"
    LADDER = "ladder"


class TieBreak(StrEnum):
    BUCHHOLZ = "buchholz"
    MEDIAN = "median"
    TRUNCATED = "truncated"
    BERGER = "berger"
    DIRECT = "direct"
    WINS = "wins"


class EventGameResult(StrEnum):
    """The opener's side comes first. A sign marks a game that was not played."""

    OPENER_WON = "1-0"
    DRAW = "draw"
    OTHER_WON = "0-1"
    OTHER_ABSENT = "+/-"
    OPENER_ABSENT = "-/+"
    BOTH_ABSENT = "-/-"

    @property
    def points(self) -> tuple[float, float]:
        if self is EventGameResult.DRAW:
            return 0.5, 0.5
        return float(self[0] in "1+"), float(self[-1] in "1+")

    @property
    def was_played(self) -> bool:
        return "/" not in self


USUAL_TIE_BREAKS = {
    EventKind.SWISS: (TieBreak.BUCHHOLZ, TieBreak.MEDIAN, TieBreak.WINS),
    EventKind.ROUND_ROBIN: (TieBreak.DIRECT, TieBreak.BERGER, TieBreak.WINS),
    EventKind.LADDER: (),
}


@dataclass(frozen=True)
class Entrant:
    """A guest has no `pupil_id`, and plays on a real board. Whoever is `absent` is not paired."""

    name: str
    pupil_id: str = ""
    withdrawn: bool = False
    absent: bool = False


@dataclass(frozen=True)
class EventGame:
    """Players are indexes into the entrants, and a bye has no `other`. The host knows the `id`."""

    opener: int
    other: int | None
    score: EventGameResult | None = None
    id: str = field(default_factory=new_id)

    @property
    def players(self) -> tuple[int, ...]:
        return (self.opener,) if self.other is None else (self.opener, self.other)

    @property
    def is_open(self) -> bool:
        return self.other is not None and self.score is None


@dataclass(frozen=True)
class EntrantRoundResult:
    """What one round was for one player. `points` is None until the result is in."""

    opponent: int | None = None
    points: float | None = 0.0
    opened: bool = False
    was_played: bool = False


Round = tuple[EventGame, ...]


@dataclass(frozen=True)
class Event:
    """Entrants are in seeding order. A Swiss has `planned_rounds`, and a round robin `cycles`."""

    name: str
    kind: EventKind
    tie_breaks: tuple[TieBreak, ...] = ()
    planned_rounds: int = 5
    cycles: int = 1
    win_points: int = 1
    terms: LiveTerms = field(default_factory=LiveTerms)
    class_id: str = ""
    date: str = ""
    entrants: tuple[Entrant, ...] = ()
    rounds: tuple[Round, ...] = ()
    id: str = field(default_factory=new_id)
    apart: tuple[tuple[str, str], ...] = ()  # the names of players who are never paired

    def __post_init__(self) -> None:
        if len(self.entrants) > MAX_PLAYERS:
            raise ClassroomError("An event can have at most {limit} players.", limit=MAX_PLAYERS)
        if not 1 <= self.planned_rounds <= MAX_SWISS_ROUNDS:
            raise ClassroomError("A Swiss has 1 to {limit} rounds.", limit=MAX_SWISS_ROUNDS)
        if self.kind is EventKind.SWISS and self.planned_rounds < len(self.rounds):
            raise ClassroomError("{count} rounds are already paired.", count=len(self.rounds))
        if not all(0 <= each < len(self.entrants) for b in self.games() for each in b.players):
            raise ValueError("a game has a player who is not entered")

    def games(self) -> Iterator[EventGame]:
        return (game for games in self.rounds for game in games)

    @property
    def active(self) -> list[int]:
        return [player for player, entrant in enumerate(self.entrants) if not entrant.withdrawn]

    @property
    def present(self) -> list[int]:
        return [player for player in self.active if not self.entrants[player].absent]

    def are_apart(self, one: int, other: int) -> bool:
        names = self.entrants[one].name, self.entrants[other].name
        return names in self.apart or names[::-1] in self.apart

    def check_pair(self, one: int, other: int) -> None:
        """For a game that is set by hand."""
        first, second = self.entrants[one], self.entrants[other]
        for entrant in (first, second):
            if entrant.withdrawn:
                raise ClassroomError("{name} has withdrawn.", name=entrant.name)
        if one == other:
            raise ClassroomError("Name two different players.")
        if self.are_apart(one, other):
            raise ClassroomError(
                "{one} and {other} are kept apart.", one=first.name, other=second.name
            )

    def round_results(self) -> list[list[EntrantRoundResult]]:
        """By player, then by round. Only in a Swiss is a bye worth a win."""
        results = [[EntrantRoundResult()] * len(self.rounds) for _entrant in self.entrants]
        bye = EntrantRoundResult(points=float(self.kind is EventKind.SWISS))
        for at, games in enumerate(self.rounds):
            for game in games:
                if game.other is None:
                    results[game.opener][at] = bye
                    continue
                first, second = game.score.points if game.score else (None, None)
                was_played = game.score is None or game.score.was_played
                results[game.opener][at] = EntrantRoundResult(game.other, first, True, was_played)
                results[game.other][at] = EntrantRoundResult(game.opener, second, False, was_played)
        return results

    def player_named(self, name: str) -> int:
        for player, entrant in enumerate(self.entrants):
            if name_key(entrant.name) == name_key(name):
                return player
        raise ClassroomError("{event} has no player called {name}.", event=self.name, name=name)

    def game_at(self, round_number: int, table_number: int) -> EventGame:
        if not 1 <= round_number <= len(self.rounds):
            raise ClassroomError("Round {number} has not been paired.", number=round_number)
        if not 1 <= table_number <= len(games := self.rounds[round_number - 1]):
            raise ClassroomError("That round has no table {number}.", number=table_number)
        return games[table_number - 1]

    def with_entrant(self, entrant: Entrant) -> Event:
        """A late entry is seeded last, and one who has withdrawn or was absent comes back."""
        entrant = replace(entrant, name=clean_name(entrant.name))
        for player, known in enumerate(self.entrants):
            is_namesake = name_key(known.name) == name_key(entrant.name)
            if known.pupil_id == entrant.pupil_id and (known.pupil_id or is_namesake):
                return self._with_standing(player, withdrawn=False, absent=False)
            if is_namesake:
                raise ClassroomError("Another player is already called {name}.", name=known.name)
        return replace(self, entrants=(*self.entrants, entrant))

    def without(self, player: int) -> Event:
        """Games that are paired stay, for the organiser to decide."""
        if self.rounds:
            return self._with_standing(player, withdrawn=True)
        return replace(self, entrants=self.entrants[:player] + self.entrants[player + 1 :])

    def with_absent(self, player: int, *, absent: bool = True) -> Event:
        """Games that are paired stay here too."""
        return self._with_standing(player, absent=absent)

    def with_apart(self, one: int, other: int, *, apart: bool = True) -> Event:
        if one == other:
            raise ClassroomError("Name two different players.")
        names = self.entrants[one].name, self.entrants[other].name
        others = tuple(pair for pair in self.apart if {*pair} != {*names})
        return replace(self, apart=(*others, names) if apart else others)

    def with_score(self, game_id: str, score: EventGameResult | None) -> Event:
        """Any result can be corrected. A cleared one is a new game to the host."""

        def scored(game: EventGame) -> EventGame:
            if game.id != game_id:
                return game
            if game.other is None:
                raise ClassroomError("A bye has no result.")
            return replace(game, score=score, id=game.id if score else new_id())

        if all(game.id != game_id for game in self.games()):
            raise ClassroomError("That game is no longer in the pairings.")
        return replace(self, rounds=tuple(tuple(map(scored, games)) for games in self.rounds))

    def without_last_round(self) -> Event:
        if not self.rounds:
            raise ClassroomError("Round {number} has not been paired.", number=1)
        if any(game.score and game.score.was_played for game in self.rounds[-1]):
            raise ClassroomError("That round has results. Clear them first.")
        return replace(self, rounds=self.rounds[:-1])

    def _with_standing(self, player: int, **standing: Any) -> Event:
        entrants = list(self.entrants)
        entrants[player] = replace(entrants[player], **standing)
        return replace(self, entrants=tuple(entrants))
