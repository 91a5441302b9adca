"""Who has invited whom to a game, and who has just said no."""

import math
from collections.abc import Callable, Iterable
from typing import NamedTuple

from tutor.classroom.live.game import LivePlayer, LiveTerms
from tutor.classroom.live.messages import Invitation

NO_MEANS_NO_SECONDS = 60


class _OpenChallenge(NamedTuple):
    invitation: Invitation
    invited: LivePlayer


class ChallengeList:
    """A pupil has one challenge open at a time. The room's lock guards them.

    `on_change` is given each pupil whom a change concerns, and whoever has declined their game.
    """

    def __init__(self, on_change: Callable[[str, LivePlayer | None], object]) -> None:
        self._on_change = on_change
        self._open: dict[str, _OpenChallenge] = {}  # by challenger
        self._declined: dict[tuple[str, str], float] = {}  # when, by challenger and classmate

    def invited_by(self, pupil_id: str) -> LivePlayer | None:
        return self._open[pupil_id].invited if pupil_id in self._open else None

    def invitations_to(self, pupil_id: str) -> tuple[Invitation, ...]:
        return tuple(each.invitation for each in self._open.values() if each.invited.id == pupil_id)

    def terms(self, challenger_id: str, invited_id: str) -> LiveTerms | None:
        """None if the one has not invited the other."""
        own = self._open.get(challenger_id)
        return own.invitation.terms if own and own.invited.id == invited_id else None

    def must_wait(self, challenger_id: str, invited_id: str, now: float) -> bool:
        since = self._declined.get((challenger_id, invited_id), -math.inf)
        return now - since < NO_MEANS_NO_SECONDS

    def add(self, challenger: LivePlayer, invited: LivePlayer, terms: LiveTerms) -> None:
        self.drop(challenger.id)
        self._open[challenger.id] = _OpenChallenge(Invitation(challenger, terms), invited)
        self._on_change(challenger.id, None)
        self._on_change(invited.id, None)

    def decline(self, challenger_id: str, now: float) -> None:
        invited = self._open[challenger_id].invited
        self._declined[challenger_id, invited.id] = now
        self.drop(challenger_id, declined_by=invited)

    def drop(self, challenger_id: str, declined_by: LivePlayer | None = None) -> None:
        if dropped := self._open.pop(challenger_id, None):
            self._on_change(challenger_id, declined_by)
            self._on_change(dropped.invited.id, None)

    def drop_all_of(self, pupil_ids: Iterable[str]) -> None:
        """Every challenge from or to these pupils."""
        gone = set(pupil_ids)
        for challenger_id, each in list(self._open.items()):
            if gone & {challenger_id, each.invited.id}:
                self.drop(challenger_id)
