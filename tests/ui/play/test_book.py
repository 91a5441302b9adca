"""Fair starts, the top level's experience and the three evaluations, in the real window."""

from gomoku import Color, Rule, parse_position
from tutor.lab.evaluation_breakdown import evaluate
from tutor.play.game import GameTerms
from tutor.players.lost_game_memory import Experience
from tutor.ui.shell.routes import AccountRoute, LabRoute, PlayRoute


def test_a_fair_game_is_one_click_away(window):
    screen = window.as_guest()
    window.settle()
    window.click("Freestyle · 15×15")
    window.choose("Renju")
    window.click("OK")
    window.pick("Fair start")
    window.settle()
    game = screen.flow.game
    assert (game.position.rules.rule, game.users_turn, game.can_undo) == (Rule.RENJU, True, False)
    assert len(screen.board.position.stones) == game.given >= 4
    assert window.sees("A fair start: neither side seems ahead.")


def test_the_top_level_learns_from_a_loss_until_it_is_told_to_forget(window):
    almost = parse_position("h8h7i8i7j8a1k8a2")
    window.as_guest(
        PlayRoute(position=almost, side=Color.BLACK, terms=GameTerms(opponent="level8"))
    )
    window.play("l8")
    window.settle()
    memory = Experience.of(window.app.folder)
    assert memory.marks(almost.rewind(5))
    window.show(AccountRoute())
    assert not window.sees("Level 8")
    window.click("Advanced")
    window.click("Clear its memory")
    window.click("Forget them")
    window.settle()
    assert memory.counts() == {}


def test_the_evaluation_view_shows_each_of_the_three(window):
    page = window.as_guest(LabRoute(page="evaluation"))
    window.settle()
    for name in ("Learned", "Tuned", "Static"):
        [label] = [text for text in window.texts() if text.startswith(name)]
        window.click(label)
        assert window.sees(f"a win rate of {label.split()[-1]}")
        parts = evaluate(page.lab.position, name.lower()).of(Color.BLACK)
        assert list(page.tables[Color.BLACK].rows) == parts
    assert evaluate(page.lab.position, "static") != evaluate(page.lab.position, "learned")
