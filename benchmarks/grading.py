"""Whether the coach's grades, chances and reasons are right, on games that it was not tuned on.

python -m benchmarks.grading facts [--games 200] [--skip N] [--searched N]
python -m benchmarks.grading curve PEOPLE.tsv [--games 1000] [--skip N]
python -m benchmarks.grading errors PEOPLE.tsv [--games 16] [--skip N]
python -m benchmarks.grading reasons PEOPLE.tsv [--games 16] [--skip N] > CASES.md

The curve and the thresholds were fitted on the even rows of PEOPLE.tsv, so these use the odd ones.
`reasons` only writes out cases, for a reader to judge. --skip N leaves out the first N games of
each kind, once they have been tuned on. --keep FOLDER saves searches and reviews.
"""

import argparse
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import reduce
from pathlib import Path
from statistics import fmean

from benchmarks.coach import LONGEST_GAME, low_level_games, reviewed
from benchmarks.scripted_children import childs_game, fives, oversight
from engine import ClassicSearch, win_rate
from gomoku import (
    Limit,
    Move,
    Position,
    Rule,
    diagram,
    format_moves,
    parse_moves,
)
from training.curve import OPENING_STONES, peoples_games, renju_game, sampled
from tutor.coach.analysis.engine_access import SEARCH, Analyser
from tutor.coach.analysis.game_grader import draft_review
from tutor.coach.analysis.grading import BLUNDER_DROP, MISTAKE_DROP
from tutor.coach.analysis.move_grader import grade_move
from tutor.coach.analysis.review import GameToReview, Review
from tutor.coach.text.explanation import MoveExplanation
from tutor.common.audience import Audience

USUAL = SEARCH.nodes or 0
DEEP = 20 * USUAL
CASES = 60
GLANCE = 2000
LOW_LEVEL_MOVES = 20


class Reference:
    """A plain classic search, with none of the coach around it."""

    def __init__(self, keep: Path | None) -> None:
        self._search, self._keep = ClassicSearch(seed=1, memory_mb=4), keep
        texts = (path.read_text() for path in (keep.glob("*.jsonl") if keep else ()))
        rows = (json.loads(line) for text in texts for line in text.splitlines())
        self._known = {(nodes, moves): found for nodes, moves, *found in rows}

    def look(self, position: Position, nodes: int = DEEP) -> tuple[float, str]:
        """The chance of the side to move, and the line that the search expects."""
        if outcome := position.outcome:
            return 0.5 if outcome.winner is None else float(outcome.winner is position.to_move), ""
        side = position.to_move
        blocks = sorted(filter(position.is_legal, fives(position, side.opponent)))
        if blocks and not fives(position, side):  # The search of an only move is cut short.
            chance, line = self.look(position.play(blocks[0]), nodes)
            return 1 - chance, f"{blocks[0]}{line}"
        rule = "" if position.rules.rule is Rule.RENJU else position.rules.rule
        if (key := (nodes, rule + format_moves(position.moves))) not in self._known:
            found = self._search.analyse(position, Limit(nodes=nodes))
            score = found.candidates[0].score if found.candidates else 0
            self._known[key] = [score, bool(found.plies_to_win), format_moves(found.line)]
            if self._keep:
                with (self._keep / "searches.jsonl").open("a") as file:
                    print(json.dumps([*key, *self._known[key]]), file=file)
        score, is_proved, line = self._known[key]
        return 1.0 if is_proved else win_rate(score), line


def facts(games: int, skip: int, searched: int, keep: Path | None) -> None:
    """The first `searched` games get a whole review, and the rest the board's grades alone."""
    tally, words, points = Counter[str](), [], []
    for index in range(games):
        final = childs_game(skip + index)
        review = reviewed(GameToReview(final), keep) if index < searched else draft_review(final)
        for move in review.moves:
            assert move.move
            if kind := oversight(review.before(move), move.move):
                tally.update([kind, "graded" if move.grade.is_mistake else "UNGRADED"])
            tally.update(invented=bool(move.fact and not kind))
            text = MoveExplanation.of(review, move, Audience.BEGINNER).text
            if text and not move.grade.is_good:
                words.append(len(text.split()))
                points.append(len(re.findall(r"\b[a-o]\d+\b", text)))
    print(f"{games} games, {min(games, searched)} of them searched: {dict(tally)}")
    print(f"an error, to a beginner: {fmean(words):.1f} words, {fmean(points):.1f} coordinates")


def curve(path: Path, rows: slice, reference: Reference) -> None:
    """Each position counts for both sides, so the tenths above a half mirror those below."""
    tenths = defaultdict(list)
    for row, game in list(enumerate(peoples_games(path)))[rows]:
        for position, points in sampled(row, *game):
            chance = reference.look(position, USUAL)[0]
            ahead = (chance, points) if chance >= 0.5 else (1 - chance, 1 - points)
            tenths[min(9, int(10 * ahead[0]))].append(ahead)
    for tenth, pairs in sorted(tenths.items()):
        said, real = map(fmean, zip(*pairs, strict=True))
        print(f"from {10 * tenth}%: {len(pairs)} positions, said {said:.1%}, real {real:.1%}")


def peoples_reviews(path: Path, rows: slice, keep: Path | None) -> Iterator[Review]:
    for moves, _result in peoples_games(path)[rows]:
        yield reviewed(GameToReview(renju_game(moves).rewind(LONGEST_GAME)), keep)


def errors(reviews: Iterator[Review], reference: Reference) -> None:
    """An error is confirmed if the deep search prefers another move, and its value falls."""
    tally = Counter[str]()
    for review in reviews:
        for move in review.moves[OPENING_STONES:]:
            before, line = reference.look(review.before(move))
            after = 1 - reference.look(review.final.rewind(move.number))[0]
            is_flagged, fall = not move.grade.is_good, before - after
            is_error = fall >= MISTAKE_DROP and move.move not in parse_moves(line)[:1]
            tally.update(chances=1, far_out=abs(after - move.win_rate) > 0.15)
            tally.update(confirmed=is_error, confirmed_and_flagged=is_error and is_flagged)
            tally.update(flagged=is_flagged, flagged_for_nothing=is_flagged and fall < 0.02)
            is_large = is_error and fall >= BLUNDER_DROP
            tally.update(large=is_large, large_and_flagged=is_large and is_flagged)
            if is_error and not is_flagged:
                said = f"{move.win_rate_before:.2f} to {move.win_rate:.2f}, blamed {move.drop}"
                print(f"missed move {move.number}: {before:.2f} to {after:.2f}; the coach: {said}")
    print(dict(tally))


def is_unproved(told: MoveExplanation) -> bool:
    move = told.move
    return move.number > OPENING_STONES and not (move.grade.is_good or told.is_proved or move.fact)


def low_level_errors(seeds: range, reference: Reference) -> Iterator[MoveExplanation]:
    """Whole reviews give few reasons for their time, so a glance picks the moves to grade."""
    for game in low_level_games(seeds):
        analyser, final = Analyser(), game.final.rewind(LOW_LEVEL_MOVES)
        for index, move in [*enumerate(final.moves)][OPENING_STONES:]:
            before, after = final.rewind(index), final.rewind(index + 1)
            was, left = reference.look(before, GLANCE)[0], 1 - reference.look(after, GLANCE)[0]
            is_suspect = 0.01 < left < was - MISTAKE_DROP and was < 0.99
            if is_suspect and not (analyser.win(after) or analyser.win(before)):
                yield MoveExplanation(before, grade_move(analyser, before, move))


def lengthened(position: Position, line: str, reference: Reference) -> list[Move]:
    """A search that is cut off may give only its first move."""
    moves = [*parse_moves(line)]
    while len(moves) < 8 and line:
        line = reference.look(reduce(Position.play, moves, position), USUAL)[1]
        moves += parse_moves(line)
    return moves[:12]


def case(told: MoveExplanation, reference: Reference) -> str:
    before, move = told.before, told.move
    rows = [f"{before.rules.rule}, {move.color} to move\n", f"```\n{diagram(before)}\n```"]
    for name, point in (("Played", move.move), ("Better", move.best)):
        chance, line = reference.look(before.play(point), DEEP // 2)
        then = format_moves(lengthened(before.play(point), line, reference), " ")
        rows += [f"- {name}: {point}. Deep search: {1 - chance:.0%}, and then {then}"]
    return "\n".join([*rows, f"- The coach: {told.text}"])


def reasons(reviews: Iterator[Review], skip: int, reference: Reference) -> None:
    print("Black is X. Each diagram is the position before the move. Chances are the mover's.")
    people = (MoveExplanation.of(review, move) for review in reviews for move in review.moves)
    tally, number = Counter[str](), 0
    levels = low_level_errors(range(skip, skip + 1000), reference)
    for source, moves in (("people", people), ("levels", levels)):
        for told in filter(is_unproved, moves):
            if number == CASES:
                break
            size = "mistakes" if told.move.grade.is_mistake else "inaccuracies"
            tally[f"{source}, {size}, {'a reason' if told.reason else 'silent'}"] += 1
            if told.reason:
                number += 1
                print(f"\n## {number}. {case(told, reference)}", flush=True)
    print(f"\nErrors with no proof: {dict(tally)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("check", choices=["facts", "curve", "errors", "reasons"])
    parser.add_argument("people", nargs="?", type=Path)
    parser.add_argument("--games", type=int)
    parser.add_argument("--searched", type=int, default=200)
    parser.add_argument("--skip", type=int, default=0)
    parser.add_argument("--tuning", action="store_true", help="use the even rows")
    parser.add_argument("--keep", type=Path)
    given = parser.parse_args()
    if given.check == "facts":
        facts(given.games or 200, given.skip, given.searched, given.keep)
        return
    reference = Reference(given.keep)
    first = 2 * given.skip + (not given.tuning)
    games = given.games or (1000 if given.check == "curve" else 16)
    rows = slice(first, first + 2 * games, 2)
    reviews = peoples_reviews(given.people, rows, given.keep)
    if given.check == "curve":
        curve(given.people, rows, reference)
    elif given.check == "errors":
        errors(reviews, reference)
    else:
        reasons(reviews, given.skip, reference)


if __name__ == "__main__":
    main()
