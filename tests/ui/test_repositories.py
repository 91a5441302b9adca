"""The window reaches stored data through repository classes, which import-linter cannot see."""

import ast
from pathlib import Path

import tutor.ui

RAW = {"Store", "space", "space_of", "lesson_folder"}
RAW_IN_A_FOLDER = {"store", "classes", "directory"}


def raw_uses(source):
    def is_raw(node):
        match node:
            case ast.Attribute(owner, name) if name in RAW_IN_A_FOLDER:
                return ast.unparse(owner).endswith("folder")
            case ast.Attribute(attr=name) | ast.alias(name):
                return name in RAW
            case ast.BinOp(left, ast.Div()):
                return ast.unparse(left).endswith("folder.path")
        return False

    return [ast.unparse(node) for node in ast.walk(ast.parse(source)) if is_raw(node)]


def test_each_way_round_a_repository_is_noticed():
    lines = ["from storage import Store", "app.folder.store", "me.space('x')", "folder.path / 'x'"]
    assert all(map(raw_uses, lines))
    assert not raw_uses("form.store(); print(app.folder.path)")


def test_the_window_touches_no_raw_store():
    files = Path(tutor.ui.__file__).parent.rglob("*.py")
    assert [(file.name, use) for file in files for use in raw_uses(file.read_bytes())] == []
