"""One pupil's reviewed games in brief, cached so that a report reads one file a pupil."""

import hashlib
from contextlib import suppress

import msgspec

from gomoku import Color
from records import GameRecord, RecordError
from storage import NewerVersionError, StorageError, parser, plain
from tutor.services.games import Games
from tutor.services.reviews import Reviews, Summary
from tutor.services.session import Session
from tutor.teaching.concepts import Concept


class Mistake(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """`item` is the same wherever the same position came up."""

    number: int
    concept: Concept
    item: str


class ReviewedGame(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """The accuracy and the mistakes are the pupil's own."""

    id: str
    at: float
    accuracy: float | None
    mistakes: tuple[Mistake, ...]


class Digest(msgspec.Struct, frozen=True):
    """`games` are oldest first. `waiting` are the ids of games that are new or have changed."""

    stamp: str
    games: tuple[ReviewedGame, ...]
    waiting: tuple[str, ...]


_parse = parser(Digest)


def digest_of(session: Session, pupil_id: str) -> Digest:
    """Checked against the files at every use, so the cache can be stale or lost without harm."""
    cache, reviews = session.space_of(pupil_id, "report"), Reviews(session, pupil_id)
    saved, reviewed = session.space_of(pupil_id, "games").stamps(), reviews.stamps()
    stamp = hashlib.sha256(msgspec.msgpack.encode((saved, reviewed), order="sorted")).hexdigest()
    with suppress(StorageError):
        if (cached := cache.read("digest", _parse)) and cached.stamp == stamp:
            return cached
    summaries = {name: each for name, each in reviews.summaries().items() if name in saved}
    games = sorted(map(_brief, summaries, summaries.values()), key=lambda game: game.at)
    changed = (
        name
        for name, (time, _size) in saved.items()
        if name not in summaries or time > reviewed.get(name, (0, 0))[0]
    )
    library = Games(session, pupil_id)
    waiting = sorted(name for name in changed if played_game(library, name))
    digest = Digest(stamp, tuple(games), tuple(waiting))
    with suppress(StorageError):
        cache.write("digest", plain(digest))
    return digest


def played_game(games: Games, game_id: str) -> GameRecord | None:
    """The record, unless it has gone, has no moves, or is a study rather than a game."""
    with suppress(RecordError, NewerVersionError):
        record = games.load(game_id)
        if record.tree.main_length and (record.human or record.result):
            return record
    return None


def side_of(record: GameRecord, name: str) -> Color | None:
    named = [side for side in Color if getattr(record, side.value) == name]
    return record.human or (named[0] if len(named) == 1 else None)


def _brief(game_id: str, summary: Summary) -> ReviewedGame:
    mistakes = (
        Mistake(slip.number, slip.concepts[0], slip.item)
        for slip in summary.own_mistakes
        if slip.concepts
    )
    return ReviewedGame(game_id, summary.at, summary.own_accuracy, tuple(mistakes))
