"""What each experiment's rows show, as a chart and in words. A claim needs its numbers' support."""

from __future__ import annotations

import math
from collections.abc import Sequence
from operator import itemgetter

from tutor.common.shape_words import paragraph
from tutor.export.chart.model import Chart, ChartSeries
from tutor.i18n import N_, _
from tutor.lab.elo import Tally
from tutor.lab.matches.results import score_curve

Measurement = dict[str, float]
"""The setting that was tried, under "setting", and what was measured with it."""

PRUNINGS = {"minimax": N_("Minimax"), "pruned": N_("Alpha-beta"), "ordered": N_("With ordering")}


def share_of(row: Measurement, key: str = "blocked") -> Tally:
    """A share of the row's searches, as counts, which have an interval."""
    hits = round(row[key] * row["searches"])
    return Tally(hits, int(row["searches"]) - hits)


def is_above(high: Tally, low: Tally) -> bool:
    return high.score_interval[0] > low.score_interval[1]


def _on_the_games(rows: Sequence[Measurement]) -> str:
    """Whether the games were enough to tell the best setting from the worst."""
    tallies = [Tally(*(int(row[key]) for key in ("wins", "losses", "draws"))) for row in rows]
    worst, best = (pick(tallies, key=lambda tally: tally.score) for pick in (min, max))
    if is_above(best, worst):
        text = _("In {games} games each, scores run from {worst:.0%} to {best:.0%}: a real gap.")
    else:
        text = _(
            "In {games} games each, scores run from {worst:.0%} to {best:.0%}, which may be chance:"
            " ranking them in play takes hundreds of games in the Arena."
        )
    return text.format(games=best.games, worst=worst.score, best=best.score)


def _blocks_by_setting(rows: Sequence[Measurement], x_title: str, names: Sequence[str]) -> Chart:
    curve = score_curve("", dict(enumerate(map(share_of, rows))))
    share = _("Share of searches, with its 95% interval")
    return Chart(_("How often the three is blocked"), x_title, share, [curve], categories=names)


def chart_blocks(rows: Sequence[Measurement]) -> Chart:
    curves = [
        score_curve(name, {int(row["setting"]): share_of(row, key) for row in rows})
        for key, name in (("plain", _("Plain UCT")), ("guided", _("Guided UCT")))
    ]
    share = _("Share of searches, with its 95% interval")
    return Chart(_("How often the three is blocked"), _("Simulations"), share, curves, log_x=True)


def conclude_blocks(rows: Sequence[Measurement]) -> str:
    misses = [row for row in rows if is_above(share_of(row, "guided"), share_of(row, "plain"))]
    if not misses:
        return _("These searches show no clear difference between plain and guided UCT.")
    return _(
        "With {setting:,} simulations, plain UCT blocked in {plain:.0%} of its searches and guided"
        " UCT in {guided:.0%}. Every other move loses by force, yet plain UCT gave those moves a"
        " win rate of {belief:.0%}. Random playouts seldom find the open four that punishes them,"
        " and {visits:.0f} visits each are too few for the tree to find it. With {most:,}"
        " simulations it blocked in {at_last:.0%}."
    ).format(**misses[len(misses) // 2], most=rows[-1]["setting"], at_last=rows[-1]["plain"])


def chart_pruning(rows: Sequence[Measurement]) -> Chart:
    curves = [
        ChartSeries(_(name), [(row["setting"], math.log10(row[key])) for row in rows])
        for key, name in PRUNINGS.items()
    ]
    scale = _("Nodes, on a logarithmic scale")
    return Chart(_("Nodes visited"), _("Depth"), scale, curves, log_y=True)


def conclude_pruning(rows: Sequence[Measurement]) -> str:
    last = rows[-1]
    agreed = sum(len({row[f"{key}_value"] for key in PRUNINGS}) == 1 for row in rows)
    counts = _(
        "At depth {setting}, minimax visited {minimax:,} nodes, alpha-beta {pruned:,}, and"
        " alpha-beta with good moves first {ordered:,}: a saving of {saved:.2%}. All three found"
        " the same value at {agreed} of {depths} depths."
    ).format(**last, agreed=agreed, depths=len(rows))
    if agreed < len(rows) or not last["ordered"] < last["pruned"] < last["minimax"]:
        return counts
    lesson = _("So pruning costs nothing, and it saves most when the refuting reply comes first.")
    return f"{counts} {lesson}"


def chart_exploration(rows: Sequence[Measurement]) -> Chart:
    names = [f"{row['setting']:g}" for row in rows]
    return _blocks_by_setting(rows, _("Exploration constant"), names)


def conclude_exploration(rows: Sequence[Measurement]) -> str:
    low, best, high = rows[0], max(rows, key=itemgetter("blocked")), rows[-1]
    claims = []
    if is_above(share_of(best), share_of(low)):
        too_little = _(
            "With c = {setting:g} it blocked in only {blocked:.0%}: it trusts early luck, and gives"
            " one move {focus:.0%} of the visits."
        )
        claims.append(too_little.format(**low))
    if is_above(share_of(best), share_of(high)):
        too_much = _(
            "With c = {setting:g} it blocked in only {blocked:.0%}: it spreads its visits so evenly"
            " that its favourite gets {focus:.0%}."
        )
        claims.append(too_much.format(**high))
    peak = _("UCT did best with c = {setting:g}, blocking in {blocked:.0%} of {searches} searches.")
    claims = claims or [_("The differences between the settings may be chance.")]
    return paragraph([peak.format(**best), *claims, _on_the_games(rows)])


def chart_radius(rows: Sequence[Measurement]) -> Chart:
    names = [str(row["setting"] or _("whole board")) for row in rows]
    return _blocks_by_setting(rows, _("Radius"), names)


def conclude_radius(rows: Sequence[Measurement]) -> str:
    near, far = rows[0], rows[-1]
    counts = _(
        "Radius 1 leaves {near[moves]} moves to try and the whole board {far[moves]}, so each move"
        " gets {near[visits]:.0f} visits or only {far[visits]:.0f}. The three was blocked in"
        " {near[blocked]:.0%} and {far[blocked]:.0%} of the searches."
    ).format(near=near, far=far)
    if is_above(share_of(near), share_of(far)):
        lesson = _(
            "A small radius pays here, where the right move touches a stone. It can never find a"
            " move that lies further out."
        )
    else:
        lesson = _("The differences between the settings may be chance.")
    return paragraph([counts, lesson, _on_the_games(rows)])
