"""When a pupil joined and left each class. The facts are only ever added to."""

import time
from dataclasses import dataclass
from functools import cached_property

from storage import Store, new_id, parser, plain


@dataclass(frozen=True)
class _MembershipChange:
    at: float
    left: str  # a class's id, or empty
    joined: str


class ClassMembershipLog:
    """`home` is the pupil's folder."""

    def __init__(self, home: Store) -> None:
        self._store = home.at("from-teacher").at("memberships")

    def note(self, left: str, joined: str) -> None:
        if left != joined:
            self._store.write(new_id(), plain(_MembershipChange(time.time(), left, joined)))

    def class_at(self, at: float, current: str) -> str:
        """The id of the pupil's class at a time. Earlier releases noted no changes."""
        return next((change.left for change in self._changes if change.at > at), current)

    def classes_left(self) -> set[str]:
        return {change.left for change in self._changes}

    def first_joined(self) -> float:
        """0 for a pupil who was enrolled by an earlier release."""
        return next((change.at for change in self._changes[:1] if not change.left), 0.0)

    @cached_property
    def _changes(self) -> list[_MembershipChange]:
        return sorted(self._store.read_all(parser(_MembershipChange)).values(), key=lambda c: c.at)
