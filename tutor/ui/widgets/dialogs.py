"""Modal dialogs. None blocks: each returns at once and calls back, so the engine keeps running."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import TypeVar

import ttkbootstrap as ttk

from tutor.i18n import _
from tutor.ui.widgets import controls, theme
from tutor.ui.widgets.controls import Paragraph, ScrollingText
from tutor.ui.widgets.theme import px

T = TypeVar("T")
Action = Callable[[], object]
_LONG_MESSAGE = 700  # characters; a longer one scrolls


class Dialog(tk.Toplevel):
    """A titled box: put widgets in `body`, then add buttons from left to right.

    Escape and the close box call `on_cancel`. It closes with the widget that is its parent.
    """

    def __init__(
        self,
        parent: tk.Misc,
        title: str,
        message: str = "",
        *,
        on_cancel: Action | None = None,
        width: int = 420,
    ) -> None:
        super().__init__(parent, background=theme.BORDER, padx=1, pady=1)
        self.withdraw()
        self.title(title)
        self.resizable(False, False)
        self._owner = parent.winfo_toplevel()
        self._earlier_focus = self.tk.call("focus", "-lastfor", self._owner)
        self._earlier_grab = self.tk.call("grab", "current", self)
        self._on_cancel = on_cancel
        self.first_focus: tk.Misc = self
        self.transient(self._owner)
        frame = ttk.Frame(self, padding=px(22))
        frame.pack(fill="both", expand=True)
        ttk.Frame(frame, width=px(width)).pack()
        ttk.Label(frame, text=title, font=theme.HEADING, wraplength=px(width)).pack(anchor="w")
        if len(message) > _LONG_MESSAGE:
            ScrollingText(frame, message, height=12).pack(fill="x", pady=(px(8), 0))
        elif message:
            Paragraph(frame, message, room=px(width) - 4).pack(fill="x", pady=(px(8), 0))
        self.body = ttk.Frame(frame)
        self.body.pack(fill="both", expand=True, pady=(px(8), px(12)))
        self._buttons = ttk.Frame(frame)
        self._buttons.pack(anchor="e")
        self.protocol("WM_DELETE_WINDOW", self.cancel)
        self.bind("<Escape>", lambda _event: self.cancel())
        self.bind("<Map>", self._take_over)
        self._opening = self.after_idle(self._appear)

    def add_button(
        self,
        text: str,
        action: Action | None = None,
        *,
        default: bool = False,
        danger: bool = False,
        closes: bool = True,
    ) -> ttk.Button:
        """Enter presses the `default` one. With `closes` off, the action calls `destroy` itself."""

        def press() -> None:
            if closes:
                self.destroy()
            if action:
                action()

        style = "danger" if danger else "primary" if default else "neutral"
        button = controls.button(self._buttons, text, press, style)
        button.configure(width=-8)
        button.pack(side="left", padx=(px(8), 0))
        if default:
            self.bind("<Return>", lambda event: self._press_default(event, button))
        return button

    def add_submit(self, text: str, action: Action, *, danger: bool = False) -> ttk.Button:
        """Cancel, and the default button. `action` calls `destroy` once it accepts the input."""
        self.add_button(_("Cancel"))
        return self.add_button(text, action, default=True, danger=danger, closes=False)

    def cancel(self) -> None:
        self.destroy()
        if self._on_cancel:
            self._on_cancel()

    def destroy(self) -> None:
        self.after_cancel(self._opening)
        super().destroy()
        with suppress(tk.TclError):  # either may have gone meanwhile
            if self._earlier_grab:
                self.tk.call("grab", self._earlier_grab)
            self.tk.call("focus", "-force", self._earlier_focus)

    def _press_default(self, event: tk.Event[tk.Misc], button: ttk.Button) -> None:
        if not isinstance(event.widget, tk.Text | ttk.Button):
            button.invoke()

    def _appear(self) -> None:
        self.update_idletasks()
        if self.winfo_exists():
            owner = self._owner
            x = owner.winfo_rootx() + (owner.winfo_width() - self.winfo_reqwidth()) // 2
            y = owner.winfo_rooty() + max(0, owner.winfo_height() - self.winfo_reqheight()) // 3
            self.geometry(f"+{x}+{y}")
            self.deiconify()

    def _take_over(self, event: tk.Event[tk.Misc]) -> None:
        if event.widget is self:
            with suppress(tk.TclError):  # another program may hold the pointer
                self.grab_set()
            self.first_focus.focus_force()


def tell(parent: tk.Misc, title: str, message: str, on_close: Action | None = None) -> Dialog:
    dialog = Dialog(parent, title, message, on_cancel=on_close)
    dialog.add_button(_("OK"), on_close, default=True)
    return dialog


def confirm(
    parent: tk.Misc, title: str, message: str, verb: str, action: Action, *, danger: bool = False
) -> Dialog:
    """Ask before an action. `verb` labels the button that does it."""
    dialog = Dialog(parent, title, message)
    dialog.add_button(_("Cancel"))
    dialog.add_button(verb, action, default=True, danger=danger)
    return dialog


def ask_about_changes(parent: tk.Misc, subject: str, save: Action, discard: Action) -> None:
    dialog = Dialog(parent, _("Save your changes?"), subject)
    dialog.add_button(_("Do not save"), discard)
    dialog.add_button(_("Cancel"))
    dialog.add_button(_("Save"), save, default=True)


def ask_text(
    parent: tk.Misc,
    title: str,
    prompt: str,
    on_answer: Callable[[str], object],
    *,
    initial: str = "",
) -> Dialog:
    dialog = Dialog(parent, title, prompt)
    entry = controls.entry(dialog.body, initial)
    entry.selection_range(0, "end")
    entry.pack(fill="x")
    dialog.first_focus = entry

    def answer() -> None:
        text = entry.get()
        dialog.destroy()
        on_answer(text)

    dialog.add_submit(_("OK"), answer)
    return dialog


def ask_choice(
    parent: tk.Misc,
    title: str,
    prompt: str,
    options: Mapping[T, str],
    on_answer: Callable[[T], object],
    *,
    verb: str = "",
) -> None:
    """The first of the options is chosen at the start."""
    dialog = Dialog(parent, title, prompt)
    choice = controls.DropDownChoice(dialog.body, options, next(iter(options)))
    choice.pack(fill="x")

    def answer() -> None:
        value = choice.value
        dialog.destroy()
        on_answer(value)

    dialog.add_submit(verb or _("OK"), answer)


class ProgressDialog(Dialog):
    """A bar with a Cancel button. Call `advance` as work goes on, and `destroy` when it ends."""

    def __init__(self, parent: tk.Misc, title: str, on_cancel: Action | None = None) -> None:
        super().__init__(parent, title, on_cancel=on_cancel)
        self._bar = ttk.Progressbar(self.body)
        self._bar.pack(fill="x", pady=px(6))
        self._detail = ttk.Label(self.body, foreground=theme.MUTED, wraplength=px(420))
        self._detail.pack(anchor="w")
        self.add_button(_("Cancel"), on_cancel)

    def advance(self, done: float, total: float, detail: str = "") -> None:
        if self.winfo_exists():
            self._bar.configure(maximum=total or 1, value=done)
            self._detail.configure(text=detail or f"{done / (total or 1):.0%}")
