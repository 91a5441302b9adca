"""Parts of a class that can be set homework of their own."""

from collections.abc import Sequence

from accounts import Account, clean_name, name_key
from storage import parser
from tutor.classroom.errors import ClassroomError
from tutor.classroom.roster.classroom import Classroom

_NAME = "groups"
_parse = parser(dict[str, list[str]])


class Groups:
    """Those that the teacher made. Where a class draws on several home classes, each is one too."""

    def __init__(self, classroom: Classroom) -> None:
        self._classroom = classroom

    def made(self) -> dict[str, list[Account]]:
        pupils, stored = self._classroom.pupils(), self._classroom.space.read(_NAME, _parse) or {}
        groups = {name: [p for p in pupils if p.id in ids] for name, ids in sorted(stored.items())}
        return {name: members for name, members in groups.items() if members}

    def all(self) -> dict[str, list[Account]]:
        pupils = self._classroom.pupils()
        homes = sorted({pupil.home_class for pupil in pupils})
        by_home = {home: [p for p in pupils if p.home_class == home] for home in homes if home}
        return (by_home if len(homes) > 1 else {}) | self.made()

    def find(self, text: str) -> tuple[str, list[Account]]:
        for name, members in self.all().items():
            if name_key(name) == name_key(text):
                return name, members
        raise ClassroomError(
            "{group} has no group called {name}.", group=self._classroom.name, name=text
        )

    def place(self, pupils: Sequence[Account], name: str) -> None:
        """Add pupils to a group, which is made if need be. With no name they leave all groups."""
        made = self.made()
        if name.strip():
            members = next((v for k, v in made.items() if name_key(k) == name_key(name)), [])
            self.put(name, list(dict.fromkeys([*members, *pupils])))
        else:
            for each, members in made.items():
                self.put(each, [pupil for pupil in members if pupil not in pupils])

    def put(self, name: str, pupils: Sequence[Account]) -> None:
        """Make a group, or replace its members. With none it is deleted."""
        name = clean_name(name)

        def changed(stored: dict[str, list[str]] | None) -> object:
            others = {k: ids for k, ids in (stored or {}).items() if name_key(k) != name_key(name)}
            return others | ({name: [pupil.id for pupil in pupils]} if pupils else {})

        self._classroom.space.update(_NAME, _parse, changed)
