"""Who is using the program, and what they may reach."""

import hashlib
import platform
from collections.abc import Callable
from pathlib import Path

from accounts import Account, NotAllowedError, SchoolClass, Signer
from storage import Store
from tutor.data.class_memberships import ClassMembershipLog
from tutor.data.settings import UserSettings
from tutor.data.stores import FolderStores
from tutor.i18n import _


class Session:
    """A signed-in user, or a guest. Rights over others are checked on disk at every request."""

    def __init__(
        self, folder: FolderStores, account: Account | None, signer: Signer | None = None
    ) -> None:
        self.folder = folder
        self.account = account
        self.signer = signer  # signs the work of a pupil whose teacher uses another data folder
        self.id = account.id if account else _guest_id()
        self._home = (
            folder.directory.space(self.id) if account else folder.store.at("guests", self.id)
        )
        self.settings = UserSettings(self._home)
        self.listeners: list[Callable[[object], None]] = []

    @property
    def name(self) -> str:
        return self.account.name if self.account else _("Guest")

    @property
    def is_guest(self) -> bool:
        return self.account is None

    @property
    def is_teacher(self) -> bool:
        return self.account is not None and self.account.is_teacher

    def refresh(self) -> Account:
        """Read the account again, to notice an approval or a change of class."""
        if self.account is None:
            raise NotAllowedError("Sign in first. A guest cannot do this.")
        self.account = self.folder.directory.get(self.id)
        return self.account

    def announce(self, news: object) -> None:
        """Tell the higher features of something that this user has just saved."""
        for listener in self.listeners:
            listener(news)

    def space(self, feature: str) -> Store:
        """This user's own place for a feature's data. It is erased with the account."""
        return self._home.at(feature)

    def space_of(self, user_id: str, feature: str) -> Store:
        """The same for any user: allowed to that user, and to the teacher of their class."""
        return self.home_of(user_id).at(feature)

    def home_of(self, user_id: str) -> Store:
        """The folder that holds all of a user's spaces, with the same rights."""
        if user_id == self.id:
            return self._home
        self.folder.classes.own_pupil(self.id, user_id)
        return self.folder.directory.space(user_id)

    def pupil(self, pupil_id: str) -> Account:
        """One of this teacher's."""
        return self.folder.classes.own_pupil(self.id, pupil_id)

    def students(self) -> list[Account]:
        """The pupils of this teacher's classes, class by class. Nobody else has any."""
        if not self.is_teacher:
            return []
        classes = self.folder.classes
        return [pupil for each in classes.taught_by(self.id) for pupil in classes.members(each.id)]

    def school_class(self) -> SchoolClass | None:
        """The class that this user is a pupil of."""
        return None if self.is_guest else self.folder.classes.get(self.refresh().class_id)

    def join_class(self, code: str) -> SchoolClass:
        before = self.refresh().class_id
        school_class = self.folder.classes.join(self.id, code)
        ClassMembershipLog(self._home).note(before, school_class.id)
        self.refresh()
        return school_class

    def change_password(self, password: str, new_password: str) -> None:
        self.account = self.folder.directory.change_password(
            self.refresh().id, password, new_password
        )

    def new_recovery_code(self, password: str) -> str:
        return self.folder.directory.new_recovery_code(self.refresh().id, password)

    def delete_account(self, password: str) -> None:
        """Erase the account and all its data. This session can save nothing afterwards."""
        self.folder.directory.delete(self.refresh().id, password)

    def pending_teachers(self) -> list[Account]:
        return self.folder.directory.pending_teachers(self.id)

    def approve(self, applicant_id: str) -> None:
        self.folder.directory.decide(self.id, applicant_id, approved=True)

    def decline(self, applicant_id: str) -> None:
        self.folder.directory.decide(self.id, applicant_id, approved=False)


def _guest_id() -> str:
    # One guest for each computer and login, so that thirty guests of one folder do not collide.
    place = f"{platform.node()}\n{Path.home()}"
    return "guest-" + hashlib.sha256(place.encode("utf-8", "surrogatepass")).hexdigest()[:16]
