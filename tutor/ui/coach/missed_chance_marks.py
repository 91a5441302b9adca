"""How a missed chance is drawn on a board."""

from gomoku import Color
from tutor.profile.seen_and_missed_chances import Chance
from tutor.ui.widgets import theme
from tutor.ui.widgets.board_overlays import GhostStone, Overlay, RingOverlay, SymbolOverlay


def chance_overlays(chance: Chance, side: Color) -> list[Overlay]:
    """The line that was overlooked, where to play, and a cross where the pupil played."""
    played = [SymbolOverlay(chance.played, "cross", theme.DANGER)] if chance.played else []
    return [
        *map(RingOverlay, chance.stones),
        *(GhostStone(it, side) for it in chance.answers),
        *played,
    ]
