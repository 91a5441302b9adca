"""What users are told about stored files that cannot be read: which file, and whose work."""

from contextlib import suppress
from pathlib import Path

from storage import DamagedFileError, FileProblem, StorageError, Store
from tutor.data.chosen_files import is_mended
from tutor.data.session import Session
from tutor.data.settings import DAMAGE_TOLD
from tutor.data.stores import FolderStores
from tutor.i18n import _, explain

_CACHES = {"index", "report", "local"}  # Folders whose files are worked out again from the others.


def describe(folder: FolderStores, problem: FileProblem) -> str:
    if not isinstance(problem.error, DamagedFileError):
        cause = explain(problem.error)
    elif is_mended(problem.path):
        text = _("{path} was damaged, and has been mended from another computer's copy.")
        return text.format(path=_original(problem.path))
    elif _is_replaceable(problem.path):
        cause = _("{path} was damaged, but it was only a copy, so nothing is lost.")
        cause = cause.format(path=_original(problem.path))
    else:
        cause = _(
            "{path} is damaged, so the work or marks in it are missing. "
            "Take a good copy from a backup."
        ).format(path=_original(problem.path))
        if problem.path != _original(problem.path):
            cause += " " + _("To end this warning, delete {name} from that folder.").format(
                name=problem.path.name
            )
    return f"{owner(folder, problem.path)} {cause}"


def owner(folder: FolderStores, path: Path) -> str:
    """A sentence that says whose file this is."""
    area, entry_id = _place(folder, path)
    with suppress(StorageError):
        if area == "users":
            for account in folder.directory.accounts():
                if account.id == entry_id:
                    same = account.name == account.username
                    name = account.name if same else f"{account.name} ({account.username})"
                    return _("A file of {name} cannot be read.").format(name=name)
        if area == "classes" and (school_class := folder.classes.get(entry_id)):
            return _("A file of the class {name} cannot be read.").format(name=school_class.name)
    if area == "guests":
        return _("A guest's file cannot be read.")
    if area in ("users", "classes"):
        return _("A file of an account or class whose name is lost cannot be read.")
    return _("A file that everyone shares cannot be read.")


def warnings(folder: FolderStores, *, read_all: bool) -> list[str]:
    """A line for each file that any program has set aside, or with `read_all` is unusable.

    A damaged copy that has been made again is mentioned this once, and then deleted.
    """
    problems = folder.store.check() if read_all else folder.store.set_aside()
    lines = [describe(folder, problem) for problem in problems]
    for path in (problem.path for problem in problems):
        if path != _original(path) and _is_replaceable(path) and _original(path).exists():
            with suppress(OSError):
                path.unlink()
    return lines


def news_for(session: Session) -> list[str]:
    """Losses in this user's, their pupils' and their classes' files, each told once. Slow."""
    folder = session.folder
    ids = {session.id, *(pupil.id for pupil in session.students())}
    if session.is_teacher:
        ids |= {each.id for each in folder.classes.taught_by(session.id)}
    lost = [
        problem
        for problem in folder.store.set_aside()
        if _place(folder, problem.path)[1] in ids
        if is_mended(problem.path) or not _is_replaceable(problem.path)
    ]
    told = session.settings.get(DAMAGE_TOLD)
    fresh = [problem for problem in lost if problem.path.name not in told]
    if fresh:
        session.settings.set(DAMAGE_TOLD, [problem.path.name for problem in lost])
    return [describe(folder, problem) for problem in fresh]


def _place(folder: FolderStores, path: Path) -> tuple[str, str]:
    area, entry_id, *_rest = (*path.relative_to(folder.path).parts, "", "")
    return area, entry_id


def _original(path: Path) -> Path:
    """The name that a file had before it was set aside."""
    return path.with_name(f"{path.name.partition('.')[0]}.pkl")


def _is_replaceable(path: Path) -> bool:
    name = _original(path).stem
    twin = name.removesuffix("-spare") if name.endswith("-spare") else f"{name}-spare"
    if path.parent.name in _CACHES or is_mended(path):
        return True
    with suppress(StorageError):
        is_sound = Store(path.parent).read(twin, lambda _value: True)
        # If both were lost, what stands there now may be a new one.
        return bool(is_sound) and not any(path.parent.glob(f"{twin}.*.damaged"))
    return False
