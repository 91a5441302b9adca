"""What a route is, and what the shell and the top bar ask of the screens and of the app."""

import pkgutil
from collections.abc import Callable
from dataclasses import dataclass, fields
from typing import Any, ClassVar, Literal, Protocol, TypeVar, dataclass_transform

from tutor.coach.audience_choice import audience_of
from tutor.common.audience import Audience
from tutor.data.session import Session
from tutor.data.settings import SHOW_ADVANCED, SettingDefinition

T = TypeVar("T")


def load(target: str) -> Any:
    """What "module:name" means below `tutor.ui`."""
    return pkgutil.resolve_name(f"tutor.ui.{target}")


@dataclass(frozen=True)
class TabDefinition:
    """`icon` names a Bootstrap icon. `users` only hides the tab: the features check permissions.

    A "later" tab waits in the bar's menu while its user is a beginner, and an "advanced" one
    until they show the advanced tools.
    """

    title: str
    icon: str
    users: Literal["everyone", "learners", "pupils", "teachers"] = "everyone"
    shown: Literal["basic", "later", "advanced"] = "basic"

    def is_for(self, session: Session) -> bool:
        return {
            "everyone": True,
            "learners": not session.is_teacher,
            "pupils": not session.is_guest and not session.is_teacher,
            "teachers": session.is_teacher,
        }[self.users]

    def is_in_sight(self, session: Session) -> bool:
        if self.shown == "basic" or session.settings.get(SHOW_ADVANCED):
            return True
        is_beginner = not session.is_teacher and audience_of(session) is Audience.BEGINNER
        return self.shown == "later" and not is_beginner


@dataclass_transform(frozen_default=True, kw_only_default=True)
class _RouteFields:
    def __init_subclass__(cls) -> None:
        if vars(cls).get("__annotations__"):  # Making a dataclass is slow enough to delay a start.
            dataclass(frozen=True, kw_only=True)(cls)


class Route(_RouteFields):
    """Which screen to open, and with what. Each subclass is a frozen dataclass.

    `screen` is "module:Class" below `tutor.ui`. It is imported when first shown, and built as
    `Class(app, route)`, or as `Class(app)` if the route has no fields.
    """

    name: ClassVar[str] = ""  # A pupil's computer sends it to the teacher's, so it is fixed.
    screen: ClassVar[str]
    tab: ClassVar[TabDefinition | None] = None
    gives_help: ClassVar[bool] = False  # It would find a move, so homework or a lesson may lock it.
    is_live: ClassVar[bool] = False  # It belongs to the live lesson.

    def build(self, app: object) -> "ScreenProtocol":
        screen: Callable[..., ScreenProtocol] = load(self.screen)
        return screen(app, self) if fields(self) else screen(app)


class ScreenProtocol(Protocol):
    """What the shell asks of the screen that it shows. `Screen` explains each part."""

    shortcuts: dict[str, Callable[[], object]]

    def remember(self) -> Route: ...
    def on_show(self) -> None: ...
    def on_leave(self) -> None: ...
    def may_leave(self, leave: Callable[[], None]) -> bool: ...
    def pack(self, *, fill: Literal["both"], expand: bool) -> object: ...
    def focus_set(self) -> None: ...


class TopBarAppProtocol(Protocol):
    """What the top bar needs of the app."""

    session: Session
    signed_in: bool

    @property
    def can_go_back(self) -> bool: ...
    @property
    def tab(self) -> Route | None: ...
    @property
    def shows_advanced(self) -> bool: ...
    def show_advanced(self, wanted: bool) -> None: ...
    def back(self) -> None: ...
    def help_items(self) -> dict[str, Callable[[], object]]: ...
    def open_tab(self, route: Route) -> None: ...
    def set_language(self, code: str) -> None: ...
    def save_setting(self, setting: SettingDefinition[T], value: T) -> None: ...
