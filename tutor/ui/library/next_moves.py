"""Marks on the board for the moves that a record knows from the position that is shown."""

from collections.abc import Callable, Iterator
from functools import partial

from gomoku import Color, Point
from records import MatchingNode, known_moves
from tutor.jobs.background_thread import BackgroundJob
from tutor.library.study import Study
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import theme
from tutor.ui.widgets.board_overlays import Overlay, RingOverlay, SymbolOverlay


class NextMoveOverlays:
    """A dot is a move of this line. A ring leads to the same stones in another line."""

    def __init__(self, screen: Screen, study: Study, on_change: Callable[[], object]) -> None:
        self._screen, self._study, self._on_change = screen, study, on_change
        self._search: BackgroundJob | None = None
        self._elsewhere: dict[Point, MatchingNode] = {}

    def follow(self) -> None:
        study = self._study
        if self._search:
            self._search.cancel()
        self._elsewhere = {}
        if study.is_library:
            search = partial(known_moves, study.record, study.position)
            self._search = self._screen.run(search, self._found)

    def overlays(self) -> Iterator[Overlay]:
        """A game's one next move is not given away. A label already shows its move."""
        study, tree = self._study, self._study.record.tree
        own = [move for child in tree.children(study.node) if (move := tree.move(child))]
        shown = {*dict(study.note.labels), *dict(study.note.marks)}
        black_moved = study.record.color(study.node) is Color.BLACK
        color = theme.PAPER if black_moved else theme.INK
        if study.is_library or len(own) > 1:
            yield from (SymbolOverlay(move, "dot", color) for move in own if move not in shown)
        for move in self._elsewhere.keys() - shown.union(own):
            yield SymbolOverlay(move, "circle", color)
        if study.node in (4, 5) and study.node <= tree.main_length and study.record.opening:
            yield from map(RingOverlay, study.record.opening.offers)

    def _found(self, moves: dict[Point, MatchingNode]) -> None:
        self._elsewhere = moves
        self._on_change()
