"""The manual's links lead somewhere, and its guides exist in both languages."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
GUIDES = ROOT / "docs" / "guide"
PAGES = sorted([*ROOT.glob("README*.md"), *(ROOT / "docs").rglob("*.md")])


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


def links(page):
    """Each local link and image, as the file and the anchor in it."""
    text = re.sub(r"`[^`\n]*`", "", prose(page))
    for target in re.findall(r'(?:\]\(|src="|href=")([^)"\s]+)', text):
        if "://" not in target:
            path, _hash, anchor = target.partition("#")
            yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_and_image_resolves(page):
    broken = [
        f"{path}#{anchor}"
        for path, anchor in links(page)
        if not path.exists() or (anchor and anchor not in anchors(path))
    ]
    assert broken == []


def test_every_guide_for_pupils_and_teachers_is_also_in_chinese():
    english = {page.name for page in GUIDES.glob("*.md")}
    assert english
    assert {page.name for page in (GUIDES / "zh").glob("*.md")} == english


def test_every_picture_is_shown_on_some_page():
    shown = {path for page in PAGES for path, _anchor in links(page)}
    assert {path.resolve() for path in (ROOT / "docs" / "images").iterdir()} <= shown
