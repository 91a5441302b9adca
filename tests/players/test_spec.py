from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tutor.players import OPTIONS, PlayerSpecError, parse_player


def test_options_are_read_by_their_kind():
    spec = parse_player("uct-plain:c=1.0,radius=2,fives=off")
    assert (spec.name, dict(spec.options)) == ("uct-plain", {"c": 1, "radius": 2, "fives": False})


def test_a_chinese_keyboard_is_understood():
    assert str(parse_player("Classic：depth＝４，pruning=OFF")) == "classic:depth=4,pruning=off"


def test_a_command_keeps_its_case_and_its_quotes():
    spec = parse_player('cmd:"/My Engines/Bot" --fast')
    assert (spec.arguments(), spec.label) == (["/My Engines/Bot", "--fast"], "Bot --fast")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("level11", "unknown player"),
        ("level1:depth=2", "has no options"),
        ("uct:depth=2", "has no option 'depth'"),
        ("uct:c=nan", "must be a number"),
        ("uct:radius=4", "must be one of"),
        ("classic:depth=1.5", "whole number"),
        ("classic:depth=2,depth=3", "twice"),
        ("cmd:", "must be followed"),
        ('cmd:"bot', "unclosed quote"),
        ("uct:" + "," * 5000, "at most 4000"),
    ],
)
def test_a_bad_player_names_the_cause(text, cause):
    with pytest.raises(PlayerSpecError, match=cause):
        parse_player(text)


@given(st.data())
def test_every_setting_reads_back(data):
    name = data.draw(st.sampled_from(sorted(OPTIONS)))
    spec = parse_player(name)
    for option in data.draw(st.lists(st.sampled_from(list(OPTIONS[name].values())))):
        numbers = (st.integers if option.whole else st.floats)(option.low, option.high)
        values = st.sampled_from(list(option.choices)) if option.choices else numbers
        spec = spec.with_option(option.name, str(data.draw(values)))
    assert parse_player(str(spec)) == spec


@given(st.sampled_from(["", "uct:", "classic:depth=", "cmd:"]), st.text(max_size=20))
def test_any_text_is_read_or_refused(start, rest):
    with suppress(PlayerSpecError):
        spec = parse_player(start + rest)
        assert parse_player(str(spec)) == spec
