import re
from pathlib import Path
from urllib.parse import unquote

import pytest

from gomoku import GomokuError
from tutor.export.guides import guide_page, write_guides

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    folder = tmp_path_factory.mktemp("五子棋 #1")
    write_guides(ROOT, folder / "guides")
    return folder


def test_every_link_anchor_and_picture_of_the_pages_is_in_the_folder(program):
    pages = {page.resolve(): page.read_text("utf-8") for page in program.rglob("*.html")}
    assert len(pages) > len(list(ROOT.glob("docs/**/*.md")))
    broken = []
    for page, text in pages.items():
        for link in re.findall(r'<(?:a href|img src)="([^"]+)"', text):
            path, _hash, anchor = map(unquote, link.partition("#"))
            file = (page.parent / path).resolve() if path else page
            is_there = file.is_file() and (not anchor or f'id="{anchor}"' in pages[file])
            if "://" not in link and not (is_there and file.is_relative_to(program.resolve())):
                broken.append((page.name, link))
    assert broken == []


@pytest.mark.parametrize(("language", "title"), [("en", "Getting started"), ("zh", "快速入门")])
def test_a_portable_build_opens_its_own_pages(program, monkeypatch, language, title):
    monkeypatch.setenv("GOMOKU_TUTOR_PORTABLE", str(program))
    page = guide_page(language)
    text = page.read_text("utf-8")
    assert page.is_relative_to(program)
    assert f"<title>{title}</title>" in text and f'lang="{language}"' in text
    assert "<table>" in text and f"sign-in-{language}.png" in text
    assert "teachers.html" in text.partition("</nav>")[0]


def test_missing_pages_are_explained(tmp_path, monkeypatch):
    monkeypatch.setenv("GOMOKU_TUTOR_PORTABLE", str(tmp_path))
    with pytest.raises(GomokuError, match="guides are missing"):
        guide_page("en")
