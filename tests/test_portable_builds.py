"""The portable builds hold every library that the program needs, and nothing asks for more."""

import shutil
import subprocess
import sys
import tomllib
from importlib import metadata
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
PYTHON = {"python_version": "3.12", "python_full_version": "3.12.14", "extra": ""}
SYSTEMS = (
    {"sys_platform": "win32", "platform_system": "Windows", "platform_machine": "AMD64"},
    {"sys_platform": "linux", "platform_system": "Linux", "platform_machine": "x86_64"},
)
needs_gcc = pytest.mark.skipif(
    sys.platform != "linux" or not shutil.which("gcc"), reason="needs gcc on Linux"
)


def requirements(lines):
    wanted = (Requirement(line) for line in lines if not line.startswith("#"))
    return {
        canonicalize_name(each.name): each.specifier
        for each in wanted
        if not each.marker or any(each.marker.evaluate(PYTHON | system) for system in SYSTEMS)
    }


def pins(file):
    listed = requirements((ROOT / "scripts" / file).read_text("utf-8").splitlines())
    return {name: pin.version for name, (pin,) in listed.items()}


@pytest.mark.parametrize(
    ("needs", "file"),
    [
        (PROJECT["dependencies"], "portable/libraries.txt"),
        (PROJECT["optional-dependencies"]["test"], "windows/test-libraries.txt"),
    ],
)
def test_every_requirement_has_a_pin_that_meets_it(needs, file):
    pinned = pins(file)
    for name, wanted in requirements(needs).items():
        assert pinned[name] in wanted, name


def test_what_a_pinned_library_needs_is_pinned_too():
    pinned = pins("portable/libraries.txt")
    for library in metadata.distributions():
        if pinned.get(canonicalize_name(library.name)) == library.version:
            for name, wanted in requirements(library.requires or []).items():
                assert name in pinned and pinned[name] in wanted, (library.name, name)


@pytest.fixture
def imports():
    pytest.importorskip("pefile")
    from scripts.portable import imports

    return imports


def test_a_windows_library_is_missed_unless_windows_would_find_it(imports, tmp_path):
    pip = pytest.importorskip("pip")
    program = Path(pip.__file__).parent / "_vendor" / "distlib" / "t64.exe"
    for folder in ("runtime/Lib", "elsewhere"):
        (tmp_path / folder).mkdir(parents=True)
    shutil.copy(program, tmp_path / "runtime/Lib/fast.pyd")
    (tmp_path / "elsewhere/shlwapi.dll").touch()
    [fault] = imports.faults(tmp_path)
    assert fault.startswith("runtime/Lib/fast.pyd needs shlwapi.dll")
    (tmp_path / "runtime/ShlWapi.dll").touch()
    assert list(imports.faults(tmp_path)) == []


@pytest.mark.parametrize("name", ["vcruntime140", "vcruntime140_1", "msvcp140", "vcomp140"])
def test_the_visual_cpp_runtime_is_no_part_of_windows(imports, name):
    assert not imports.WINDOWS.fullmatch(f"{name}.dll")


@needs_gcc
def test_a_linux_file_may_need_no_stray_library_and_no_newer_glibc(imports, tmp_path):
    def compile_to(name, source, *options):
        command = "gcc", "-shared", "-fPIC", "-xc", "-", "-o", tmp_path / name, *options
        subprocess.run(command, input=source, text=True, check=True)

    compile_to("old.so", "int getpid(void); int f(void) { return getpid(); }")
    assert list(imports.faults(tmp_path)) == []
    source = "int gettid(void); int f(void) { return gettid(); }"
    compile_to("new.so", source, "-Wl,--no-as-needed", "-lresolv")
    stray, newer = imports.faults(tmp_path)
    assert stray.startswith("new.so needs libresolv.so.2") and newer == "new.so needs glibc 2.30"


@pytest.mark.skipif(sys.platform != "linux", reason="the launcher is for Linux")
@pytest.mark.parametrize(("machine", "words"), [("loongarch64", "龙芯"), ("x86_64", "解压")])
def test_the_linux_launcher_says_in_a_box_why_it_cannot_start(tmp_path, machine, words):
    for name, line in {"uname": f"echo {machine}", "zenity": 'echo "$@" >box', "grep": ""}.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{line}\n")
        (tmp_path / name).chmod(0o755)
    launcher = ROOT / "scripts/linux/launcher.sh"
    done = subprocess.run(["sh", launcher], cwd=tmp_path, env={"PATH": f"{tmp_path}:/usr/bin:/bin"})
    assert done.returncode == 2 and words in (tmp_path / "box").read_text("utf-8")
