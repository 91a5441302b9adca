"""Records into and out of files: what the window and `convert` share."""

from itertools import count
from pathlib import Path

from records import Diagram, GameRecord, ReadProblem, animation, to_text
from tutor.i18n import _, explain

PICTURES = ("svg", "png", "gif")


def describe(problem: ReadProblem) -> str:
    """Where a problem is and what it is, on one line."""
    places = (
        _("game {number}").format(number=problem.game) if problem.game else "",
        _("line {number}").format(number=problem.line) if problem.line else "",
    )
    place = ", ".join(filter(None, places))
    return ": ".join(filter(None, (problem.source, place, explain(problem.error))))


def exported(record: GameRecord, kind: str, node: int | None = None) -> bytes:
    """A file's content. A picture shows the position at `node`, or at the end of the game."""
    if kind not in PICTURES:
        return to_text(record, kind).encode("utf-8", "replace")
    node = record.tree.main_length if node is None else node
    if kind == "gif":
        return animation(record.played(node))
    numbers = {move: str(n) for n, move in enumerate(record.tree.line(node), 1) if move}
    note = record.tree.note(node)
    for point, _what in (*note.marks, *note.labels):
        numbers.pop(point, None)
    diagram = Diagram(record.position(node), note=note, labels=numbers)
    return diagram.png() if kind == "png" else diagram.svg().encode()


def files_for(path: Path, games: list[bytes], kind: str) -> dict[Path, bytes]:
    """One file for all the games, or numbered new ones if the format holds only one game."""
    if len(games) > 1 and kind in ("psq", *PICTURES):
        names = (path.with_stem(f"{path.stem}-{number}") for number in count(1))
        return dict(zip((name for name in names if not name.exists()), games, strict=False))
    return {path: b"".join(games)} if games else {}
