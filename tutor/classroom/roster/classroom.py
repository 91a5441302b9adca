"""A teacher's class and its pupils. Every request checks, on disk, that the class is theirs."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from accounts import Account, AccountError, Pupil, SchoolClass, SignInCard, name_key
from storage import StorageError, Store
from tutor.classroom.errors import ClassroomError
from tutor.classroom.roster.renumbering import Renumbered, renumbered
from tutor.data.class_memberships import ClassMembershipLog
from tutor.data.erasures import erase_pupil, note_erased
from tutor.data.session import Session
from tutor.data.stores import FolderStores
from tutor.data.teacher_key import pin_key, teacher_key

Progress = Callable[[int, int], None]


class Classroom:
    def __init__(self, session: Session, class_id: str) -> None:
        self.session = session
        self.id = class_id
        self._classes = session.folder.classes
        self.name = self.school_class().name

    @classmethod
    def create(cls, session: Session, name: str) -> "Classroom":
        made = session.folder.classes.create(session.id, name)
        teacher_key(session)  # From now on every copy of the folder has it.
        return cls(session, made.id)

    @classmethod
    def named_or_new(cls, session: Session, name: str) -> "Classroom":
        try:
            return cls.create(session, name)
        except AccountError:
            if existing := cls.named(session, name):
                return existing
            raise

    @classmethod
    def all(cls, session: Session) -> list["Classroom"]:
        return [cls(session, each.id) for each in session.folder.classes.taught_by(session.id)]

    @classmethod
    def all_in(cls, folder: FolderStores) -> list["Classroom"]:
        """Every class that is taught from this folder, as its own teacher has it."""
        teachers = {each.id: each for each in folder.directory.accounts() if each.is_teacher}
        return [
            cls(Session(folder, teacher), each.id)
            for each in folder.classes.all()
            if (teacher := teachers.get(each.teacher_id))
        ]

    @classmethod
    def named(cls, session: Session, name: str) -> "Classroom | None":
        return next((c for c in cls.all(session) if name_key(c.name) == name_key(name)), None)

    def school_class(self) -> SchoolClass:
        return self._classes.own_class(self.session.id, self.id)

    @property
    def space(self) -> Store:
        """The class's own place for a feature's data."""
        return self._classes.space(self.school_class().id)

    def rename(self, name: str) -> None:
        self.name = self._classes.rename(self.session.id, self.id, name).name

    def change_code(self) -> None:
        self._classes.change_code(self.session.id, self.id)

    def delete(self) -> None:
        note_erased(self.space, self._classes.led_class(self.session.id, self.id).id)
        self._classes.delete(self.session.id, self.id)

    # Teachers

    def teachers(self) -> list[Account]:
        """Its own teacher first, and then the colleagues that it is shared with."""
        return [self.session.folder.directory.get(each) for each in self.school_class().teachers]

    def other_teachers(self) -> list[Account]:
        accounts = self.session.folder.directory.accounts()
        return [each for each in accounts if each.is_teacher and each.id != self.session.id]

    def find_teacher(self, name: str) -> Account:
        found = self.session.folder.directory.find(name)
        if found and found.awaits_approval:
            raise ClassroomError("Approve {name} as a teacher first.", name=found.username)
        if not (found and found.is_teacher):
            raise ClassroomError("This data folder has no teacher called {name}.", name=name)
        return found

    def share(self, colleague: Account, *, hand_over: bool = False) -> None:
        pin_key(self.session, self.id)
        self._classes.share(self.session.id, self.id, colleague.id, hand_over=hand_over)

    def unshare(self, colleague: Account) -> None:
        self._classes.unshare(self.session.id, self.id, colleague.id)

    # Pupils

    def pupils(self, *, archived: bool = False) -> list[Account]:
        return self._classes.members(self.school_class().id, archived=archived)

    def find_pupil(self, text: str, also: Sequence[Account] = ()) -> Account:
        """By account name, or else by a student number or a name that only one pupil has."""
        pupils, key = dict.fromkeys([*self.pupils(archived=True), *also]), name_key(text)
        found = [pupil for pupil in pupils if name_key(pupil.username) == key] or [
            pupil for pupil in pupils if key and key in map(name_key, (pupil.number, pupil.name))
        ]
        if len(found) > 1:
            names = ", ".join(pupil.username for pupil in found)
            raise ClassroomError("Say which pupil you mean: {names}", names=names)
        if not found:
            raise ClassroomError("{group} has no pupil called {name}.", group=self.name, name=text)
        return found[0]

    def newcomers(self, roster: Sequence[Pupil]) -> list[Pupil]:
        return self._classes.newcomers(self.school_class().id, roster)

    def renumbered(self, roster: Sequence[Pupil]) -> Renumbered:
        return renumbered(self.pupils(), roster)

    def renumber(self, roster: Sequence[Pupil]) -> list[Pupil]:
        """Give pupils the numbers of a later list, where their names leave no doubt.

        Gives the lines that are left for `enrol`.
        """
        matches = self.renumbered(roster)
        for line, (pupil, *namesakes) in matches.items():
            if not namesakes:
                self.edit(pupil, Pupil(pupil.name, line.number, pupil.home_class))
        return [line for line in roster if len(matches.get(line, ())) < 2]

    def enrol(
        self, roster: Sequence[Pupil], on_progress: Progress | None = None
    ) -> list[SignInCard]:
        """Add the pupils who are not here yet, so that importing a list twice doubles nobody."""
        classes, teacher_id = self._classes, self.session.id
        cards = classes.enrol(teacher_id, self.id, roster, on_progress)
        with suppress(StorageError):  # The new codes must still be shown.
            for card in cards:
                ClassMembershipLog(self.session.home_of(card.account.id)).note("", self.id)
        return cards

    def new_cards(
        self, pupils: Sequence[Account], on_progress: Progress | None = None
    ) -> list[SignInCard]:
        return self._classes.reset_codes(self.session.id, [p.id for p in pupils], on_progress)

    def edit(self, pupil: Account, line: Pupil) -> None:
        self._classes.edit_pupil(self.session.id, pupil.id, line)

    def move(self, pupil: Account, target: "Classroom | None") -> None:
        memberships = ClassMembershipLog(self.session.home_of(pupil.id))
        moved = self._classes.move_pupil(self.session.id, pupil.id, target.id if target else None)
        memberships.note(self.id, moved.class_id)

    def archive(self, pupil: Account, *, archived: bool = True) -> None:
        self._classes.archive_pupil(self.session.id, pupil.id, archived=archived)

    def erase(self, pupil: Account) -> None:
        erase_pupil(self.session.folder, self.session.pupil(pupil.id).id)
