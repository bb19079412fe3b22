"""Builds the rule reference and the manual with mkdocs."""

import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from .cache import cached, digest
from .rulebook.house import VARIABLE
from .sources import BUILD, PACKAGE, ROOT, SITE, Files, read_tree
from .tools import run

# Source maps, the search's other languages, and pages that need to know the site's address.
_UNUSED = (".map", "sitemap.xml", "sitemap.xml.gz", "404.html", "assets/images/favicon.png")
_SEARCH_LANGUAGES = "assets/javascripts/lunr/"


def build_reference(house_book: bytes = b"") -> Files:
    config = ROOT / "mkdocs.yml"

    def make(folder: Path) -> None:
        mkdocs = (sys.executable, "-m", "mkdocs", "build", "--quiet")
        with tempfile.TemporaryDirectory() as work:
            (book := Path(work, "house.json")).write_bytes(house_book)
            named = {VARIABLE: str(book) if house_book else ""}
            run("mkdocs", *mkdocs, "--config-file", config, "--site-dir", folder, variables=named)

    key = digest(
        {"config": config.read_bytes(), "theme": version("mkdocs-material").encode()},
        {"house": house_book},
        {"colours": (SITE / "css" / "themes.css").read_bytes()},
        read_tree(SITE / "docs"),
        read_tree(SITE / "docs_theme"),
        read_tree(BUILD),
        # The tables come from the engine's data, which can't import the app or the command line.
        read_tree(PACKAGE, skip=("app", "cli", "_source")),
    )
    return {
        name: content
        for name, content in read_tree(cached("reference", key, make)).items()
        if not name.endswith(_UNUSED) and not name.startswith(_SEARCH_LANGUAGES)
    }
