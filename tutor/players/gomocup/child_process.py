"""Ends a bot, and whatever it started, when it is closed or when this program dies in any way."""

import os
import signal
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress

if sys.platform == "win32":
    import ctypes
    from ctypes.wintypes import HANDLE

    _EXTENDED_LIMITS, _KILL_ON_CLOSE, _MAY_ASSIGN_AND_END = 9, 0x2000, 0x0101

    class _Limits(ctypes.Structure):
        """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only the flags are set."""

        _fields_ = (
            ("times", ctypes.c_int64 * 2),
            ("flags", ctypes.c_uint32),
            ("rest", ctypes.c_size_t * 15),
        )

    def tie_to_this_program(process: subprocess.Popen[bytes]) -> Callable[[], None]:
        """Windows ends a job's processes when the last handle to the job is closed."""
        system, limits = ctypes.windll.kernel32, _Limits(flags=_KILL_ON_CLOSE)
        job = HANDLE(system.CreateJobObjectW(None, None))
        system.SetInformationJobObject(
            job, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits)
        )
        bot = HANDLE(system.OpenProcess(_MAY_ASSIGN_AND_END, False, process.pid))
        system.AssignProcessToJobObject(job, bot)
        system.CloseHandle(bot)

        def end() -> None:
            system.CloseHandle(job)
            with suppress(OSError):
                process.kill()

        return end

else:

    def tie_to_this_program(process: subprocess.Popen[bytes]) -> Callable[[], None]:
        """`process` leads a group. A shell kills it when the pipe from this program closes."""
        watcher = subprocess.Popen(
            ["/bin/sh", "-c", f"read line; kill -s KILL -- -{process.pid}"],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

        def end() -> None:
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
            watcher.kill()
            watcher.communicate()

        return end
