"""When something is amiss: an error that nobody expected, and `doctor`'s check of this computer."""

import json
import subprocess
import sys
import tkinter as tk
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

import tutor
from tutor import i18n
from tutor.data import error_log
from tutor.i18n import _
from tutor.jobs.background_thread import BackgroundThreads
from tutor.ui.widgets import dialogs
from tutor.ui.widgets.controls import ScrollingText, copy_to_clipboard

CHECK_SECONDS = 300  # It reads every stored file, perhaps over a network.
CAUSE_LENGTH = 300


class Diagnostics:
    """An error that a timer repeats is told once, and two are never on the screen together."""

    def __init__(
        self, root: tk.Tk, background: BackgroundThreads, data_folder: Callable[[], Path]
    ) -> None:
        self._root, self._background, self._data_folder = root, background, data_folder
        self._told: set[str] = set()
        self._dialog: dialogs.Dialog | None = None

    def tell_of_bug(self, error: BaseException) -> bool:
        """False if the user has heard of this one, or is reading of another."""
        trace = "".join(traceback.format_exception(error))
        if trace in self._told:
            return False
        self._told.add(trace)
        log = error_log.record(error)
        if self._dialog and self._dialog.winfo_exists():
            return False
        cause = f"{type(error).__name__}: {error}"[:CAUSE_LENGTH]
        lines = [_("This is a fault of the program, not yours. You can carry on."), cause]
        if log:
            lines.append(_("The details are in {path}.").format(path=log))
        self._dialog = box = dialogs.Dialog(
            self._root, _("Something went wrong"), "\n\n".join(lines)
        )
        box.add_button(_("Copy the details"), lambda: copy_to_clipboard(box, trace), closes=False)
        box.add_button(_("Check this computer"), self.check_computer)
        box.add_button(_("OK"), default=True)
        return True

    def check_computer(self) -> None:
        box = dialogs.Dialog(self._root, _("Check this computer"), width=640)
        report = ScrollingText(box.body, _("Checking…"), height=14)
        report.pack(fill="both", expand=True)
        box.add_button(
            _("Copy the details"),
            lambda: copy_to_clipboard(box, report.text.get("1.0", "end")),
            closes=False,
        )
        box.add_button(_("OK"), default=True)

        def show(text: object) -> None:
            if box.winfo_exists():
                report.set(str(text))

        folder = self._data_folder()
        self._background.start(lambda _context: _ask_doctor(folder), show, show)


def _ask_doctor(data_folder: Path) -> str:
    """In a process of its own: it loads the compiler, and must work when the engine does not."""
    program = [sys.executable, "-E", "-B", "-c", "import tutor.cli; tutor.cli.main()"]
    try:
        done = subprocess.run(
            [*program, "doctor", "--json", "--lang", i18n.language(), "--data-dir", data_folder],
            cwd=Path(tutor.__file__).parents[1],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=CHECK_SECONDS,
        )
    except subprocess.TimeoutExpired:
        return _(
            "The check did not finish in five minutes. If the data folder is on a network drive, "
            "make sure that it is connected."
        )
    if done.returncode:
        advice = _("The check itself could not run. Unpack or install the whole program again.")
        return f"✗ {advice}\n\n{done.stderr}"
    answer = json.loads(done.stdout)
    verdict = _("All is well.") if answer["ok"] else _("The lines marked ✗ say what to do.")
    checks = sorted(answer["checks"], key=lambda check: check["ok"])
    return "\n".join([verdict, "", *map(_line, checks)])


def _line(check: dict[str, Any]) -> str:
    return f"✓ {check['detail']}" if check["ok"] else f"✗ {check['detail']}\n{check['advice']}"
