"""Writing a record as text, and what a format would lose of it."""

from collections.abc import Callable

from records._errors import RecordError
from records._formats import c5, move_list, psq, sgf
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
    """What the reader of such a text would miss, as messages. SGF loses nothing."""
    if kind == "sgf":
        return []
    tree, lost = record.tree, []
    has_notes = any(n.comment or n.marks or n.labels or n.arrows for _node, n in tree.notes())
    if has_notes or len(tree) > tree.main_length + 1:
        lost.append(RecordError("only SGF keeps variations, comments and marks"))
    if record.setup_black or record.setup_white:
        lost.append(RecordError("set-up stones were written as moves"))
    if record.opening_rule:
        lost.append(RecordError("only SGF keeps the opening rule, swaps and offers"))
    if kind == "moves" and record.rules.size != 15:
        lost.append(RecordError("a move list does not keep the size of the board"))
    return lost
