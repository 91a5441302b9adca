"""What was gained, in a pupil's words."""

from tutor.home.activity import RecentGains
from tutor.i18n import _, ngettext


def gain_figures(gains: RecentGains) -> list[tuple[str, str, str]]:
    """An icon, a figure and its name, for each thing that grew. Losses are left to the charts."""
    stars, solved, retried = gains.stars, gains.puzzles_solved, gains.mistakes_solved
    games = ngettext("game won", "games won", gains.wins)
    if not gains.wins:
        games = ngettext("game played", "games played", gains.games)
    figures = (
        ("star-fill", stars, "+", ngettext("star", "stars", stars)),
        ("puzzle-fill", solved, "", ngettext("puzzle solved", "puzzles solved", solved)),
        ("wrench", retried, "", ngettext("mistake put right", "mistakes put right", retried)),
        ("trophy-fill", gains.wins or gains.games, "", games),
        ("graph-up", gains.game_rating, "+", _("game rating")),
        ("graph-up", gains.puzzle_rating, "+", _("puzzle rating")),
    )
    return [(icon, f"{sign}{count}", name) for icon, count, sign, name in figures if count > 0]


def days_practised(count: int) -> str:
    return ngettext("{count} day practised", "{count} days practised", count).format(count=count)
