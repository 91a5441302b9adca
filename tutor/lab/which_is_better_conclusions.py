"""What the comparison's rows show, as charts and in words. A claim needs its numbers' support."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from tutor.common.shape_words import paragraph
from tutor.export.chart.model import Chart, ChartSeries
from tutor.i18n import N_, _
from tutor.lab.elo import Tally
from tutor.lab.experiment_conclusions import Measurement, is_above, share_of
from tutor.lab.matches.results import score_curve

FAMILIES = {"uct": N_("UCT"), "alphabeta": N_("Alpha-beta")}
ADDED_AIDS = {"network": N_("Network"), "solver": N_("Threat solver"), "book": N_("Opening book")}
MISJUDGED = 0.65
"""A proved win is misjudged by a search that gives it a lower win rate than this."""

Rows = Sequence[Measurement]


def _tally(rows: Rows, key: str) -> Tally:
    parts = ("wins", "losses", "draws")
    return Tally(*(sum(int(row[f"{key}_{part}"]) for row in rows) for part in parts))


def _curves(rows: Rows, tally: Callable[[Measurement, str], Tally]) -> list[ChartSeries]:
    return [
        score_curve(_(name), {at: tally(row, key) for at, row in enumerate(rows)})
        for key, name in FAMILIES.items()
    ]


def _times(rows: Rows) -> list[str]:
    return [f"{row['setting']:g}" for row in rows]


def chart_time(rows: Rows) -> Chart:
    curves = _curves(rows, lambda row, key: _tally([row], key))
    duel = {at: _tally([row], "duel") for at, row in enumerate(rows)}
    curves.append(score_curve(_("UCT against alpha-beta"), duel))
    title = _("Each against itself at the shortest time, and one against the other")
    share = _("Share of the points, with its 95% interval")
    return Chart(title, _("Seconds"), share, curves, categories=_times(rows))


def _duel(rows: Rows) -> str:
    duel = _tally(rows, "duel")
    text = {
        "stronger": _("UCT was the stronger: it scored {score:.0%} in {games} games."),
        "weaker": _("Alpha-beta was the stronger: UCT scored {score:.0%} in {games} games."),
        "undecided": _("Undecided: UCT scored {score:.0%} in {games} games, which may be chance."),
    }[duel.verdict]
    return text.format(score=duel.score, games=duel.games)


def conclude_time(rows: Rows) -> str:
    sentences = [_duel(rows)]
    for key, name in FAMILIES.items():
        longer = _tally(rows[1:], key)
        if longer.verdict == "stronger":
            text = _("More time made {search} stronger: it scored {score:.0%} against itself.")
        else:
            text = _("More time showed no sure gain for {search}: {score:.0%} against itself.")
        sentences.append(text.format(search=_(name), score=longer.score))
    return paragraph(sentences)


def chart_trap(rows: Rows) -> Chart:
    title, share = _("How often it is caught"), _("Share of searches, with its 95% interval")
    return Chart(title, _("Seconds"), share, _curves(rows, share_of), categories=_times(rows))


def _caught(rows: Rows, key: str) -> Tally:
    shares = [share_of(row, key) for row in rows]
    return Tally(sum(share.wins for share in shares), sum(share.losses for share in shares))


def _shows_trap(rows: Rows) -> bool:
    return is_above(_caught(rows, "uct"), _caught(rows, "alphabeta"))


def conclude_trap(rows: Rows) -> str:
    uct, alphabeta = (_caught(rows, key) for key in FAMILIES)
    counts = _("In {searches} searches each, UCT was caught {uct} times and alpha-beta {other}.")
    if _shows_trap(rows):
        lesson = _(
            "The win is one exact line, which random games seldom play, so it hardly moves UCT's"
            " averages. Alpha-beta takes the opponent's best reply, so one line is enough."
        )
    else:
        lesson = _("This run did not show that UCT is caught more often.")
    return f"{counts.format(searches=uct.games, uct=uct.wins, other=alphabeta.wins)} {lesson}"


def chart_quiet(rows: Rows) -> Chart:
    curves = [
        ChartSeries(_(name), [(row["setting"], row[key]) for row in rows])
        for key, name in FAMILIES.items()
    ]
    proved = ChartSeries(_("Proved"), [(row["setting"], 1) for row in rows if row["proved_plies"]])
    return Chart(_("White's chances"), _("Depth"), _("Win rate"), [*curves, proved])


def _shows_misjudgement(rows: Rows) -> bool:
    return bool(rows[-1]["proved_plies"]) and min(row["alphabeta"] for row in rows) < MISJUDGED


def conclude_quiet(rows: Rows) -> str:
    text = _("{search} gave White {low:.0%} to {high:.0%}.")
    rates = {key: [row[key] for row in rows] for key in FAMILIES}
    ranges = [
        text.format(search=_(FAMILIES[key]), low=min(each), high=max(each))
        for key, each in rates.items()
    ]
    if not _shows_misjudgement(rows):
        return paragraph([*ranges, _("This run did not show a misjudgement.")])
    proof = _(
        "Yet the solver proves in {solver_nodes:,} nodes that White wins within {proved_plies}"
        " moves. That lies beyond depth {setting}, where alpha-beta must stop and guess."
    ).format(**rows[-1])
    if max(rates["uct"]) < MISJUDGED:
        return paragraph([*ranges, proof, _("UCT's random games did not find the win either.")])
    return paragraph([*ranges, proof])


def chart_aids(rows: Rows) -> Chart:
    curves, names = _curves(rows, lambda row, key: _tally([row], key)), ADDED_AIDS.values()
    title = _("Score against itself without the aid")
    share = _("Share of the points, with its 95% interval")
    return Chart(title, _("Aid"), share, curves, categories=list(map(_, names)))


def conclude_aids(rows: Rows) -> str:
    texts = {
        "stronger": _("{aid} made {search} stronger ({score:.0%})."),
        "weaker": _("{aid} made {search} weaker ({score:.0%})."),
        "undecided": _("{aid} showed no sure effect on {search} ({score:.0%})."),
    }
    return paragraph(
        texts[_tally([row], key).verdict].format(aid=_(aid), search=_(name), score=row[key])
        for aid, row in zip(ADDED_AIDS.values(), rows, strict=True)
        for key, name in FAMILIES.items()
    )


def overall_answer(measured: Mapping[str, Rows]) -> str:
    """From the whole of every experiment."""
    trap = _("UCT's averages missed a narrow trap that alpha-beta saw more often.")
    quiet = _("Alpha-beta misjudged a win that lay beyond its depth.")
    reasons = [
        *([trap] if _shows_trap(measured["trap"]) else []),
        *([quiet] if _shows_misjudgement(measured["quiet"]) else []),
    ]
    return _(
        "Textbook against textbook. {textbook}\nAt full strength. {full}\nWhy? {reasons}"
        " This holds for Gomoku on this computer, at these short times."
    ).format(
        textbook=_duel(measured["time-textbook"]),
        full=_duel(measured["time-full"]),
        reasons=paragraph(reasons) or _("The two positions did not show a weakness of either."),
    )
