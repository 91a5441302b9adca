"""The rule of a batch is asked for once, and can be corrected later."""

from gomoku import Rule
from records import parse_sgf
from tutor.data.games import SavedGameStore
from tutor.ui.shell.routes import RecordsRoute


def rules(window):
    return [entry.rule for entry in SavedGameStore(window.app.session).entries()]


def test_one_question_for_a_batch_and_one_correction(window):
    window.as_guest(RecordsRoute())
    window.click("Import…")
    window.dialog.text.insert("end", "(;B[hh])(;B[ii])(;5A[];B[jj])")
    window.click("Import the text")
    window.settle()
    assert window.sees("Games that name no rule: 2.")
    window.choose("Standard")
    window.click("OK")
    window.settle()
    assert sorted(rules(window)) == [Rule.RENJU, Rule.STANDARD, Rule.STANDARD]
    window.press("<Control-a>")
    window.click("Rule…")
    window.choose("Renju")
    window.click("OK")
    window.settle()
    assert rules(window) == [Rule.RENJU] * 3 and window.sees("rule was changed: 2")


def test_a_game_from_a_score_sheet(window):
    window.as_guest(RecordsRoute())
    games = SavedGameStore(window.app.session)
    game_id = games.save(parse_sgf("(;B[hh];W[ig];B[if];W[gi];B[jh];W[kh])"))
    window.show(RecordsRoute())
    window.settle()
    window.click("Details…")
    window.settle()
    window.choose("Soosyrv-8")
    window.click("4")
    window.fill("", "", "", "", "", "", "g9 h8")
    window.click("OK")
    assert window.sees("h8 is already taken")
    window.fill("", "", "", "", "", "", "g9 j8")
    window.click("OK")
    window.settle()
    game = games.load(game_id)
    assert (game.rules.rule, game.opening_log[5:]) == ("renju", ("2", "white", "g9", "j8", "j8"))


def test_an_unanswered_question_says_which_rule_was_assumed(window):
    window.as_guest(RecordsRoute())
    window.click("Import…")
    window.dialog.text.insert("end", "h8 i9 j10")
    window.click("Import the text")
    window.settle()
    window.click("Cancel")
    window.settle()
    assert rules(window) == [Rule.FREESTYLE] and window.sees("Freestyle was assumed")


def test_leaving_mixed_rules_alone_names_them(window):
    window.as_guest(RecordsRoute())
    for text in ("(;B[hh])", "(;B[ii])", "(;RU[Renju];B[jj])"):
        SavedGameStore(window.app.session).save(parse_sgf(text))
    window.show(RecordsRoute())
    window.settle()
    window.press("<Control-a>")
    window.click("Rule…")
    window.choose("Leave as Freestyle ×2 · Renju ×1")
    window.click("OK")
    window.settle()
    assert sorted(rules(window)) == [Rule.FREESTYLE, Rule.FREESTYLE, Rule.RENJU]
