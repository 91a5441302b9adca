"""Records into and out of files: what the window and `convert` share."""

from dataclasses import dataclass
from itertools import count
from pathlib import Path

from records import FORMATS, Diagram, GameRecord, ReadProblem, animation, losses, to_renlib, to_text
from tutor.i18n import _, explain

PICTURES = ("svg", "png", "gif")
DIAGRAMS = ("svg", "png")
KINDS = (*FORMATS, "lib", *PICTURES)


def describe(problem: ReadProblem) -> str:
    """Where a problem is and what it is, on one line."""
    places = (
        _("game {number}").format(number=problem.game) if problem.game else "",
        _("line {number}").format(number=problem.line) if problem.line else "",
    )
    place = ", ".join(filter(None, places))
    return ": ".join(filter(None, (problem.source, place, explain(problem.error))))


@dataclass(frozen=True)
class DiagramStyle:
    """Stones before move `first_numbered` are plain. With `from_one`, that move shows a 1."""

    cropped: bool = False
    monochrome: bool = False
    first_numbered: int = 1
    from_one: bool = False


def diagram_of(record: GameRecord, style: DiagramStyle) -> Diagram:
    """The position at the end of the game."""
    node = record.tree.main_length
    moves = record.tree.line(node)[style.first_numbered - 1 :]
    counted = enumerate(moves, 1 if style.from_one else style.first_numbered)
    numbers = {move: str(number) for number, move in counted if move}
    note = record.tree.note(node)
    for point, _what in (*note.marks, *note.labels):
        numbers.pop(point, None)
    return Diagram(
        record.position(node),
        note=note,
        labels=numbers,
        monochrome=style.monochrome,
        cropped=style.cropped,
        fouls=True,
    )


class RecordExporter:
    """Records on their way into files of one of `KINDS`. Pictures show the end of a game.

    `lost` says what the format could not keep.
    """

    def __init__(self, kind: str, style: DiagramStyle | None = None) -> None:
        self.kind, self._style = kind, style or DiagramStyle()
        self.lost: dict[str, None] = {}
        self._parts: list[bytes] = []
        self._library: list[GameRecord] = []

    def add(self, record: GameRecord) -> None:
        """Raises RecordError if the format cannot hold the record."""
        lost = [] if self.kind in PICTURES else losses(record, self.kind)
        if self.kind == "lib":
            self._library.append(record)
        else:
            self._parts.append(self._content(record))
        self.lost |= dict.fromkeys(map(explain, lost))

    def take(self) -> list[bytes]:
        """What has been added since the last call: a part a game, or one part for a library."""
        parts = [to_renlib(self._library)] if self._library else self._parts
        self._parts, self._library = [], []
        return parts

    def _content(self, record: GameRecord) -> bytes:
        if self.kind == "gif":
            return animation(record.played())
        if self.kind in DIAGRAMS:
            diagram = diagram_of(record, self._style)
            return diagram.png() if self.kind == "png" else diagram.svg().encode()
        return to_text(record, self.kind).encode("utf-8", "replace")


def files_for(path: Path, games: list[bytes], kind: str) -> dict[Path, bytes]:
    """One file for all the games, or numbered new ones if the format holds only one game."""
    if len(games) > 1 and kind in ("psq", *PICTURES):
        names = (path.with_stem(f"{path.stem}-{number}") for number in count(1))
        return dict(zip((name for name in names if not name.exists()), games, strict=False))
    return {path: b"".join(games)} if games else {}
