"""Which audience a user is: by their own choice, or else by their lessons and rating."""

from tutor.common.audience import Audience
from tutor.data.session import Session
from tutor.data.settings import CHOSEN_AUDIENCE, SUGGESTED_AUDIENCE, SettingDefinition


def chosen_audience(session: Session) -> Audience | None:
    return _stored(session, CHOSEN_AUDIENCE)


def suggested_audience(session: Session) -> Audience:
    unknown = Audience.CLUB if session.is_teacher else Audience.BEGINNER
    return _stored(session, SUGGESTED_AUDIENCE) or unknown


def audience_of(session: Session) -> Audience:
    return chosen_audience(session) or suggested_audience(session)


def _stored(session: Session, setting: SettingDefinition[str]) -> Audience | None:
    value = session.settings.get(setting)
    return Audience(value) if value in tuple(Audience) else None
