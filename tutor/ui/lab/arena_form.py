"""The arena's settings. They are written straight into the lab's state."""

from __future__ import annotations

import os
import re
import tkinter as tk
from collections.abc import Callable, Sequence
from functools import partial

import ttkbootstrap as ttk

from tutor.i18n import _
from tutor.jobs.process_pool import MAX_JOBS
from tutor.lab.matches.background_tournament import ArenaFormat
from tutor.lab.matches.tournament import NODES, TIME, Sweep
from tutor.lab.state import LabState
from tutor.players import OPTIONS, PlayerSpec
from tutor.ui.lab.pickers import (
    PlayerPairPicker,
    PlayerPicker,
    budget_choice,
    number_choice,
    seed_choice,
)
from tutor.ui.shell.advanced_menu import AdvancedSection
from tutor.ui.shell.app import App
from tutor.ui.shell.file_dialogs import ask_to_open
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import DropDownChoice, Form, button, clear
from tutor.ui.widgets.theme import px

MAX_PLAYERS = 8
_LEVEL, _FILE, _POSITION = "level", "file", "position"
GAME_COUNTS = (2, 4, 10, 20, 40, 100, 200, 400, 1000)
_SUGGESTED_VALUES = {
    TIME: "0.02 0.05 0.2",
    NODES: "100 1000 10000",
    "c": "0.1 0.4 1.4 4",
    "depth": "2 4 6 8",
    "lines": "1 4 16",
}


class ArenaForm(ttk.Frame):
    def __init__(
        self, parent: tk.Misc, app: App, lab: LabState, on_start_change: Callable[[], object]
    ) -> None:
        super().__init__(parent)
        self._app, self._on_start_change = app, on_start_change
        self._lab, self._settings = lab, lab.arena_settings
        self._values = tk.StringVar(self, " ".join(lab.arena_settings.sweep.values))
        self._cluster = tk.StringVar(self, lab.arena_settings.cluster)
        self._build()

    def store(self) -> None:
        """Take in what has been typed."""
        values = tuple(re.findall(r"[^\s,，;；、]+", self._values.get()))
        self._settings.sweep = Sweep(self._settings.sweep.option, values)
        self._settings.cluster = self._cluster.get().strip()

    def _build(self) -> None:
        clear(self)
        settings = self._settings
        formats = {
            ArenaFormat.WATCH: _("Watch one game each way"),
            ArenaFormat.MATCH: _("Match or round robin"),
            ArenaFormat.SWEEP: _("Sweep one option"),
        }
        DropDownChoice(self, formats, settings.format, self._change_format).pack(
            fill="x", pady=(0, px(6))
        )
        pair = PlayerPairPicker(self, self._change_pair)
        pair.pack(fill="x", pady=(0, px(6)))
        pair.show(settings.entrants)
        self._add_players()
        form = Form(self)
        form.pack(fill="x")
        if settings.format is ArenaFormat.SWEEP:
            options = self._sweepable()
            form.add(
                _("Vary"), DropDownChoice(form, options, settings.sweep.option, self._change_option)
            )
            form.add(_("Values"), ttk.Entry(form, textvariable=self._values, width=8))
        form.add(
            _("Each move"), budget_choice(form, settings.limit, partial(setattr, settings, "limit"))
        )
        form.add(_("Chance"), seed_choice(form, self._lab.seed, self._lab.set_seed))
        self._add_openings(form)
        if settings.format is not ArenaFormat.WATCH:
            self._add_match_settings(form)

    def _add_players(self) -> None:
        settings = self._settings
        headings = {
            ArenaFormat.WATCH: [_("Player"), _("Opponent")],
            ArenaFormat.SWEEP: [_("Player to vary"), _("Opponent")],
        }.get(settings.format, [""] * len(settings.players))
        for index, (heading, spec) in enumerate(zip(headings, settings.players, strict=False)):
            if heading:
                ttk.Label(self, text=heading, font=theme.BOLD).pack(anchor="w")
            change = partial(self._change_player, index)
            PlayerPicker(self, spec, change).pack(fill="x", pady=(0, px(2)))
        if settings.format is ArenaFormat.MATCH:
            row = ttk.Frame(self)
            row.pack(fill="x")
            if len(settings.players) < MAX_PLAYERS:
                button(row, _("Add a player"), partial(self._resize, 1), "link").pack(side="left")
            if len(settings.players) > 2:
                button(row, _("Remove the last"), partial(self._resize, -1), "link").pack(
                    side="right"
                )

    def _add_openings(self, form: Form) -> None:
        settings, file = self._settings, self._settings.openings_file
        sources = {_LEVEL: _("Level for both"), _FILE: file.name if file else _("From a file…")}
        if settings.format is ArenaFormat.WATCH:
            sources[_POSITION] = _("The lab's position")
        source = _POSITION if settings.starts_from_position else _FILE if file else _LEVEL
        form.add(_("Openings"), DropDownChoice(form, sources, source, self._change_openings))

    def _add_match_settings(self, form: Form) -> None:
        settings, cores = self._settings, range(1, min(MAX_JOBS, os.cpu_count() or 1) + 1)
        games = number_choice(
            form, GAME_COUNTS, settings.games, partial(setattr, settings, "games")
        )
        form.add(_("Games a pair"), games)
        jobs = number_choice(form, cores, settings.jobs, partial(setattr, settings, "jobs"))
        form.add(_("Games at once"), jobs)
        advanced = AdvancedSection(self, self._app, is_open=bool(self._cluster.get()))
        advanced.pack(fill="x")
        more = Form(advanced.body)
        more.pack(fill="x")
        address = more.add(_("Dask cluster"), ttk.Entry(more, textvariable=self._cluster, width=8))
        ttk.ToolTip(
            address, text=_("A scheduler's address. Leave it empty to play on this computer.")
        )

    def _sweepable(self) -> dict[str, str]:
        switches = OPTIONS.get(self._settings.players[0].name, {})
        titles = {key: _(option.title) for key, option in switches.items()}
        return {TIME: _("Seconds"), NODES: _("Nodes")} | titles

    def _rebuild(self) -> None:
        # The list that reported the change is still handling its event.
        self.after_idle(self._build)

    def _change_format(self, chosen: ArenaFormat) -> None:
        self._settings.format = chosen
        self._rebuild()

    def _change_player(self, index: int, spec: PlayerSpec) -> None:
        self._settings.players[index] = spec
        if self._settings.sweep.option not in self._sweepable():
            self._change_option(TIME)
        self._rebuild()

    def _change_pair(self, specs: Sequence[PlayerSpec]) -> None:
        self._settings.players[:] = specs
        self._change_player(0, specs[0])

    def _resize(self, change: int) -> None:
        players = self._settings.players
        players[:] = [*players, PlayerSpec("uct-plain")][: len(players) + change]
        self._rebuild()

    def _change_option(self, key: str) -> None:
        self._settings.sweep = Sweep(key, ())
        if key in _SUGGESTED_VALUES:
            self._values.set(_SUGGESTED_VALUES[key])
        else:
            self._values.set(" ".join(OPTIONS[self._settings.players[0].name][key].words))

    def _change_openings(self, source: str) -> None:
        file = ask_to_open(self, _("Openings"), {}) if source == _FILE else None
        self._settings.openings_file, self._settings.watches_position = file, source == _POSITION
        self._on_start_change()
        self._rebuild()
