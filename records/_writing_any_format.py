"""Writing a record as text, and what a format would lose of it."""

from collections.abc import Callable

from gomoku import Rule
from records._errors import RecordError
from records._formats import c5, move_list, psq, sgf
from records._formats.renlib_writer import library_tree
from records._note import MarkShape
from records._record import GameRecord

_WRITERS: dict[str, Callable[[GameRecord], str]] = {
    "sgf": sgf.write,
    "psq": psq.write,
    "c5": c5.write,
    "moves": move_list.write,
}
FORMATS = tuple(_WRITERS)


def to_text(record: GameRecord, kind: str) -> str:
    """A record in one of `FORMATS`. Several texts in a row make a collection."""
    return _WRITERS[kind](record)


def losses(record: GameRecord, kind: str) -> list[RecordError]:
    """What the reader of one of `FORMATS`, or of "lib", would miss. SGF loses nothing."""
    if kind == "sgf":
        return []
    tree, lost = record.tree, []
    if kind == "lib":
        lost += _library_losses(record)
    elif len(tree) > tree.main_length + 1 or any(
        note.comment or note.marks or note.labels or note.arrows for _node, note in tree.notes()
    ):
        lost.append(RecordError("only SGF keeps variations, comments and marks"))
    if record.setup_black or record.setup_white:
        lost.append(RecordError("set-up stones were written as moves"))
    if record.opening_rule:
        lost.append(RecordError("only SGF keeps the opening rule, swaps and offers"))
    if kind == "c5" and record.rules.rule is not Rule.RENJU:
        lost.append(RecordError("C5 keeps no rule, and is read as renju"))
    if kind == "moves" and record.rules.size != 15:
        lost.append(RecordError("a move list does not keep the size of the board"))
    return lost


def _library_losses(record: GameRecord) -> list[RecordError]:
    """Raises RecordError if a library cannot hold the record at all."""
    tree, lost = library_tree(record), []
    if record.black or record.white or record.result or record.rules.rule is not Rule.RENJU:
        lost.append(RecordError("RenLib keeps no players, result or rule, and is read as renju"))
    if any(
        note.arrows
        or note.grade is not None
        or note.marks not in ((), ((move, MarkShape.TRIANGLE),))
        for node, note in tree.notes()
        for move in [tree.move(node)]
    ):
        lost.append(RecordError("RenLib keeps no arrows or grades, and few marks"))
    return lost
