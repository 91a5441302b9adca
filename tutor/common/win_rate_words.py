"""Win rates as every screen and command shows them. Only a proof is shown as 0% or 100%."""

from gomoku import Analysis, Candidate


def estimated_percent(chance: float, digits: int = 0) -> str:
    """For a search's own win rate, which may reach 0 or 1 without a proof."""
    least = 0.01 / 10**digits
    if chance < least:
        return f"<{least:.{digits}%}"
    return f">{1 - least:.{digits}%}" if chance > 1 - least else f"{chance:.{digits}%}"


def percent(chance: float) -> str:
    """For the coach's chances, which are 0 or 1 only with a proof."""
    return estimated_percent(chance) if 0 < chance < 1 else f"{chance:.0%}"


def analysis_percent(analysis: Analysis) -> str:
    return "100%" if analysis.plies_to_win else estimated_percent(analysis.win_rate, 1)


def candidate_percent(analysis: Analysis, candidate: Candidate) -> str:
    """Both searches leave moves out, so a game that their own trees decide is still an estimate."""
    if analysis.plies_to_win and candidate.move == analysis.move:
        return analysis_percent(analysis)
    return "–" if candidate.searched_rate is None else estimated_percent(candidate.win_rate, 1)
