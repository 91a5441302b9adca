"""Recognising a firewall's block."""

import socket

import pytest

from tutor.classroom.live import address, firewall, host_discovery, joining
from tutor.classroom.live.errors import UnreachableError

PROGRAM = r"D:\五子棋\GomokuTutor.exe"
CANCELLED = (
    r"v2.10|Action=Block|Active=TRUE|Dir=In|Protocol=6|Profile=Public|"
    r"App=D:\五子棋\gomokututor.exe|Name=gomokututor.exe|Desc=gomokututor.exe|"
)


def test_a_rule_that_blocks_wins_over_one_that_allows():
    assert firewall.blocks([CANCELLED.replace("Block", "Allow"), "", CANCELLED], PROGRAM)
    delete, add = firewall.unblock_commands(PROGRAM).splitlines()
    assert "delete rule" in delete and "action=allow" in add


@pytest.mark.parametrize(
    "change",
    [("Block", "Allow"), ("TRUE", "FALSE"), ("=In", "=Out"), ("=6", "=17"), ("D:", "C:")],
)
def test_other_rules_are_no_block(change):
    assert not firewall.blocks([CANCELLED.replace(*change)], PROGRAM)


def test_a_lesson_that_is_announced_but_does_not_answer_names_the_firewall(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        monkeypatch.setattr(address, "PORTS", [])
        monkeypatch.setattr(joining, "LOOK_SECONDS", 0.05)
        monkeypatch.setattr(host_discovery, "search", lambda: [silent.getsockname()])
        with pytest.raises(UnreachableError, match="firewall"):
            joining.locate("0000 1123 4567")
