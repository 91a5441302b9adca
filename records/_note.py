"""What an author adds to one position: words, marks, labels, arrows and a grade."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from gomoku import Point


class MarkShape(StrEnum):
    CIRCLE = "circle"
    SQUARE = "square"
    TRIANGLE = "triangle"
    CROSS = "cross"


Properties = tuple[tuple[str, tuple[str, ...]], ...]


@dataclass(frozen=True, slots=True)
class Note:
    """`grade` judges the move that led here, from -2 (very bad) to 2 (very good).

    `properties` holds SGF properties that mean nothing to us, so that they can be written back.
    """

    comment: str = ""
    marks: tuple[tuple[Point, MarkShape], ...] = ()
    labels: tuple[tuple[Point, str], ...] = ()
    arrows: tuple[tuple[Point, Point], ...] = ()
    grade: int | None = None
    properties: Properties = ()

    def __post_init__(self) -> None:
        # The order of marks means nothing, so it must not make two notes differ.
        if len(self.marks) > 1:
            object.__setattr__(self, "marks", tuple(sorted(self.marks)))

    def __bool__(self) -> bool:
        drawn = self.marks or self.labels or self.arrows
        return bool(self.comment or drawn or self.properties) or self.grade is not None

    def with_mark(self, point: Point, mark: MarkShape | None) -> Note:
        """Put a mark on a point in place of any other, or clear the point."""
        others = tuple(pair for pair in self.marks if pair[0] != point)
        return replace(self, marks=(*others, (point, mark)) if mark else others)

    def with_label(self, point: Point, text: str) -> Note:
        others = tuple(pair for pair in self.labels if pair[0] != point)
        return replace(self, labels=(*others, (point, text)) if text else others)

    def toggle_arrow(self, start: Point, end: Point) -> Note:
        others = tuple(arrow for arrow in self.arrows if arrow != (start, end))
        added = len(others) == len(self.arrows)
        return replace(self, arrows=(*others, (start, end)) if added else others)

    def moved(self, to: Callable[[Point], Point]) -> Note:
        """The same note with every point sent somewhere else."""
        if not (self.marks or self.labels or self.arrows):
            return self
        return replace(
            self,
            marks=tuple((to(point), mark) for point, mark in self.marks),
            labels=tuple((to(point), text) for point, text in self.labels),
            arrows=tuple((to(start), to(end)) for start, end in self.arrows),
        )


NO_NOTE = Note()


def merged(notes: Sequence[Note]) -> Note:
    """Several notes on one position as one. A point keeps its last mark and its last label."""
    properties: dict[str, list[str]] = {}
    for note in notes:
        for name, values in note.properties:
            properties.setdefault(name, []).extend(values)
    return Note(
        "\n".join(note.comment for note in notes if note.comment),
        tuple({point: mark for note in notes for point, mark in note.marks}.items()),
        tuple({point: text for note in notes for point, text in note.labels}.items()),
        tuple({arrow: None for note in notes for arrow in note.arrows}),
        next((note.grade for note in reversed(notes) if note.grade is not None), None),
        tuple((name, tuple(values)) for name, values in properties.items()),
    )
