"""Fails if a built folder needs a library that a clean computer lacks: `imports.py FOLDER`."""

import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import pefile

# Parts of every Windows 10. The Visual C++ runtime is not one of them.
WINDOWS = re.compile(
    r"(api-ms-win-(core|crt)-.*|advapi32|bcrypt|bcryptprimitives|cabinet|comctl32|comdlg32|crypt32"
    r"|gdi32|imm32|iphlpapi|kernel32|msi|msvcrt|netapi32|ntdll|ole32|oleaut32|propsys|psapi"
    r"|rpcrt4|shell32|user32|userenv|uxtheme|version|winmm|ws2_32)\.dll"
)
# glibc, and what every desktop draws its windows and its text with.
LINUX = re.compile(
    r"(ld-linux-x86-64|lib(c|dl|m|pthread|rt|util|X11|Xrender|fontconfig|freetype))\.so\.\d"
)
OLDEST_GLIBC = (2, 28)
_IMPORT_TABLES = ("IMPORT", "DELAY_IMPORT")


def windows_faults(file: Path, runtime: Path) -> Iterator[str]:
    with pefile.PE(file, fast_load=True) as program:
        tables = [pefile.DIRECTORY_ENTRY[f"IMAGE_DIRECTORY_ENTRY_{it}"] for it in _IMPORT_TABLES]
        program.parse_data_directories(tables)
        entries = [getattr(program, f"DIRECTORY_ENTRY_{it}", []) for it in _IMPORT_TABLES]
        needed = {entry.dll.decode().lower() for table in entries for entry in table}
    for name in sorted(needed - _within_reach(file, runtime)):
        if not WINDOWS.fullmatch(name):
            yield f"needs {name}, which is neither in the folder nor part of Windows"


def linux_faults(file: Path, runtime: Path) -> Iterator[str]:
    command = "readelf", "--wide", "--dynamic", "--version-info", str(file)
    text = subprocess.check_output(command, text=True, env={"LC_ALL": "C"})
    needed = set(re.findall(r"\(NEEDED\).*\[(.+)\]", text))
    for name in sorted(needed):
        if not LINUX.fullmatch(name) and name.lower() not in _within_reach(file, runtime / "lib"):
            yield f"needs {name}, which is neither in the folder nor part of every desktop"
    for version in sorted(set(re.findall(r"Name: GLIBC_(\S+) +Flags", text))):
        numbers = tuple(map(int, re.findall(r"\d+", version)))
        if not numbers or numbers > OLDEST_GLIBC:
            yield f"needs glibc {version}"


def _within_reach(file: Path, common: Path) -> set[str]:
    """Beside the file, in Python's own folder, or in the `.libs` folder of the file's wheel."""
    wheels = (folder.with_name(f"{folder.name}.libs") for folder in file.parents[:-1])
    folders = [file.parent, common, *wheels]
    if "PIL" in file.parts:
        folders.append(file.parents[1] / "pillow.libs")
    return {each.name.lower() for folder in folders for each in folder.glob("*")}


def faults(folder: Path) -> Iterator[str]:
    for file in sorted(each for each in folder.rglob("*") if each.is_file()):
        with file.open("rb") as stream:
            start = stream.read(4)
        for mark, check in ((b"MZ", windows_faults), (b"\x7fELF", linux_faults)):
            if start.startswith(mark):
                name = file.relative_to(folder).as_posix()
                yield from (f"{name} {fault}" for fault in check(file, folder / "runtime"))


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]))) or None)
