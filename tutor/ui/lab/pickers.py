"""Pickers for a player and its switches, a fair pair, a budget and a seed."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import ttkbootstrap as ttk

from gomoku import Limit
from tutor.i18n import N_, _, explain
from tutor.lab.bots import EXAMPLE_BOT, bot_player
from tutor.lab.evaluation_breakdown import KINDS
from tutor.players import LEVEL_NAMES, OPTIONS, PlayerSpec, PlayerSpecError
from tutor.players.description import FAIR_PAIRS, SEARCHERS, aids_of, described, unfairness
from tutor.ui.shell.file_dialogs import ask_to_open
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import DropDownChoice, Paragraph, button, enable, pack_if
from tutor.ui.widgets.dialogs import Dialog
from tutor.ui.widgets.theme import px

_EXAMPLE, _OWN_BOT, _FILE = "example", "cmd", "*"
_WORDS = {
    "on": N_("on"),
    "off": N_("off"),
    "all": N_("whole board"),
    "random": N_("random"),
    "guided": N_("guided"),
    "none": N_("evaluate"),
    "win_rate": N_("win rate"),
    "visits": N_("visits"),
    **{str(kind): title for kind, title in KINDS.items()},
}


class PlayerPicker(ttk.Frame):
    """A list of players and a button for the switches."""

    def __init__(
        self,
        parent: tk.Misc,
        spec: PlayerSpec,
        on_change: Callable[[PlayerSpec], object],
    ) -> None:
        super().__init__(parent)
        self._spec, self._on_change = spec, on_change
        names = {name: _(title) for name, title in SEARCHERS.items()}
        for number, name in enumerate(LEVEL_NAMES, 1):
            names[name] = _("Level {number}").format(number=number)
        names |= {_EXAMPLE: _("Example bot"), _OWN_BOT: _("My own bot…")}
        self._choice = DropDownChoice(self, names, spec.name, self._choose, width=10)
        self._choice.grid(row=0, column=0, sticky="ew")
        self._switches = button(self, _("Switches…"), self._ask_switches)
        self._switches.grid(row=0, column=1, padx=(px(6), 0))
        self._label = Paragraph(self, muted=True, font=theme.SMALL)
        self._label.grid(row=1, column=0, columnspan=2, sticky="ew")
        self.columnconfigure(0, weight=1)
        self._refresh()

    def _refresh(self) -> None:
        self._choice.value = _EXAMPLE if self._spec == bot_player(EXAMPLE_BOT) else self._spec.name
        self._label.set(described(self._spec))
        enable(self._switches, self._spec.name in OPTIONS)

    def _change(self, spec: PlayerSpec) -> None:
        self._spec = spec
        self._refresh()
        self._on_change(spec)

    def _choose(self, name: str) -> None:
        if name == _EXAMPLE:
            self._change(bot_player(EXAMPLE_BOT))
        elif name != _OWN_BOT:
            self._change(PlayerSpec(name))
        elif path := ask_to_open(self, _("Choose a Gomocup engine"), {}):
            self._change(bot_player(path))
        else:
            self._refresh()

    def _ask_switches(self) -> None:
        PlayerSwitchesDialog(self, self._spec, self._change)


class PlayerSwitchesDialog(Dialog):
    def __init__(
        self,
        parent: tk.Misc,
        spec: PlayerSpec,
        on_done: Callable[[PlayerSpec], object],
    ) -> None:
        super().__init__(parent, _(SEARCHERS[spec.name]), width=700)
        self._searcher, self._on_done = spec.name, on_done
        self._defaults, chosen = _words_of(PlayerSpec(spec.name)), _words_of(spec)
        self._fields: dict[str, Callable[[], str]] = {}
        for row, (key, option) in enumerate(OPTIONS[spec.name].items()):
            ttk.Label(self.body, text=_(option.title)).grid(row=row, column=0, sticky="w")
            self._field(key, chosen.get(key, ""), option.words).grid(
                row=row, column=1, padx=px(10), pady=1, sticky="ew"
            )
            ttk.Label(self.body, text=_(option.explanation), foreground=theme.MUTED).grid(
                row=row, column=2, sticky="w"
            )
        self._problem = ttk.Label(self.body, foreground=theme.DANGER)
        self._problem.grid(columnspan=3, sticky="w")
        self.add_button(_("Use the defaults"), lambda: on_done(PlayerSpec(spec.name)))
        self.add_submit(_("OK"), self._accept)

    def _field(self, key: str, text: str, words: list[str]) -> tk.Widget:
        if not words:
            entry = ttk.Entry(self.body, width=11)
            entry.insert(0, text)
            self._fields[key] = entry.get
            return entry
        labels = {} if key in self._defaults else {"": _("default")}
        labels |= {word: _(_WORDS.get(word, word)) for word in words}
        if OPTIONS[self._searcher][key].takes_file:
            labels |= {text: labels.get(text, Path(text).name), _FILE: _("From a file…")}

        def ask_file(word: str) -> None:
            if word == _FILE:
                path = ask_to_open(self, _("Weights"), {})
                found = {str(path): path.name} if path else {}
                choice.set_options(labels | found, str(path or text))

        choice = DropDownChoice(self.body, labels, text, ask_file, width=13)
        self._fields[key] = lambda: choice.value
        return choice

    def _accept(self) -> None:
        spec = PlayerSpec(self._searcher)
        try:
            for key, read in self._fields.items():
                if (text := read().strip()) not in ("", self._defaults.get(key)):
                    spec = spec.with_option(key, text)
        except PlayerSpecError as error:
            self._problem.configure(text=explain(error))
        else:
            self.destroy()
            self._on_done(spec)


def _words_of(spec: PlayerSpec) -> dict[str, str]:
    return {
        key: f"{value:.4g}" if isinstance(value, float) else OPTIONS[spec.name][key].write(value)
        for key, value in spec.settings.items()
    }


class PlayerPairPicker(ttk.Frame):
    """The fair pairs, and a warning while the players are not like for like."""

    def __init__(
        self, parent: tk.Misc, on_change: Callable[[Sequence[PlayerSpec]], object]
    ) -> None:
        super().__init__(parent)
        self._choice = DropDownChoice(
            self, {"": ""}, "", lambda key: key and on_change(FAIR_PAIRS[key].players)
        )
        self._choice.pack(fill="x")
        self._warning = Paragraph(self, font=theme.SMALL)

    def show(self, specs: Sequence[PlayerSpec]) -> None:
        names, warning = sorted(spec.name for spec in specs), unfairness(specs)
        titles, chosen = {key: _(pair.title) for key, pair in FAIR_PAIRS.items()}, ""
        for key, pair in FAIR_PAIRS.items():
            is_like_it = all(aids_of(spec) == aids_of(pair.players[0]) for spec in specs)
            if is_like_it and names == sorted(spec.name for spec in pair.players):
                chosen = key
        self._choice.set_options(
            titles if chosen else titles | {"": _("Players of my choice")}, chosen
        )
        self._warning.set(warning, theme.DANGER)
        pack_if(self._warning, warning, fill="x")


def budget_choice(
    parent: tk.Misc, limit: Limit, on_change: Callable[[Limit], object]
) -> DropDownChoice[Limit]:
    budgets = {
        Limit(seconds): _("{seconds:g} s").format(seconds=seconds)
        for seconds in (0.05, 0.2, 1, 3, 10, 30)
    }
    for nodes in (100, 1_000, 10_000, 100_000, 1_000_000):
        budgets[Limit(nodes=nodes)] = _("{nodes:,} nodes").format(nodes=nodes)
    return DropDownChoice(parent, budgets, limit, on_change, width=8)


def number_choice(
    parent: tk.Misc, numbers: Iterable[int], value: int, on_change: Callable[[int], object]
) -> DropDownChoice[int]:
    return DropDownChoice(
        parent, {number: str(number) for number in numbers}, value, on_change, width=4
    )


def seed_choice(
    parent: tk.Misc, seed: int, on_change: Callable[[int], object]
) -> DropDownChoice[int]:
    numbers = sorted({seed, *range(1, 21)})
    seeds = {number: _("Seed {number}").format(number=number) for number in numbers}
    return DropDownChoice(parent, seeds, seed, on_change, width=7)
