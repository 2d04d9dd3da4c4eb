"""The manual's links lead somewhere, and nothing in it is left unlinked."""

import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
DOCS = ROOT / "docs"
PAGES = [*DOCS.glob("*.md"), *(ROOT / folder / "README.md" for folder in (".", "hardware", "vision_models"))]


def links(page):
    """Yields the file and the anchor of each link and picture within the project."""
    for target in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"]+)', page.read_text("utf-8")):
        path, _, anchor = target.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_a_heading():
    broken = [
        f"{page.relative_to(ROOT)} -> {file.name}#{anchor}"
        for page in PAGES
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert broken == []


def test_the_index_lists_every_page():
    index = DOCS / "README.md"
    assert set(DOCS.glob("*.md")) - {file for file, _ in links(index)} == {index}


def test_every_screenshot_is_shown():
    shown = {file for page in PAGES for file, _ in links(page)}
    assert {file for file in (DOCS / "screenshots").glob("[!.]*") if file not in shown} == set()
