"""Work on its way back: signed by the pupil, and sealed so that only their teacher reads it.

A bundle holds all of one pupil's work on one computer. Everything in it has an id and a time,
and the later version of an id wins, so the order and number of merges make no difference.
"""

import hashlib
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import msgspec

from accounts import Account, AccountError, NotAllowedError, Signer, seal_for
from records import GameRecord, Library, parse_sgf, to_sgf
from storage import DiskFullError, FolderGoneError, StorageError, parser, plain
from tutor.classroom.envelope import Kind, damaged, decode, read_bundle, write_bundle
from tutor.classroom.errors import ClassroomError
from tutor.classroom.homework import Id, Logbook, Try
from tutor.coach.encoding import Data
from tutor.coach.review_store import Subject
from tutor.course.attempts import Attempts
from tutor.course.exercises import Attempt, Time
from tutor.data.files import file_name
from tutor.data.games import Games
from tutor.data.keys import teacher_key
from tutor.data.session import Session
from tutor.i18n import _, explain
from tutor.players import LEVEL_NAMES
from tutor.players.game_ratings import GameRatings


@dataclass(frozen=True)
class _Game:
    id: Id
    saved: Time
    sgf: str
    rated: bool


@dataclass(frozen=True)
class _Content:
    pupil_id: Id
    games: tuple[_Game, ...]
    tries: dict[Id, tuple[Try, ...]]
    attempts: tuple[Data, ...]


@dataclass(frozen=True)
class Delivery:
    """What one file brought that was new, or the `error` that kept it out."""

    path: Path
    pupil: Account | None = None
    games: int = 0
    tries: int = 0
    error: Exception | None = None

    def describe(self) -> str:
        if self.pupil is None:
            cause = explain(self.error) if self.error else ""
            return cause if self.path.name in cause else f"{self.path.name}: {cause}"
        if not self.games and not self.tries:
            return _("{name}: nothing new.").format(name=self.pupil.username)
        text = _("{name}: new games {games}, new attempts {tries}.")
        return text.format(name=self.pupil.username, games=self.games, tries=self.tries)


def work_file_name(session: Session) -> str:
    # The time keeps apart the files from two computers, and from two pupils with one name.
    stamp = time.strftime("%Y-%m-%d %H%M%S")
    return file_name(session.refresh().username, stamp) + Kind.WORK.suffix


def hand_in(session: Session, path: Path) -> None:
    account = session.refresh()
    if session.signer is None:
        raise ClassroomError("This account did not come in a homework file, so it hands in none.")
    games, rated = Games(session), GameRatings(session)
    content = _Content(
        account.id,
        tuple(
            _Game(e.id, e.saved, to_sgf(games.load(e.id)), e.id in rated) for e in games.entries()
        ),
        Logbook(session.space(Logbook.FEATURE)).all(),
        tuple(plain(Attempts(session).all())),
    )
    sealed = seal_for(account.issuer, msgspec.json.encode(content))
    write_bundle(path, Kind.WORK, session.signer, sealed)


def collect(
    session: Session, paths: Iterable[Path], on_progress: Callable[[int, int], None] | None = None
) -> Iterator[Delivery]:
    """Merge files, and those found in folders. One bad file does not keep out the others."""
    session.folder.classes.taught_by(session.id)
    pattern = f"*{Kind.WORK.suffix}"
    files = [file for p in paths for file in (sorted(p.rglob(pattern)) if p.is_dir() else [p])]
    files = [file for file in files if not file.name.startswith("._")]  # left on sticks by macOS
    if not files:
        raise ClassroomError("No work files ({pattern}) were found there.", pattern=pattern)
    key = teacher_key(session)
    for done, path in enumerate(files, 1):
        try:
            yield _merge(session, key, path)
        except (DiskFullError, FolderGoneError):
            raise
        except (AccountError, StorageError) as error:
            yield Delivery(path, error=error)
        if on_progress:
            on_progress(done, len(files))


def _merge(session: Session, key: Signer, path: Path) -> Delivery:
    signer, sealed = read_bundle(path, Kind.WORK, bytes)
    if (opened := key.unseal(sealed)) is None:
        raise NotAllowedError("{name} is work for another teacher.", name=path.name)
    content = decode(opened, _Content, path)
    pupil = session.folder.classes.own_pupil(session.id, content.pupil_id)
    if signer not in pupil.public_keys:
        raise NotAllowedError("{name} was not made by the pupil that it names.", name=path.name)
    try:
        attempts = parser(list[Attempt])(content.attempts)
        games = _merge_games(session, pupil, content.games)
    except ValueError as error:
        raise damaged(path) from error
    logbook = Logbook(session.space_of(pupil.id, Logbook.FEATURE))
    tries = sum(logbook.add(homework_id, each) for homework_id, each in content.tries.items())
    log = Attempts(session, pupil.id)
    known = {attempt.id for attempt in log.all()}
    for attempt in attempts:
        if attempt.id not in known:
            log.add(attempt)
    return Delivery(path, pupil, games, tries)


def _merge_games(session: Session, pupil: Account, games: tuple[_Game, ...]) -> int:
    # `Games` lets no teacher replace a game. Here the pupil does, by their signature.
    library = Library(session.space_of(pupil.id, "games"))
    receipts = session.space_of(pupil.id, "bundles")
    with receipts.lock("games"):
        seen = receipts.read("games", parser(dict[str, tuple[float, str]])) or {}
        news: dict[str, GameRecord] = {}
        for game in games:
            version = (game.saved, hashlib.sha256(game.sgf.encode()).hexdigest()[:16])
            latest = seen.get(game.id) if game.id in library else None
            seen[game.id] = max(version, latest or version)
            if latest is None or (version > latest and version[1] != latest[1]):
                news[game.id] = parse_sgf(game.sgf)
        for game_id, record in news.items():
            library.save(record, game_id)
        for game in games:
            if game.rated and game.id in news:
                _rate(GameRatings(session, pupil.id), game.id, news[game.id])
        receipts.write("games", seen)
    return len(news)


def _rate(ratings: GameRatings, game_id: str, record: GameRecord) -> None:
    if record.result and record.opponent in LEVEL_NAMES:
        level, winner = LEVEL_NAMES.index(record.opponent) + 1, record.result.winner
        score = 0.5 if winner is None else float(winner is record.human)
        at = Subject.of(record).played_at
        ratings.record(game_id, level, score, record.hints, record.undos, at)
