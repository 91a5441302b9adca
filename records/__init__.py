"""Game trees, the library of saved games, and other programs' file formats."""

from records._errors import RecordError
from records._formats.sgf import parse_sgf
from records._formats.sgf import write as to_sgf
from records._index import GameEntry
from records._library import Library
from records._note import Mark, Note
from records._record import GameRecord, Result, Termination
from records._search import Continuation, GameFilter, PositionMatch, PositionSearch, search_position
from records._stored import from_plain, to_plain
from records._tree import Tree

__all__ = [
    "Continuation",
    "GameEntry",
    "GameFilter",
    "GameRecord",
    "Library",
    "Mark",
    "Note",
    "PositionMatch",
    "PositionSearch",
    "RecordError",
    "Result",
    "Termination",
    "Tree",
    "from_plain",
    "parse_sgf",
    "search_position",
    "to_plain",
    "to_sgf",
]
