"""Whether the shapes that the coach names are on the board, and its defences hold.

python -m benchmarks.coach [RECORDS...] [--games 100] [--referee COMMAND] [--keep FOLDER]

The games are played on the spot between levels 1 to 4, under each rule in turn. The referee is
Rapfi: it refutes a defence by reporting a mate for the other side. As a control, it is also shown
each game's last chance as it was played, where the coach has proved the loss.
"""

import argparse
import json
import re
import shlex
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks.caption_checker import Board, ShapeChecker
from gomoku import Position, Rule, Rules, format_moves
from records import GameRecord, ReadOptions, read_paths
from storage import plain
from tutor.coach.analysis.game_grader import review_game
from tutor.coach.analysis.review import GameToReview, Review, parse_review
from tutor.coach.text.explanation import MoveExplanation
from tutor.common.audience import Audience
from tutor.common.stored_forms import key_of
from tutor.players.game_loop import mover, play_out
from tutor.players.gomocup.pipe import ChildProcessPipe
from tutor.players.gomocup.points_and_rules import RULE_CODES, to_wire
from tutor.players.levels import LevelPlayer

LONGEST_GAME = 60


def low_level_games(seeds: range) -> Iterator[GameToReview]:
    for seed in seeds:
        levels = 1 + seed % 4, 1 + seed // 4 % 4
        black, white = (LevelPlayer(level, seed=2 * seed + at) for at, level in enumerate(levels))
        empty = Position(Rules(list(Rule)[seed % 3]))
        yield GameToReview(play_out(empty, mover(black), mover(white), LONGEST_GAME))


def reviewed(game: GameToReview, keep: Path | None) -> Review:
    path = keep and keep / f"{key_of(game.final)}.json"
    if path and path.exists():
        return parse_review(json.loads(path.read_text(encoding="utf-8")))
    review = review_game(game.final, game.tournament_opening)
    if path:
        path.write_text(json.dumps(plain(review)), encoding="utf-8")
    return review


def board_of(position: Position) -> Board:
    return {(point.x, point.y): color.value for point, color in position.stones.items()}


def false_words(explanation: MoveExplanation) -> Iterator[list[str]]:
    """For the move's text and then for each caption, the shapes that are not on the board."""
    rules, before = explanation.before.rules, explanation.before
    referee = ShapeChecker(rules.rule.value, rules.size)
    positions = [before, before.play(explanation.move.move, allow_forbidden=True)]
    positions += [step.position for line in explanation.lines.values() for step in line.steps[:8]]
    yield referee.row_faults(explanation.text, *map(board_of, positions))
    for line in explanation.lines.values() if explanation.why else ():
        for step in line.steps:
            if step.move:
                stones, side = board_of(step.before), step.before.to_move.value
                yield referee.caption_faults(step.text, stones, step.move, side)


def is_refuted(command: str, position: Position, nodes: int) -> bool:
    """Whether the referee finds a forced win for the side to move."""
    rules, pipe, score = position.rules, ChildProcessPipe(shlex.split(command)), ""
    stones = [
        f"{to_wire(move, rules)},{1 if position.stones[move] is position.to_move else 2}"
        for move in filter(None, position.moves)
    ]
    pipe.send(f"START {rules.size}", f"INFO rule {RULE_CODES[rules.rule]}")
    pipe.send("INFO timeout_turn 600000", "INFO timeout_match 0", f"INFO max_node {nodes}")
    pipe.send("BOARD", *stones, "DONE")
    try:
        while not re.fullmatch(r"\d+,\d+", line := pipe.receive(600)):
            if said := re.search(r"Eval (\S+)", line):
                score = said[1]
    finally:
        pipe.send("END")
        pipe.close(1)
    return score.startswith("+M")


def measure(review: Review, tally: Counter[str], referee: str, nodes: int) -> None:
    for move in review.moves:
        explanations = [MoveExplanation.of(review, move, audience) for audience in Audience]
        before = explanations[0].before
        place = f"{before.rules.rule} {format_moves(before.moves)}"
        for faults in (faults for each in explanations for faults in false_words(each)):
            tally.update(texts=1, false=len(faults))
            if faults:
                print(f"not on the board: {faults} for {move.move} after {place}")
        if referee and move is review.last_chance and explanations[0].refutation:
            # A referee that never reports a mate would pass every defence.
            is_confirmed = is_refuted(referee, before.play(move.move), nodes)
            tally.update(losses=1, confirmed=is_confirmed)
        for point in move.saves if referee else ():
            tally.update(defences=1)
            if not (after := before.play(point)).outcome and is_refuted(referee, after, nodes):
                tally.update(refuted=1)
                print(f"refuted: {point} ({move.win_rate_before:.0%}) after {place}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("records", nargs="*", type=Path)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--referee", default="", metavar="COMMAND")
    parser.add_argument("--nodes", type=int, default=200_000, help="the referee's, for a defence")
    parser.add_argument("--keep", type=Path, help="a folder in which reviews are kept and found")
    arguments = parser.parse_args()
    found = read_paths(arguments.records, ReadOptions())
    people = [GameToReview.of(record) for record in found if isinstance(record, GameRecord)]
    tally = Counter[str]()
    for game in (*people, *low_level_games(range(arguments.games))):
        measure(reviewed(game, arguments.keep), tally, arguments.referee, arguments.nodes)
    print(f"{len(people)} games from records, {arguments.games} between levels")
    for part, whole in (("false", "texts"), ("refuted", "defences"), ("confirmed", "losses")):
        share = tally[part] / max(1, tally[whole])
        print(f"{part}: {tally[part]} of {tally[whole]} {whole} ({share:.1%})")


if __name__ == "__main__":
    main()
