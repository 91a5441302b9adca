"""Whom the coach is speaking to. That decides its words, and how deep it looks on their behalf."""

from enum import StrEnum

from tutor.data.session import Session
from tutor.i18n import N_, _

# Keys of the settings: the user's own choice, and what their lessons and rating suggest.
CHOSEN, SUGGESTED = "audience", "audience-suggested"


class Audience(StrEnum):
    BEGINNER = "beginner"
    IMPROVER = "improver"
    CLUB = "club"

    def could_see(self, plies: int) -> bool:
        """Whether a win this long is one that they could have found: three moves, or six."""
        return self is Audience.CLUB or plies <= (5 if self is Audience.BEGINNER else 11)

    def knows(self, other: "Audience") -> bool:
        """Whether they know all that `other` does."""
        order = list(Audience)
        return order.index(self) >= order.index(other)


_NAMES = {
    Audience.BEGINNER: N_("New to the game"),
    Audience.IMPROVER: N_("Improving"),
    Audience.CLUB: N_("Club player"),
}


def audience_name(audience: Audience) -> str:
    return _(_NAMES[audience])


def chosen_audience(session: Session) -> Audience | None:
    return _stored(session, CHOSEN)


def suggested_audience(session: Session) -> Audience:
    unknown = Audience.CLUB if session.is_teacher else Audience.BEGINNER
    return _stored(session, SUGGESTED) or unknown


def audience_of(session: Session) -> Audience:
    return chosen_audience(session) or suggested_audience(session)


def _stored(session: Session, key: str) -> Audience | None:
    value = session.settings.get(key, "")
    return Audience(value) if value in tuple(Audience) else None
