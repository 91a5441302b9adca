"""Which audience a user is: by their own choice, or else by their lessons and rating."""

from tutor.common.audience import Audience
from tutor.data.session import Session

# Keys of the settings: the user's own choice, and what their lessons and rating suggest.
CHOSEN, SUGGESTED = "audience", "audience-suggested"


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
