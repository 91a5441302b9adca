"""The Windows build's pinned libraries are the ones that the program asks for."""

from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
WINDOWS = {"sys_platform": "win32", "platform_machine": "AMD64"}


def requirements(text):
    lines = (line for line in text.splitlines() if line and not line.startswith("#"))
    return {
        canonicalize_name(each.name): each.specifier
        for each in map(Requirement, lines)
        if not each.marker or each.marker.evaluate(WINDOWS)
    }


@pytest.mark.parametrize(("part", "file"), [(0, "libraries.txt"), (1, "test-libraries.txt")])
def test_every_requirement_has_a_pin_that_meets_it(part, file):
    """The first part of requirements.txt is for the program, and the second for its tests."""
    needs = (ROOT / "requirements.txt").read_text("utf-8").split("\n\n")[part]
    pins = requirements((ROOT / "scripts/windows" / file).read_text("utf-8"))
    for name, wanted in requirements(needs).items():
        [pin] = pins[name]
        assert pin.version in wanted, name
