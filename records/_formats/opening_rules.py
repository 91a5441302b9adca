"""Opening rules as files name them, and an opening rebuilt from a file's swaps and offers."""

import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

from gomoku import GomokuError, Move, OpeningRule, OpeningState, OpeningStep, Point, Rules
from records._errors import RecordError
from records._record import GameRecord, swap_chances

SWAPPED, KEPT = "R", "-"  # as RenjuNet writes them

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


def rebuilt_log(
    rule: OpeningRule,
    rules: Rules,
    moves: Sequence[Move],
    choices: Iterable[str],
    offers: Iterable[Point] = (),
    *,
    strict: bool = False,
) -> tuple[str, ...]:
    """The opening's answers as far as a file gives them, and as far as the rule allows them.

    Each choice is `SWAPPED`, `KEPT` or an answer itself. `offers` may leave out the one played.
    If `strict`, a stone or an offer that the rule refuses is an error.
    """
    offered, pending = list(dict.fromkeys(offers)), list(choices)
    if offered and len(moves) > 4 and moves[4] and moves[4] not in offered:
        offered.insert(0, moves[4])
    if rule is OpeningRule.TARAGUCHI10 and len(offered) > 1:
        pending[3:] = ["offer"] if len(pending) >= 3 else []
    play = OpeningState(rule, rules)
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
        except IndexError:
            break
        except GomokuError as error:
            if strict:
                raise RecordError(
                    "move {number} does not fit the opening rule: {cause}",
                    number=len(play.position.moves) + 1,
                    cause=error,
                ) from error
            break
    # The stones alone say nothing that the moves do not.
    return play.log if len(play.log) > len(play.position.moves) else ()


def swaps_in(play: OpeningState) -> set[int]:
    """The moves after which the players changed colours."""
    steps = [replace(play, log=play.log[:count]) for count in range(len(play.log) + 1)]
    return {len(old.position.moves) for old, new in pairwise(steps) if old.black is not new.black}


def with_opening(
    record: GameRecord,
    rule: OpeningRule,
    swaps: Collection[int],
    offers: Sequence[Point],
    more_stones: bool = False,
) -> GameRecord:
    """The game with the opening of its score sheet. `more_stones` is Swap2's third choice."""
    if record.setup_black or record.setup_white:
        raise RecordError("a game from a set-up position has no opening rule")
    chances = (5,) if more_stones else swap_chances(rule)
    choices = ["more"] * more_stones + [SWAPPED if at in swaps else KEPT for at in chances]
    log = rebuilt_log(rule, record.rules, record.moves, choices, offers, strict=True)
    play = OpeningState(rule, record.rules, log)
    if offers and (set(offers) - set(play.offers) or len(play.offers) < play.offers_due):
        raise RecordError("the number of fifth moves does not fit the opening rule")
    if missed := set(swaps) - swaps_in(play):
        raise RecordError(
            "the swap after move {number} does not fit the moves and the fifth moves offered",
            number=min(missed),
        )
    return replace(record, opening_rule=rule, opening_log=log)
