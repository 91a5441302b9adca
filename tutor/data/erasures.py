"""The ids of erased pupils, classes and homework, so that no old copy brings them back."""

from storage import Store

ERASED = "erased"


def erasures(within: Store) -> Store:
    """Those of the data folder that holds this store."""
    return Store(within.root).at(ERASED)


def note_erased(within: Store, erased_id: str) -> None:
    erasures(within).write(erased_id, True)
