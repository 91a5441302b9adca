"""The page before or after a run of exercises."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable, Sequence
from functools import partial

import ttkbootstrap as ttk

from tutor.ui.shell.navigation import Route
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import confetti, sounds, theme
from tutor.ui.widgets.controls import Panel, Paragraph, button, clear
from tutor.ui.widgets.faces import face
from tutor.ui.widgets.theme import px


class IntroOrResultPage(ttk.Frame):
    """Fills a screen with pictures, a few lines and what to do next. Put extras in `body`."""

    WIDTH, PICTURE = 620, 96

    def __init__(
        self, screen: Screen, pictures: Sequence[tuple[str, str]], title: str, *lines: str
    ) -> None:
        """`pictures` are pairs of an icon's name and its colour."""
        clear(screen)
        super().__init__(screen)
        self.pack(expand=True)
        panel = Panel(self, theme.CREAM, padding=28)
        panel.pack(fill="x")
        self._screen = screen
        self._banner = self._draw_banner(panel, pictures)
        for text, font in (
            (title, theme.DISPLAY),
            *((line, theme.LARGE) for line in lines if line),
        ):
            words = Paragraph(panel, text, font=font)
            words.configure(anchor="center", justify="center")
            words.pack(fill="x", pady=(px(10), 0))
        ttk.Frame(self, width=px(self.WIDTH)).pack()
        self.body, self._main, self._others = (ttk.Frame(self) for _row in range(3))
        self.body.pack()
        self._main.pack(pady=(px(18), px(10)))
        self._others.pack()

    def _draw_banner(self, panel: Panel, pictures: Sequence[tuple[str, str]]) -> tk.Canvas:
        width, pitch = px(self.WIDTH - 60), px(self.PICTURE + 16)
        banner = tk.Canvas(panel, width=width, height=pitch, highlightthickness=0)
        banner.configure(background=panel.fill)
        banner.pack()
        for at, (name, color) in enumerate(pictures):
            x = width / 2 + (at - (len(pictures) - 1) / 2) * pitch
            banner.create_image(x, pitch / 2, image=ttk.Icon(name, self.PICTURE, color))
        banner.create_image(0, pitch / 2, image=face("coach", 84, "calm"), anchor="w", tags="coach")
        return banner

    def celebrate(self) -> None:
        def later(milliseconds: int, action: Callable[[], object]) -> None:
            self._screen.later(milliseconds, lambda: self.winfo_exists() and action())

        sounds.play("win")
        self._banner.itemconfigure("coach", image=face("coach", 84, "glad"))
        later(60, lambda: confetti.throw_confetti(self._banner, later))

    def offer(self, text: str, action: Callable[[], object] | Route) -> None:
        """The first offer is the main one. A route opens in place of this screen."""
        if isinstance(action, Route):
            action = partial(self._screen.app.replace, action)
        if self._main.winfo_children():
            button(self._others, text, action).pack(side="left", padx=px(4))
        else:
            main = button(self._main, text, action, "primary big")
            main.pack()
            main.focus_set()


def star_row(earned: int, most: int) -> list[tuple[str, str]]:
    return [("star-fill", theme.GOLD if at < earned else theme.BORDER) for at in range(most)]
