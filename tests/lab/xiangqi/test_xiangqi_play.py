import json
import random

import pytest

from benchmarks.xiangqi import is_lost_next_move
from gomoku import GomokuError, Limit
from tests.commands import run_cli
from tutor.i18n import set_language
from tutor.lab.textbook.player import SEARCHES
from tutor.lab.xiangqi.computer import xiangqi_player
from tutor.lab.xiangqi.fen import parse_fen, start_of
from tutor.lab.xiangqi.game import SavedXiangqiError, XiangqiGame, XiangqiGameSettings
from tutor.lab.xiangqi.words import moves_text, unseen_text


def play(game, moves):
    for text in moves.split():
        game.play(next(move for move in game.state.moves() if str(move) == text))
    return game


def co_up(seed, human="both"):
    return XiangqiGame(start_of("co-up"), XiangqiGameSettings(human), random.Random(seed))


@pytest.mark.parametrize("search", SEARCHES)
def test_any_shuffle_of_the_hidden_pieces_gives_the_same_move(search):
    games = [play(co_up(seed), "a4a5 a7a6") for seed in range(40)]
    alike = [game for game in games if [each.shown for each in game.played] == ["P", "p"]][:3]
    assert len({str(game._face_down) for game in alike}) == 3
    player = xiangqi_player(search, Limit(nodes=300))
    assert len({player.choose(game.state, random.Random(5)) for game in alike}) == 1
    assert len({game.to_bytes() for game in alike}) == 1


def test_undo_goes_back_to_the_persons_turn_but_never_past_a_piece_that_was_seen():
    game = play(XiangqiGame(), "b3e3 h8e8 b1c3 h10g8")
    game.undo()
    assert len(game.played) == 2
    game = play(co_up(1), "a4a5 a7a6 e1e2")
    game.undo()
    with pytest.raises(GomokuError, match="cannot be taken back"):
        game.undo()
    game = play(co_up(1, "red"), "e1e2 a7a6")  # The computer's piece counts too.
    with pytest.raises(GomokuError, match="cannot be taken back"):
        game.undo()


def test_alpha_beta_finds_a_mate_in_two():
    state = parse_fen("4k4/9/9/R8/8R/9/9/9/9/3K5 w", "xiangqi")
    chosen = xiangqi_player("alphabeta", Limit(nodes=20_000)).choose(state, random.Random(1))
    assert chosen.depth == 3 and is_lost_next_move(state.play(chosen.move))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["xiangqi", "co-up"])
def test_a_saved_game_opens_as_it_was_and_goes_on(tmp_path, name, encoding):
    game, dice = (
        XiangqiGame(start_of(name), XiangqiGameSettings("black", "uct", 3)),
        random.Random(2),
    )
    while len(game.played) < 30 and game.state.moves():
        game.play(dice.choice(game.state.moves()))
    (path := tmp_path / "game.json").write_text(game.to_bytes().decode(), encoding, newline="\r\n")
    opened = XiangqiGame.open(path)
    assert (opened.played, opened.setup) == (game.played, game.setup)
    while len(opened.played) < 60 and opened.state.moves():
        opened.play(dice.choice(opened.state.moves()))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"moves": ["a4a6"]}, "move 1, a4a6, is not legal"),
        ({"moves": ["a4a5"]}, "move 1 does not turn up"),
        ({"moves": ["a4a5=R", "a7a6=p", "c4c5=R", "c7c6=p", "e4e5=R"]}, "move 5 does not turn up"),
        ({"moves": 3}, "moves"),
        ({"start": "9/9"}, "10 ranks"),
        ({"game": "chess"}, "chess is not one of"),
        ({"setup": {"level": 9}}, "9 is not one of"),
        (None, "cut short"),
    ],
)
def test_a_damaged_game_is_refused_with_its_cause(tmp_path, change, cause):
    text = json.dumps(json.loads(co_up(1).to_bytes()) | (change or {}))
    (path := tmp_path / "game.json").write_text(text if change else text[:40], encoding="utf-8")
    with pytest.raises(SavedXiangqiError, match=f"game.json cannot be opened: .*{cause}"):
        XiangqiGame.open(path)


def test_a_match_has_the_keys_of_match_and_repeats():
    words = "other match co-up alphabeta uct --games 2 --nodes 8 --seed 1 --json"
    first, second = (run_cli(*words.split()).objects[0] for _run in range(2))
    assert first["games"] == first["wins"] + first["losses"] + first["draws"] == 2
    assert all(first[key] == second[key] for key in ("score", "elo", "elo_low", "elo_high"))


@pytest.mark.parametrize("search", SEARCHES)
def test_no_time_at_all_still_gives_a_legal_move(search):
    state = start_of("co-up")
    assert xiangqi_player(search, Limit(0)).choose(state, random.Random(1)).move in state.moves()


def test_chinese_names_a_piece_as_the_board_shows_it():
    set_language("zh")
    assert moves_text(play(XiangqiGame(), "c1e3 a7a6")) == "1. 相 c1e3\n2. 卒 a7a6"
    red, black = unseen_text(start_of("co-up")).splitlines()
    assert "仕 2" in red and "兵 5" in red and "士 2" in black and "卒 5" in black


def test_a_face_down_army_is_worth_exactly_a_face_up_one():
    assert start_of("co-up").parts(True).material == start_of("xiangqi").parts(True).material
