"""Games in XML, read as a stream.

RenjuNet's database has tables of players and tournaments, to which each game's attributes refer.
RenjuOffline's export has no tables, and gives each fact as an element inside the game.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import NoReturn
from xml.parsers import expat

from gomoku import Move, OpeningRule, Rule, Rules, parse_moves, parse_point
from records._errors import MAX_GAMES, MAX_NESTING, LimitError, RecordError
from records._formats.opening_rules import opening_rule_named, rebuilt_log
from records._formats.reader_types import (
    ReadItem,
    ReadOptions,
    ReadProblem,
    game_of,
    game_or_problem,
    result_named,
    split_date,
    stated_rule,
)
from records._note import Note
from records._record import GameRecord, Result, Termination

START = re.compile(r"<\?xml|<!DOCTYPE\s+database|<(?:database|games)\b")

_TABLES = ("rule", "player", "tournament", "city")
_RESULTS = {"1": Result.BLACK, "0.5": Result.DRAW, "0": Result.WHITE}
_KEPT = {"alt": "GTALT", "swap": "GTSWAP"}
_MOVE_LISTS = ("move", "board", "moves")
_ENDINGS = {"resign": Termination.RESIGNATION, "time": Termination.TIME}
_LAST_SECOND = 2**32
_POINT = r"[a-o](?:1[0-5]|[1-9])"
_CHUNK = 2**16
_LONGEST_TAG = 2**20


@dataclass
class _XmlGame:
    number: int
    line: int
    attributes: dict[str, str]
    texts: dict[str, list[str]] = field(default_factory=dict)

    def text(self, name: str) -> str:
        return "".join(self.texts.get(name, ())).strip()


def read(text: str, options: ReadOptions) -> Iterator[ReadItem]:
    database = _Database(options)
    start = text.index("<")
    skipped_lines = database.skipped_lines = text.count("\n", 0, start)
    failure = None
    try:
        for offset in range(start, len(text), _CHUNK):
            database.feed(text[offset : offset + _CHUNK])
            # Games wait for the tables that they refer to, should those come last.
            if database.tables["player"] and database.tables["tournament"]:
                yield from database.take_games()
        database.parser.Parse("", True)
    except expat.ExpatError as error:
        cause = RecordError(
            "the XML is broken here, so the rest is lost: {cause}",
            cause=expat.ErrorString(error.code),
        )
        failure = ReadProblem(cause, line=error.lineno + skipped_lines)
    yield from database.take_games()
    if failure:
        yield failure


class _Database:
    def __init__(self, options: ReadOptions) -> None:
        self.options = options
        self.tables: dict[str, dict[str, dict[str, str]]] = {name: {} for name in _TABLES}
        self.skipped_lines = 0
        self._open: list[str] = []
        self._game: _XmlGame | None = None
        self._waiting: list[_XmlGame] = []
        self._count = self._since_last_tag = 0
        self.parser = expat.ParserCreate()
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = self._end
        self.parser.CharacterDataHandler = self._text
        self.parser.EntityDeclHandler = self.parser.AttlistDeclHandler = _refuse_declaration

    def feed(self, chunk: str) -> None:
        self._since_last_tag += len(chunk)
        if self._since_last_tag > _LONGEST_TAG:
            raise LimitError("a line takes more than {limit} characters", limit=_LONGEST_TAG)
        self.parser.Parse(chunk.encode("utf-8", "replace").decode(), False)

    def take_games(self) -> Iterator[ReadItem]:
        games, self._waiting = self._waiting, []
        return (game_or_problem(game.number, game.line, self._record, game) for game in games)

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._open.append(name)
        self._since_last_tag = 0
        if len(self._open) > MAX_NESTING:
            raise LimitError("variations are nested more than {limit} deep", limit=MAX_NESTING)
        if self._game and name != "game":
            self._game.texts.setdefault(name, [])
        elif name in self.tables:
            self.tables[name][attributes.get("id", "")] = attributes
        elif name == "game":
            self._count += 1
            if self._count > MAX_GAMES:
                raise LimitError("a file has more than {limit} games", limit=MAX_GAMES)
            line = self.parser.CurrentLineNumber + self.skipped_lines
            self._game = _XmlGame(self._count, line, attributes)

    def _text(self, text: str) -> None:
        if self._game and self._open[-1] in self._game.texts:
            self._game.texts[self._open[-1]].append(text)

    def _end(self, name: str) -> None:
        self._open.pop()
        if name == "game" and self._game:
            # Other XML has elements named "game" too.
            if self._game.texts.keys() & _MOVE_LISTS or "bresult" in self._game.attributes:
                self._waiting.append(self._game)
            self._game = None

    def _row(self, table: str, key: str | None) -> dict[str, str]:
        return self.tables[table].get(key, {}) if key else {}

    def _player(self, key: str | None) -> str:
        row = self._row("player", key)
        return f"{row.get('name', '')} {row.get('surname', '')}"

    def _rules(self, name: str) -> Rules:
        # "Gomoku" alone does not say what six in a row counts as.
        rest, is_gomoku = re.subn("gomoku", "", name.lower())
        likely = Rule.STANDARD if is_gomoku else Rule.RENJU
        return self.options.rules(stated_rule(rest, self.options), 15, likely)

    def _record(self, game: _XmlGame) -> GameRecord:
        has_own_facts = game.texts.keys() & {"board", "moves", "black", "winner"}
        return self._from_elements(game) if has_own_facts else self._from_tables(game)

    def _from_elements(self, game: _XmlGame) -> GameRecord:
        result, created = result_named(game.text("winner")), game.text("creation_time")
        is_dated = created.isdecimal() and len(created) <= 10 and int(created) < _LAST_SECOND
        return game_of(
            self._rules(game.text("rule")),
            _moves(game),
            black=game.text("black"),
            white=game.text("white"),
            result=result,
            termination=_ENDINGS.get(game.text("winby")) if result else None,
            date=str(datetime.fromtimestamp(int(created), UTC).date()) if is_dated else "",
            opening_rule=opening_rule_named(game.text("rule")),
        )

    def _from_tables(self, game: _XmlGame) -> GameRecord:
        said = game.attributes
        tournament = self._row("tournament", said.get("tournament"))
        dates = (tournament.get(name, "") for name in ("start", "year"))
        rule_name = self._row("rule", said.get("rule") or tournament.get("rule")).get("name", "")
        if rule_name.strip().lower() == "classic":  # the database's name for RIF's own rule
            rule_name = "RIF"
        rules, opening, moves = self._rules(rule_name), opening_rule_named(rule_name), _moves(game)
        log: tuple[str, ...] = ()
        if opening and opening is not OpeningRule.SWAP2:  # whose marks do not say at which stone
            offers = map(parse_point, re.findall(_POINT, said.get("alt", "").lower()))
            swaps = said.get("swap", "").strip().upper()
            log = rebuilt_log(opening, rules, moves, swaps, offers)
        record = game_of(
            rules,
            moves,
            black=self._player(said.get("black")),
            white=self._player(said.get("white")),
            result=_RESULTS.get(said.get("bresult", "").replace(",", ".").removesuffix(".0")),
            date=next(filter(None, (split_date(date)[0] for date in dates)), ""),
            event=tournament.get("name", ""),
            place=self._row("city", tournament.get("city")).get("name", ""),
            round=said.get("round", ""),
            opening_rule=opening,
            opening_log=log,
        )
        kept = tuple((ours, (said[name],)) for name, ours in _KEPT.items() if said.get(name))
        note = Note(game.text("info"), properties=kept)
        return replace(record, tree=record.tree.with_notes({0: note})) if note else record


def _moves(game: _XmlGame) -> list[Move]:
    text = next(filter(None, map(game.text, _MOVE_LISTS)), "")
    return parse_moves(text.replace("--", " pass "))


def _refuse_declaration(*_details: object) -> NoReturn:
    # Entities can blow a small file up to gigabytes, and no database needs them.
    raise RecordError("XML that declares entities or attributes is not read")
