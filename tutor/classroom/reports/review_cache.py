"""One pupil's reviewed games in brief, cached so that a report reads one file a pupil."""

from contextlib import suppress

import msgspec

from gomoku import Color
from records import GameRecord, RecordError
from storage import NewerVersionError, StorageError, parser, plain
from tutor.coach.review_store import COACH_VERSION, ReviewStore, ReviewSummary
from tutor.common.concepts import Concept
from tutor.data.games import SavedGameStore
from tutor.data.merge_rules import REPORT_CACHE
from tutor.data.session import Session
from tutor.play.finished_games import FinishedGameLog

Stamp = tuple[int, int]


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
    coach: int = 0


class _CachedGame(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """What is known of one game, and the stamps of the two files that it was read from."""

    saved: Stamp
    reviewed: Stamp | None
    game: ReviewedGame | None
    is_waiting: bool
    is_game: bool | None = None  # Earlier releases did not check.

    @property
    def is_outdated(self) -> bool:
        return bool(self.game and self.game.coach < COACH_VERSION and not self.is_waiting)


class ReviewCache(msgspec.Struct, frozen=True):
    """`games` are oldest first. `waiting` are the ids of games that are new or have changed.

    `outdated` are the others that an older coach reviewed.
    """

    games: list[ReviewedGame]
    waiting: list[str]
    outdated: list[str]


_parse = parser(dict[str, _CachedGame])


def cached_reviews(session: Session, pupil_id: str) -> ReviewCache:
    """Checked against the files at every use, so the cache can be stale or lost without harm."""
    cache, reviews = session.space_of(pupil_id, REPORT_CACHE), ReviewStore(session, pupil_id)
    games, summaries = SavedGameStore(session, pupil_id), reviews.stamps()
    known: dict[str, _CachedGame] = {}
    with suppress(StorageError):
        known = cache.read("digest", _parse) or {}
    lines = {}
    for name, saved in session.space_of(pupil_id, "games").stamps().items():
        line, reviewed = known.get(name), summaries.get(name)
        if line is None or line.is_game is None or (line.saved, line.reviewed) != (saved, reviewed):
            is_game = played_game(games, name) is not None
            game = _brief(reviews, name) if reviewed and is_game else None
            has_changed = game is None or reviewed is None or saved[0] > reviewed[0]
            line = _CachedGame(saved, reviewed, game, has_changed and is_game, is_game)
        lines[name] = line
    if lines != known:
        with suppress(StorageError):
            cache.write("digest", plain(lines))
    return ReviewCache(
        sorted((line.game for line in lines.values() if line.game), key=lambda game: game.at),
        sorted(name for name, line in lines.items() if line.is_waiting),
        sorted(name for name, line in lines.items() if line.is_outdated),
    )


def played_game(
    games: SavedGameStore, game_id: str, *, any_start: bool = False
) -> GameRecord | None:
    """The record, unless it has gone, has no moves, is a study, or is no real game."""
    with suppress(RecordError, NewerVersionError):
        record = games.load(game_id)
        is_unreal = FinishedGameLog(games.session, games.owner_id).is_unreal(game_id)
        is_played = record.tree.main_length and (record.human or record.result)
        if is_played and not is_unreal and (any_start or not record.start.stones):
            return record
    return None


def side_of(record: GameRecord, name: str) -> Color | None:
    named = [side for side in Color if getattr(record, side.value) == name]
    return record.human or (named[0] if len(named) == 1 else None)


def _brief(reviews: ReviewStore, game_id: str) -> ReviewedGame | None:
    summary: ReviewSummary | None = None
    with suppress(NewerVersionError):
        summary = reviews.summary(game_id)
    if summary is None:
        return None
    mistakes = (
        Mistake(slip.number, slip.concepts[0], slip.item)
        for slip in summary.own_mistakes
        if slip.concepts
    )
    return ReviewedGame(game_id, summary.at, summary.own_accuracy, tuple(mistakes), summary.coach)
