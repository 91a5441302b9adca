from gomoku import OpeningRule, parse_position
from records import GameRecord
from storage import plain
from tutor.coach.analysis.game_grader import review_game
from tutor.coach.analysis.grading import Grade
from tutor.coach.analysis.opening_decisions import DecisionKind
from tutor.coach.analysis.review import GameToReview, parse_review
from tutor.coach.text.explanation import MoveExplanation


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
    text = MoveExplanation.of(review, review.moves[2], names={"black": "Ana", "white": "Ben"}).text
    assert "Ana proposed this opening. The opening favours Black." in text
    assert "Ben took White. Black was the better side to take." in text
    assert plain(parse_review(plain(review))) == plain(review)


def test_the_fifth_move_is_judged_as_an_offer_and_a_pick():
    review = reviewed("h8h9i9g7j8", OpeningRule.RIF, "h8 h9 i9 white g7 j8 a1 j8")
    assert all(move.neutral for move in review.moves)
    text = MoveExplanation.of(review, review.moves[4]).text
    assert "The player who ended with Black offered a1, a poor fifth move" in text
    assert "White kept j8. Keeping a1" in text


def test_a_swap_that_settles_nothing_gets_no_number_and_is_credited_to_its_maker():
    log = "h8 black h9 black i9 white g7 black j8 white"
    review = reviewed("h8h9i9g7j8", OpeningRule.TARAGUCHI10, log)
    early = [each for each in review.decisions if each.number < 4]
    assert [(each.act, each.value, each.grade) for each in early] == [("colour", None, "good")] * 3
    assert [each.by for each in early] == ["black", "black", "white"]
    first = MoveExplanation.of(review, review.moves[0], names={"black": "Ben"}).text
    assert first == "Ben took Black. The colours could still change."
