"""New sign-in codes, shown the one time that they can be."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import ttkbootstrap as ttk

from accounts import SignInCard
from tutor.classroom.roster.sign_in_cards import cards_file_name, save_cards
from tutor.i18n import _
from tutor.ui.shell.file_dialogs import ask_to_save_privately
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import theme
from tutor.ui.widgets.dialogs import Dialog
from tutor.ui.widgets.table import Table, TableColumn
from tutor.ui.widgets.theme import px


def show_cards(
    screen: Screen, class_name: str, cards: Sequence[SignInCard], on_close: Callable[[], object]
) -> None:
    def save(path: Path) -> None:
        work = partial(save_cards, class_name, cards, path)
        screen.run(work, lambda _saved: screen.open_for_printing(path))

    def print_cards() -> None:
        ask_to_save_privately(dialog, _("Sign-in cards"), cards_file_name(class_name, cards), save)

    message = _("Print or write down the codes now. They cannot be shown again, only replaced.")
    title = cards[0].account.username if len(cards) == 1 else _("Sign-in cards")
    dialog = Dialog(screen, title, message, on_cancel=on_close, width=460)
    if len(cards) == 1:
        ttk.Label(dialog.body, text=cards[0].code, font=theme.sized_font(px(44), bold=True)).pack()
    else:
        columns: list[TableColumn[SignInCard]] = [
            TableColumn(_("Student number"), lambda card: card.account.number),
            TableColumn(_("Account name"), lambda card: card.account.username, 180),
            TableColumn(_("Code"), lambda card: card.code),
        ]
        table = Table(dialog.body, columns, height=min(7, len(cards)))
        table.set_rows(cards)
        table.pack(fill="x")
    dialog.add_button(_("Close"), on_close)
    dialog.add_button(_("Print cards…"), print_cards, default=True, closes=False)
