"""Every screen, by name. A screen's module is imported when it is first shown."""

import importlib
from typing import Protocol

from tutor.data.session import Session
from tutor.ui.shell.destination import Destination

ACCOUNT = "account"
HOME = "home"
SIGN_IN = "sign-in"

# In the order of their tabs. Each package lists its `SCREENS`. It may also name, as `ON_ENTER`, a
# function that is given the app whenever somebody signs in.
_NAMES = "home play coach course library classroom classroom.live classroom.events lab account data"
_FEATURES = [importlib.import_module(f"tutor.ui.{name}") for name in _NAMES.split()]
SCREENS: dict[str, Destination] = {
    name: place for feature in _FEATURES for name, place in feature.SCREENS.items()
}
ON_ENTER: list[str] = [feature.ON_ENTER for feature in _FEATURES if hasattr(feature, "ON_ENTER")]


def first_screen(session: Session) -> str:
    """Where a visit begins, and where Back ends."""
    return "classes" if session.is_teacher else HOME


class Navigator(Protocol):
    """What the top bar needs of the app."""

    session: Session
    signed_in: bool

    @property
    def can_go_back(self) -> bool: ...
    @property
    def tab(self) -> str: ...
    def back(self) -> None: ...
    def open_tab(self, name: str) -> None: ...
    def set_language(self, code: str) -> None: ...
    def save_setting(self, key: str, value: object) -> None: ...
