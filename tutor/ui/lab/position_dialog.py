"""A dialog to type or paste a position."""

import tkinter as tk
from collections.abc import Callable

import ttkbootstrap as ttk

from gomoku import (
    MAX_SIZE,
    MIN_SIZE,
    GomokuError,
    Position,
    Rules,
    format_moves,
    parse_position,
)
from tutor.common.game_words import rule_names
from tutor.i18n import _, explain
from tutor.ui.widgets import theme
from tutor.ui.widgets.controls import DropDownChoice, Form, Paragraph
from tutor.ui.widgets.dialogs import Dialog


def ask_position(parent: tk.Misc, now: Position, on_done: Callable[[Position], object]) -> None:
    dialog = Dialog(parent, _("Position"), _("Moves in turn, Black first, such as h8 i9 j10."))
    form = Form(dialog.body)
    form.pack(fill="x")
    sizes = {size: f"{size}×{size}" for size in range(MIN_SIZE, MAX_SIZE + 1)}
    rule = form.add(_("Rule"), DropDownChoice(form, rule_names(), now.rules.rule))
    size = form.add(_("Board"), DropDownChoice(form, sizes, now.rules.size))
    moves = dialog.first_focus = form.add(_("Moves"), ttk.Entry(form))
    moves.insert(0, "" if now.black or now.white else format_moves(now.moves, " "))
    problem = Paragraph(dialog.body)
    problem.pack(fill="x")

    def accept() -> None:
        try:
            position = parse_position(moves.get(), Rules(rule.value, size.value))
        except GomokuError as error:
            problem.set(explain(error), theme.DANGER)
        else:
            dialog.destroy()
            on_done(position)

    dialog.add_submit(_("OK"), accept)
