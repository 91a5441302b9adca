"""An error with no proof, in words: the one plain difference from the better move, or none."""

from tutor.coach.analysis.findings import FindingKind
from tutor.coach.analysis.likely_lines import LikelyLine, diagnosis
from tutor.coach.text.move_effects import effect_phrase
from tutor.common.audience import Audience
from tutor.common.shape_words import move_name, paragraph, shapes_phrase, side_name
from tutor.common.threats import stones_of
from tutor.i18n import N_, _

_REASONS = {
    FindingKind.FAR_AWAY: N_("This is too far from the play to attack or to block."),
    FindingKind.IDLE: N_("This is too slow: it makes no open two or threat, and blocks none."),
    FindingKind.EARLY_THREAT: N_("This spends {made} for nothing: {opponent} just blocks it."),
    FindingKind.COUNTERED: N_(
        "This threat helps {opponent}: the block at {reply} makes {allowed}."
    ),
    FindingKind.HELPED_ATTACK: N_(
        "This spends {made} and helps {opponent}, who can attack with the stone that blocks it."
    ),
    FindingKind.KEY_POINT: N_(
        "This leaves {best} to {opponent}, whose stone there {taken}. Take it first."
    ),
    FindingKind.WEAKER_BLOCK: N_("This only blocks. The block at {best} also makes {missed}."),
    FindingKind.MISSED_ATTACK: N_(
        "This misses an attack: {best} makes {missed}, and another threat follows."
    ),
    FindingKind.ALLOWED_ATTACK: N_(
        "This lets {opponent} attack with {allowed} at {reply}. Playing {best} prevents that."
    ),
}
_SPENT_AND_BUILT_ON = N_(
    "This spends {made} for nothing, and the block at {reply} gives {opponent} {answered}."
)


def reason(played: LikelyLine, better: LikelyLine, audience: Audience) -> str:
    """Empty where the two lines show no plain difference."""
    kind = diagnosis(played, better).kind
    if not (kind in _REASONS and played.first and better.first):
        return ""
    template, block = _REASONS[kind], played.effects[0]
    if kind is FindingKind.EARLY_THREAT and block.made:
        template = _SPENT_AND_BUILT_ON
    effect = effect_phrase(better.first, audience)
    advice = _("Better is {best}, which {effect}.") if effect else _("Better is {best}.")
    shared = set(stones_of(played.first.threats)) & set(stones_of(better.first.threats))
    if better.move == block.move and len(shared) > 1:
        advice = _("Make the threat at {best} instead.")
    return paragraph([_(template), "" if "{best}" in template else advice]).format(
        opponent=side_name(played.before.to_move.opponent),
        best=move_name(better.move),
        effect=effect,
        reply=block.move,
        answered=shapes_phrase(block.made, audience),
        made=shapes_phrase(played.first.threats, audience),
        missed=shapes_phrase(better.first.threats or better.first.made, audience),
        allowed=shapes_phrase(block.threats, audience),
        taken=effect_phrase(block, audience),
    )
