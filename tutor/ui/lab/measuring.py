"""What the pages that measure for minutes share: one button, a seed and a progress bar."""

from __future__ import annotations

from typing import Any

import ttkbootstrap as ttk

from tutor.jobs.engine_worker import Job
from tutor.ui.lab.page import BaseLabPage
from tutor.ui.lab.pickers import seed_choice
from tutor.ui.shell.app import App
from tutor.ui.widgets.controls import button
from tutor.ui.widgets.theme import px


class BaseMeasuringPage(BaseLabPage):
    """Override `start` and `refresh`."""

    def __init__(self, app: App) -> None:
        super().__init__(app, has_position=False)

    def start(self) -> None:
        """Called by the button, to `collect` the page's results."""

    def refresh(self) -> None:
        """Called when a result has come, and when the work starts or ends."""

    def add_controls(self, row: ttk.Frame, total: int) -> None:
        """`total` is the number of results in a whole run."""
        self.start_button = button(row, "", self._start_or_stop, "primary")
        for widget in (self.start_button, seed_choice(row, self.lab.seed, self.lab.set_seed)):
            widget.pack(side="left", padx=(0, px(6)))
        self.progress = ttk.Progressbar(row, maximum=total)
        self.progress.pack(fill="x", expand=True)

    def collect(self, results: list[Any], job: Job, name: str, lane: str = "main") -> None:
        """Run `job(context, name, seed)`, and add whatever it reports to `results`."""

        def add(result: object) -> None:
            results.append(result)
            self.refresh()

        self.ask(
            job,
            *(name, self.lab.seed),
            on_progress=add,
            on_done=lambda _result: self.refresh(),
            on_error=self._fail,
            lane=lane,
        )

    def _start_or_stop(self) -> None:
        (self.cancel_requests if self.is_waiting else self.start)()
        self.refresh()

    def _fail(self, error: Exception) -> None:
        self.cancel_requests()
        self.refresh()
        self.app.report(error)
