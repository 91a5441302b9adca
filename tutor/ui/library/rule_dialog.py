"""The question of which rule several games were played under."""

from collections import Counter
from collections.abc import Callable, Mapping

import ttkbootstrap as ttk

from gomoku import Rule
from tutor.common.game_words import rule_names
from tutor.data.games import SavedGameStore
from tutor.i18n import _
from tutor.jobs.engine_worker import JobContext
from tutor.library.bulk_actions import correct_rules
from tutor.ui.shell.progress_dialog import run_behind
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets.controls import DropDownChoice
from tutor.ui.widgets.dialogs import Dialog


def ask_for_rule(
    screen: Screen,
    games: SavedGameStore,
    rules: Mapping[str, Rule],
    message: str,
    then: Callable[[int | None], object],
) -> None:
    """`rules` has each game's present rule, by its id.

    `then` is told how many games changed, or None if the question was left unanswered.
    """

    def apply() -> None:
        rule = choice.value

        def work(context: JobContext) -> int:
            return correct_rules(context, games, dict.fromkeys(rules, rule) if rule else {})

        dialog.destroy()
        progress = Dialog(screen, _("Changing the rule…"), on_cancel=lambda: task.stop())
        bar = ttk.Progressbar(progress.body, mode="indeterminate")
        bar.pack(fill="x")
        bar.start(60)
        progress.add_button(_("Stop"), progress.cancel, closes=False)
        task = run_behind(screen, progress, work, then)

    dialog = Dialog(screen, _("Rule"), message, on_cancel=lambda: then(None))
    present = Counter(rules.values())
    options: dict[Rule | None, str] = {}
    if len(present) > 1:
        counts = (f"{rule_names()[rule]} ×{count:,}" for rule, count in present.most_common())
        options[None] = _("Leave as {rules}").format(rules=" · ".join(counts))
    options |= rule_names().items()
    dialog.first_focus = choice = DropDownChoice(
        dialog.body, options, None if None in options else min(present)
    )
    choice.pack(fill="x")
    dialog.add_button(_("Cancel"), dialog.cancel, closes=False)
    dialog.add_button(_("OK"), apply, default=True, closes=False)
