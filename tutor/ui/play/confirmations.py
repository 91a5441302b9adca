"""What the user is asked before an action costs them a game, or its rating."""

import tkinter as tk
from collections.abc import Callable
from dataclasses import replace

from tutor.i18n import _
from tutor.play.game import FEW_MOVES, Game
from tutor.play.turns import TurnController
from tutor.ui.shell.app import App
from tutor.ui.shell.screen import Screen
from tutor.ui.widgets import dialogs

Action = Callable[[], object]


def ask_before_help(parent: tk.Misc, flow: TurnController, verb: str, then: Action) -> None:
    """Asked once a game at most, since the game is unrated from then on."""

    def agree() -> None:
        flow.accept_help()
        then()

    if flow.is_rated and not flow.game.over:
        message = _("With help, this game does not count for your rating or your rank.")
        dialogs.confirm(parent, _("Make this game unrated?"), message, verb, agree)
    else:
        then()


def guard_rated_game(app: App) -> None:
    """A screen that can analyse is help too, even for a game left from an earlier session."""
    store, state, stored = app.game_store(), app.state, list[Game]()

    def ask(then: Action) -> bool:
        flow = state.flows.get("")
        game = flow.game if flow else next(iter(stored), None)
        if not (game and game.is_at_stake):
            return False

        def agree() -> None:
            flow.accept_help() if flow else store.save(replace(stored.pop(), assisted=True))
            then()

        message = _("Your rated game is not over, and that page can find moves for you.")
        dialogs.confirm(app.root, _("Make this game unrated?"), message, _("Open it"), agree)
        return True

    state.before_help.append(ask)
    app.run(store.resumable, lambda game: stored.extend(filter(None, [game])))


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
