from gomoku import OpeningRule, parse_position
from records import GameRecord
from storage import plain
from tutor.coach.analysis.game_grader import review_game
from tutor.coach.analysis.grading import Grade
from tutor.coach.analysis.opening_decisions import DecisionKind
from tutor.coach.analysis.review import GameToReview, parse_review
from tutor.coach.text.explanation import Explanation


def reviewed(moves, rule, log):
    record = GameRecord.from_position(
        parse_position(moves), opening_rule=rule, opening_log=log.split()
    )
    game = GameToReview.of(record)
    return review_game(game.final, game.tournament_opening)


def test_stones_before_a_swap_are_judged_by_their_balance_and_the_choice_by_its_value():
    review = reviewed("h8a1h9h10", OpeningRule.SWAP2, "h8 a1 h9 white")
    assert [move.neutral for move in review.moves[:3]] == [True] * 3
    assert all(move.number > 3 for move in review.key_moments())
    assert [(each.act, each.grade) for each in review.decisions] == [
        (DecisionKind.PROPOSAL, Grade.BLUNDER),
        (DecisionKind.COLOUR, Grade.BLUNDER),
    ]
    assert review.moves[1].win_rate == review.decisions[0].value
    text = Explanation.of(review, review.moves[2]).text
    assert "The opening favours Black" in text
    assert "Taking White gave the stronger colour, Black, to the other player." in text
    assert plain(parse_review(plain(review))) == plain(review)


def test_the_fifth_move_is_judged_as_an_offer_and_a_pick():
    review = reviewed("h8h9i9g7j8", OpeningRule.RIF, "h8 h9 i9 white g7 j8 a1 j8")
    assert all(move.neutral for move in review.moves)
    text = Explanation.of(review, review.moves[4]).text
    assert "Black offered a1, a poor fifth move" in text
    assert "White kept j8, but keeping a1" in text
