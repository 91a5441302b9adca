"""The released files, and the command line as their owners would use it."""

import os
import shutil
from pathlib import Path

from tests.commands import run_cli
from tests.release import inside

CLASS = "三年级2班"
RECOVERY_CODE = "E68N-TAX6-K9RR-QJSK"
PASSWORDS = {
    "teacher": "teacher password",
    "new teacher": "new teacher password",
    "student": "学生的密码",
    "pupil one": "111111",
    "学生二": "222222",
    "pupil three": "333333",
    "pupil four": "444444",
    "pupil five": "555555",
    "late teacher": "late teacher password",
}


def copy_release(target, version="v1"):
    shutil.copytree(Path(__file__).with_name(version), target, copy_function=shutil.copyfile)
    # Git keeps no file times, and a game that is newer than its review counts as changed.
    now = target.stat().st_mtime_ns
    for path in target.rglob("*"):
        os.utime(path, ns=(now, now))
    return target


def sign_in(home, name):
    return inside.DataFolder.open(home).sign_in(name, PASSWORDS[name])


def ask(home, *arguments, user="teacher"):
    """A command's JSON lines. It must succeed, and find nothing damaged."""
    sign_in = ("--user", user, "--password-stdin") if user else ()
    password = f"{PASSWORDS[user]}\n" if user else ""
    result = run_cli(*arguments, *sign_in, "--json", "--data-dir", home, stdin=password)
    assert "damaged" not in result.err
    return result.objects
