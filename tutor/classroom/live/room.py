"""The room as the host knows it: who is here, what they are doing, and what they have been told."""

import math
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

from accounts import Account, NotAllowedError
from gomoku import Point, Position
from tutor.classroom.live import wire
from tutor.classroom.live.errors import LiveError, UnreachableError
from tutor.classroom.live.game import LiveGame, LiveTerms, Person
from tutor.classroom.live.messages import (
    Attend,
    Classmates,
    Desk,
    Dismissal,
    Doing,
    Invitation,
    News,
    Seated,
    Shown,
    Vote,
    Votes,
)
from tutor.classroom.live.pairing import pairs_among
from tutor.classroom.live.referee import Referee
from tutor.classroom.live.saved_lesson import SavedLesson
from tutor.data.session import Session

STUCK_SECONDS = 90
STUCK_TRIES = 2
NO_MEANS_NO_SECONDS = 60


class Outbox(Protocol):
    """The way to a pupil's computer. A message replaces any of its kind that is still waiting."""

    def post(self, kind: type, data: bytes) -> None: ...


@dataclass(frozen=True)
class PupilInRoom:
    """One pupil on the wall. `since` is when their board last changed."""

    person: Person
    class_id: str
    computer: str = ""
    is_here: bool = True
    doing: Doing = field(default_factory=Doing)
    since: float = 0.0
    hand_is_up: bool = False
    vote: Point | None = None
    table: LiveGame | None = None

    @property
    def game(self) -> LiveGame | None:
        """The refereed game, while it runs or the pupil is still looking at it."""
        is_over = self.table and self.table.verdict and self.doing.screen != "live-game"
        return None if is_over else self.table

    @property
    def position(self) -> Position | None:
        return self.game.position if self.game else self.doing.position

    def is_stuck(self, now: float) -> bool:
        if not (self.is_here and self.doing.awaits_move) or self.game:
            return False
        return self.doing.wrong_tries >= STUCK_TRIES or now - self.since >= STUCK_SECONDS


class Room:
    """Any thread may call it. Looking never waits; changing may wait for the disk."""

    def __init__(
        self, session: Session, diary: SavedLesson, person_of: Callable[[Account], Person]
    ) -> None:
        self.orders, self.clock = diary.orders, time.monotonic
        self._diary, self._is_over = diary, False
        self.revision = object()  # another one whenever the wall changes
        self._lock = threading.RLock()
        self._places: dict[str, PupilInRoom] = {}
        self._lines: dict[str, Outbox] = {}
        self._challenges: dict[str, tuple[str, LiveTerms]] = {}  # by challenger
        self._declined: dict[tuple[str, str], float] = {}  # when, by challenger and classmate
        diary.keep(self.orders)
        self.referee = Referee(session, self._lines.__contains__, person_of)
        # These run under a game's lock, so they must not take the lesson's.
        self.referee.on_change.append(self._tell_players)
        self.referee.on_filed.append(lambda table: self.tell_of_news(p.id for p in table.players))

    # Looking

    def wall(self) -> list[PupilInRoom]:
        """Everybody who has come, in the order of their coming."""
        return [self.place(pupil_id) for pupil_id in list(self._places)]

    def place(self, pupil_id: str) -> PupilInRoom:
        if (place := self._places.get(pupil_id)) is None:
            raise LiveError("This pupil has not joined the lesson.")
        table = self.referee.latest(pupil_id)
        return replace(place, table=table) if table else place

    def present(self) -> list[str]:
        return list(self._lines)

    def tally(self) -> tuple[Votes, ...]:
        """The answers to the teacher's question, the commonest first."""
        votes = Counter(place.vote for place in list(self._places.values()) if place.vote)
        return tuple(Votes(point, count) for point, count in votes.most_common())

    # The teacher's side

    def pause(self, paused: bool) -> None:
        with self._lock:
            self._order(paused=paused)
            self.referee.pause(paused)
            since = math.inf if paused else self.clock()  # Nobody is stuck while listening.
            self._places.update({key: replace(p, since=since) for key, p in self._places.items()})

    def lock_analysis(self, locked: bool) -> None:
        self._order(locked=locked)

    def allow_challenges(self, allowed: bool) -> None:
        with self._lock:
            self._order(challenges=allowed)
            self._withdraw(() if allowed else list(self._challenges))

    def show(self, shown: Shown | None) -> None:
        """Put a board on every screen, or with None let the pupils go back to their own work."""
        with self._lock:
            self._order(shown=shown, tally=None)
            for pupil_id, place in self._places.items():
                if place.vote:
                    self._change_desk(pupil_id, vote=None)

    def share_answers(self) -> None:
        """Show the class how it answered. No more answers are taken."""
        with self._lock:
            self._order(tally=self.tally())

    def pair(
        self, opener_id: str, chooser_id: str, terms: LiveTerms, table_id: str = ""
    ) -> LiveGame:
        """Start a game between two pupils: see `Referee.start`."""
        with self._lock:
            table = self.referee.start(opener_id, chooser_id, terms, table_id)
            self._withdraw((opener_id, chooser_id))
            return table

    def pair_everyone(self, terms: LiveTerms) -> tuple[list[LiveGame], Person | None]:
        """Seat all who are here and not playing. Gives the games, and the odd one out."""
        with self._lock:
            free = [each for each in self._lines if not self.referee.is_playing(each)]
            if len(free) < 2:
                raise LiveError("Pairing needs two pupils who are here and not playing.")
            pairs, odd = pairs_among(free, self.referee.tables())
            tables = [self.pair(*pair, terms) for pair in pairs]
            return tables, self._places[odd].person if odd else None

    def tell_of_news(self, pupil_ids: Iterable[str]) -> None:
        self._tell(pupil_ids, News())

    def dismiss(self) -> None:
        with self._lock:
            self._is_over = True
            self.referee.call_off_friendlies()
            self._tell(self.present(), Dismissal(is_over=True))

    # A pupil's side

    def arrive(self, pupil: Person, class_id: str, line: Outbox, request: Attend) -> None:
        """A pupil who signs in at a second computer leaves the first."""
        with self._lock:
            if self._is_over:
                raise UnreachableError("The lesson is over.")
            earlier = self._places.get(pupil.id)
            if earlier and earlier.is_here and earlier.computer != request.computer:
                if request.is_back:
                    raise NotAllowedError("You have joined the lesson at another computer.")
                self._tell([pupil.id], Dismissal(is_over=False))
            place = PupilInRoom(pupil, class_id, request.computer, since=self.clock())
            self._places[pupil.id] = replace(place, vote=earlier.vote if earlier else None)
            self._lines[pupil.id] = line
            self._tell([pupil.id], self.orders)
            self._change_desk(pupil.id)
            if not self._refresh_game(pupil.id):
                ended = self.referee.table(request.table) if request.table else None
                self._tell([pupil.id], Seated(ended if ended and ended.has(pupil.id) else None))

    def leave(self, pupil_id: str, line: Outbox) -> None:
        with self._lock:
            if self.attends(pupil_id, line):
                del self._lines[pupil_id]
                self._change_desk(pupil_id, is_here=False, hand_is_up=False)
                self._withdraw([pupil_id])
                self._refresh_game(pupil_id)

    def attends(self, pupil_id: str, line: Outbox) -> bool:
        return self._lines.get(pupil_id) is line

    def note(self, pupil_id: str, doing: Doing) -> None:
        with self._lock:
            if (place := self._places[pupil_id]).doing != doing:
                self._places[pupil_id] = replace(place, doing=doing, since=self.clock())
                self.revision = object()

    def set_hand(self, pupil_id: str, is_up: bool) -> None:
        with self._lock:
            self._change_desk(pupil_id, hand_is_up=is_up)

    def vote(self, pupil_id: str, vote: Vote) -> None:
        with self._lock:
            shown = self.orders.shown
            if not (shown and shown.asks and shown.id == vote.shown and self.orders.tally is None):
                raise LiveError("The teacher is no longer asking this question.")
            position = shown.position  # A forbidden point is an answer too, if a wrong one.
            if not (vote.point and position.rules.contains(vote.point)) or (
                vote.point in position.stones
            ):
                raise LiveError("Choose an empty point.")
            self._change_desk(pupil_id, vote=vote.point)

    def classmates(self, pupil_id: str) -> Classmates:
        class_id = self._places[pupil_id].class_id
        places = (self._places[each] for each in self.present() if each != pupil_id)
        people = [place.person for place in places if place.class_id == class_id]
        playing = tuple(each for each in people if self.referee.is_playing(each.id))
        return Classmates(tuple(each for each in people if each not in playing), playing)

    def challenge(self, pupil_id: str, other_id: str | None, terms: LiveTerms) -> None:
        """One invitation at a time: a new one, or None, takes back the last."""
        with self._lock:
            if other_id:
                if not self.orders.challenges or self.orders.paused:
                    raise LiveError("The teacher has turned off challenges for now.")
                if self.referee.is_playing(pupil_id):
                    raise LiveError("Finish your game first.")
                waited = self.clock() - self._declined.get((pupil_id, other_id), -math.inf)
                free = [each.id for each in self.classmates(pupil_id).free]
                if other_id not in free or waited < NO_MEANS_NO_SECONDS:
                    raise LiveError("This classmate is not free to play just now.")
            self._drop_challenge(pupil_id)
            if other_id:
                self._challenges[pupil_id] = other_id, replace(terms, event="", round="")
                self._change_desk(pupil_id)
                self._change_desk(other_id)

    def respond(self, pupil_id: str, challenger_id: str, accepts: bool) -> None:
        with self._lock:
            invited, terms = self._challenges.get(challenger_id, ("", LiveTerms()))
            if invited != pupil_id:
                raise LiveError("This invitation has been taken back.")
            if accepts:
                # Black has the better game, so it goes to whoever did not choose the terms.
                self.pair(pupil_id, challenger_id, terms)
            else:
                self._declined[challenger_id, pupil_id] = self.clock()
                self._drop_challenge(challenger_id, self._places[pupil_id].person)

    # Telling

    def _order(self, **changes: Any) -> None:
        with self._lock:
            orders = replace(self.orders, **changes)
            self._diary.keep(orders)
            self.orders = orders
            self._tell(self.present(), orders)

    def _withdraw(self, pupil_ids: Iterable[str]) -> None:
        """Drop every invitation from or to these pupils."""
        gone = set(pupil_ids)
        for challenger, (invited, _terms) in list(self._challenges.items()):
            if gone & {challenger, invited}:
                self._drop_challenge(challenger)

    def _drop_challenge(self, challenger_id: str, declined_by: Person | None = None) -> None:
        if dropped := self._challenges.pop(challenger_id, None):
            self._change_desk(challenger_id, declined_by)
            self._change_desk(dropped[0])

    def _change_desk(
        self, pupil_id: str, declined_by: Person | None = None, **changes: Any
    ) -> None:
        place = self._places[pupil_id] = replace(self._places[pupil_id], **changes)
        self.revision, own = object(), self._challenges.get(pupil_id)
        invitations = tuple(
            Invitation(self._places[challenger].person, terms)
            for challenger, (invited, terms) in self._challenges.items()
            if invited == pupil_id
        )
        invited = self._places[own[0]].person if own else None
        desk = Desk(place.hand_is_up, place.vote, invited, invitations, declined_by)
        self._tell([pupil_id], desk)

    def _refresh_game(self, pupil_id: str) -> bool:
        if table := self.referee.latest(pupil_id):
            self.referee.refresh(table.id)
        return table is not None

    def _tell_players(self, table: LiveGame) -> None:
        self.revision, ticking = object(), self.referee.ticking(table.id)
        for player, opponent in (table.players, table.players[::-1]):
            if self.referee.latest(player.id) is table:
                self._tell([player.id], Seated(table, ticking, opponent.id in self._lines))

    def _tell(self, pupil_ids: Iterable[str], message: object) -> None:
        data = wire.encode(wire.PUSH, message)
        for line in filter(None, map(self._lines.get, pupil_ids)):
            line.post(type(message), data)
