"""The log of errors that nobody expected. It is on this computer, since the data may be gone."""

import logging
import platform
from contextlib import closing
from logging.handlers import RotatingFileHandler
from pathlib import Path

import platformdirs

from tutor import __version__

MAX_BYTES = 2**20


def log_file() -> Path:
    return platformdirs.user_log_path("gomoku-tutor", appauthor=False) / "errors.log"


def record(error: BaseException) -> Path | None:
    """Write an error with its traceback. Gives the file, or None if it cannot be written."""
    path = log_file()
    heading = f"Gomoku Tutor {__version__}, Python {platform.python_version()}, {platform.system()}"
    trace = type(error), error, error.__traceback__
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        # Held open, the file could not be renamed by another copy on Windows.
        with closing(RotatingFileHandler(path, "a", MAX_BYTES, 1, "utf-8")) as log:
            log.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
            log.handle(logging.makeLogRecord({"msg": heading, "exc_info": trace}))
    except OSError:
        return None
    return path
