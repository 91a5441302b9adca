"""No files import each other, not even inside a function or for the type checker alone."""

import ast
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SHIPPED = ("accounts", "engine", "gomoku", "mcts", "records", "storage", "tutor")


def imports_of(path, package, modules):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), package)
            for alias in node.names:
                submodule = f"{source}.{alias.name}"
                yield submodule if submodule in modules else source


def find_cycle(root, packages):
    files = {}
    for package in packages:
        for path in sorted((root / package).rglob("*.py")):
            name = ".".join(path.relative_to(root).with_suffix("").parts)
            files[name.removesuffix(".__init__")] = path, name.rpartition(".")[0]
    assert files
    graph = {name: sorted(set(imports_of(*file, files)) - {name}) for name, file in files.items()}
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return error.args[1][::-1]
    return []


def test_no_shipped_files_import_each_other():
    cycle = find_cycle(ROOT, SHIPPED)
    assert not cycle, " imports ".join(cycle)


@pytest.mark.parametrize(
    "way_back",
    ["import pack.a", "if TYPE_CHECKING:\n from pack.a import A", "def f():\n from . import a"],
)
def test_a_cycle_is_found_however_it_is_written(tmp_path, way_back):
    (tmp_path / "pack").mkdir()
    for name, text in (("a", "from pack import b"), ("b", "from .c import C"), ("c", way_back)):
        (tmp_path / "pack" / f"{name}.py").write_text(text)
    assert set(find_cycle(tmp_path, ["pack"])) == {"pack.a", "pack.b", "pack.c"}
