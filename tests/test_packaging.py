"""A wheel and a git URL each install a program that works outside the checkout.

Nothing is downloaded: the new environment borrows this one's dependencies and build tools.
"""

import json
import shutil
import site
import subprocess
import sys
import sysconfig
import tomllib
import venv
from importlib.metadata import distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement

import tutor
from tests.test_translations import PACKAGES, ROOT


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def shipped_files(folder):
    files = (path for name in PACKAGES for path in (folder / name).rglob("*") if path.is_file())
    return {path.relative_to(folder) for path in files if "__pycache__" not in path.parts}


def test_requirements_txt_lists_what_the_program_and_its_tests_need():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    lines = (ROOT / "requirements.txt").read_text("utf-8").splitlines()
    listed = [line for line in lines if line and not line.startswith("#")]
    assert listed == project["dependencies"] + project["optional-dependencies"]["test"]


def test_the_changelog_begins_with_this_version():
    lines = (ROOT / "CHANGELOG.md").read_text("utf-8").splitlines()
    assert next(line for line in lines if line.startswith("## ")) == f"## {tutor.__version__}"


@pytest.fixture
def source(tmp_path):
    tools = {tool.name: tool.version for tool in distributions()}
    if "pip" not in tools or int(tools.get("setuptools", "0").split(".")[0]) < 77:
        pytest.skip("building needs pip and the `dev` extra")
    folder = tmp_path / "source"
    for name in PACKAGES:
        shutil.copytree(
            ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__", ".*")
        )
    shutil.copytree(ROOT / "docs", folder / "docs")
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    return folder


OFFLINE = "--no-deps", "--no-index", "--no-build-isolation", "--no-cache-dir", "--quiet"


def as_wheel(source, python):
    run(python, "-m", "pip", "wheel", *OFFLINE, "--wheel-dir", "dist", ".", cwd=source)
    return next((source / "dist").glob("*.whl"))


def as_git_url(source, _python):
    if not shutil.which("git"):
        pytest.skip("git is not installed")
    author = "-c", "user.name=Test", "-c", "user.email=test@example.com"
    for command in (("init",), ("add", "."), (*author, "commit", "--no-gpg-sign", "-m", "All")):
        run("git", *command, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [as_wheel, as_git_url])
def test_the_installed_program_works_outside_the_checkout(package, source, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    home = tmp_path / "environment"
    venv.create(home, symlinks=sys.platform != "win32")
    paths = sysconfig.get_paths("venv", {"base": home, "platbase": home})
    library, scripts = Path(paths["purelib"]), Path(paths["scripts"])
    (library / "borrowed.pth").write_text("\n".join(site.getsitepackages()), encoding="utf-8")
    python, expected = scripts / "python", shipped_files(source)

    install = "install", *OFFLINE, "--ignore-installed", "--no-compile", package(source, python)
    run(python, "-m", "pip", *install, cwd=tmp_path)

    assert shipped_files(library) == expected
    (installed,) = distributions(name="gomoku-tutor", path=[str(library)])
    required = {Requirement(each).name for each in installed.requires if "extra ==" not in each}
    assert "numba" in required and not required & {"pytest", "hypothesis"}
    where = run(python, "-c", "import tutor; print(tutor.__file__)", cwd=tmp_path)
    assert Path(where.strip()).is_relative_to(library)
    for variable in ("XDG_CACHE_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"):
        monkeypatch.setenv(variable, str(tmp_path / "cache"))
    guide = "from tutor.export.guides import guide_page; print(guide_page('zh').read_bytes())"
    assert "sign-in-zh.png" in run(python, "-c", guide, cwd=tmp_path)
    program = scripts / "gomoku-tutor"
    assert "用法" in run(program, "--lang", "zh", "--help", cwd=tmp_path)
    answer = run(program, "analyse", "h8g8i8a1j8a3k8", "--nodes", "100", "--json", cwd=tmp_path)
    assert json.loads(answer)["move"] == "l8"
    assert shutil.which("pbrain-gomoku-tutor", path=scripts)
