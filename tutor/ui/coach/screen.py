"""The review screen: loads a stored review or has one made, and then shows its report."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from pathlib import Path
from tkinter import filedialog
from typing import Any

import ttkbootstrap as ttk

from gomoku import Color, Point, Position
from storage import StorageError
from tutor.coach import review_page
from tutor.coach.review import Review
from tutor.coach.review_store import Reviews, Subject, review_job
from tutor.coach.sentences import side_name
from tutor.data.games import Games
from tutor.i18n import _, explain
from tutor.ui.coach.report import Report
from tutor.ui.shell.app import App
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import dialogs, theme
from tutor.ui.widgets.board import BoardView
from tutor.ui.widgets.controls import Header, MenuItem, Paragraph, button, menu_button
from tutor.ui.widgets.theme import px


class ReviewScreen(Screen):
    """Reviews the saved game `game_id`, or the game that ends in `position`, at move `number`."""

    def __init__(
        self,
        app: App,
        position: Position | None = None,
        owner_id: str | None = None,
        number: int | None = None,
        **details: Any,
    ) -> None:
        super().__init__(app, padding=12)
        self._reviews = Reviews(app.session, owner_id)
        self._is_own = owner_id in (None, app.session.id)
        if position:
            self._subject = Subject(position, **details)
        else:
            game_id = details["game_id"]
            self._subject = Subject.of(Games(app.session, owner_id).load(game_id), game_id)
        self._first_number = number
        self.report: Report | None = None
        self.board = BoardView(self, self._click, arrow_keys=False)
        self.board.hover = False
        self.board.show(self._subject.final)
        self.board.pack(side="left", fill="y", padx=(0, px(14)))
        self.bind("<Configure>", self._keep_board_square)
        self._header = Header(self, _("Review"))
        self._header.configure(padding=0)
        self._header.pack(fill="x")
        caption = f"{self._subject.players()} · {self._subject.caption()}"
        Paragraph(self, caption, muted=True).pack(fill="x", pady=(0, px(4)))
        self._waiting = ttk.Frame(self)
        self._waiting.pack(fill="x", pady=px(60), padx=px(40))
        self.run(self._load, self._loaded)

    def remember(self) -> dict[str, Any]:
        return self.arguments | ({"number": self.report.number} if self.report else {})

    def _keep_board_square(self, _event: object) -> None:
        side = min(self.winfo_height() - px(24), self.winfo_width() * 0.48)
        self.board.configure(width=max(px(200), round(side)))

    def _load(self) -> Review | None:
        with suppress(StorageError):  # Saving the new review will say what is wrong.
            return self._reviews.load(self._subject.final)
        return None

    def _loaded(self, review: Review | None) -> None:
        if review:
            self._present(review)
            return
        text = _("The coach is looking at every move…")
        ttk.Label(self._waiting, text=text, font=theme.LARGE).pack()
        bar = ttk.Progressbar(self._waiting, maximum=max(1, len(self._subject.final.moves)))
        bar.pack(fill="x", pady=px(12))
        button(self._waiting, _("Cancel"), self.app.back).pack()
        self.submit(
            review_job,
            self._subject.final,
            on_done=self._present,
            on_progress=lambda progress: bar.configure(value=progress[0]),
        )

    def _present(self, review: Review) -> None:
        self._keep(review)
        self._waiting.destroy()
        student = self._subject.student
        self.report = report = Report(self, self.board, review, student, self._play_from)
        report.pack(fill="both", expand=True)
        actions = self._header.actions
        menu_button(actions, _("More"), partial(self._more, review)).pack(side="left")
        if review.mistakes(student):
            text = _("Retry my mistakes") if self._is_own else _("Try the mistakes")
            retry = button(actions, text, partial(self._retry, review), "primary")
            retry.pack(side="left", padx=(px(6), 0))
        self.key("<Left>", partial(report.step, -1))
        self.key("<Right>", partial(report.step, 1))
        self.key("<Home>", partial(report.go_to, 0))
        self.key("<End>", partial(report.go_to, len(review.moves)))
        self.key("<Escape>", report.close_proof)
        first = self._first_number
        report.go_to(review.first_to_show(student) if first is None else first)

    def _more(self, review: Review) -> list[MenuItem]:
        position, show = self.board.position, self.app.show
        lab = None if position.outcome else partial(show, "lab", position=position)
        return [
            (_("Save as a web page…"), partial(self._save_page, review)),
            (_("Study this position"), partial(show, "study", position=position)),
            (_("Open in lab"), lab),
        ]

    def _keep(self, review: Review) -> None:
        """The app owns this task, so that leaving the screen cannot lose the result."""
        app, save = self.app, partial(self._reviews.keep, self._subject, review)
        app.background.start(
            lambda _context: save(),
            lambda _result: None,
            lambda error: app.toast(explain(error), "warning"),
        )

    def _click(self, point: Point) -> None:
        if self.report:
            self.report.click(point)

    def _play_from(self, position: Position) -> None:
        self.app.show("play", position=position, side=position.to_move)

    def _retry(self, review: Review) -> None:
        sides = [side for side in Color if review.mistakes(side)]
        start = partial(self.app.show, "retry", review=review)
        if self._subject.student or len(sides) == 1:
            start(side=self._subject.student or sides[0])
            return
        dialog = dialogs.Dialog(self, _("Whose mistakes?"), _("Choose the side to practise."))
        for side in sides:
            dialog.add_button(side_name(side), partial(start, side=side))

    def _save_page(self, review: Review) -> None:
        name = filedialog.asksaveasfilename(
            parent=self,
            initialfile="review.html",
            defaultextension=".html",
            filetypes=[(_("Web page"), "*.html")],
        )
        if name:
            saved = _("Saved as {path}").format(path=name)
            self.run(
                partial(review_page.write, Path(name), [(self._subject, review)]),
                lambda _result: self.app.toast(saved, "success"),
            )
