"""A teacher's events, with the results that the host has refereed."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import reduce

from accounts import Account, NotAllowedError, clean_name, name_key
from gomoku import Seat
from records import Termination
from storage import parser, plain
from tutor.classroom.errors import ClassroomError
from tutor.classroom.events.model import Entrant, Event, EventGameResult
from tutor.classroom.live.referee import finished_game
from tutor.data.erasures import erasures
from tutor.data.games import now
from tutor.data.session import Session

_SCORES = {
    (Seat.OPENER, True): EventGameResult.OPENER_WON,
    (Seat.CHOOSER, True): EventGameResult.OTHER_WON,
    (None, True): EventGameResult.DRAW,
    (Seat.OPENER, False): EventGameResult.OTHER_ABSENT,
    (Seat.CHOOSER, False): EventGameResult.OPENER_ABSENT,
    (None, False): EventGameResult.BOTH_ABSENT,
}


class EventStore:
    def __init__(self, session: Session) -> None:
        if not session.is_teacher:
            raise NotAllowedError("Only a teacher can run an event.")
        self._session, self._store = session, session.space("events")

    def all(self) -> list[Event]:
        """The newest first."""
        events = map(self.load, self._store.read_all(parser(Event)))
        return sorted(events, key=lambda event: event.date, reverse=True)

    def named(self, name: str) -> Event:
        for event in self.all():
            if name_key(event.name) == name_key(name):
                return event
        raise ClassroomError("You have no event called {name}.", name=name)

    def create(self, event: Event) -> Event:
        with self._store.lock("names"):
            event = replace(event, name=self.free_name(event.name), date=now())
            self._store.write(event.id, plain(event))
        return event

    def create_for_class(self, event: Event) -> Event:
        """With every pupil of its class entered, after the players that it has."""
        return self.create(reduce(Event.with_entrant, self.candidates(event), event))

    def free_name(self, name: str, for_id: str = "") -> str:
        if not name_key(name):
            raise ClassroomError("Give the event a name.")
        if any(name_key(e.name) == name_key(name) and e.id != for_id for e in self.all()):
            raise ClassroomError("There is already an event called {name}.", name=name)
        return clean_name(name)

    def load(self, event_id: str) -> Event:
        return self.change(event_id, lambda event: event)

    def change(self, event_id: str, change: Callable[[Event], Event]) -> Event:
        """`change` is given the event as it is on the disk, with the host's latest results."""
        with self._store.lock(event_id):
            stored = self._store.read(event_id, parser(Event))
            if stored is None:
                raise ClassroomError("This event has been deleted, or its file is damaged.")
            event = change(self._without_erased(self._with_hosted_results(stored)))
            if event != stored:
                self._store.write(event_id, plain(event))
            return event

    def delete(self, event_id: str) -> None:
        self._store.delete(event_id)

    def entrants(self, names: Iterable[str]) -> list[Entrant]:
        """A name is that of one of the teacher's pupils, or else a guest's."""
        pupils, found = self._session.students(), []
        for name in filter(name_key, names):
            key = name_key(name)
            known = [p for p in pupils if name_key(p.username) == key]
            known = known or [p for p in pupils if name_key(p.name) == key]
            if len(known) > 1:
                usernames = ", ".join(pupil.username for pupil in known)
                raise ClassroomError("Say which pupil you mean: {names}", names=usernames)
            found.append(entrant_for(known[0], pupils) if known else Entrant(name))
        return found

    def candidates(self, event: Event) -> list[Entrant]:
        """The event's players, and then the rest of its class."""
        pupils, entered = self._session.students(), {each.pupil_id for each in event.entrants}
        rest = (
            each for each in pupils if each.class_id == event.class_id and each.id not in entered
        )
        return [*event.entrants, *(entrant_for(pupil, pupils) for pupil in rest)]

    def _without_erased(self, event: Event) -> Event:
        """An erased pupil's results stay, since the others' places rest on them. The name goes."""
        erased, entrants = erasures(self._store).names(), list(event.entrants)
        gone = {each.name for each in entrants if each.pupil_id in erased}
        for number, each in enumerate(event.entrants):
            if each.name in gone:
                entrants[number] = Entrant(f"#{number + 1}", withdrawn=True)
        apart = tuple(pair for pair in event.apart if gone.isdisjoint(pair))
        return replace(event, entrants=tuple(entrants), apart=apart)

    def _with_hosted_results(self, event: Event) -> Event:
        """A result that the teacher has typed stands. A game that was called off can start anew."""
        for game in filter(lambda game: game.is_open, event.games()):
            hosted = finished_game(self._session, game.id)
            if hosted and (verdict := hosted.verdict):
                was_played = verdict.termination is not Termination.FORFEIT
                score = None if verdict.called_off else _SCORES[verdict.winner, was_played]
                event = event.with_score(game.id, score)
        return event


def entrant_for(pupil: Account, among: Iterable[Account]) -> Entrant:
    """Namesakes are told apart by their accounts."""
    is_unique = sum(name_key(each.name) == name_key(pupil.name) for each in among) <= 1
    return Entrant(pupil.name if is_unique else pupil.username, pupil.id)
