"""What every reader is given and gives back, and the fields that formats spell alike."""

import codecs
import datetime
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice, pairwise, zip_longest
from typing import Any

from gomoku import Color, GomokuError, Move, Point, Rule, Rules, parse_moves
from records._errors import MAX_GAME_TEXT, MAX_GAMES, LimitError, RecordError, off_the_board
from records._record import GameRecord, Result
from records._tree import TreeBuilder


@dataclass(frozen=True)
class ReadOptions:
    """`rule` and `size` apply where a file does not give its own. `encoding` ends all guessing.

    With `doubts`, a file ends with remarks on any rule that was assumed and any game with no moves.
    """

    rule: Rule | None = None
    size: int | None = None
    encoding: str | None = None
    doubts: bool = False

    def __post_init__(self) -> None:
        self.rules(self.rule or Rule.FREESTYLE)
        try:
            if self.encoding is not None:
                b"    ".decode(self.encoding, "replace")
                codecs.getincrementaldecoder(self.encoding)
        except (LookupError, ValueError):
            raise RecordError("{name} is not a text encoding", name=quoted(self.encoding)) from None

    def rules(
        self, rule: Rule | None = None, size: int | None = None, likely: Rule = Rule.FREESTYLE
    ) -> Rules:
        """The rules of a game whose file says this much, in a format mostly used for `likely`."""
        return Rules(
            rule or self.rule or self._assume(likely),
            next(each for each in (size, self.size, 15) if each is not None),
        )

    def _assume(self, rule: Rule) -> Rule:
        return rule


@dataclass(frozen=True)
class ReadProblem:
    """Something wrong in a file. Unless `lost` is set, it is a remark on a game that was read.

    `game` and `line` count from 1, and are 0 where they do not apply. `encoding` and `preview`
    are set on the remark that a file's encoding was guessed, which follows its first game.
    `rule` is set on the remark that it was assumed, and `games` then counts, from 0 and among those
    that were read, the games that it was assumed for.
    """

    error: Exception
    lost: bool = True
    game: int = 0
    line: int = 0
    source: str = ""
    encoding: str = ""
    preview: str = ""
    rule: Rule | None = None
    games: tuple[int, ...] = ()


ReadItem = GameRecord | ReadProblem


def game_or_problem(
    game: int, line: int, read: Callable[..., GameRecord], *values: Any
) -> ReadItem:
    """One game of a collection, or why it cannot be read."""
    try:
        return read(*values)
    except GomokuError as error:
        return ReadProblem(error, game=game, line=line)


def game_of(rules: Rules, moves: Iterable[Move], **fields: Any) -> GameRecord:
    """A game with no variations."""
    builder = TreeBuilder()
    for move in moves:
        if move and not rules.contains(move):
            raise off_the_board(builder.depth + 1, rules.size)
        builder.play(move)
    return GameRecord(rules, builder.build(), **fields).with_result_from_board()


def bare_moves(record: GameRecord) -> tuple[Move, ...]:
    """The main line from an empty board, Black first, for formats that know nothing else.

    Set-up stones become its first moves, if their numbers allow that.
    """
    black, white = sorted(record.setup_black), sorted(record.setup_white)
    if len(black) - len(white) != (record.first is Color.WHITE):
        raise RecordError("this format cannot hold the starting position: use SGF")
    return (*filter(None, chain.from_iterable(zip_longest(black, white))), *record.moves)


def bare_points(record: GameRecord) -> list[Point]:
    points = list(filter(None, moves := bare_moves(record)))
    if len(points) < len(moves):
        raise RecordError("this format cannot hold a pass: use SGF")
    return points


def sections(text: str, start: re.Pattern[str]) -> Iterator[tuple[int, int, str]]:
    """Each game's number, first line and text, in a file where a pattern begins each game."""
    starts = [found.start() for found in islice(start.finditer(text), MAX_GAMES + 1)]
    if len(starts) > MAX_GAMES:
        raise LimitError("a file has more than {limit} games", limit=MAX_GAMES)
    line, counted = 1, 0
    for number, (begin, end) in enumerate(pairwise([*starts, len(text)]), 1):
        line += text.count("\n", counted, begin)
        counted = begin
        yield number, line, text[begin:end]


def check_length(text: str) -> None:
    if len(text) > MAX_GAME_TEXT:
        raise RecordError("the game takes more than {limit} characters", limit=MAX_GAME_TEXT)


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, stripped, one at a time."""
    number, offset = 1, 0
    for found in re.finditer(r"\S[^\n]*", text):
        number += text.count("\n", offset, found.start())
        offset = found.start()
        yield number, found[0].rstrip()


def quoted(text: str | None) -> str:
    """A piece of a file, short and quoted for a message."""
    return repr((text or "")[:24])


def unreadable(text: str) -> RecordError:
    return RecordError("cannot read {text}", text=quoted(text))


def half_width(text: str) -> str:
    """Full-width letters, digits and punctuation as their ASCII forms."""
    return unicodedata.normalize("NFKC", text)


_DATE = re.compile(
    r"\s*(\d{4})(?:\s*[-./年]\s*(\d{1,2})(?:\s*[-./月]\s*(\d{1,2}))?|(\d\d)(\d\d))?(?!\d)[年月日]?"
    r"(?:[\sT,_-]*(\d{1,2}):(\d\d)(?::(\d\d))?)?"
)


def split_date(text: str) -> tuple[str, str]:
    """A leading date, year first, in ISO form (or nothing), and the text after it."""
    found = _DATE.match(text.replace("：", ":"))
    if not found:
        return "", text
    year, month, day, packed_month, packed_day, *clock = found.groups()
    days = [int(part) for part in (year, month or packed_month, day or packed_day) if part]
    times = [int(part) for part in clock if part] if len(days) == 3 else []
    hour, minute, second = (*times, 0, 0, 0)[:3]
    try:
        date = datetime.date(*(*days, 1, 1)[:3]).isoformat()[: 1 + 3 * len(days)]
        time = datetime.time(hour, minute, second).isoformat()[: 3 * len(times)].rstrip(":")
    except ValueError:
        return "", text
    return f"{date} {time}".strip(), text[found.end() :].strip()


def parse_date(text: str) -> str:
    """A typed date, year first, in ISO form. Nothing typed gives no date."""
    date, rest = split_date(half_width(text).strip())
    if rest:
        raise RecordError("{text} is not a date such as 2030-07-01", text=quoted(text))
    return date


def parse_points(text: str) -> list[Point]:
    """Typed points, with any signs between them: F10，J10."""
    return list(filter(None, parse_moves(re.sub(r"\W", " ", half_width(text)))))


def parse_tags(text: str) -> tuple[str, ...]:
    """Typed tags, which commas divide."""
    return GameRecord(tags=tuple(re.split("[,，、;；]", text))).tags


_RULE_NAMES = (
    (Rule.FREESTYLE, r"free|无禁|無禁|自由|^0$|^gomoku$"),
    (Rule.RENJU, r"renju|rif|soos|yamag|tarag|taran|sakata|jonsson|^[24]$"),
    (Rule.RENJU, r"连珠|連珠|有禁|山口|索索|塔拉|五手.打"),
    (Rule.STANDARD, r"standard|exact|swap[ -]?2|标准|標準|^1$"),
)


_OTHER_GAMES = {
    "Caro": r"\bcaro|^[89]$",
    "Pente": r"\bpente\b|ninuki",
    "Connect6": r"connect ?6|六子棋",
}


def stated_rule(text: str, options: ReadOptions) -> Rule | None:
    """The rule that a file names. One that we lack is refused, unless the user has chosen one."""
    if (game := _other_game(text)) and not options.rule:
        raise RecordError(
            "{game} is not supported: to read the moves all the same, choose a rule (--rule)",
            game=game,
        )
    return rule_named(text)


def _other_game(text: str) -> str:
    text = text.strip().lower()
    return next((game for game, names in _OTHER_GAMES.items() if re.search(names, text)), "")


def rule_named(text: str) -> Rule | None:
    text = "" if _other_game(text) else text.strip().lower()
    return next((rule for rule, names in _RULE_NAMES if re.search(names, text)), None)


_RESULT_NAMES = (
    (
        Result.BLACK,
        r"b\+|b$|1-0|1:0|black\b|(黑|先手)[方棋]?(中[盘盤])?[获獲]?[胜勝]"
        r"|(白|后手)[方棋]?(超时)?[负負]",
    ),
    (
        Result.WHITE,
        r"w\+|w$|0-1|0:1|white\b|(白|[后後]手)[方棋]?(中[盘盤])?[获獲]?[胜勝]"
        r"|(黑|先手)[方棋]?(超时|禁手)?[负負]",
    ),
    (Result.DRAW, r"0$|=$|draw|jigo|1/2|0\.5|平局|平手|和棋|和局|和$|平$"),
)


def result_named(text: str) -> Result | None:
    text = half_width(text).strip().lower()
    if re.match(r"(black|white)\b(?! w[io]n|\+|$)", text):  # as in "Black resigns"
        return None
    return next((result for result, names in _RESULT_NAMES if re.match(names, text)), None)
