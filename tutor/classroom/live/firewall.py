"""Whether Windows Firewall keeps pupils out. Any user may read its rules in the registry."""

import ntpath
import os
import sys
from collections.abc import Iterable
from contextlib import suppress

_RULES = (
    r"SYSTEM\CurrentControlSet\Services\SharedAccess\Parameters\FirewallPolicy\FirewallRules",
    r"SOFTWARE\Policies\Microsoft\WindowsFirewall\FirewallRules",
)


def own_programs() -> list[str]:
    """The files that the firewall knows this program by, the window's first.

    It goes by the process that listens: a launcher, or the base of a virtual environment.
    """
    if folder := os.environ.get("GOMOKU_TUTOR_PORTABLE"):
        return [ntpath.join(folder, it) for it in (r"runtime\GomokuTutor.exe", "gomoku-tutor.exe")]
    return [getattr(sys, "_base_executable", sys.executable), sys.executable]


def blocked_program() -> str:
    """This program's path if a rule blocks it, or else nothing."""
    return next((each for each in own_programs() if blocks(_rules(), each)), "")


def blocks(rules: Iterable[str], program: str) -> bool:
    """A rule reads `v2.10|Action=Block|Active=TRUE|Dir=In|App=…|`, in every language."""
    for rule in rules:
        fields = dict(part.lower().partition("=")[::2] for part in rule.split("|"))
        kind = [fields.get(key) for key in ("action", "active", "dir")]
        path = ntpath.normcase(ntpath.expandvars(fields.get("app", "")))
        is_tcp = fields.get("protocol", "6") == "6"
        if kind == ["block", "true", "in"] and is_tcp and path == ntpath.normcase(program):
            return True
    return False


def unblock_commands(program: str) -> str:
    """For an administrator. A rule that blocks beats one that allows, so it goes first."""
    return (
        f'netsh advfirewall firewall delete rule name=all dir=in program="{program}"\n'
        'netsh advfirewall firewall add rule name="Gomoku Tutor" dir=in action=allow '
        f'remoteip=localsubnet program="{program}"'
    )


def _rules() -> list[str]:
    rules: list[str] = []
    if sys.platform == "win32":
        import winreg

        for path in _RULES:
            with suppress(OSError), winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, path) as key:
                count = winreg.QueryInfoKey(key)[1]
                rules += [str(winreg.EnumValue(key, index)[1]) for index in range(count)]
    return rules
