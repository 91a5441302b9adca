"""The row of controls that narrows the list of records."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable, Iterable
from typing import Any

import ttkbootstrap as ttk

from gomoku import OPENINGS
from records import GameFilter, RecordError, Result, parse_date
from tutor.common.game_words import opening_name
from tutor.i18n import _
from tutor.ui.library.captions import result_names
from tutor.ui.widgets.controls import DropDownChoice
from tutor.ui.widgets.theme import px

_MOST_TAGS = 500


class FilterBar(ttk.Frame):
    """`values` is what was typed and chosen, to build the same bar again."""

    def __init__(
        self, parent: tk.Misc, values: dict[str, Any], on_change: Callable[[], object]
    ) -> None:
        super().__init__(parent)
        self._texts: dict[str, tk.StringVar] = {}
        self._entries: dict[str, ttk.Entry] = {}
        for name, label, width in (
            ("text", _("Search"), 10),
            ("since", _("Since"), 10),
            ("until", _("Until"), 10),
        ):
            ttk.Label(self, text=label).pack(side="left", padx=(0, px(4)))
            self._texts[name] = text = tk.StringVar(self, values.get(name, ""))
            self._entries[name] = entry = ttk.Entry(self, textvariable=text, width=width)
            entry.pack(side="left", fill="x", expand=name == "text", padx=(0, px(8)))
            text.trace_add("write", lambda *_details: on_change())
            is_date = name != "text"
            tip = _("A year, a month or a day, such as 2030-07-01")
            words = _("A player, a title, an event, a tag or an opening")
            ttk.ToolTip(entry, text=tip if is_date else words)
        results: dict[frozenset[Result | None], str] = {frozenset(): _("Any result")}
        results |= {frozenset({result}): name for result, name in result_names().items()}
        openings = {"": _("Any opening")}
        openings |= {each.code: opening_name(each, coded=True) for each in OPENINGS}
        tag = values.get("tag", "")
        options: dict[str, dict[Any, str]] = {
            "results": results,
            "opening": openings,
            "tag": {tag: tag} | {"": _("Any tag")},
        }
        self._choices = {
            name: DropDownChoice(
                self, choices, values.get(name, ""), lambda _value: on_change(), width=12
            )
            for name, choices in options.items()
        }
        for choice in self._choices.values():
            choice.pack(side="left", padx=(px(4), 0))

    @property
    def values(self) -> dict[str, Any]:
        typed = {name: text.get() for name, text in self._texts.items()}
        return typed | {name: choice.value for name, choice in self._choices.items()}

    @property
    def search(self) -> ttk.Entry:
        return self._entries["text"]

    def offer_tags(self, tags: Iterable[str]) -> None:
        choice = self._choices["tag"]
        names = sorted({*tags, choice.value} - {""})[:_MOST_TAGS]
        choice.set_options({"": _("Any tag")} | {name: name for name in names}, choice.value)

    def wanted(self) -> GameFilter:
        """A date that cannot be read yet turns red and does not filter."""
        values = self.values
        for name in ("since", "until"):
            try:
                values[name] = parse_date(values[name])
                self._entries[name].configure(bootstyle="default")
            except RecordError:
                values[name] = ""
                self._entries[name].configure(bootstyle="danger")
        return GameFilter(**values)
