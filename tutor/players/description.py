"""What a player is and what helps it, in words that follow from its options."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from tutor.i18n import N_, _
from tutor.players.levels import level_numbered
from tutor.players.options import Value
from tutor.players.spec import LEARNING_LEVEL, PlayerSpec

SEARCHERS = {
    "uct-plain": N_("Plain UCT"),
    "classic-plain": N_("Plain alpha-beta"),
    "uct": N_("Guided UCT"),
    "classic": N_("Classic search"),
}
AIDS = {
    "network": N_("a network"),
    "weights": N_("trained weights"),
    "priors": N_("a learned move order"),
    "solver": N_("the threat solver"),
    "book": N_("the opening book"),
    "experience": N_("its memory of lost games, except in matches"),
}
_SHORT_AIDS = {"network": N_("Network"), "solver": N_("Solver")}
_NETWORKS = ("spatial", "learned")
_REFINEMENTS = ("table", "null", "extensions", "reductions")


class ComparableSearcherPair(NamedTuple):
    """UCT and alpha-beta, with the same aids."""

    title: str
    players: tuple[PlayerSpec, PlayerSpec]


FAIR_PAIRS = {
    "textbook": ComparableSearcherPair(
        N_("Textbook against textbook"), (PlayerSpec("uct-plain"), PlayerSpec("classic-plain"))
    ),
    "full": ComparableSearcherPair(
        N_("Both at full strength"), (PlayerSpec("uct"), PlayerSpec("classic"))
    ),
}


def _ranks_moves(spec: PlayerSpec) -> bool:
    if spec.level:
        return True
    on = spec.settings
    if spec.is_classic:
        return bool(on["ordering"] or "width" in on)
    return bool(on["priors"] or on["playouts"] == "guided")


def aids_of(spec: PlayerSpec) -> list[str]:
    """The keys of the `AIDS` that have a part in its moves. An outside engine's are unknown."""
    if spec.is_outside:
        return []
    if spec.level:
        level = level_numbered(spec.level)
        search = PlayerSpec("classic", (("evaluation", level.evaluation),))
        aids = aids_of(search) if level.care else ["priors"]
        return [*aids, "experience"] if spec.name == LEARNING_LEVEL else aids
    on, evaluation = spec.settings, spec.settings["evaluation"]
    evaluates, ranks = spec.is_classic or on["playouts"] != "random", _ranks_moves(spec)
    uses = {
        # Only the spatial network has a say in the order of moves.
        "network": (evaluates and evaluation in _NETWORKS) or (ranks and evaluation == "spatial"),
        "weights": evaluates and evaluation not in (*_NETWORKS, "static"),
        "priors": ranks and evaluation != "spatial",
        "solver": on["solver"],
        "book": on["book"],
    }
    return [aid for aid, is_used in uses.items() if is_used]


def describe(spec: PlayerSpec) -> str:
    """How it chooses a move, and what helps it."""
    if spec.is_outside:
        return _("An outside program. Its method and its aids are unknown.")
    return _("{method} {aids}").format(method=method_text(spec), aids=aids_text(spec))


def described(spec: PlayerSpec) -> str:
    return _("{player}: {description}").format(player=spec.label, description=describe(spec))


def method_text(spec: PlayerSpec) -> str:
    if spec.level:
        level = level_numbered(spec.level)
        if not level.care:
            return _("Plays on sight, and overlooks some points.")
        text = _("Alpha-beta search of {nodes:,} nodes.")
        if level.care < 1:
            text = _("Alpha-beta search of {nodes:,} nodes on some moves, and sight on the rest.")
        return text.format(nodes=level.nodes)
    return (_classic_method if spec.is_classic else _uct_method)(spec.settings)


def aids_text(spec: PlayerSpec) -> str:
    if aids := aids_of(spec):
        return _("Helped by {aids}.").format(aids=_listed(aids))
    return _("No network, solver or book.")


def aids_caption(spec: PlayerSpec) -> str:
    """Short enough to stand beside a name."""
    aids = [_(_SHORT_AIDS.get(aid, AIDS[aid])) for aid in aids_of(spec)]
    return " + ".join(aids) or _("No network or solver")


def unfairness(specs: Sequence[PlayerSpec]) -> str:
    """A warning where our own players differ in their aids, and otherwise nothing."""
    ours = [spec for spec in specs if not spec.is_outside]
    aids = [aids_of(spec) for spec in ours]
    uneven = [aid for aid in AIDS if len({aid in each for each in aids}) > 1]
    if "priors" in uneven and all(map(_ranks_moves, ours)):
        uneven.remove("priors")  # the spatial network is a learned move order too
    text = _("Not like for like: only some of these players have {aids}.")
    return text.format(aids=_listed(uneven)) if uneven else ""


def _listed(aids: Sequence[str]) -> str:
    *others, last = (_(AIDS[aid]) for aid in aids)
    return _("{first} and {last}").format(first=_(", ").join(others), last=last) if others else last


def _uct_method(on: Mapping[str, Value]) -> str:
    text = {
        "random": _("{name} that plays random games to the end ({moves})."),
        "guided": _("{name} that plays a few likely moves, then evaluates ({moves})."),
        "none": _("{name} that evaluates positions and plays no games out ({moves})."),
    }[str(on["playouts"])]
    moves = [_("radius {radius}").format(radius=on["radius"]) if on["radius"] else _("whole board")]
    moves += [_("fives first")] if on["fives"] else []
    return text.format(name="PUCT" if on["priors"] else "UCT", moves=_(", ").join(moves))


def _classic_method(on: Mapping[str, Value]) -> str:
    parts = [_("Alpha-beta") if on["pruning"] else _("Minimax")]
    # Reductions are on by themselves where nothing rules them out.
    in_use = {"reductions": on["pruning"] and on["ordering"] and "depth" not in on, **on}
    if any(in_use[key] for key in _REFINEMENTS):
        parts.append(_("with refinements"))
    if "depth" in on:
        parts.append(_("to depth {depth}").format(depth=on["depth"]))
    if on["evaluation"] == "static":
        parts.append(_("on weights set by hand"))
    elif on["evaluation"] not in (*_NETWORKS, "tuned"):
        parts.append(_("on the weights in {file}").format(file=Path(str(on["evaluation"])).name))
    return _("{sentence}.").format(sentence=_(", ").join(parts))
