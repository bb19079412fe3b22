"""The page of a campaign's own rules, when the site is built with one."""

import json
import os
from functools import cache
from pathlib import Path
from typing import Any

from mkdocs.structure.pages import Page

from pyrules.house_rules import BOOK

# Names the file that `house_book` wrote.
VARIABLE = "PYRULES_HOUSE_BOOK"
PAGE = f"{BOOK}.md"
TITLE = "House rules"


@cache
def book() -> dict[str, Any] | None:
    path = os.environ.get(VARIABLE)
    return json.loads(Path(path).read_bytes()) if path else None


def outline() -> str:
    """Headings with no words of the GM's, from which mkdocs learns the page's anchors."""
    rules = (book() or {})["rules"]
    return "\n\n".join((f"# {TITLE}", *(f"## Rule {{ #{rule['id']} }}" for rule in rules)))


def content(page: Page) -> str:
    own = book() or {}
    (top,) = page.toc
    for item, rule in zip(top.children, own["rules"], strict=True):
        item.title = rule["title"]
    sections = (f'<h2 id="{r["id"]}">{r["title"]}</h2>\n{r["html"]}' for r in own["rules"])
    opening = f'<h1 id="{top.id}">{TITLE}</h1>\n<p>The GM\'s own rules for {own["name"]}.</p>'
    return "\n".join((opening, *sections))
