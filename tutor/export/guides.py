"""The manual as web pages with their pictures, for a computer with no network."""

import os
import re
import shutil
import site
import sys
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from urllib.parse import unquote

import platformdirs
from markdown_it import MarkdownIt
from markdown_it.token import Token

from gomoku import GomokuError
from tutor.export.pages import render_page

TEMPLATE = Path(__file__).with_name("guide.html")
FOLDERS = {"en": "docs/guide", "zh": "docs/guide/zh"}
FIRST = "getting-started"


def guide_page(language: str) -> Path:
    """The first guide. A portable build ships the pages; anywhere else they are made afresh."""
    if program := os.environ.get("GOMOKU_TUTOR_PORTABLE"):
        folder = Path(program, "guides")
    else:
        folder = platformdirs.user_cache_path("gomoku-tutor", False) / "guides"
        # A wheel puts the manual under `share`, and a checkout has it at its top.
        shares = [Path(base, "share", "gomoku-tutor") for base in (sys.prefix, site.getuserbase())]
        for source in (Path(__file__).parents[2], *shares):
            if (source / FOLDERS["en"] / f"{FIRST}.md").is_file():
                write_guides(source, folder)
                break
    page = folder / FOLDERS[language] / f"{FIRST}.html"
    if not page.is_file():
        raise GomokuError("The guides are missing. Unpack or install the whole program again.")
    return page


def write_guides(source: Path, target: Path) -> None:
    """The pages lie as their sources do, so every link between them still holds."""
    source = source.resolve()
    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    files = [*source.glob("README*.md"), *source.glob("docs/**/*.md")]
    pages = {file: parser.parse(file.read_text("utf-8")) for file in files}
    guides = {
        language: [
            (file.relative_to(source).with_suffix(".html").as_posix(), pages[file][1].content)
            for file in sorted(
                (source / folder).glob("*.md"), key=lambda it: (it.stem != FIRST, it)
            )
            if not file.stem.endswith("-answers")  # Pupils see this menu.
        ]
        for language, folder in FOLDERS.items()
    }
    for picture in (source / "docs" / "images").iterdir():
        (target / "docs" / "images").mkdir(parents=True, exist_ok=True)
        shutil.copyfile(picture, target / picture.relative_to(source))
    for file, tokens in pages.items():
        name = file.relative_to(source).with_suffix(".html")
        language = "zh" if "zh" in name.parts or ".zh" in name.name else "en"
        _name_headings(tokens)
        for link in _links(tokens):
            path, mark, anchor = str(link.attrs.pop("href")).partition("#")
            if "://" in path or not path:
                link.attrs["href"] = path + mark + anchor
            elif (file.parent / unquote(path)).resolve() in pages:  # Source code is not shipped.
                link.attrs["href"] = f"{path.removesuffix('.md')}.html{mark}{anchor}"
        body = parser.renderer.render(tokens, parser.options, {})
        _write(target, name, tokens[1].content, language, guides[language], body)
    _write(target, Path("index.html"), "五子棋教练 Gomoku Tutor", "zh", guides["zh"] + guides["en"])


def _write(
    target: Path, name: Path, title: str, language: str, menu: list[tuple[str, str]], body: str = ""
) -> None:
    top = "../" * (len(name.parts) - 1)
    page = render_page(
        TEMPLATE, title=title, language=language, menu=menu, top=top, name=name, body=body
    )
    (target / name).parent.mkdir(parents=True, exist_ok=True)
    (target / name).write_text(page, "utf-8")


def _name_headings(tokens: list[Token]) -> None:
    """By GitHub's rule, which the manual's links follow."""
    for token, words in pairwise(tokens):
        if token.type == "heading_open":
            token.attrs["id"] = re.sub(r"[^\w\- ]", "", words.content.lower()).replace(" ", "-")


def _links(tokens: list[Token]) -> Iterator[Token]:
    return (each for token in tokens for each in token.children or () if each.type == "link_open")
