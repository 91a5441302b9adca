"""The pieces' names, letters and characters."""

from typing import NamedTuple

from tutor.i18n import N_, _, language

NAMES = {
    "k": N_("General"),
    "a": N_("Advisor"),
    "b": N_("Elephant"),
    "n": N_("Horse"),
    "r": N_("Chariot"),
    "c": N_("Cannon"),
    "p": N_("Soldier"),
}
CHARACTERS = dict(zip("KABNRCPkabnrcp", "帅仕相马车炮兵将士象马车炮卒", strict=True))
LETTERS = dict(zip("kabnrcp", ("G", "A", "E", "H", "Ch", "Ca", "S"), strict=True))


def piece_name(piece: str) -> str:
    return CHARACTERS[piece] if language() == "zh" else _(NAMES[piece.lower()])


class RevealedPiece(NamedTuple):
    """An outcome of chance: what a face-down piece turns out to be."""

    piece: str

    def __str__(self) -> str:
        return piece_name(self.piece)
