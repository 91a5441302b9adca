"""`experience`: what the top level remembers of the games that it lost."""

import click

from gomoku import Rules, parse_position
from tutor.cli.common import board_options, emit, load_engine, table, wants_json
from tutor.cli.interrupts import abandonable
from tutor.cli.sign_in import confirm, yes_option
from tutor.data.folder import DataFolder
from tutor.i18n import N_, _
from tutor.players.lost_game_memory import Experience


@click.group(help=N_("What level 8 remembers of the games that it lost."))
def experience() -> None:
    pass


@experience.command(help=N_("Count the remembered positions, by rule and size."))
def show() -> None:
    counts = Experience.of(DataFolder.open()).counts()
    rows = [(rules.rule.value, rules.size, count) for rules, count in counts.items()]
    if wants_json():
        for row in rows:
            emit(dict(zip(("rule", "size", "positions"), row, strict=True)), "")
    elif rows:
        click.echo(table([_("Rule"), _("Board size"), _("Positions")], rows))
    else:
        click.echo(_("Level 8 remembers no lost game."))


@experience.command(help=N_("Learn from the loser's side of a finished game, given as its moves."))
@click.argument("moves")
@board_options
def learn(moves: str, rules: Rules) -> None:
    final = parse_position(moves, rules)
    memory = Experience.of(DataFolder.open())
    if final.outcome:
        load_engine()
    count = abandonable(lambda: memory.learn(final))
    emit({"positions": count}, _("Positions scored again: {count}").format(count=count))


@experience.command(help=N_("Forget them all, for everyone who uses this data folder."))
@yes_option
def clear(yes: bool) -> None:
    memory = Experience.of(DataFolder.open())
    confirm(_("Make level 8 forget its lost games?"), yes)
    count = sum(memory.counts().values())
    memory.clear()
    emit({"positions": count}, _("Positions forgotten: {count}").format(count=count))
