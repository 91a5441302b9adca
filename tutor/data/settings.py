"""One user's remembered choices."""

import threading
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from storage import StorageError, Store, parser
from tutor.data.merge_rules import FieldByFieldMergeRule

T = TypeVar("T")

_NAME = "settings"
MERGE_RULE = FieldByFieldMergeRule(_NAME, check=parser(dict[str, Any]))


@dataclass(frozen=True)
class SettingDefinition(Generic[T]):
    """`key` is stored, so it never changes. The value is a built-in of the type of `default`."""

    key: str
    default: T = field(compare=False)


# The window
LANGUAGE = SettingDefinition("language", "")  # empty until one is chosen
SOUND_ON = SettingDefinition("sound", True)
SHOW_ADVANCED = SettingDefinition("advanced", False)  # every tab and tool is in sight
SHOW_COORDINATES = SettingDefinition("coordinates", True)
DAMAGE_TOLD = SettingDefinition(
    "damage-told", list[str]()
)  # damaged files that the user has heard of
RECOVERY_CODE_OWED = SettingDefinition("recovery-code-owed", False)  # the user has kept none yet
RECOVERY_CODE_CHECKED = SettingDefinition(
    "recovery-code-checked", False
)  # a teacher has typed one back
BACKUP_PLACE = SettingDefinition("backup-place", "")  # where a teacher's automatic backups also go

# Playing and studying
GAME_TERMS = SettingDefinition("terms", dict[str, Any]())
SHOW_MOVE_NUMBERS = SettingDefinition("move-numbers", False)
SHOW_THREATS = SettingDefinition("threat-marks", False)
GUARD_ON = SettingDefinition("guard", False)
STUDY_ENGINE = SettingDefinition("study engine", "")
STUDY_MOVE_COUNT = SettingDefinition("study moves", 5)
STUDY_MOVE_NUMBERS = SettingDefinition("study numbers", True)
XIANGQI_GAME = SettingDefinition("xiangqi-game", "")  # the one on the lab's board, as its file

# Learning
STARTING_RATING = SettingDefinition("starting-rating", -1)  # 0 if the pupil skipped the question
COURSE_START = SettingDefinition(
    "course_start", ""
)  # the stage at which one who already plays joins
FIRST_LEVEL = SettingDefinition(
    "first-level", 1
)  # the level to suggest until a game has been rated
CHOSEN_AUDIENCE = SettingDefinition("audience", "")
SUGGESTED_AUDIENCE = SettingDefinition("audience-suggested", "")  # by the user's lessons and rating
LEARNING_RULE = SettingDefinition("learning_rule", "")
RUSH_BEST = SettingDefinition("rush_best", 0)

# The classroom
SHOWN_CLASS = SettingDefinition("class", "")
LIVE_CLASS = SettingDefinition("live-class", "")
LIVE_GAME_TERMS = SettingDefinition("live-terms", dict[str, Any]())
TERM_START = SettingDefinition("term-start", "")
NOTES_TOLD = SettingDefinition(
    "notes-told", list[str]()
)  # a teacher's notes that the pupil has read

# This computer's own, kept in the guest's settings
RECENT_ACCOUNTS = SettingDefinition("recent-accounts", list[str]())
LAST_SIGN_IN_CLASS = SettingDefinition("last-class", "")
LAST_HOST = SettingDefinition("last-host", "")


class UserSettings:
    """A value that cannot be saved still holds, and goes with the next save.

    Stored keys that are not declared here are kept as they are.
    """

    def __init__(self, store: Store) -> None:
        self._store = store
        self._values: dict[str, Any] = {}
        self._unsaved: dict[str, Any] = {}
        self._changing, self._saving = threading.Lock(), threading.Lock()
        self.reload()

    def reload(self) -> None:
        """Take in what another computer has changed."""
        with suppress(StorageError), self._saving:
            stored = self._stored()
            with self._changing:
                self._values = stored | self._unsaved

    def get(self, setting: SettingDefinition[T]) -> T:
        """The stored value, or the default if there is none of the default's type."""
        default = setting.default
        value: Any = self._values.get(setting.key, default)
        if isinstance(default, float) and type(value) is int:
            value = float(value)
        return value if default is None or isinstance(value, type(default)) else default

    def set(self, setting: SettingDefinition[T], value: T) -> None:
        self.remember(setting, value)
        self.save()

    def remember(self, setting: SettingDefinition[T], value: T) -> None:
        """In memory only, so it never waits for a disk."""
        with self._changing:
            self._values[setting.key] = self._unsaved[setting.key] = value

    def save(self) -> None:
        """Write what has been remembered. Any thread may call it."""
        with self._saving:
            with self._changing:
                changes, self._unsaved = self._unsaved, {}
            try:
                if changes:
                    self._store.write(_NAME, self._stored() | changes)
            except StorageError:
                with self._changing:
                    self._unsaved = changes | self._unsaved

    def _stored(self) -> dict[str, Any]:
        return self._store.read(_NAME, dict) or {}
