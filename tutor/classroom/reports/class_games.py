"""A class's latest games, those most worth a teacher's look first, and why."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import islice

from accounts import Account
from gomoku import Color
from records import GameEntry, GameRecord
from storage import StorageError, parser, plain
from tutor.classroom.reports.review_cache import played_game, side_of
from tutor.classroom.roster.classroom import Classroom
from tutor.coach.analysis.board_facts import BoardFactKind, facts_in
from tutor.coach.review_store import COACH_VERSION, ReviewStore
from tutor.common import concept_words
from tutor.common.concepts import Concept
from tutor.common.shape_words import side_name
from tutor.common.stored_forms import key_of
from tutor.data.games import SavedGameStore
from tutor.data.merge_rules import REPORT_CACHE
from tutor.data.session import Session
from tutor.i18n import N_, _
from tutor.play.finished_games import FinishedGameLog

GAMES_EACH = 5
_WEEK = timedelta(6)
_CACHE = "oversights"
_OVERSIGHTS = {
    BoardFactKind.MAKE_FIVE: N_("Could have made five"),
    BoardFactKind.BLOCK_FOUR: N_("Did not block a four"),
    BoardFactKind.MAKE_OPEN_FOUR: N_("Could have made an open four"),
    BoardFactKind.BLOCK_THREE: N_("Did not stop an open three"),
}


@dataclass(frozen=True)
class KeyMoment:
    """The first of `times` oversights of one `fact`, or else a mistake that the review found."""

    number: int
    side: Color
    fact: BoardFactKind | None = None
    times: int = 1
    concept: Concept | None = None


@dataclass(frozen=True)
class PupilGameSummary:
    """`side` is the pupil's. It is None where two people played at one computer."""

    pupil: Account
    entry: GameEntry
    side: Color | None
    moment: KeyMoment | None
    is_reviewed: bool
    has_notes: bool
    is_waiting: bool

    @property
    def why(self) -> str:
        if (moment := self.moment) is None:
            if self.is_waiting:
                return _("The coach is checking…")
            if self.is_reviewed:
                return _("The coach found nothing to work on")
            return _("No plain oversight; not reviewed yet")
        what = _(_OVERSIGHTS[moment.fact]) if moment.fact else _("The coach found a mistake")
        parts = ["" if self.side else side_name(moment.side), what]
        if moment.concept:
            parts.append(concept_words.title(moment.concept))
        if moment.times > 1:
            parts.append(_("{count} times").format(count=moment.times))
        return " · ".join(filter(None, parts))


def latest_games(classroom: Classroom, *, examine: bool = True) -> Iterator[list[PupilGameSummary]]:
    """Pupil by pupil. The first look at a game takes a moment, so it waits unless `examine`."""
    return (_games_of(classroom.session, pupil, examine) for pupil in classroom.pupils())


def in_order(games: Sequence[PupilGameSummary]) -> list[PupilGameSummary]:
    """Games without notes, of the latest week, with the plainest errors.

    Every pupil has a turn before any has a second.
    """
    days = (_day(game.entry) for game in games)
    latest = max((day for day in days if day <= date.today()), default=date.today())

    def group(game: PupilGameSummary) -> tuple[bool, ...]:
        return game.has_notes, game.moment is None, latest - _day(game.entry) > _WEEK

    def urgency(game: PupilGameSummary) -> tuple[int, ...]:
        fact, times = (game.moment.fact, game.moment.times) if game.moment else (None, 0)
        return [*BoardFactKind, None].index(fact), -times, -_day(game.entry).toordinal()

    turns, ranked = Counter[object](), []
    for game in sorted(games, key=urgency):
        turns[group(game), game.pupil.id] += 1
        ranked.append(((group(game), turns[group(game), game.pupil.id]), game))
    return [game for _rank, game in sorted(ranked, key=lambda each: each[0])]


def _day(entry: GameEntry) -> date:
    with suppress(ValueError):
        return date.fromisoformat(entry.date[:10])
    return date.min


def _games_of(session: Session, pupil: Account, examine: bool) -> list[PupilGameSummary]:
    games, reviews = SavedGameStore(session, pupil.id), ReviewStore(session, pupil.id)
    cache, noted = session.space_of(pupil.id, REPORT_CACHE), games.annotated()
    known: dict[str, KeyMoment | None] = {}
    with suppress(StorageError):
        known = cache.read(_CACHE, parser(dict[str, KeyMoment | None])) or {}
    found, oversights = [], {}
    for entry, record, side in islice(_own_games(games, pupil), GAMES_EACH):
        played = key_of(record.played())
        key = f"{COACH_VERSION} {played} {side}"
        if key in known or examine:
            oversights[key] = known[key] if key in known else _oversight(record, side)
        moment, summary = oversights.get(key), reviews.summary(entry.id)
        if summary and (summary.key != played or summary.is_outdated):
            summary = None
        for error in summary.errors if summary and not moment else ():
            if error.grade.is_mistake and error.asked_of and side in (None, error.color):
                concept = next(iter(error.concepts), None)
                moment = KeyMoment(error.number, error.color, concept=concept)  # the last stands
        flags = bool(summary), entry.id in noted, key not in oversights
        found.append(PupilGameSummary(pupil, entry, side, moment, *flags))
    if oversights != known:
        with suppress(StorageError):
            cache.write(_CACHE, plain(oversights))
    return found


def _own_games(
    games: SavedGameStore, pupil: Account
) -> Iterator[tuple[GameEntry, GameRecord, Color | None]]:
    """The latest first. Other people's games, which the pupil has imported, are left out."""
    finished = FinishedGameLog(games.session, pupil.id)
    for entry in sorted(games.entries(), key=lambda each: each.date, reverse=True):
        is_own = entry.human or pupil.name in (entry.black, entry.white) or entry.id in finished
        if is_own and (record := played_game(games, entry.id, any_start=True)):
            yield entry, record, side_of(record, pupil.name)


def _oversight(record: GameRecord, side: Color | None) -> KeyMoment | None:
    """The most urgent kind. A threat that no move could have stopped is not held against them."""
    missed = [
        (fact.kind, fact.position)
        for fact, move in facts_in(record.played(), side)
        if fact.is_enough and not fact.is_met_by(move)
    ]
    if not missed:
        return None
    kind, before = min(missed, key=lambda each: [*BoardFactKind].index(each[0]))
    times = sum((each, at.to_move) == (kind, before.to_move) for each, at in missed)
    return KeyMoment(len(before.moves) + 1, before.to_move, kind, times)
