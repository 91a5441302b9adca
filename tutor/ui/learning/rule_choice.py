"""The rule that a student learns under. Puzzles and lessons share the one choice."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable
from typing import TYPE_CHECKING

from gomoku import Rule
from tutor.teaching.sentences import rule_name
from tutor.ui.widgets import Choice

if TYPE_CHECKING:
    from tutor.ui.app import App

_SETTING = "learning_rule"


def learning_rule(app: App) -> Rule:
    name = app.session.settings.get(_SETTING, "")
    return Rule(name) if name in tuple(Rule) else Rule.FREESTYLE


def rule_choice(
    parent: tk.Misc, app: App, on_change: Callable[[], object] = lambda: None
) -> Choice[Rule]:
    def choose(rule: Rule) -> None:
        app.save_setting(_SETTING, rule.value)
        on_change()

    return Choice(parent, {rule: rule_name(rule) for rule in Rule}, learning_rule(app), choose, 10)
