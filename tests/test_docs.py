"""Every link in the manual leads somewhere."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def prose_of(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.S)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links_of(page):
    links = (link.partition("#") for link in re.findall(r"\]\(([^)]*)\)", prose_of(page)))
    return [
        ((page.parent / (path or page.name)).resolve(), at)
        for path, _, at in links
        if "://" not in path
    ]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_its_links_and_anchors_are_there(page):
    dead = [
        (to.name, at)
        for to, at in links_of(page)
        if not to.exists() or (at and at not in anchors_of(to))
    ]
    assert dead == []


def test_every_page_and_picture_is_linked_to():
    assert set(ROOT.glob("docs/*")) - {to for page in PAGES for to, _ in links_of(page)} == set()


def test_the_shell_and_the_common_parts_name_no_game():
    own = re.compile(r"\b(maze ?wars|labyrinth|cat|hover|ships?|gems?|racers?|twelve)\b", re.I)
    root = Path(__file__).parents[1] / "game"
    files = [path for part in ("shell", "common", "net") for path in (root / part).rglob("*.py")]
    assert len(files) > 50
    assert not [
        (path.name, word) for path in files for word in own.findall(path.read_text("utf-8"))
    ]
