"""The order of a start, with as little imported before each step as can be."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from tutor.jobs.engine_process import EngineProcess
from tutor.ui.widgets.system_checks import open_root

if TYPE_CHECKING:
    from tutor.ui.shell.app import App


def open_window(data_dir: Path | None = None, language: str | None = None) -> App:
    root = open_root()
    engine = EngineProcess()
    engine.start()  # it loads on another core while the widgets are imported

    from tutor.ui.launch import open_app

    return open_app(root, engine, data_dir, language)
