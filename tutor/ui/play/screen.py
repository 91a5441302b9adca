"""The main screen."""

from gomoku import Point, Position
from tutor.ui.app import App
from tutor.ui.board import BoardView
from tutor.ui.screen import Screen


class PlayScreen(Screen):
    def __init__(self, app: App, position: Position | None = None, **_terms: object) -> None:
        super().__init__(app)
        self.board = BoardView(self, self._play)
        self.board.pack(fill="both", expand=True)
        self.board.show(position or Position())

    def _play(self, point: Point) -> None:
        self.board.show(self.board.position.play(point))
