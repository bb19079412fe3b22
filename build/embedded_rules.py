"""Recasts the reference's rule pages for the one-file app, where every link is a fragment."""

import re
from dataclasses import dataclass
from urllib.parse import urljoin

from bs4 import BeautifulSoup, Tag

from pyrules.house_rules import BOOK

from .rulebook import BOOKS
from .sources import Files

# What needs the site around it. A page can mark more with the class "online-only".
_ONLINE_ONLY = "script, link, iframe, img, button, form, .headerlink, .online-only"


@dataclass(frozen=True)
class Book:
    name: str
    title: str
    html: str
    rules: dict[str, str]
    """Headings by anchor."""


def embed_rules(reference: Files) -> list[Book]:
    """A book for each page of rules: `conan/#atrophy` is `#rule-conan.atrophy`."""
    pages = {name: reference.get(f"{name}/index.html") for name in (BOOK, *BOOKS)}
    return [_book(name, page) for name, page in pages.items() if page]


def _book(name: str, page: bytes) -> Book:
    (article,) = BeautifulSoup(page, "html.parser").select("article.md-content__inner")
    for element in article.select(_ONLINE_ONLY):
        element.extract()
    for element in article.select("[id]"):
        element["id"] = f"rule-{name}.{element['id']}"
    for link in article.select("a[href]"):
        _point_inwards(link, name)
    rules = {str(heading["id"]): heading.get_text() for heading in article.select("h2[id], h3[id]")}
    return Book(name, article.select("h1")[0].get_text(), article.decode_contents(), rules)


def _point_inwards(link: Tag, name: str) -> None:
    address = urljoin(f"/rules/{name}/", str(link["href"]))
    found = re.fullmatch(r"/rules/(\w+)/(?:#(.+))?", address)
    if found and found[1] in (BOOK, *BOOKS):
        link["href"] = f"#rule-{found[1]}.{found[2]}" if found[2] else f"#rule-{found[1]}"
    elif address.startswith("/"):
        link.unwrap()
