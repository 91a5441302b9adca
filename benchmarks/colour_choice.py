"""How often we take the colour that another engine prefers, in lopsided swap2 openings.

    python -m benchmarks.colour_choice "ENGINE COMMAND"

The engine must print its evaluation as Rapfi does, in a MESSAGE line with "Eval N".
"""

import random
import re
import time

import click

from gomoku import Color, Limit, OpeningRule, OpeningState, Point, Rule, Rules, Seat
from tutor.players import parse_player, prepare_kernels
from tutor.players.gomocup import points_and_rules
from tutor.players.gomocup.pipe import ChildProcessPipe
from tutor.players.opening_player import OpeningRulePlayer

_EVALUATION = re.compile(r"Eval ([+-]?)(M?)(\d+)")


def random_opening(chance: random.Random, rules: Rules) -> OpeningState:
    """Three or five stones round some point, with a colour to be chosen."""
    play, x, y = (
        OpeningState(OpeningRule.SWAP2, rules),
        chance.randint(1, 13),
        chance.randint(1, 13),
    )
    stones = chance.choice((3, 5))
    while len(play.position.moves) < stones:
        point = str(Point(abs(round(chance.gauss(x, 2.5))), abs(round(chance.gauss(y, 2.5)))))
        if "more" in play.answers():
            play = play.answer("more")
        elif point in play.answers():
            play = play.answer(point)
    return play


def whites_lead(pipe: ChildProcessPipe, play: OpeningState, nodes: int) -> float:
    rules, lead = play.rules, 0.0
    owners = {Color.WHITE: points_and_rules.OWN, Color.BLACK: points_and_rules.OPPONENT}
    stones = play.position.stones.items()
    time.sleep(0.05)
    pipe.send(
        f"START {rules.size}",
        f"INFO rule {points_and_rules.RULE_CODES[rules.rule]}",
        "INFO timeout_turn 60000",
        f"INFO max_node {nodes}",
        "BOARD",
        *(f"{points_and_rules.to_wire(point, rules)},{owners[color]}" for point, color in stones),
        "DONE",
    )
    while not points_and_rules.read_numbers(line := pipe.receive(60)):
        if found := _EVALUATION.search(line):
            lead = float(found[1] + ("inf" if found[2] else found[3]))
    return lead


@click.command(help=__doc__)
@click.argument("command")
@click.option("--openings", default=100, show_default=True, help="Lopsided ones.")
@click.option("--lead", default=200, show_default=True, help="The least that is lopsided.")
@click.option("--their-nodes", default=500_000, show_default=True)
@click.option("--seconds", default=1.0, show_default=True)
@click.option("--rule", type=click.Choice(Rule, case_sensitive=False), default=Rule.STANDARD)
def main(
    command: str, openings: int, lead: int, their_nodes: int, seconds: float, rule: Rule
) -> None:
    prepare_kernels()
    pipe, chance = ChildProcessPipe(parse_player(f"cmd:{command}").arguments()), random.Random(1)
    agreed = {color: [0, 0] for color in Color}
    while sum(total for _same, total in agreed.values()) < openings:
        play = random_opening(chance, Rules(rule))
        if abs(theirs := whites_lead(pipe, play, their_nodes)) >= lead:
            seat = Seat.CHOOSER if len(play.position.moves) == 3 else Seat.OPENER
            better = Color.WHITE if theirs > 0 else Color.BLACK
            agreed[better][0] += (
                OpeningRulePlayer(1).take_turn(play, Limit(seconds)).color_of(seat) is better
            )
            agreed[better][1] += 1
    pipe.send("END")
    pipe.close(1)
    for color, (same, total) in agreed.items():
        click.echo(f"It prefers {color} in {total} openings, and we agree in {same}.")


if __name__ == "__main__":
    main()
