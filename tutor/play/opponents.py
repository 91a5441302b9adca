"""The opponents as characters: a name and a face for each level and each search."""

from dataclasses import dataclass

from tutor.i18n import N_, _
from tutor.play.game import GameTerms
from tutor.players import PlayerSpec
from tutor.players.description import SEARCHERS, aids_caption
from tutor.players.levels import level_numbered

# Weakest first.
_LADDER = (
    ("chick", N_("Pip the Chick")),
    ("rabbit", N_("Hop the Rabbit")),
    ("pig", N_("Bun the Pig")),
    ("cat", N_("Mimi the Cat")),
    ("panda", N_("Bao the Panda")),
    ("fox", N_("Flick the Fox")),
    ("owl", N_("Sage the Owl")),
    ("tiger", N_("Dash the Tiger")),
    ("bear", N_("Boulder the Bear")),
    ("wolf", N_("Frost the Wolf")),
)


@dataclass(frozen=True)
class OpponentCharacter:
    face: str
    name: str
    caption: str = ""


def character_of_level(number: int) -> OpponentCharacter:
    face, name = _LADDER[number - 1]
    caption = _("Level {number}: {name}").format(number=number, name=level_numbered(number).name)
    return OpponentCharacter(face, _(name), caption)


def opponent_of(terms: GameTerms) -> OpponentCharacter:
    if not terms.opponent:
        return OpponentCharacter("child", terms.friend or _("Friend"))
    if terms.level:
        return character_of_level(terms.level)
    if terms.opponent not in SEARCHERS:
        return OpponentCharacter("robot", terms.opponent)
    spec = PlayerSpec(terms.opponent)
    face = "robot" if spec.is_classic else "tree robot"
    return OpponentCharacter(face, _(SEARCHERS[spec.name]), aids_caption(spec))
