"""Small widgets that give every screen the same look. The caller packs or grids them."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from tkinter.ttk import Widget
from typing import Any, Generic, TypeVar

import ttkbootstrap as ttk

from tutor.ui.widgets import styles, theme
from tutor.ui.widgets.chinese_line_breaks import wrap_chinese
from tutor.ui.widgets.keyboard import warn_of_mistyping
from tutor.ui.widgets.scrolling import add_scrollbar, wheel
from tutor.ui.widgets.theme import px

T = TypeVar("T")
W = TypeVar("W", bound=tk.Widget)
MenuItem = tuple[str, Callable[[], object] | None]


def button(
    parent: tk.Misc,
    text: str,
    command: Callable[[], object],
    style: str = "neutral",
    *,
    icon: str = "",
) -> ttk.Button:
    """`style` is "primary" for a screen's main action, "primary big", "link", "danger outline"."""
    widget = ttk.Button(parent, text=text, command=command, width=0)
    restyle(widget, style, icon, icon_only=not text)
    return widget


def restyle(widget: ttk.Button, style: str, icon: str = "", icon_only: bool = False) -> None:
    widget.configure(style=styles.button_style(style, icon, icon_only, surface_of(widget.master)))


def entry(parent: tk.Misc, text: str = "", *, secret: bool = False) -> ttk.Entry:
    field = ttk.Entry(parent, show="•" if secret else "")
    field.insert(0, text)
    if secret:
        warn_of_mistyping(field, theme.DANGER)
    return field


def set_text(field: ttk.Entry, text: str) -> None:
    field.delete(0, "end")
    field.insert(0, text)


def copy_to_clipboard(widget: tk.Misc, text: str) -> None:
    widget.clipboard_clear()
    widget.clipboard_append(text)


def surface_of(widget: tk.Misc | None) -> str:
    """The colour behind the children of a widget."""
    while widget and not isinstance(widget, Panel | tk.Toplevel):
        widget = widget.master
    return widget.fill if isinstance(widget, Panel) else theme.BACKGROUND


def label(
    parent: tk.Misc,
    text: str = "",
    font: str = theme.BODY,
    color: str = theme.INK,
    picture: Any = "",
) -> ttk.Label:
    """One line of text, with any `picture` on its left, that blends into a `Panel`."""
    widget = ttk.Label(parent, text=text, font=font, foreground=color, image=picture)
    widget.configure(background=surface_of(parent), compound="left" if picture else "none")
    return widget


def box(parent: tk.Misc) -> ttk.Frame:
    """A plain frame that blends into a `Panel`."""
    return ttk.Frame(parent, style=box_style(parent))


def box_style(parent: tk.Misc) -> str:
    return styles.plain_style(surface_of(parent))


def menu_button(
    parent: tk.Misc,
    text: str,
    items: Mapping[str, Callable[[], object]] | Callable[[], Iterable[MenuItem | None]],
    style: str = "",
) -> ttk.Menubutton:
    """Fixed actions by label, or a function that lists the items each time the menu opens.

    An item with no action is greyed out, and None is a separator.
    """
    opener = ttk.Menubutton(parent, text=text, width=0)
    opener.configure(style=style or styles.button_style("neutral", "chevron-down", False))
    opener.configure(compound="right")
    menu = ttk.Menu(opener, tearoff=False)

    def fill() -> None:
        menu.delete(0, "end")
        for item in items() if callable(items) else items.items():
            if item is None:
                menu.add_separator()
            elif item[1] is None:
                menu.add_command(label=item[0], state="disabled")
            else:
                menu.add_command(label=item[0], command=item[1])

    menu.configure(postcommand=fill)
    opener.configure(menu=menu)
    if not callable(items):
        fill()
    return opener


def clear(parent: tk.Misc) -> None:
    for child in parent.winfo_children():
        child.destroy()


def enable(widget: Widget, enabled: object) -> None:
    widget.state(["!disabled" if enabled else "disabled"])


def pack_if(widget: tk.Widget, wanted: object, **options: Any) -> None:
    """Show or hide a packed widget."""
    if not wanted:
        widget.pack_forget()
    elif not widget.winfo_manager():
        widget.pack(**options)


class Header(ttk.Frame):
    """A screen's title, a muted line under it, and `actions`: a frame for buttons on the right.

    It packs itself.
    """

    def __init__(self, parent: tk.Misc, title: str, subtitle: str = "") -> None:
        super().__init__(parent, padding=(0, 0, 0, px(10)))
        self.actions = ttk.Frame(self)
        self.actions.pack(side="right", padx=(px(12), 0))
        self.title = Paragraph(self, title, font=theme.TITLE)
        self.title.pack(fill="x")
        self.subtitle = Paragraph(self, subtitle, muted=True)
        if subtitle:
            self.subtitle.pack(fill="x")
        self.pack(fill="x")


class Card(ttk.Frame):
    """A bordered group, with a heading packed at its top if it has a title. Fill `body`."""

    def __init__(self, parent: tk.Misc, title: str = "", padding: int = 12) -> None:
        style = styles.panel_style(theme.BACKGROUND, theme.BORDER)
        super().__init__(parent, style=style, padding=px(padding))
        if title:
            ttk.Label(self, text=title, font=theme.BOLD).pack(anchor="w", pady=(0, px(4)))
        self.body = ttk.Frame(self)
        self.body.pack(fill="both", expand=True)


class Panel(ttk.Frame):
    """A coloured area with round corners. Fill it with `label`, `Paragraph`, `button` and `box`."""

    def __init__(self, parent: tk.Misc, fill: str = theme.PAPER, padding: int = 14) -> None:
        super().__init__(parent, padding=px(padding))
        self.paint(fill)

    def paint(self, fill: str) -> None:
        """What is in it already keeps its own background."""
        self.fill, edge = fill, theme.BORDER if fill == theme.PAPER else fill
        self.configure(style=styles.panel_style(fill, edge, surface_of(self.master)))


class Paragraph(ttk.Label):
    """A label that wraps to the width it is given. Pack it with fill="x" or grid it "ew".

    With `room`, the width that it expects, it has its full height before it is shown.
    """

    def __init__(
        self,
        parent: tk.Misc,
        text: str = "",
        *,
        muted: bool = False,
        font: str = theme.BODY,
        room: int = 0,
    ) -> None:
        color = theme.MUTED if muted else theme.INK
        super().__init__(parent, text=text, font=font, foreground=color, anchor="nw", width=1)
        self.configure(background=surface_of(parent))
        self._words = self._wrapped = text
        self._room = 0
        self._wrap_to(room)
        self.bind("<Configure>", self._resized)

    @property
    def words(self) -> str:
        """The text, without the line breaks that were added to fit it."""
        shown = str(self.cget("text"))
        return self._words if shown == self._wrapped else shown

    def set(self, text: str, color: str | None = None) -> None:
        self._words = self._wrapped = text
        if self._room:
            measure = partial(self.tk.call, "font", "measure", self.cget("font"))
            self._wrapped = wrap_chinese(text, self._room, measure)
        self.configure(text=self._wrapped)
        if color:
            self.configure(foreground=color)

    def _resized(self, event: tk.Event[Any]) -> None:
        self._wrap_to(max(px(40), event.width - 4))  # 4 for the label's own border

    def _wrap_to(self, room: int) -> None:
        if self._room != room:
            self._room = room
            self.configure(wraplength=room)
            self.set(self.words)


class ScrollingText(ttk.Frame):
    """Read-only text that scrolls and can be copied."""

    def __init__(self, parent: tk.Misc, text: str = "", height: int = 6) -> None:
        super().__init__(parent)
        self.text = tk.Text(self, wrap="word", height=height, width=1, font=theme.BODY)
        self.text.configure(relief="flat", highlightthickness=0, padx=px(8), pady=px(6))
        self.text.configure(background=theme.PAPER, foreground=theme.INK)
        self.text.grid(row=0, column=0, sticky="nsew")
        add_scrollbar(self, self.text)
        self.set(text)

    def set(self, text: str) -> None:
        self.text.configure(state="normal")
        self.text.replace("1.0", "end", text)
        self.text.configure(state="disabled")


class DropDownChoice(ttk.Combobox, Generic[T]):
    """A drop-down list of values, each with a label."""

    def __init__(
        self,
        parent: tk.Misc,
        options: Mapping[T, str],
        value: T,
        on_change: Callable[[T], object] | None = None,
        width: int = 14,
    ) -> None:
        super().__init__(parent, state="readonly", width=width, height=16)
        theme.darken_disabled(self.cget("style") or "TCombobox")
        self._on_change = on_change
        self.set_options(options, value)
        self.bind("<<ComboboxSelected>>", self._changed)
        # Scrolling a panel must not change whichever list passes under the pointer.
        wheel(self, lambda _step: "break")

    def set_options(self, options: Mapping[T, str], value: T) -> None:
        self._values = list(options)
        self.configure(values=list(options.values()))
        self.value = value

    @property
    def value(self) -> T:
        return self._values[self.current()]

    @value.setter
    def value(self, value: T) -> None:
        if self._values:
            self.current(self._values.index(value) if value in self._values else 0)

    def _changed(self, _event: object) -> None:
        self.selection_clear()
        if self._on_change:
            self._on_change(self.value)


class Switch(ttk.Checkbutton):
    """An on-off toggle."""

    def __init__(
        self,
        parent: tk.Misc,
        text: str,
        value: bool = False,
        on_change: Callable[[bool], object] | None = None,
    ) -> None:
        self.variable = tk.BooleanVar(parent, value)
        super().__init__(
            parent,
            text=text,
            variable=self.variable,
            bootstyle=f"@{surface_of(parent)} round toggle",
            command=lambda: on_change and on_change(self.value),
        )
        theme.darken_disabled(self.cget("style"))

    @property
    def value(self) -> bool:
        return self.variable.get()

    @value.setter
    def value(self, value: bool) -> None:
        self.variable.set(value)


class Form(ttk.Frame):
    """Rows of a label and a control. Make the control with the form as its parent."""

    def __init__(self, parent: tk.Misc) -> None:
        super().__init__(parent)
        self.columnconfigure(1, weight=1)

    def add(self, label: str, control: W) -> W:
        row = self.grid_size()[1]
        ttk.Label(self, text=label).grid(row=row, column=0, sticky="w", padx=(0, px(12)))
        control.grid(row=row, column=1, sticky="ew", pady=px(2))
        return control

    def add_entry(self, label: str, text: str = "", *, secret: bool = False) -> ttk.Entry:
        return self.add(label, entry(self, text, secret=secret))

    def add_choice(
        self,
        label: str,
        options: Mapping[T, str],
        value: T,
        on_change: Callable[[T], object] | None = None,
    ) -> DropDownChoice[T]:
        return self.add(label, DropDownChoice(self, options, value, on_change))


def pack_row(*widgets: tk.Widget, side: str = "left") -> None:
    """Side by side, in the order given, against the left or the right edge."""
    for widget in widgets if side == "left" else reversed(widgets):
        if side == "left":
            widget.pack(side="left", padx=(0, px(6)))
        else:
            widget.pack(side="right", padx=(px(6), 0))


def grid_evenly(widgets: Iterable[tk.Widget], columns: int, gap: int = 2) -> None:
    """Fill their parent row by row, in columns of one width."""
    for index, widget in enumerate(widgets):
        widget.master.columnconfigure(tuple(range(columns)), weight=1, uniform="even")
        row, column = divmod(index, columns)
        widget.grid(row=row, column=column, sticky="ew", padx=px(gap), pady=px(gap))


def halves(parent: tk.Misc, weights: tuple[int, int] = (1, 1)) -> tuple[ttk.Frame, ttk.Frame]:
    """Two frames side by side, which share all the room that is left."""
    both = ttk.Frame(parent)
    both.pack(fill="both", expand=True)
    both.rowconfigure(0, weight=1)
    left, right = ttk.Frame(both), ttk.Frame(both)
    for column, frame in enumerate((left, right)):
        both.columnconfigure(column, weight=weights[column], uniform="halves")
        frame.grid(row=0, column=column, sticky="nsew", padx=(px(14 * column), 0))
    return left, right


def toolbar(parent: tk.Misc, *, bottom: bool = False) -> ttk.Frame:
    if bottom:
        return row(parent, "bottom", 8)
    bar = ttk.Frame(parent)
    bar.pack(fill="x", pady=(0, px(8)))
    return bar


def row(parent: tk.Misc, side: Any = "top", gap: int = 6) -> ttk.Frame:
    frame = ttk.Frame(parent)
    frame.pack(side=side, fill="x", pady=(px(gap), 0))
    return frame


def icon_button(
    parent: tk.Misc, icon: str, tip: str, command: Callable[[], object], side: Any = "left"
) -> ttk.Button:
    widget = button(parent, "", command, icon=icon)
    widget.configure(text=tip, compound="image")  # the text is for screen readers and tests
    widget.pack(side=side, padx=(0, px(3)), fill="y")
    ttk.ToolTip(widget, text=tip)
    return widget


def tool_button(
    parent: tk.Misc, text: str, tool: str, chosen: tk.StringVar, command: Callable[[], object]
) -> ttk.Radiobutton:
    style = "primary outline toolbutton"
    return ttk.Radiobutton(
        parent, text=text, value=tool, variable=chosen, command=command, bootstyle=style
    )


def iconify(choice: ttk.Radiobutton, icon: str) -> ttk.Radiobutton:
    choice.configure(style=theme.with_icon(str(choice.cget("style")), icon, 14, True))
    return choice
