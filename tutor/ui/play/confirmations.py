"""What the user is asked before an action costs them a game, or its rating."""

import tkinter as tk
from collections.abc import Callable

from tutor.i18n import _
from tutor.play.game import FEW_MOVES, Game
from tutor.play.turns import TurnController
from tutor.ui.shell.app import App
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import dialogs

Action = Callable[[], object]


def ask_before_help(
    parent: tk.Misc, flow: TurnController, verb: str, then: Action, why: str = ""
) -> None:
    """Asked once a game at most, since the game is unrated from then on."""
    is_resigning = flow.game.help_is_resigning

    def agree() -> None:
        flow.resign_and_play_on() if is_resigning else flow.accept_help()
        then()

    if is_resigning:
        message = _(
            "Your opponent already has a forced win, so help now counts as a loss. "
            "You can then play on from here, unrated."
        )
        dialogs.confirm(parent, _("Resign this game?"), message, verb, agree, danger=True)
    elif flow.is_rated and not flow.game.over:
        message = why or _("With help, this game does not count for your rating or your rank.")
        dialogs.confirm(parent, _("Make this game unrated?"), message, verb, agree)
    else:
        then()


def guard_rated_game(app: App) -> None:
    """A screen that can analyse is help too, even for a game left from an earlier session."""
    store, state, left = app.game_store(), app.state, list[TurnController]()

    def ask(then: Action) -> bool:
        flow = state.flows.get("") or next(iter(left), None)
        if not (flow and flow.is_rated and flow.game.is_at_stake):
            return False
        why = _("Your rated game is not over, and that page can find moves for you.")
        ask_before_help(app.root, flow, _("Open it"), then, why)
        return True

    def keep(game: Game | None) -> None:
        if game:
            left.append(TurnController(app.engine, game, store.save))

    state.before_help.append(ask)
    app.run(store.resumable, keep)


def would_be_lost(game: Game) -> bool:
    return not game.over and not game.listed and game.played > FEW_MOVES


def ask_before_leaving(screen: Screen, flow: TurnController, then: Action) -> None:
    """`then` puts another game on the board."""
    game, title = flow.game, _("Leave this game?")

    def save_first() -> None:
        flow.list_in_records()
        then()

    def resign() -> None:
        then()
        screen.app.toast(_("You resigned. The game is in your records."))

    if game.is_at_stake:
        message = _("This game is rated. Leaving it is resigning, and counts as a loss.")
        dialog = dialogs.Dialog(screen, title, message)
        dialog.add_button(_("Resign and leave"), resign, danger=True)
        dialog.add_button(_("Keep playing"), default=True)
    elif game.terms.homework and game.played and not game.over:
        message = _("Your teacher will see that it was not finished.")
        dialogs.confirm(screen, title, message, _("Leave it"), then)
    elif would_be_lost(game):
        dialog = dialogs.Dialog(screen, title, _("It is not finished, and not in your records."))
        dialog.add_button(_("Cancel"))
        dialog.add_button(_("Discard it"), then)
        dialog.add_button(_("Save it first"), save_first, default=True)
    else:
        then()
