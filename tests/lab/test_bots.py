"""A student's bot: what it writes to its standard error comes back, whatever its line ends."""

import pickle
from pathlib import Path

import pytest

from gomoku import Limit, Position, parse_position
from tests.commands import run_cli
from tutor.lab.bots import EXAMPLE_BOT, bot_player
from tutor.lab.matches.game import ScheduledGame, play_game
from tutor.lab.matches.tournament import match_players
from tutor.players import OutsideEngineError, open_player

BOT = """
import sys
def say(text):
    sys.stdout.buffer.write(text.encode() + {ending!r})
    sys.stdout.flush()
for line in sys.stdin:
    if line.startswith("START"):
        say("OK")
    elif line.startswith(("BEGIN", "DONE", "TURN")):
        {thought}
        say("7,7")
"""


def bot(path, thought="pass", ending=b"\n"):
    path.write_text(BOT.format(thought=thought, ending=ending), encoding="utf-8")
    return bot_player(path)


@pytest.mark.parametrize("ending", [b"\r", b"\n", b"\r\n"])
def test_any_line_end_will_do(tmp_path, ending):
    with open_player(bot(tmp_path / "bot.py", ending=ending)) as player:
        assert str(player.analyse(Position(), Limit(30)).move) == "h8"


def test_a_crash_brings_its_traceback(tmp_path):
    spec = bot(tmp_path / "bot.py", "best_mvoe")
    with open_player(spec) as player, pytest.raises(OutsideEngineError) as caught:
        player.analyse(Position(), Limit(30))
    text = pickle.loads(pickle.dumps(caught.value)).stderr
    assert text.startswith("Traceback") and "line 10" in text
    assert "NameError: name 'best_mvoe' is not defined" in text


def test_a_match_prints_the_traceback_apart_from_its_result(tmp_path):
    specs = bot(tmp_path / "bot.py", "best_mvoe"), bot(tmp_path / "quiet.py")
    result = run_cli("match", *specs, "--games", 2, "--time", 30, "--json")
    assert "bot.py: NameError: name 'best_mvoe'" in result.err
    assert result.objects[0]["games"] == 2


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_a_game_keeps_the_end_of_what_each_bot_wrote(tmp_path, encoding):
    chatter = ("我正在考虑这一步棋应该下在哪里\n" * 20_000 + "\x1b[2Jdone\n").encode(encoding)
    (tmp_path / "chatter").write_bytes(chatter)
    thought = f"sys.stderr.buffer.write(open({str(tmp_path / 'chatter')!r}, 'rb').read())"
    thought += "; sys.stderr.flush()"
    specs = bot(tmp_path / "chatty.py", thought), bot(tmp_path / "quiet.py")
    game = play_game(ScheduledGame(1, *match_players(specs, Limit(30)), Position()))
    [(name, text)] = game.stderr
    assert name.endswith("chatty.py") and len(text.splitlines()) == 40
    assert text.endswith("应该下在哪里\n[2Jdone")


def test_a_bot_imports_the_game_wherever_it_lies(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.chdir(tmp_path)
    spec = bot(tmp_path / "bot.py", "from tutor.lab.textbook.game import Gomoku")
    with open_player(spec) as player:
        assert str(player.analyse(Position(), Limit(30)).move) == "h8"


def test_the_guides_bot_searches_with_the_textbooks_uct(tmp_path):
    guide = (Path(__file__).parents[2] / "docs/guide/lab.md").read_text(encoding="utf-8")
    code = guide.partition("### A bot that imports the game")[2].split("```")[1]
    start, main, end = EXAMPLE_BOT.read_text(encoding="utf-8").partition("if __name__")
    (path := tmp_path / "bot.py").write_text(start + code.removeprefix("python") + main + end)
    with open_player(bot_player(path)) as player:
        move = player.analyse(parse_position("a1a2b1b2c1c2d1o15"), Limit(30)).move
    assert str(move) == "e1"
