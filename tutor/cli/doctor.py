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
from tutor.cli.common import emit, printable
from tutor.data import damage, error_log
from tutor.data.folder import DataFolder, chosen_folder, current_folder, forced_folder
from tutor.i18n import N_, _, explain

PACKAGES = ("accounts", "engine", "gomoku", "mcts", "records", "storage")
_LIBRARIES = ("numba", "numpy", "bcrypt", "ttkbootstrap", "pillow", "openpyxl", "pynacl")


@dataclass(frozen=True)
class Check:
    """`advice` is empty when nothing needs doing."""

    check: str
    detail: str
    advice: str = ""
    skipped: bool = False


@click.command(help=N_("Check this installation, and say what to do about any problem."))
def doctor() -> None:
    groups = (_versions, _clashes, _data_folder, _window, _engine_cache, _error_log)
    checks = [check for group in groups for check in group()]
    problems = sum(bool(check.advice) for check in checks)
    entries = [{**asdict(check), "ok": not check.advice} for check in checks]
    emit({"ok": not problems, "checks": entries}, "\n".join(map(_shown, checks)))


def _shown(check: Check) -> str:
    sign = "!!" if check.advice else "--" if check.skipped else "ok"
    line = f"{sign}  {printable(check.detail)}"
    return f"{line}\n    {printable(check.advice)}" if check.advice else line


def _versions() -> Iterator[Check]:
    system = f"{platform.system()} {platform.machine()}"
    yield Check(
        "versions", f"Gomoku Tutor {__version__}, Python {platform.python_version()}, {system}"
    )
    found, missing = [], []
    for name in _LIBRARIES:
        try:
            found.append(f"{name} {metadata.version(name)}")
        except metadata.PackageNotFoundError:
            missing.append(name)
    advice = _(
        "{names} is missing. Install again with: {python} -m pip install -r requirements.txt"
    )
    advice = advice.format(names=", ".join(missing), python=sys.executable)
    yield Check("libraries", ", ".join(found), advice if missing else "")


def _clashes() -> Iterator[Check]:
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
            yield Check(
                "packages",
                detail.format(name=name, other=", ".join(sorted(others)) or origin or "?"),
                _("Install Gomoku Tutor in an environment of its own, with pipx, uv tool or venv."),
            )


def _data_folder() -> Iterator[Check]:
    path = current_folder()
    detail = _("Data folder: {path}").format(path=path)
    if not path.exists() and (forced_folder() or not chosen_folder()):
        yield Check("data-folder", _("Data folder: {path} (made on first use)").format(path=path))
        return
    folder = DataFolder(path)
    try:
        folder.check_writable()
        yield Check("data-folder", detail)
    except StorageError as error:
        advice = _("{cause} Another folder can be chosen in the app, or with --data-dir.")
        yield Check("data-folder", detail, advice.format(cause=explain(error)))
    if not path.is_dir():
        return
    problems = folder.store.check()
    for problem in problems:
        advice = explain(problem.error)
        if isinstance(problem.error, DamagedFileError):
            advice = _(
                "It is damaged. Take a good copy from a backup, or delete it to end this note."
            )
        advice = f"{damage.owner(folder, problem.path)} {advice}"
        yield Check("files", _("File: {path}").format(path=problem.path), advice)
    if not problems:
        yield Check("files", _("No stored file is damaged."))


def _window() -> Iterator[Check]:
    from tutor.ui.widgets.system_checks import check_window

    report = check_window()
    if report.screen is None:
        yield Check("display", _("The window cannot open."), report.problem or "")
        yield Check("fonts", _("Fonts cannot be checked without a display."), skipped=True)
        return
    detail = _("Display: {size}, Tk {version}").format(
        size=report.screen, version=report.tk_version
    )
    yield Check("display", detail)
    font = _("Chinese font: {name}").format(name=report.chinese_font or "-")
    yield Check("fonts", font, report.problem or "")


def _engine_cache() -> Iterator[Check]:
    try:
        from engine import cache_report
    except (ImportError, OSError) as error:
        advice = _("Install Gomoku Tutor in an environment of its own, with pipx, uv tool or venv.")
        yield Check("engine", _("The engine cannot be loaded: {cause}").format(cause=error), advice)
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
    yield Check("engine", detail.format(path=report.folder), advice)


def _error_log() -> Iterator[Check]:
    if (path := error_log.log_file()).is_file():
        yield Check("log", _("Log of unexpected errors: {path}").format(path=path))
