"""An error with no proof, in words: the one plain difference from the better move, or none."""

from tutor.coach.analysis.findings import FindingKind
from tutor.coach.analysis.likely_lines import LikelyLine, diagnosis
from tutor.coach.text.move_effects import effect_sentence
from tutor.common.audience import Audience
from tutor.common.shape_words import move_name, shapes_phrase, side_name
from tutor.i18n import N_, _

_REASONS = {
    FindingKind.FAR_AWAY: N_("This is too far from the play to attack or to block."),
    FindingKind.EARLY_THREAT: N_(
        "This spends {made} for nothing: {opponent} blocks at {reply}, and the attack ends."
    ),
    FindingKind.COUNTERED: N_(
        "This threat helps {opponent}: the block at {reply} makes {answered} and takes over."
    ),
    FindingKind.KEY_POINT: N_(
        "This leaves {best} to {opponent}, where one stone both builds and blocks. Take it first."
    ),
    FindingKind.WEAKER_BLOCK: N_("This only blocks. The block at {best} also makes {missed}."),
    FindingKind.MISSED_ATTACK: N_(
        "This misses an attack: {best} makes {missed}, and another threat follows."
    ),
    FindingKind.ALLOWED_ATTACK: N_(
        "This lets {opponent} attack with {allowed} at {attack}. Playing {best} prevents that."
    ),
    FindingKind.LEFT_FREE: N_(
        "This leaves {opponent} free to build on {blocked}. Block it at {best}."
    ),
    FindingKind.IDLE: N_("This neither builds nor blocks. {better}"),
}


def reason(played: LikelyLine, better: LikelyLine, audience: Audience) -> str:
    """Empty where the two lines show no plain difference."""
    template = _REASONS.get(diagnosis(played, better).kind)
    if not (template and played.first and better.first and played.line):
        return ""
    attack = played.attack[0] if played.attack else None
    return _(template).format(
        opponent=side_name(played.before.to_move.opponent),
        best=move_name(better.move),
        better=effect_sentence(better.before, better.move, audience),
        blocked=shapes_phrase(better.first.blocked[:1], audience),
        reply=played.line[0],
        made=shapes_phrase(played.first.threats, audience),
        missed=shapes_phrase(better.first.threats, audience),
        answered=shapes_phrase(played.effects[0].threats, audience),
        attack=attack and attack.move,
        allowed=shapes_phrase(attack.threats if attack else (), audience),
    )
