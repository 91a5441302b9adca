"""The parts of the shell round the screen: the top bar, the engine's progress and the toast."""

from __future__ import annotations

import math
import tkinter as tk
from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate
from textwrap import shorten

import ttkbootstrap as ttk

from tutor import i18n
from tutor.data.settings import SOUND_ON
from tutor.i18n import _, explain
from tutor.jobs.engine_process import EngineStatus
from tutor.ui.shell.navigation import Route, TopBarAppProtocol
from tutor.ui.shell.routes import TABS, AccountRoute
from tutor.ui.widgets import sounds, styles, theme
from tutor.ui.widgets.controls import MenuItem, Paragraph, clear, menu_button, pack_if
from tutor.ui.widgets.shortening import shortened
from tutor.ui.widgets.theme import px

# Each language is offered in its own words.
_OTHER_LANGUAGE = {"en": ("zh", "中文"), "zh": ("en", "English")}
_NAME_LENGTH = 14
_TOAST_COLORS = {
    "dark": theme.BAR,
    "success": theme.PRIMARY,
    "warning": "#8a5200",
    "danger": theme.DANGER,
}


def bar_button(parent: tk.Misc, text: str, icon: str, command: Callable[[], object]) -> ttk.Button:
    return ttk.Button(parent, text=text, style=_bar_style(icon), command=command)


def _bar_style(icon: str) -> str:
    return theme.with_icon(styles.bar_style(), icon, 16)


class TopBar(ttk.Frame):
    """Back, the tabs, the sound, Help, the language and the account.

    A menu after the tabs holds those that this user does not need yet. A narrow window drops the
    tabs' icons, and then moves the last tabs into that menu too.
    """

    def __init__(self, parent: tk.Misc, app: TopBarAppProtocol) -> None:
        super().__init__(parent, style=styles.plain_style(theme.BAR), padding=(px(8), px(5)))
        self._app = app
        self._built_for: object = None
        self._tabs: dict[Route, ttk.Button] = {}
        self._widths: dict[Route, int] = {}
        self._taken = 0
        self._offered: list[Route] = []
        self._hidden: list[Route] = []
        self.bind("<Configure>", lambda _event: self._fit())

    def refresh(self) -> None:
        app = self._app
        offered = [it for it, tab in TABS.items() if app.signed_in and tab.is_for(app.session)]
        in_sight = [it for it in offered if TABS[it].is_in_sight(app.session)]
        if self._built_for != (wanted := (i18n.language(), app.session, offered, in_sight)):
            self._built_for, self._offered = wanted, offered
            self._build(in_sight)
        self._back.state(["!disabled" if app.can_go_back else "disabled"])
        for route, tab in {**self._tabs, AccountRoute(): self._account}.items():
            tab.state(["selected" if isinstance(app.tab, type(route)) else "!selected"])
        self._fit()

    def _build(self, in_sight: list[Route]) -> None:
        app = self._app
        clear(self)
        self._back = bar_button(self, _("Back"), "arrow-left", app.back)
        self._back.pack(side="left", padx=(0, px(10)))
        name = _("Guest") if app.session.is_guest else app.session.name
        name = shortened(name, _NAME_LENGTH)
        self._account = bar_button(
            self, name, "person-circle", partial(app.open_tab, AccountRoute())
        )
        pack_if(self._account, app.signed_in, side="right")
        code, label = _OTHER_LANGUAGE[i18n.language()]
        bar_button(self, label, "translate", partial(app.set_language, code)).pack(side="right")
        guides = menu_button(self, _("Help"), app.help_items(), _bar_style("question-circle"))
        guides.configure(compound="left")
        guides.pack(side="right")
        self._sound = ttk.Button(self, command=self._toggle_sound)
        self._sound.pack(side="right")
        self._show_sound()
        self._more = menu_button(self, _("Advanced"), self._menu_items, _bar_style("chevron-down"))
        self._taken = px(30) + sum(child.winfo_reqwidth() for child in self.winfo_children())
        self._tabs = {
            route: bar_button(self, _(tab.title), tab.icon, partial(app.open_tab, route))
            for route, tab in TABS.items()
            if route in in_sight
        }
        self._widths = {route: tab.winfo_reqwidth() + px(2) for route, tab in self._tabs.items()}

    def _fit(self) -> None:
        if not self._tabs:
            return
        room = self.winfo_width() - self._taken if self.winfo_width() > 1 else math.inf
        narrow = sum(self._widths.values()) > room
        for tab in self._tabs.values():
            tab.configure(compound="text" if narrow else "left")
        ends = accumulate(tab.winfo_reqwidth() + px(2) for tab in self._tabs.values())
        fitting = [route for route, end in zip(self._tabs, ends, strict=True) if end <= room]
        self._hidden = [route for route in self._offered if route not in fitting]
        self._more.pack_forget()
        for route, tab in self._tabs.items():
            pack_if(tab, route not in self._hidden, side="left", padx=px(1))
        self._more.pack(side="left")
        is_advanced = all(TABS[route].shown == "advanced" for route in self._hidden)
        self._more.configure(text=_("Advanced") if is_advanced else _("More"))
        hides_current = isinstance(self._app.tab, tuple(map(type, self._hidden)))
        self._more.state(["selected" if hides_current else "!selected"])

    def _menu_items(self) -> Iterator[MenuItem | None]:
        app = self._app
        for route in self._hidden:
            yield _(TABS[route].title), partial(app.open_tab, route)
        if self._hidden:
            yield None
        text = _("Hide advanced tools") if app.shows_advanced else _("Show advanced tools")
        yield text, partial(app.show_advanced, not app.shows_advanced)

    def _toggle_sound(self) -> None:
        self._app.save_setting(SOUND_ON, sounds.muted)
        self._show_sound()
        sounds.play("stone")

    def _show_sound(self) -> None:
        sounds.muted = not self._app.session.settings.get(SOUND_ON)
        icon, text = (
            ("volume-mute", _("Sound off")) if sounds.muted else ("volume-up", _("Sound on"))
        )
        self._sound.configure(text=text, style=_bar_style(f"{icon}-fill"), compound="image")


class EngineCompilingBar(ttk.Frame):
    """Shown at the foot of the window while the engine compiles, or if it could not."""

    PATIENCE_POLLS = 130  # about two seconds: loading a compiled engine needs no notice

    def __init__(self, parent: tk.Misc) -> None:
        super().__init__(parent, padding=(px(16), px(2), px(16), px(6)))
        self._progress = ttk.Progressbar(self, length=px(160))
        self._progress.pack(side="left")
        self._label = ttk.Label(self, font=theme.SMALL, foreground=theme.MUTED)
        self._label.pack(side="left", padx=px(10))
        self._shown: object = None
        self._polls = 0

    def follow(self, status: EngineStatus, started: bool, before: tk.Misc) -> None:
        self._polls = self._polls + 1 if started and not status.ready else 0
        visible = bool(status.problem) or self._polls > self.PATIENCE_POLLS
        if self._shown == (wanted := (status, visible, i18n.language())):
            return
        self._shown = wanted
        if not visible:
            self.pack_forget()
            return
        if status.problem:
            text = _("The engine could not start: {cause}").format(cause=explain(status.problem))
        else:
            text = _("Preparing the engine. The first start takes about a minute.")
        self._label.configure(text=shorten(text, 200))
        self._progress.configure(maximum=max(1, status.total), value=status.done)
        self.pack(side="bottom", fill="x", before=before)


class SaveFailedBar(tk.Frame):
    """Stays at the foot of the window for as long as a game or an answer exists only in memory."""

    def __init__(self, parent: tk.Misc, save_copy: Callable[[], object]) -> None:
        color = _TOAST_COLORS["warning"]
        super().__init__(parent, background=color, padx=px(16), pady=px(5))
        self._copy = ttk.Button(self, bootstyle="light", command=save_copy)
        self._copy.pack(side="right", padx=(px(12), 0))
        self._label = Paragraph(self)
        self._label.configure(background=color, foreground=theme.PAPER)
        self._label.pack(side="left", fill="x", expand=True)
        self._shown = ""

    def follow(self, problem: Exception | None, before: tk.Misc) -> None:
        text = ""
        if problem:
            text = _("Your work is not saved yet, but it is kept in memory. {cause}")
            text = text.format(cause=explain(problem))
        if text == self._shown:
            return
        self._shown = text
        self._label.set(text)
        self._copy.configure(text=_("Save a copy…"))
        pack_if(self, text, side="bottom", fill="x", before=before)


class Toast(tk.Frame):
    """One passing note at a time, clear of the buttons. A click dismisses it."""

    def __init__(self, parent: tk.Misc) -> None:
        super().__init__(parent, padx=px(16), pady=px(8))
        self._timer = ""
        self.text = ""

    def show(self, text: str, kind: str, action: tuple[str, Callable[[], object]] | None) -> None:
        self.hide()
        self.text, color = text, _TOAST_COLORS.get(kind, theme.BAR)
        self.configure(background=color)
        label = tk.Label(self, text=text, bg=color, fg=theme.PAPER, font=theme.BODY)
        label.configure(wraplength=px(620), justify="left")
        label.pack(side="left")
        label.bind("<Button-1>", lambda _event: self.hide())
        if action:
            command = partial(self._act, action[1])
            button = ttk.Button(self, text=action[0], bootstyle="light", command=command)
            button.pack(side="left", padx=(px(14), 0))
        self.place(relx=0.5, rely=1, y=-px(28), anchor="s")
        self.lift()
        self._timer = self.after(1, self._keep_clear, (9000 if action else 3000) + 50 * len(text))

    def _keep_clear(self, time_left: int) -> None:
        """The screen below may change, so its buttons are looked for again and again."""
        if time_left <= 0:
            self.hide()
            return
        left, right = self.winfo_rootx(), self.winfo_rootx() + self.winfo_width()
        floor, height, rise = _foot(self.master), self.winfo_height(), px(28)
        for each in sorted(self._buttons_in(self.master), key=_foot, reverse=True):
            is_in_line = left <= each.winfo_rootx() + each.winfo_width() // 2 <= right
            if is_in_line and _foot(each) > floor - rise - height:
                rise = max(rise, floor - each.winfo_rooty() + px(4))
        # Any higher, it would hide the middle of a board.
        self.place(y=-rise if rise < self.master.winfo_height() // 3 else -px(28))
        self._timer = self.after(250, self._keep_clear, time_left - 250)

    def _buttons_in(self, parent: tk.Misc) -> Iterator[tk.Misc]:
        for child in parent.children.values():
            if child is not self and not isinstance(child, tk.Wm) and child.winfo_ismapped():
                is_button = child.winfo_class().lower().endswith("button")
                yield from [child] if is_button else self._buttons_in(child)

    def _act(self, action: Callable[[], object]) -> None:
        self.hide()
        action()

    def hide(self) -> None:
        if self._timer:
            self.after_cancel(self._timer)
        self._timer = self.text = ""
        self.place_forget()
        clear(self)


def _foot(widget: tk.Misc) -> int:
    return widget.winfo_rooty() + widget.winfo_height()
