"""The room as the host knows it: who is here, what they are doing, and what they have been told."""

import math
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

from accounts import Account, NotAllowedError
from gomoku import Point, Position
from tutor.classroom.live import message_encoding
from tutor.classroom.live import messages as say
from tutor.classroom.live.challenges import ChallengeList
from tutor.classroom.live.errors import LiveError, UnreachableError
from tutor.classroom.live.game import LiveGame, LivePlayer, LiveTerms
from tutor.classroom.live.pairing import pairs_among
from tutor.classroom.live.referee import Referee
from tutor.classroom.live.saved_lesson import RunningLessonStore
from tutor.data.session import Session

STUCK_SECONDS = 90
STUCK_TRIES = 2


class Outbox(Protocol):
    """The way to a pupil's computer. A message replaces any of its kind that is still waiting."""

    def post(self, kind: type, data: bytes) -> None: ...


@dataclass(frozen=True)
class Attendee:
    """One pupil on the wall. `since` is when their board last changed."""

    person: LivePlayer
    class_id: str
    computer: str = ""
    is_here: bool = True
    activity: say.PupilActivity = field(default_factory=say.PupilActivity)
    since: float = 0.0
    hand_is_up: bool = False
    vote: Point | None = None
    game: LiveGame | None = None
    has_sent_all: bool = False  # as their computer said when they left

    @property
    def visible_game(self) -> LiveGame | None:
        """The refereed game, while it runs or the pupil is still looking at it."""
        is_over = self.game and self.game.verdict and not self.activity.shows_game
        return None if is_over else self.game

    @property
    def position(self) -> Position | None:
        return self.visible_game.position if self.visible_game else self.activity.position

    def is_stuck(self, now: float) -> bool:
        if not (self.is_here and self.activity.awaits_move) or self.visible_game:
            return False
        return self.activity.wrong_tries >= STUCK_TRIES or now - self.since >= STUCK_SECONDS


def tally_of(votes: Iterable[Point]) -> tuple[say.VoteCount, ...]:
    """The commonest first."""
    return tuple(say.VoteCount(point, count) for point, count in Counter(votes).most_common())


class Room:
    """Any thread may call it. Looking never waits; changing may wait for the disk."""

    def __init__(
        self,
        session: Session,
        saved: RunningLessonStore,
        person_of: Callable[[Account], LivePlayer],
    ) -> None:
        self.controls, self.clock = saved.controls, time.monotonic
        self._saved, self._is_over = saved, False
        self.revision = object()  # another one whenever the wall changes
        self.scores: Mapping[str, say.QuestionScore] = {}
        self.results: dict[str, say.ExerciseResults] = {}  # by pupil, whether or not they are here
        self.exercises: set[str] = set()  # all that have been set, since results may come late
        self._lock = threading.RLock()
        self._attendees: dict[str, Attendee] = {}
        self._outboxes: dict[str, Outbox] = {}
        self._challenges = ChallengeList(self._change_status)
        saved.keep(self.controls)
        self.referee = Referee(session, self._outboxes.__contains__, person_of)
        # These run under a game's lock, so they must not take the room's.
        self.referee.on_change.append(self._tell_players)
        self.referee.on_recorded.append(lambda game: self.tell_of_news(p.id for p in game.players))

    # Looking

    def wall(self) -> list[Attendee]:
        """Everybody who has come, in the order of their coming."""
        return [self.attendee(pupil_id) for pupil_id in list(self._attendees)]

    def attendee(self, pupil_id: str) -> Attendee:
        if (attendee := self._attendees.get(pupil_id)) is None:
            raise LiveError("This pupil has not joined the lesson.")
        game = self.referee.latest(pupil_id)
        return replace(attendee, game=game) if game else attendee

    def moment(self) -> object:
        """It changes with the wall, and once a second, since time alone can make a pupil stuck."""
        return self.revision, int(self.clock())

    def present(self) -> list[str]:
        return list(self._outboxes)

    def given_up(self, pupil_id: str) -> int:
        """How many of the exercises that are now set for everyone the pupil has left unsolved."""
        shown, results = self.controls.shown, self.results.get(pupil_id, {})
        items = shown.classwork.for_everyone if shown and shown.classwork else ()
        return sum(results.get(each) is say.ExerciseResult.UNSOLVED for each in items)

    def needs_help(self, attendee: Attendee) -> bool:
        has_given_up = attendee.is_here and self.given_up(attendee.person.id) >= STUCK_TRIES
        return attendee.hand_is_up or attendee.is_stuck(self.clock()) or has_given_up

    def cut_off(self) -> list[LivePlayer]:
        """Those who have gone without saying so, and so may have work that is not here."""
        return [each.person for each in self.wall() if not (each.is_here or each.has_sent_all)]

    def votes(self) -> dict[str, Point]:
        """The answers to the teacher's question, by pupil."""
        return {key: each.vote for key, each in list(self._attendees.items()) if each.vote}

    def tally(self) -> tuple[say.VoteCount, ...]:
        return tally_of(self.votes().values())

    # The teacher's side

    def pause(self, paused: bool) -> None:
        with self._lock:
            self._set_controls(paused=paused)
            self.referee.pause(paused)
            since = math.inf if paused else self.clock()  # Nobody is stuck while listening.
            self._attendees |= {key: replace(p, since=since) for key, p in self._attendees.items()}

    def lock_analysis(self, locked: bool) -> None:
        self._set_controls(locked=locked)

    def allow_challenges(self, allowed: bool) -> None:
        with self._lock:
            self._set_controls(challenges=allowed)
            self._challenges.drop_all_of(() if allowed else self._attendees)

    def show(
        self,
        shown: say.ShownBoard | None,
        tally: tuple[say.VoteCount, ...] | None = None,
        answer: say.RightAnswer | None = None,
    ) -> None:
        """Put a board on every screen, or with None let the pupils go back to their own work.

        With a `tally` it is a question that has been answered already.
        """
        with self._lock:
            earlier = self.controls.shown
            is_same = shown and earlier and shown.id == earlier.id
            self._set_controls(shown=shown, tally=tally, answer=answer or say.RightAnswer())
            for pupil_id, attendee in self._attendees.items():
                if attendee.vote and not is_same:
                    self._change_status(pupil_id, vote=None)

    def share_answers(self, answer: say.RightAnswer | None = None) -> None:
        """Show the class how it answered, and what is right. No more answers are taken."""
        with self._lock:
            self._set_controls(tally=self.tally(), answer=answer or say.RightAnswer())

    def set_scores(self, scores: Mapping[str, say.QuestionScore]) -> None:
        """Each pupil is told only their own."""
        with self._lock:
            self.scores = scores
            for pupil_id in self._attendees:
                self._change_status(pupil_id)

    def pair(
        self, opener_id: str, chooser_id: str, terms: LiveTerms, game_id: str = ""
    ) -> LiveGame:
        """Start a game between two pupils: see `Referee.start`."""
        with self._lock:
            game = self.referee.start(opener_id, chooser_id, terms, game_id)
            self._challenges.drop_all_of((opener_id, chooser_id))
            return game

    def pair_everyone(self, terms: LiveTerms) -> tuple[list[LiveGame], LivePlayer | None]:
        """Pair all who are here and not playing. Gives the games, and the odd one out."""
        with self._lock:
            free = [each for each in self._outboxes if not self.referee.is_playing(each)]
            if len(free) < 2:
                raise LiveError("Pairing needs two pupils who are here and not playing.")
            pairs, odd = pairs_among(free, self.referee.games())
            games = [self.pair(*pair, terms) for pair in pairs]
            return games, self._attendees[odd].person if odd else None

    def tell_of_news(self, pupil_ids: Iterable[str]) -> None:
        self._tell(pupil_ids, say.SyncNeeded())

    def end(self) -> None:
        with self._lock:
            self._is_over = True
            self.referee.call_off_friendlies()
            self._tell(self.present(), say.Disconnect(is_over=True))

    # A pupil's side

    def arrive(
        self, pupil: LivePlayer, class_id: str, outbox: Outbox, request: say.EnterRoom
    ) -> None:
        """A pupil who signs in at a second computer leaves the first."""
        with self._lock:
            if self._is_over:
                raise UnreachableError("The lesson is over.")
            earlier = self._attendees.get(pupil.id)
            if earlier and earlier.is_here and earlier.computer != request.computer:
                if request.is_back:
                    raise NotAllowedError("You have joined the lesson at another computer.")
                self._tell([pupil.id], say.Disconnect(is_over=False))
            attendee = Attendee(pupil, class_id, request.computer, since=self.clock())
            self._attendees[pupil.id] = replace(attendee, vote=earlier.vote if earlier else None)
            self._outboxes[pupil.id] = outbox
            self._tell([pupil.id], self.controls)
            self._change_status(pupil.id)
            if not self._refresh_game(pupil.id):
                ended = self.referee.game(request.game) if request.game else None
                own = ended if ended and ended.has(pupil.id) else None
                self._tell([pupil.id], say.CurrentGame(own))

    def leave(self, pupil_id: str, outbox: Outbox) -> None:
        with self._lock:
            if self.attends(pupil_id, outbox):
                del self._outboxes[pupil_id]
                self._change_status(pupil_id, is_here=False, hand_is_up=False)
                self._challenges.drop_all_of([pupil_id])
                self._refresh_game(pupil_id)

    def note_all_sent(self, pupil_id: str) -> None:
        with self._lock:
            self._attendees[pupil_id] = replace(self._attendees[pupil_id], has_sent_all=True)

    def attends(self, pupil_id: str, outbox: Outbox) -> bool:
        return self._outboxes.get(pupil_id) is outbox

    def note(self, pupil_id: str, activity: say.PupilActivity) -> None:
        with self._lock:
            if (attendee := self._attendees[pupil_id]).activity != activity:
                self._attendees[pupil_id] = replace(attendee, activity=activity, since=self.clock())
                self.revision = object()
                known = self.results.get(pupil_id, {})
                news = {key: r for key, r in activity.results.items() if key in self.exercises}
                if (results := say.merged_results(known, news)) != known:
                    self.results = self.results | {pupil_id: results}
                    self._change_status(pupil_id)

    def set_hand(self, pupil_id: str, is_up: bool) -> None:
        with self._lock:
            self._change_status(pupil_id, hand_is_up=is_up)

    def vote(self, pupil_id: str, vote: say.Vote) -> None:
        with self._lock:
            shown = self.controls.shown
            is_open = self.controls.tally is None
            if not (is_open and shown and shown.asks and shown.id == vote.shown):
                raise LiveError("The teacher is no longer asking this question.")
            position = shown.position  # A forbidden point is an answer too, if a wrong one.
            is_on_board = vote.point and position.rules.contains(vote.point)
            if not is_on_board or vote.point in position.stones:
                raise LiveError("Choose an empty point.")
            if shown.choices and vote.point not in shown.choices:
                raise LiveError("Choose one of the points that have a letter.")
            self._change_status(pupil_id, vote=vote.point)

    def classmates(self, pupil_id: str) -> say.Classmates:
        class_id = self._attendees[pupil_id].class_id
        attendees = (self._attendees[each] for each in self.present() if each != pupil_id)
        people = [attendee.person for attendee in attendees if attendee.class_id == class_id]
        playing = tuple(each for each in people if self.referee.is_playing(each.id))
        return say.Classmates(tuple(each for each in people if each not in playing), playing)

    def challenge(self, pupil_id: str, other_id: str | None, terms: LiveTerms) -> None:
        """One invitation at a time: a new one, or None, takes back the last."""
        with self._lock:
            if not other_id:
                self._challenges.drop(pupil_id)
                return
            if not self.controls.challenges or self.controls.paused:
                raise LiveError("The teacher has turned off challenges for now.")
            if self.referee.is_playing(pupil_id):
                raise LiveError("Finish your game first.")
            free = {each.id: each for each in self.classmates(pupil_id).free}
            if other_id not in free or self._challenges.must_wait(pupil_id, other_id, self.clock()):
                raise LiveError("This classmate is not free to play just now.")
            terms = self._allowed(terms)
            self._challenges.add(self._attendees[pupil_id].person, free[other_id], terms)
            if self._challenges.terms(other_id, pupil_id) == terms:  # Each has asked the other.
                self.respond(pupil_id, other_id, accepts=True)

    def _allowed(self, terms: LiveTerms) -> LiveTerms:
        """During a plan's games, a pupil chooses only between its position and the empty board."""
        if (shown := self.controls.shown) and shown.terms:
            return shown.terms if terms.start else replace(shown.terms, start=None)
        return replace(terms, event="", round="", start=None)

    def respond(self, pupil_id: str, challenger_id: str, accepts: bool) -> None:
        with self._lock:
            if (terms := self._challenges.terms(challenger_id, pupil_id)) is None:
                raise LiveError("This invitation has been taken back.")
            if accepts:
                # Black has the better game, so it goes to whoever did not choose the terms.
                seats, last = [pupil_id, challenger_id], self.referee.latest(pupil_id)
                if last and last.terms == terms and [each.id for each in last.players] == seats:
                    seats.reverse()  # The same game again is played the other way round.
                self.pair(seats[0], seats[1], terms)
            else:
                self._challenges.decline(challenger_id, self.clock())

    # Telling

    def _set_controls(self, **changes: Any) -> None:
        with self._lock:
            controls = replace(self.controls, **changes)
            self._saved.keep(controls)
            self.controls = controls
            self._tell(self.present(), controls)

    def _change_status(
        self, pupil_id: str, declined_by: LivePlayer | None = None, **changes: Any
    ) -> None:
        attendee = self._attendees[pupil_id] = replace(self._attendees[pupil_id], **changes)
        self.revision = object()
        status = say.PupilStatus(
            attendee.hand_is_up,
            attendee.vote,
            self._challenges.invited_by(pupil_id),
            self._challenges.invitations_to(pupil_id),
            declined_by,
            self.scores.get(pupil_id, say.QuestionScore()),
            self.results.get(pupil_id, {}),
        )
        self._tell([pupil_id], status)

    def _refresh_game(self, pupil_id: str) -> bool:
        if game := self.referee.latest(pupil_id):
            self.referee.refresh(game.id)
        return game is not None

    def _tell_players(self, game: LiveGame) -> None:
        self.revision, ticking = object(), self.referee.ticking(game.id)
        for player, opponent in (game.players, game.players[::-1]):
            if self.referee.latest(player.id) is game:
                self._tell(
                    [player.id], say.CurrentGame(game, ticking, opponent.id in self._outboxes)
                )

    def _tell(self, pupil_ids: Iterable[str], message: object) -> None:
        data = message_encoding.encode(message_encoding.PUSH, message)
        for outbox in filter(None, map(self._outboxes.get, pupil_ids)):
            outbox.post(type(message), data)
