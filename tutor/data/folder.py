"""The data folder: which one is used, and the ways to get a session in it."""

import os
from pathlib import Path

import platformdirs

from accounts import Account, Role, SchoolClass, Signer
from storage import StorageError, new_id, write_atomically
from tutor.data import backup_file, encrypted_pupil_work
from tutor.data.session import Session
from tutor.data.stores import FolderStores

HOME_VARIABLE = "GOMOKU_TUTOR_HOME"
_APP_NAME = "gomoku-tutor"


def portable_folder() -> Path | None:
    """Where the Windows build would keep data beside itself. Any other installation has none."""
    program = os.environ.get("GOMOKU_TUTOR_PORTABLE")
    return Path(program, "data") if program else None


def default_folder() -> Path:
    if (beside := portable_folder()) and os.path.isdir(beside):  # noqa: PTH112 - never raises
        return beside
    # A sub-folder, because Windows and macOS keep the choice and the engine's cache beside it.
    return platformdirs.user_data_path(_APP_NAME, appauthor=False) / "data"


def full_path(path: Path) -> Path:
    try:
        return path.expanduser().absolute()
    except RuntimeError:
        raise StorageError(
            "{path} cannot be used: there is no home folder {home}.",
            path=str(path),
            home=path.parts[0],
        ) from None


def forced_folder() -> Path | None:
    """The folder named by `--data-dir` or the environment, which outranks one chosen in the app."""
    named = os.environ.get(HOME_VARIABLE)
    return full_path(Path(named)) if named else None


def chosen_folder() -> Path | None:
    try:
        text = os.fsdecode(_choice_file().read_bytes()).strip()
    except OSError:
        return None
    return Path(text) if text else None


def current_folder() -> Path:
    return (forced_folder() or chosen_folder() or default_folder()).absolute()


def choose_folder(path: Path | None) -> "DataFolder":
    """Open a folder, or with None the default one, and use it on this computer from now on."""
    folder = DataFolder.open(path or default_folder())
    folder.check_writable()
    make_folder(_choice_file().parent)
    # The default is not written down, since a stick gets another letter on another day.
    is_default = folder.path == default_folder()
    write_atomically(_choice_file(), b"" if is_default else os.fsencode(folder.path))
    return folder


def folder_within(picked: Path) -> Path:
    """The data folder that a picked folder stands for: itself, unless other things live in it."""
    is_ours = any(picked.glob("users/*/account*.pkl")) or any(picked.glob("guests/guest-*"))
    return picked if is_ours or not any(picked.glob("*")) else picked / _APP_NAME


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except FileExistsError as error:  # On Windows it may be one of the parents.
        raise StorageError("{path} is a file, not a folder.", path=str(error.filename)) from None
    except OSError as error:
        raise StorageError(
            "The folder {path} cannot be made: {reason}", path=str(path), reason=error.strerror
        ) from error


def _choice_file() -> Path:
    return platformdirs.user_config_path(_APP_NAME, appauthor=False) / "data-folder.txt"


class DataFolder(FolderStores):
    """The ways in. Methods that take a password are too slow for Tk's thread."""

    @classmethod
    def open(cls, path: Path | None = None) -> "DataFolder":
        """The folder at `path`, or the current one. It is made if need be, with one exception.

        A missing folder that was chosen in the app is on a drive that is not connected. That
        raises FolderGoneError, since an empty folder in its place would look like lost work.
        """
        was_chosen = path is None and forced_folder() is None and chosen_folder() is not None
        folder = cls(full_path(path) if path else current_folder())
        if not was_chosen:
            make_folder(folder.path)
        folder.store.folders()
        backup_file.keep_copy_from_before_update(folder)
        return folder

    def check_writable(self) -> None:
        name = f"write-test-{new_id()}"
        self.store.write(name, None)
        self.store.delete(name)

    def classes_to_pick(self) -> list[SchoolClass]:
        """The window may read these before anyone signs in, but may not reach `classes`."""
        return self.classes.all()

    def pupils_to_pick(self, class_id: str) -> list[Account]:
        return self.classes.members(class_id)

    def guest(self) -> Session:
        return Session(self, None)

    def register(
        self, username: str, password: str, role: Role = Role.STUDENT
    ) -> tuple[Session, str]:
        """A session for the new account, and the recovery code to show once."""
        account, code = self.directory.register(username, password, role)
        backup_file.note_updated(self)
        return Session(self, account), code

    def sign_in(self, username: str, password: str) -> Session:
        if self.directory.find(username) is None:
            encrypted_pupil_work.unlock_by_name(self, username, password)
        account = self.directory.sign_in(username, password)
        signer = Signer.from_password(password, account.password_hash) if account.issuer else None
        if signer:
            encrypted_pupil_work.unlock(self, account.id, signer)
        return Session(self, account, signer)

    def recover(self, username: str, code: str, new_password: str) -> tuple[Session, str]:
        """A session, and the recovery code that replaces the used one."""
        account, new_code = self.directory.recover(username, code, new_password)
        return Session(self, account), new_code
