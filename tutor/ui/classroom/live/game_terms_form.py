"""Choosing the rules of a game between two pupils. The choice is remembered."""

import tkinter as tk
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from gomoku import OpeningRule
from storage import parser, plain
from tutor.classroom.live.game import LiveTerms
from tutor.common.game_words import rule_names, size_names
from tutor.data.settings import LIVE_GAME_TERMS
from tutor.i18n import _
from tutor.play.clocks import TIME_CONTROLS, time_control
from tutor.play.opening_words import opening_rule_names, usual_rule
from tutor.ui.shell.advanced_menu import AdvancedSection
from tutor.ui.shell.app import App
from tutor.ui.widgets.controls import Form
from tutor.ui.widgets.dialogs import Dialog

SIZES = (9, 11, 13, 15, 19)


def usual_terms(app: App) -> LiveTerms:
    stored: dict[str, Any] = app.session.settings.get(LIVE_GAME_TERMS)
    with suppress(ValueError):
        return parser(LiveTerms)(stored)
    return LiveTerms()


class LiveGameTermsForm(Form):
    def __init__(self, parent: tk.Misc, terms: LiveTerms, app: App) -> None:
        super().__init__(parent)
        # A command or a plan may have set a clock or a board that the lists do not offer.
        self._given, clock = terms, (terms.seconds, terms.increment)
        clocks = {each: time_control(*each) for each in (*TIME_CONTROLS, clock)}
        sizes = size_names(sorted({*SIZES, terms.size}))
        self._rule = self.add_choice(_("Rule"), rule_names(), terms.rule)
        self._size = self.add_choice(_("Board"), sizes, terms.size)
        self._clock = self.add_choice(_("Clock"), clocks, clock)
        advanced = AdvancedSection(self, app, is_open=bool(terms.opening))
        advanced.grid(columnspan=2, sticky="ew")
        self.advanced = form = Form(advanced.body)
        form.pack(fill="x")
        openings = opening_rule_names()
        self._opening = form.add_choice(_("Opening"), openings, terms.opening, self._suit_rule)

    def _suit_rule(self, opening: OpeningRule | None) -> None:
        self._rule.value = usual_rule(opening) or self._rule.value

    @property
    def terms(self) -> LiveTerms:
        """A set position stays, unless the rules are changed."""
        rule, size, opening = self._rule.value, self._size.value, self._opening.value
        terms = LiveTerms(rule, size, opening, *self._clock.value)
        is_same = terms.rules == self._given.rules and not opening
        return replace(terms, start=self._given.start if is_same else None)


def ask_for_terms(parent: tk.Misc, app: App, then: Callable[[], object] = lambda: None) -> None:
    def keep() -> None:
        app.save_setting(LIVE_GAME_TERMS, plain(form.terms))
        dialog.destroy()
        then()

    dialog = Dialog(parent, _("Rules of the game"))
    form = LiveGameTermsForm(dialog.body, usual_terms(app), app)
    form.pack(fill="x")
    dialog.add_submit(_("OK"), keep)
