"""What the list of records does to many games at once: import, correct, export and delete."""

import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from pathlib import Path

from gomoku import Rule
from records import (
    GameRecord,
    ReadOptions,
    ReadProblem,
    files_in,
    read_games,
    read_paths,
)
from storage import StorageError, plain, write_atomically
from tutor.coach.analysis.review import GameToReview, parse_review
from tutor.coach.review_store import ReviewStore
from tutor.coach.text.explanation import comment
from tutor.data.games import SavedGameStore
from tutor.export.record_files import RecordExporter, files_for
from tutor.jobs.engine_worker import JobContext

_REPORT_SECONDS = 0.25
_MOST_PROBLEMS = 200
_SHELVED_REVIEW = "shelved-review"


@dataclass
class ImportReport:
    """`first` is the id of the first game met. `failure` is what stopped the import early.

    `held` has the remark on each file that waits for its encoding to be confirmed.
    `assumed` has the new games that name no rule, by the rule that was taken for them.
    `corrected` counts the games that were here already under another rule.
    """

    added: int = 0
    duplicates: int = 0
    corrected: int = 0
    lost: int = 0
    first: str = ""
    problems: list[ReadProblem] = field(default_factory=list)
    failure: Exception | None = None
    held: list[ReadProblem] = field(default_factory=list)
    assumed: dict[Rule, list[str]] = field(default_factory=dict)


def import_games(
    context: JobContext,
    games: SavedGameStore,
    source: Sequence[Path] | str,
    options: ReadOptions,
    tags: tuple[str, ...] = (),
    hold_guesses: bool = False,
    earlier: ImportReport | None = None,
) -> ImportReport:
    """Add the games of files, folders or pasted text. If stopped, those added so far stay."""
    report, reported = earlier or ImportReport(), time.monotonic()
    met: list[tuple[str, bool]] = []
    given_rules: dict[int, Rule] = {}  # by place in `met`

    def records() -> Iterator[GameRecord]:
        file_start = 0
        for title, found in _found(source, replace(options, doubts=True), hold_guesses):
            if context.stop.is_set():
                report.held.clear()
                return
            if found is None:
                file_start = len(met)
            elif isinstance(found, GameRecord):
                given_rules[len(met)] = found.rules.rule
                is_named = found.title or found.black or found.white
                place = len(met) - file_start + 1
                title = f"{title} ({place})" if title and place > 1 else title
                title = found.title if is_named else title
                yield replace(found, title=title, tags=(*found.tags, *tags))
            elif found.rule:
                for number in found.games:
                    del given_rules[file_start + number]
                    game_id, is_new = met[file_start + number]
                    if is_new:
                        report.assumed.setdefault(found.rule, []).append(game_id)
            elif found.encoding:
                report.held += [found] * hold_guesses
            else:
                report.lost += found.lost
                report.problems += [found] * (len(report.problems) < _MOST_PROBLEMS)

    try:
        for game_id, is_new in games.add_new(records()):
            met.append((game_id, is_new))
            report.first = report.first or game_id
            report.added += is_new
            report.duplicates += not is_new
            if time.monotonic() - reported > _REPORT_SECONDS:
                reported = time.monotonic()
                context.report(report.added + report.duplicates)
        again = {met[at][0]: rule for at, rule in given_rules.items() if not met[at][1]}
        if games.are_own:
            report.corrected += correct_rules(context, games, again)
    except StorageError as error:
        report.failure = error
    return report


def _found(
    source: Sequence[Path] | str, options: ReadOptions, hold_guesses: bool
) -> Iterator[tuple[str, GameRecord | ReadProblem | None]]:
    """Each game or problem, with its file's name as a title for games that have no names.

    None marks the start of a file.
    """
    if isinstance(source, str):
        yield from (("", found) for found in read_games(source, options))
        return
    for path in source:
        for file in list(files_in(path)) or [path]:
            title = file.stem.encode("utf-8", "replace").decode()
            yield title, None
            rest = read_paths([file], options)
            head = []
            for found in rest:  # the remark on the encoding follows the first game
                head.append(found)
                if isinstance(found, GameRecord):
                    head += islice(rest, 1)
                    break
            if hold_guesses and isinstance(head[-1], ReadProblem) and head[-1].encoding:
                yield title, head[-1]
            else:
                yield from ((title, found) for found in chain(head, rest))


def correct_rules(context: JobContext, games: SavedGameStore, rules: Mapping[str, Rule]) -> int:
    """Give games, by id, another rule, and say how many changed. Refereed games keep theirs.

    A review made under the old rule is dropped, and is made again when it is next asked for.
    """
    reviews, changed = ReviewStore(games.session, games.owner_id), 0
    reviewed, homework = reviews.stamps(), games.homework_ids()
    # The oldest is saved first, so that the changed games keep their order in the list.
    for entry in reversed(games.entries()) if rules else ():
        rule = rules.get(entry.id, entry.rule)
        is_fixed = entry.opponent or (entry.human and entry.result) or entry.id in homework
        if rule is entry.rule or is_fixed or context.stop.is_set():
            continue
        if entry.id in reviewed:
            reviews.forget(entry.id)
        games.save(games.load(entry.id).with_rule(rule), entry.id)
        changed += 1
    return changed


def save_game(games: SavedGameStore, record: GameRecord, game_id: str | None) -> str:
    """Save an edited game. A review does not outlive the rule that it was made under."""
    if game_id and game_id in games and games.load(game_id).rules != record.rules:
        ReviewStore(games.session, games.owner_id).forget(game_id)
    return games.save(record, game_id)


def with_review(record: GameRecord, reviews: ReviewStore) -> GameRecord:
    """The record with what the coach said of each move, if the game has been reviewed."""
    review = reviews.stored(record.played())
    if review is None:
        return record
    return record.with_comments({move.number: comment(review, move) for move in review.moves})


def commented(games: SavedGameStore, game_id: str) -> GameRecord:
    """A stored game with its teacher's notes, if any, and the coach's comments."""
    annotation = games.annotation(game_id)
    record = games.load(game_id)
    if annotation:
        record = replace(annotation.record, title=record.title, tags=record.tags)
    return with_review(record, ReviewStore(games.session, games.owner_id))


def export_games(
    context: JobContext, records: Iterable[GameRecord], export: RecordExporter, path: Path
) -> list[str]:
    """Write the games, unless stopped. Gives what the format could not keep."""
    for record in records:
        if context.stop.is_set():
            return []
        export.add(record)
    files = files_for(path, export.take(), export.kind)
    for target, content in () if context.stop.is_set() else files.items():
        write_atomically(target, content)
    return list(export.lost)


def delete_games(games: SavedGameStore, game_ids: Sequence[str]) -> None:
    """A deleted game stops counting in its owner's progress. Its review waits in the bin."""
    reviews = ReviewStore(games.session, games.owner_id)
    summaries = reviews.summaries()
    reviewed = [game_id for game_id in game_ids if game_id in summaries and games.are_own]
    for game_id in reviewed:
        if review := reviews.behind(summaries[game_id]):
            games.attach(game_id, _SHELVED_REVIEW, plain(review))
    games.delete(game_ids)
    for game_id in reviewed:
        reviews.forget(game_id)


def restore_games(games: SavedGameStore, game_ids: Sequence[str]) -> None:
    games.restore(game_ids)
    for game_id in game_ids:
        if review := games.attachment(game_id, _SHELVED_REVIEW, parse_review):
            subject = GameToReview.of(games.load(game_id), game_id)
            if subject.final == review.final:
                ReviewStore(games.session).keep(subject, review)
