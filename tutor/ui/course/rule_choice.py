"""The rule that a pupil learns under. Puzzles and lessons share the one choice."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable

from gomoku import Rule
from tutor.common.game_words import rule_names
from tutor.data.settings import LEARNING_RULE
from tutor.ui.shell.app import App
from tutor.ui.widgets.controls import DropDownChoice


def learning_rule(app: App) -> Rule:
    name = app.session.settings.get(LEARNING_RULE)
    return Rule(name) if name in tuple(Rule) else Rule.FREESTYLE


def rule_choice(
    parent: tk.Misc, app: App, on_change: Callable[[], object] = lambda: None
) -> DropDownChoice[Rule]:
    def choose(rule: Rule) -> None:
        app.save_setting(LEARNING_RULE, rule.value)
        on_change()

    return DropDownChoice(parent, rule_names(), learning_rule(app), choose, 10)
