"""The ids of erased pupils, classes and homework, so that no old copy brings them back."""

from contextlib import suppress

from gomoku import Color
from records import fingerprint, from_plain
from storage import Store
from tutor.data.stores import FolderStores

ERASED = "erased"


def erasures(within: Store) -> Store:
    """Those of the data folder that holds this store."""
    return Store(within.root).at(ERASED)


def note_erased(within: Store, erased_id: str) -> None:
    erasures(within).write(erased_id, True)


def erase_pupil(folder: FolderStores, pupil_id: str) -> None:
    """With their name in their opponents' games, which have the same ids as their own.

    The caller has checked that the pupil's teacher asked for it.
    """
    note_erased(folder.store, pupil_id)
    home = folder.directory.space(pupil_id)
    places = home.at("games"), home.at("games", "bin"), home.at("played")
    ids = {name for store in places for name in store.names()}
    for other in folder.directory.accounts() if ids else ():
        games = folder.directory.space(other.id).at("games")
        for store in games, games.at("bin"), games.at("attached", "annotation"):
            for game_id in ids.intersection(store.names()) if other.id != pupil_id else ():
                _remove_opponents_name(store, game_id)
                games.at("index").erase()
    folder.directory.erase(pupil_id)


def _remove_opponents_name(store: Store, game_id: str) -> None:
    stored = store.read(game_id, dict) or {}
    data = stored.get("record", stored)  # A teacher's copy holds the game.
    with suppress(ValueError):  # Its own store will find it damaged.
        game = from_plain(data)
        # A file that both imported has one id too, which is made from its content.
        if game.human and not game.opponent and game_id != fingerprint(game):
            data["white" if game.human is Color.BLACK else "black"] = ""
            store.write(game_id, stored)
