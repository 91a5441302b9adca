"""A dialog to type or paste a position."""

from collections.abc import Callable
from functools import partial

from gomoku import Position, Rules, format_moves, parse_position
from tutor.common.game_words import rule_names, size_names
from tutor.i18n import _
from tutor.ui.shell.form_dialog import FormDialog
from tutor.ui.shell.screen import Screen


def ask_position(screen: Screen, now: Position, on_done: Callable[[Position], object]) -> None:
    dialog = FormDialog(screen, _("Position"), _("Moves in turn, Black first, such as h8 i9 j10."))
    rule = dialog.form.add_choice(_("Rule"), rule_names(), now.rules.rule)
    size = dialog.form.add_choice(_("Board"), size_names(), now.rules.size)
    played = "" if now.black or now.white else format_moves(now.moves, " ")
    moves = dialog.add_entry(_("Moves"), played)

    def accept() -> None:
        dialog.attempt(partial(parse_position, moves.get(), Rules(rule.value, size.value)), on_done)

    dialog.add_submit(_("OK"), accept)
