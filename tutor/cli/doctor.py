"""The `doctor` command: what this installation finds, and what to do about anything amiss."""

import platform
import sys
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

import click

from storage import DamagedFileError, StorageError
from tutor import __version__
from tutor.cli import doctor_checks
from tutor.cli.common import emit, printable
from tutor.data import damaged_file_messages, error_log
from tutor.data.folder import (
    DataFolder,
    chosen_folder,
    current_folder,
    forced_folder,
    portable_folder,
)
from tutor.i18n import N_, _, explain

PACKAGES = ("accounts", "engine", "gomoku", "mcts", "records", "storage")


@dataclass(frozen=True)
class DoctorCheck:
    """`advice` is empty when nothing needs doing."""

    check: str
    detail: str
    advice: str = ""
    skipped: bool = False


@click.command(help=N_("Check this installation, and say what to do about any problem."))
def doctor() -> None:
    groups = (_versions, _clashes, _data_folder, _window, _engine, _lesson, _error_log)
    checks = [check for group in groups for check in group()]
    problems = sum(bool(check.advice) for check in checks)
    entries = [{**asdict(check), "ok": not check.advice} for check in checks]
    emit({"ok": not problems, "checks": entries}, "\n".join(map(_shown, checks)))


def _shown(check: DoctorCheck) -> str:
    sign = "!!" if check.advice else "--" if check.skipped else "ok"
    line = f"{sign}  {printable(check.detail)}"
    return f"{line}\n    {printable(check.advice)}" if check.advice else line


def _versions() -> Iterator[DoctorCheck]:
    system = f"{platform.system()} {platform.machine()}"
    yield DoctorCheck(
        "versions", f"Gomoku Tutor {__version__}, Python {platform.python_version()}, {system}"
    )
    found, broken = [], []
    for name in doctor_checks.LIBRARIES:
        try:
            found.append(f"{name} {doctor_checks.load_library(name)}")
        except Exception as error:
            broken.append(
                _("{name} cannot be loaded: {cause}").format(name=name, cause=_cause(error))
            )
    yield DoctorCheck(
        "libraries", " ".join(broken) or ", ".join(found), _repair() if broken else ""
    )


def _cause(error: Exception) -> str:
    """The last line of the first error: some libraries wrap theirs in a page of advice."""
    while isinstance(error, ImportError) and isinstance(error.__cause__, Exception):
        error = error.__cause__
    return (explain(error).strip() or repr(error)).splitlines()[-1]


def _repair() -> str:
    if portable_folder():
        return _(
            "Unpack the whole package again into a new folder, and keep your data folder. If that "
            "does not help, ask an administrator whether an antivirus program removes or blocks "
            "its files."
        )
    advice = _("Install the program again with: {python} -m pip install --force-reinstall .")
    return advice.format(python=sys.executable)


def _clashes() -> Iterator[DoctorCheck]:
    """Our top-level names are also those of other projects, which can replace or hide them."""
    home = Path(__file__).resolve().parents[2]
    owners = metadata.packages_distributions()
    for name in (*PACKAGES, "tutor"):
        spec = find_spec(name)
        origin = Path(spec.origin).resolve() if spec and spec.origin else None
        others = {
            owner for owner in owners.get(name, []) if owner.replace("_", "-") != "gomoku-tutor"
        }
        if others or origin != home / name / "__init__.py":
            detail = _("The package name {name} is also used by {other}.")
            yield DoctorCheck(
                "packages",
                detail.format(name=name, other=", ".join(sorted(others)) or origin or "?"),
                _("Install Gomoku Tutor in an environment of its own, with pipx, uv tool or venv."),
            )


def _data_folder() -> Iterator[DoctorCheck]:
    path = current_folder()
    detail = _("Data folder: {path}").format(path=path)
    if not path.exists() and (forced_folder() or not chosen_folder()):
        yield DoctorCheck(
            "data-folder", _("Data folder: {path} (made on first use)").format(path=path)
        )
        yield _saving(next((each for each in path.parents if each.exists()), path))
        return
    folder = DataFolder(path)
    try:
        folder.check_writable()
        yield DoctorCheck("data-folder", detail)
        yield _saving(path)
    except StorageError as error:
        advice = _("{cause} Another folder can be chosen in the app, or with --data-dir.")
        yield DoctorCheck("data-folder", detail, advice.format(cause=explain(error)))
    if not path.is_dir():
        return
    problems = folder.store.check()
    for problem in problems:
        advice = explain(problem.error)
        if isinstance(problem.error, DamagedFileError):
            advice = _(
                "It is damaged. Take a good copy from a backup, or delete it to end this note."
            )
        advice = f"{damaged_file_messages.owner(folder, problem.path)} {advice}"
        yield DoctorCheck("files", _("File: {path}").format(path=problem.path), advice)
    if not problems:
        yield DoctorCheck("files", _("No stored file is damaged."))


def _saving(folder: Path) -> DoctorCheck:
    try:
        doctor_checks.save_and_reopen(folder)
    except Exception as error:
        detail = _("A game could not be saved and opened again: {cause}")
        advice = _("Make room on that drive, or choose another data folder.")
        is_the_disk = isinstance(error, OSError | StorageError)
        return DoctorCheck(
            "save", detail.format(cause=_cause(error)), advice if is_the_disk else _repair()
        )
    return DoctorCheck("save", _("A game was saved and opened again."))


def _window() -> Iterator[DoctorCheck]:
    from tutor.ui.widgets.system_checks import check_window

    report = check_window()
    if report.screen is None:
        yield DoctorCheck("display", _("The window cannot open."), report.problem or "")
        yield DoctorCheck("fonts", _("Fonts cannot be checked without a display."), skipped=True)
        return
    detail = _("Display: {size}, Tk {version}").format(
        size=report.screen, version=report.tk_version
    )
    yield DoctorCheck("display", detail)
    font = _("Chinese font: {name}").format(name=report.chinese_font or "-")
    yield DoctorCheck("fonts", font, report.problem or "")


def _engine() -> Iterator[DoctorCheck]:
    try:
        doctor_checks.search()
        yield DoctorCheck("search", _("The engine searched, and found the winning move."))
    except Exception as error:
        detail = _("The engine could not search: {cause}").format(cause=_cause(error))
        yield DoctorCheck("search", detail, _repair())
    try:
        from engine import cache_report
    except Exception as error:
        detail = _("The engine cannot be loaded: {cause}").format(cause=_cause(error))
        yield DoctorCheck("engine", detail, _repair())
        return
    report = cache_report()
    if report.ready:
        detail = _("Engine cache: {path} (compiled)")
    else:
        detail = _("Engine cache: {path} (compiled at the next start, in about a minute)")
    advice = _(
        "It cannot be written ({cause}), so every start compiles again. "
        "Set GOMOKU_TUTOR_CACHE to a folder that can."
    )
    advice = advice.format(cause=report.problem) if report.problem else ""
    yield DoctorCheck("engine", detail.format(path=report.folder), advice)


def _lesson() -> Iterator[DoctorCheck]:
    try:
        from tutor.classroom.live import firewall

        detail = _("A lesson was hosted on port {port}, and joined from this computer.")
        yield DoctorCheck("listen", detail.format(port=doctor_checks.host_and_join()))
    except Exception as error:
        detail = _("A lesson could not be hosted and joined: {cause}").format(cause=_cause(error))
        advice = _(
            "Close other copies of this program, and check again. If that does not help, ask an "
            "administrator whether a security program blocks it. Homework can also travel on a "
            "USB stick."
        )
        yield DoctorCheck("listen", detail, _repair() if isinstance(error, ImportError) else advice)
        return
    if program := firewall.blocked_program():
        advice = _(
            "This matters only on the teacher's computer. Ask an administrator to remove the "
            "rule and allow the program. Until then, carry homework on a USB stick."
        )
        detail = _("Windows Firewall has a rule that blocks {path}.").format(path=program)
        yield DoctorCheck("firewall", detail, advice)


def _error_log() -> Iterator[DoctorCheck]:
    if (path := error_log.log_file()).is_file():
        yield DoctorCheck("log", _("Log of unexpected errors: {path}").format(path=path))
