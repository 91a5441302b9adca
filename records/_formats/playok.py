"""PlayOK's text. Its tags and its result name the two seats, and the colours are chosen in play."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gomoku import Color, Move, OpeningRule, Point, Rule, parse_point
from records._errors import RecordError
from records._formats.opening_rules import KEPT, rebuilt_log
from records._formats.reader_types import (
    ReadItem,
    ReadOptions,
    check_length,
    game_of,
    game_or_problem,
    half_width,
    sections,
    split_date,
)
from records._record import GameRecord, Result

_TAG = r"""[ \t]*+\[(\w{1,40})[ \t]++["“]([^\n]{0,1000})["”][ \t]*+\]"""
START = re.compile(rf"(?:^{_TAG}[ \t]*+\n*+)++", re.MULTILINE)

_TAGS = re.compile(_TAG)
_MOVE_NUMBER = re.compile(r"(?<![a-z0-9])[0-9]{1,4}\.")
_WINNING_SEAT = {"1-0": 0, "0-1": 1}
_ENDS = (*_WINNING_SEAT, "1/2-1/2", "*")
_EMPTY_SLOTS = ("--", "pass", "–", "—")
_SWAP2, _SWAP2_STONES = "61", 5


class _Play(NamedTuple):
    moves: list[Move]
    black_seat: int
    choices: list[str]
    offers: list[Point]


def read(text: str, options: ReadOptions) -> Iterator[ReadItem]:
    for number, line, section in sections(text, START):
        yield game_or_problem(number, line, _game, section, options)


def _game(text: str, options: ReadOptions) -> GameRecord:
    check_length(text)
    tags = {name.lower(): value.strip() for name, value in _TAGS.findall(text)}
    slots = _MOVE_NUMBER.sub(" ", half_width(_TAGS.sub("", text)).lower()).split()
    end = next((at for at, slot in enumerate(slots) if slot in _ENDS), len(slots))
    score = tags.get("result") or "".join(slots[end : end + 1])
    slots = slots[:end]
    if "gametype" not in tags and slots[:1] in (["e4"], ["d4"]):
        raise RecordError("this is chess notation, and holds no game of Gomoku")
    kind, size, *_rest = *re.findall(r"[0-9]{1,4}", tags.get("gametype", "")), "", ""
    moves, black_seat, choices, offers = _play(slots, swap2=kind == _SWAP2)
    opening = OpeningRule.SWAP2 if kind == _SWAP2 or choices else None
    rule = Rule.STANDARD if opening else None  # the site's Gomoku is exactly five
    if offers:
        opening, rule, choices = OpeningRule.RIF, Rule.RENJU, choices or [KEPT]
    likely = Rule.STANDARD if kind else Rule.FREESTYLE
    rules = options.rules(options.rule or rule, int(size) if size else None, likely)
    seats = (tags.get("black", ""), tags.get("white", ""))
    result = Result.DRAW if score.startswith("1/2") else None
    if score in _WINNING_SEAT:
        result = Result.BLACK if _WINNING_SEAT[score] == black_seat else Result.WHITE
    known = {name: "" if value in ("?", "-") else value for name, value in tags.items()}
    return game_of(
        rules,
        moves,
        black=seats[black_seat],
        white=seats[1 - black_seat],
        result=result,
        date=split_date(f"{known.get('date', '')} {known.get('time', '')}")[0],
        event=known.get("event", ""),
        place=known.get("site", ""),
        round=known.get("round", ""),
        opening_rule=opening,
        opening_log=rebuilt_log(opening, rules, moves, choices, offers) if opening else (),
    )


def _play(slots: list[str], *, swap2: bool) -> _Play:
    """The seats fill the slots in turn."""
    choosing = swap2 or any(slot in tuple(Color) for slot in slots)
    stones = [at for at, slot in enumerate(slots) if slot not in (*Color, *_EMPTY_SLOTS)]
    # Old renju games list the two offered fifth moves, and then the chosen one again.
    offered = len(stones) > 6 and slots[stones[6]] in (slots[stones[4]], slots[stones[5]])
    moves: list[Move] = []
    choices: list[str] = []
    black_seat = 0
    for at, slot in enumerate(slots):
        seat = at % 2
        in_turn = (seat == black_seat) == (len(moves) % 2 == 0)
        if offered and at in stones[4:6]:
            continue
        if choosing and slot in tuple(Color):
            black_seat, choosing = (seat if slot == Color.BLACK else 1 - seat), False
            choices.append(slot)
        elif slot in _EMPTY_SLOTS:
            if in_turn and not choosing:
                moves.append(None)
        elif in_turn or offered or (choosing and len(moves) < _SWAP2_STONES):
            moves.append(parse_point(slot))
            if choosing and len(moves) == _SWAP2_STONES - 1:
                choices.append("more")
        else:
            raise RecordError("one side moves twice at move {number}", number=len(moves) + 1)
        choosing = choosing and len(moves) <= _SWAP2_STONES
    offers = [parse_point(slots[at]) for at in stones[4:6] if offered]
    return _Play(moves, black_seat, choices, offers)
