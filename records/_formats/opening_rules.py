"""Opening rules as files name them, and an opening rebuilt from a file's swaps and offers."""

import re
from collections.abc import Iterable, Sequence

from gomoku import GomokuError, Move, OpeningPlay, OpeningRule, OpeningStep, Point, Rules

SWAPPED, KEPT = "R", "-"  # as RenjuNet writes them

_SWAP_CHANCES = {
    OpeningRule.SWAP: (1,),
    OpeningRule.SOOSYRV8: (3, 4),
    OpeningRule.TARAGUCHI10: (1, 2, 3, 4, 5),
}
_NAMES = (
    (OpeningRule.SWAP2, r"swap[ -]?2"),
    (OpeningRule.SOOSYRV8, r"(soos[yõo]rv|索索夫)([ -]?8)?(?![ -]?\d)"),
    (OpeningRule.TARAGUCHI10, r"(taraguchi|塔拉山口)[ -]?10"),
    (OpeningRule.YAMAGUCHI, r"yamaguchi|(?<!塔拉)山口|五手n打"),
    (OpeningRule.RIF, r"\brif\b|五手[两兩二]打"),
    (OpeningRule.SWAP, r"\bswap([ -]?1)?$|一手交[换換]"),
)


def opening_rule_named(text: str, *, whole: bool = False) -> OpeningRule | None:
    """With `whole`, the text must say nothing else: a title may hold the surname Yamaguchi."""
    match = re.fullmatch if whole else re.search
    return next((rule for rule, name in _NAMES if match(name, text.strip().lower())), None)


def swap_chances(rule: OpeningRule) -> tuple[int, ...]:
    """The moves after which the colours may change. Swap2 can put its one chance off to move 5."""
    return _SWAP_CHANCES.get(rule, (3,))


def rebuilt_log(
    rule: OpeningRule,
    rules: Rules,
    moves: Sequence[Move],
    choices: Iterable[str],
    offers: Iterable[Point] = (),
) -> tuple[str, ...]:
    """The opening's answers as far as a file gives them, and as far as the rule allows them.

    Each choice is `SWAPPED`, `KEPT` or an answer itself. `offers` may leave out the one played.
    """
    offered, pending = list(dict.fromkeys(offers)), list(choices)
    if offered and len(moves) > 4 and moves[4] and moves[4] not in offered:
        offered.insert(0, moves[4])
    if rule is OpeningRule.TARAGUCHI10 and len(offered) > 1:
        pending[3:] = ["offer"] if len(pending) >= 3 else []
    play = OpeningPlay(rule, rules)
    while turn := play.turn:
        answers: Sequence[object]
        if turn.step is OpeningStep.CHOOSE:
            color = play.color_of(turn.seat)
            meant = {SWAPPED: color.opponent, KEPT: color}
            answers = [meant.get(choice, choice) for choice in pending[:1]]
            del pending[:1]
        elif turn.step is OpeningStep.DECLARE:
            answers = [len(offered)] if offered else []
        elif turn.step is OpeningStep.OFFER:
            answers = offered[len(play.offers) :]
        else:
            answers = moves[len(play.position.moves) :]
        try:
            play = play.answer(str(answers[0]))
        except (IndexError, GomokuError):
            break
    # The stones alone say nothing that the moves do not.
    return play.log if len(play.log) > len(play.position.moves) else ()
