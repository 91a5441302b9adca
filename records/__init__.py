"""Game trees, the library of saved games, and other programs' file formats."""

from records._diagram import Diagram, animation
from records._errors import RecordError
from records._formats.encoding import garbled_name
from records._formats.opening_rules import swaps_in, with_opening
from records._formats.reader_types import (
    ReadOptions,
    ReadProblem,
    parse_date,
    parse_points,
    parse_tags,
)
from records._formats.renlib_writer import to_renlib
from records._formats.sgf import parse_sgf
from records._formats.sgf import write as to_sgf
from records._index import GameEntry
from records._library import Library
from records._note import MarkShape, Note
from records._position_in_tree import MatchingNode, find_position, known_moves
from records._reading_any_format import SUFFIXES, files_in, read_games, read_paths
from records._record import GameRecord, Result, Termination, swap_chances
from records._search import (
    GameFilter,
    NextMoveStats,
    PositionMatch,
    PositionSearchResult,
    search_position,
)
from records._stored_form import fingerprint, from_plain, to_plain
from records._tree import MoveTree
from records._writing_any_format import FORMATS, losses, to_text

__all__ = [
    "FORMATS",
    "SUFFIXES",
    "Diagram",
    "GameEntry",
    "GameFilter",
    "GameRecord",
    "Library",
    "MarkShape",
    "MatchingNode",
    "MoveTree",
    "NextMoveStats",
    "Note",
    "PositionMatch",
    "PositionSearchResult",
    "ReadOptions",
    "ReadProblem",
    "RecordError",
    "Result",
    "Termination",
    "animation",
    "files_in",
    "find_position",
    "fingerprint",
    "from_plain",
    "garbled_name",
    "known_moves",
    "losses",
    "parse_date",
    "parse_points",
    "parse_sgf",
    "parse_tags",
    "read_games",
    "read_paths",
    "search_position",
    "swap_chances",
    "swaps_in",
    "to_plain",
    "to_renlib",
    "to_sgf",
    "to_text",
    "with_opening",
]
