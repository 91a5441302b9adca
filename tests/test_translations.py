"""Every message of the shipped packages has a Chinese translation with the same fields."""

import ast
from functools import cache
from pathlib import Path
from string import Formatter

import polib

from gomoku import GomokuError
from tutor.i18n import CATALOGUES, explain, ngettext, set_language

ROOT = Path(__file__).parents[1]
PACKAGES = ("accounts", "engine", "gomoku", "mcts", "records", "storage", "tutor")


@cache
def messages():
    """First arguments of `_`, `N_`, `ngettext` and of every error class that we define."""
    markers, calls = {"_", "N_", "ngettext"}, []
    for path in (path for package in PACKAGES for path in (ROOT / package).rglob("*.py")):
        shown = path.relative_to(ROOT)
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.ClassDef) and node.name.endswith("Error"):
                markers.add(node.name)
            elif isinstance(node, ast.Call) and node.args:
                name = getattr(node.func, "id", None) or getattr(node.func, "attr", None)
                if name and (name in markers or name.endswith("Error")):
                    calls.append((name, f"{shown}:{node.lineno}", node.args[0]))
    return [(where, first) for name, where, first in calls if name in markers]


@cache
def entries():
    return [
        (entry.msgid, entry.msgstr or entry.msgstr_plural[0])
        for path in sorted((CATALOGUES / "zh").glob("*.po"))
        for entry in polib.pofile(str(path)).translated_entries()
    ]


def literal_messages():
    return {node.value: where for where, node in messages() if isinstance(node, ast.Constant)}


def fields(template):
    return {name for _text, name, _spec, _conversion in Formatter().parse(template) if name}


def test_no_translation_is_missing():
    translated = dict(entries())
    assert {text: at for text, at in literal_messages().items() if text not in translated} == {}


def test_no_translation_is_left_over():
    assert set(dict(entries())) - set(literal_messages()) == set()


def test_no_message_is_filled_in_before_it_is_translated():
    assert [where for where, node in messages() if isinstance(node, ast.JoinedStr)] == []


def test_translations_keep_their_fields():
    assert [source for source, target in entries() if fields(source) != fields(target)] == []


def test_catalogues_agree_on_a_shared_message():
    chosen = dict(entries())
    assert {source for source, target in entries() if chosen[source] != target} == set()


def test_errors_are_explained_in_the_chosen_language():
    error = GomokuError("{point} is already taken", point="h8")
    assert explain(error) == "h8 is already taken"
    set_language("zh")
    assert explain(error) == "h8 已经有棋子了"


def test_english_plurals():
    assert [ngettext("move", "moves", count) for count in (1, 2)] == ["move", "moves"]
