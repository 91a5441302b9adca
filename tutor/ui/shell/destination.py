"""How a feature tells the shell of a screen, and what the shell then asks of it."""

import importlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from tutor.data.session import Session


def load(target: str) -> Any:
    """What "module:name" means below `tutor.ui`."""
    module, _colon, name = target.partition(":")
    return getattr(importlib.import_module(f"tutor.ui.{module}"), name)


class Page(Protocol):
    """What the shell asks of the screen that it shows. `Screen` explains each part."""

    arguments: dict[str, Any]
    shortcuts: dict[str, Callable[[], object]]

    def remember(self) -> dict[str, Any]: ...
    def on_show(self) -> None: ...
    def on_leave(self) -> None: ...
    def may_leave(self, leave: Callable[[], None]) -> bool: ...
    def pack(self, *, fill: Literal["both"], expand: bool) -> object: ...
    def focus_set(self) -> None: ...


@dataclass(frozen=True)
class Destination:
    """`target` is "module:Class" below `tutor.ui`. One with a `title` has a tab in the top bar.

    `icon` names a Bootstrap icon. `audience` only hides a tab: the features check permissions.
    """

    target: str
    title: str = ""
    icon: str = ""
    audience: Literal["everyone", "members", "learners", "students", "teachers"] = "everyone"

    def load(self) -> Callable[..., Page]:
        screen: Callable[..., Page] = load(self.target)
        return screen

    def has_tab_for(self, session: Session) -> bool:
        member = not session.is_guest
        admitted = {
            "everyone": True,
            "members": member,
            "learners": not session.is_teacher,
            "students": member and not session.is_teacher,
            "teachers": session.is_teacher,
        }
        return bool(self.title) and admitted[self.audience]
