"""What the portable builds' launchers run: `start.py FACE PROCESSOR ARGUMENT...`."""

import ctypes
import os
import sys
import traceback
from pathlib import Path

RUNTIME = Path(__file__).parent
# Numba takes an empty list of features for this computer's own, so each set names one.
KERNEL_SETS = {"x86-64-v2": "+sse4.2", "x86-64-v3": "+avx2"}
ERROR_ICON = 0x10
UNPACK_AGAIN = (
    "程序无法启动，可能缺少文件。请重新解压整个压缩包。\n"
    "The program cannot start, and a file may be missing. Unpack the whole zip again.\n\n"
)


def settle_in(face: str, processor: str) -> None:
    """The environment reaches the engine's process and the workers too."""
    for name in [name for name in os.environ if name.startswith("NUMBA_")]:
        del os.environ[name]  # Any of them would make the shipped kernels a misfit.
    os.environ.pop("PYTHONHOME", None)  # Another Python's, it would stop a bot from starting.
    wanted = os.environ.get("GOMOKU_TUTOR_KERNELS", "")
    processor = wanted if wanted in KERNEL_SETS else processor
    os.environ.update(
        NUMBA_CPU_NAME=processor,
        NUMBA_CPU_FEATURES=KERNEL_SETS[processor],
        GOMOKU_TUTOR_PORTABLE=str(RUNTIME.parent),
        TCL_LIBRARY=str(RUNTIME / "tcl" / "tcl8.6"),
        TK_LIBRARY=str(RUNTIME / "tcl" / "tk8.6"),
    )
    if sys.platform == "win32":
        # The Visual C++ runtime is here, and Windows would look only beside the launcher.
        os.add_dll_directory(str(RUNTIME))
        # python.exe would open a console beside the window.
        sys.executable = str(RUNTIME / ("pythonw.exe" if face == "window" else "python.exe"))
        vars(sys)["_base_executable"] = sys.executable


if __name__ == "__main__":
    face, processor = sys.argv.pop(1), sys.argv.pop(1)
    settle_in(face, processor)
    try:
        from tutor import cli
    except Exception:
        if sys.platform == "win32" and face == "window":
            text = UNPACK_AGAIN + traceback.format_exc(-1)
            ctypes.windll.user32.MessageBoxW(None, text, "Gomoku Tutor", ERROR_ICON)
        raise
    (cli.pbrain if face == "engine" else cli.main)()
