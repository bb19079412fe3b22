"""The mkdocs hooks that turn site/docs into the rule reference.

A book is one page of rules, written as a Jinja template over the engine's data. Each of its
second-level headings is a rule, and the heading's anchor is the second half of the rule's id.
"""

from pathlib import Path

from jinja2 import Environment, StrictUndefined
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

from pyrules.house_rules import BOOK

from . import conan_data, gurps_data, house, pendragon_data, table_data
from .manual import manual_pages
from .settings import setting
from .sharing import cards, with_link_folds
from .spellings import add_to_index

BOOKS = {
    "gurps": gurps_data,
    "conan": conan_data,
    "pendragon": pendragon_data,
    "table": table_data,
}


def on_config(config: MkDocsConfig) -> None:
    if house.book():
        first, *rest = config.nav or []
        config.nav = [first, house.PAGE, *rest]
    manual = manual_pages(Path(config.docs_dir))
    config.nav = [*(config.nav or []), *({name: list(pages)} for name, pages in manual.items())]


def on_files(files: Files, config: MkDocsConfig) -> None:
    colours = Path(config.docs_dir).parent / "css" / "themes.css"
    files.append(File.generated(config, "assets/themes.css", abs_src_path=str(colours)))
    if house.book():
        files.append(File.generated(config, house.PAGE, content=house.outline()))


def on_page_markdown(markdown: str, page: Page, config: MkDocsConfig, **_: object) -> str:
    book = _book_of(page)
    if book not in BOOKS and not page.is_homepage:
        return markdown
    template = Environment(undefined=StrictUndefined).from_string(markdown)
    if not book:
        return template.render(manual=manual_pages(Path(config.docs_dir)))
    calculator = config.theme.get_env().get_template("partials/calculator.html")
    return template.render(data=BOOKS[book], setting=setting, calculator=calculator.render)


def on_page_content(html: str, page: Page, config: MkDocsConfig, **_: object) -> str:
    book = _book_of(page)
    html = house.content(page) if book == BOOK else html
    return with_link_folds(html, book, config.theme.get_env()) if book else html


def on_post_page(output: str, page: Page, config: MkDocsConfig) -> str:
    book = _book_of(page)
    if not book:
        return output
    for anchor, card in cards(page.content or "", book, config.theme.get_env()).items():
        folder = Path(config.site_dir, book, anchor)
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "index.html").write_text(card, encoding="utf-8")
    # The theme has no block for the root's attributes.
    return output.replace("<html ", f'<html data-theme="{book}" ', 1)


def on_post_build(config: MkDocsConfig) -> None:
    add_to_index(Path(config.site_dir, "search", "search_index.json"))


def _book_of(page: Page) -> str | None:
    name = page.file.src_uri.removesuffix(".md")
    return name if name in (*BOOKS, BOOK) else None
