"""The released files, and the command line as their owners would use it."""

import os
import shutil
from pathlib import Path

from tests.commands import run_cli

CLASS = "三年级2班"
RECOVERY_CODE = "E68N-TAX6-K9RR-QJSK"
PASSWORDS = {
    "teacher": "teacher password",
    "new teacher": "new teacher password",
    "student": "学生的密码",
    "pupil one": "111111",
    "学生二": "222222",
    "pupil three": "333333",
}


def copy_release(target):
    shutil.copytree(Path(__file__).with_name("v1"), target, copy_function=shutil.copyfile)
    # Git keeps no file times, and a game that is newer than its review counts as changed.
    now = target.stat().st_mtime_ns
    for path in target.rglob("*"):
        os.utime(path, ns=(now, now))
    return target


def ask(home, *arguments, user="teacher"):
    """A command's JSON lines. It must succeed, and find nothing damaged."""
    sign_in = ("--user", user, "--password-stdin") if user else ()
    password = f"{PASSWORDS[user]}\n" if user else ""
    result = run_cli(*arguments, *sign_in, "--json", "--data-dir", home, stdin=password)
    assert "damaged" not in result.err
    return result.objects
