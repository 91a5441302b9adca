"""What the lesson's screens share. They poll what the network's thread has heard."""

import tkinter as tk
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from gomoku import Point
from tutor.classroom.live.errors import LiveError
from tutor.classroom.live.messages import VoteCount
from tutor.common.game_words import letters_of
from tutor.ui.shell.app import POLL_MILLISECONDS, App
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import theme
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.board_and_panel import BoardAndPanel
from tutor.ui.widgets.board_overlays import HeatPatch, Overlay, RingOverlay, TextOverlay
from tutor.ui.widgets.controls import Panel, Paragraph
from tutor.ui.widgets.theme import px

T = TypeVar("T")

SIDE_WIDTH = 360


class Poller:
    """Calls `draw` now, and whenever `look` gives something new, for as long as `widget` lives."""

    def __init__(self, widget: tk.Misc, look: Callable[[], object], draw: Callable[[], object]):
        self._widget, self._look, self._draw = widget, look, draw
        self._seen: object = self
        self._timer = ""
        widget.bind("<Destroy>", lambda _event: widget.after_cancel(self._timer), add=True)
        self._poll()

    def _poll(self) -> None:
        self._timer = self._widget.after(POLL_MILLISECONDS, self._poll)
        if (seen := self._look()) != self._seen:
            self._seen = seen
            self._draw()


class BaseLessonBar(Panel):
    """Stays under every screen for as long as the user is in a lesson."""

    def __init__(self, app: App) -> None:
        super().__init__(app.root, theme.SKY, padding=4)
        self.app = app
        self.status = Paragraph(self)
        self.status.configure(anchor="w")
        self.status.pack(side="left", fill="both", expand=True, padx=px(10))
        app.state.lesson_bar = self

    def close(self) -> None:
        self.destroy()

    def appear(self, wanted: object) -> None:
        if not wanted:
            self.pack_forget()
        elif not self.winfo_manager():
            self.pack(side="bottom", fill="x", padx=px(8), pady=(0, px(4)), before=self.app.content)


class BaseLiveBoardScreen(Screen):
    """A board at full height, and beside it a column to fill: `side`."""

    def __init__(self, app: App, on_play: Callable[..., object] | None = None) -> None:
        super().__init__(app, padding=12)
        view = BoardAndPanel(self, on_play, SIDE_WIDTH)
        self.board, self.side = view.board, view.panel


def lesson_bar(app: App, kind: type[T]) -> T:
    """The bar of the lesson that this user is in."""
    if not isinstance(bar := app.state.lesson_bar, kind):
        raise LiveError("The lesson is over.")
    return bar


def within(widget: object, kind: type[T]) -> Iterator[T]:
    """The widgets of a kind that are inside this one."""
    for child in widget.children.values() if isinstance(widget, tk.Misc) else ():
        yield from [child] if isinstance(child, kind) else within(child, kind)


def board_on(app: App) -> BoardView | None:
    """The largest board of the current screen."""
    boards = [each for each in within(app.screen, BoardView) if each.winfo_viewable()]
    return max(boards, key=BoardView.winfo_width, default=None)


def marks_of(
    lit: Iterable[Point],
    lettered: Sequence[Point],
    tally: Iterable[VoteCount] = (),
    right: Sequence[Point] = (),
) -> list[Overlay]:
    """A board's own marks, the class's answers as a heat map, and the right ones in green."""
    counts = {each.point: each.count for each in tally if each.point and each.count}
    texts = letters_of(lettered)
    texts = dict.fromkeys(right, "√") | texts
    colors = dict.fromkeys(right, theme.SUCCESS)
    most = max(counts.values(), default=1)
    return [
        *map(RingOverlay, lit),
        *(
            TextOverlay(p, text, colors.get(p, theme.INFO))
            for p, text in texts.items()
            if p not in counts
        ),
        *(
            HeatPatch(p, count / most, str(count), colors.get(p, theme.INFO))
            for p, count in counts.items()
        ),
        *(RingOverlay(point, theme.SUCCESS) for point in right),
    ]
