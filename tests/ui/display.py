"""A display for the window tests and benchmarks."""

import atexit
import importlib.util
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager


class NoDisplayError(Exception):
    pass


def start_xvfb(width=1366, height=768, dpi=96):
    """A new X server's display name. It ends with this process."""
    if not shutil.which("Xvfb"):
        raise NoDisplayError("there is no display, and Xvfb is not installed")
    screen = ["-screen", "0", f"{width}x{height}x24", "-dpi", str(dpi)]
    server = subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", *screen],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    )
    # Tk keeps its connection to the end, and Xlib ends a process whose server has gone.
    atexit.register(server.terminate)
    number = server.stdout.readline().strip()
    if not number:
        raise NoDisplayError("there is no display, and Xvfb did not start")
    return f":{number}"


@contextmanager
def display():
    if importlib.util.find_spec("_tkinter") is None:
        raise NoDisplayError("this Python has no Tk")
    if sys.platform in ("win32", "darwin") or os.environ.get("DISPLAY"):
        yield
        return
    os.environ["DISPLAY"] = start_xvfb()
    try:
        yield
    finally:
        del os.environ["DISPLAY"]
