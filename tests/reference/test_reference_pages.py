"""The built pages, read as files."""

import re
from dataclasses import fields
from urllib.parse import urljoin, urlsplit

import pytest
from bs4 import BeautifulSoup
from reference_builder import builder
from rule_ids import BOOKS, RULE_IDS, card_of

from pyrules.engine.hero import CAMPAIGNS

APP_FILES = {"/", "/index.html", "/licences.html", "/icons/icon.svg"}


def test_the_rule_ids_are_the_anchors_no_more_and_no_fewer(pages):
    anchors = [f"{b}.{h['id']}" for b in BOOKS for h in pages[f"{b}/index.html"].select("h2")]
    assert sorted(anchors) == RULE_IDS
    assert {"conan.atrophy", "gurps.contests", "pendragon.new-knight", "table.dice"} < {*RULE_IDS}


@pytest.mark.parametrize("rule", RULE_IDS)
def test_a_rule_has_a_page_of_its_own_that_unfurls_without_scripts(pages, rule):
    book, anchor = rule.split(".")
    card = card_of(pages, rule)
    heading = pages[f"{book}/index.html"].find("h2", id=anchor).get_text().removesuffix("¶")
    tags = {tag["property"]: tag["content"] for tag in card.select("meta[property]")}
    assert card.h1.get_text() == heading
    assert tags["og:title"] == card.title.get_text()
    assert tags["og:title"].startswith(heading)
    assert tags["og:description"] == card.select_one("meta[name=description]")["content"]
    assert tags["og:description"].endswith(".")
    assert 40 < len(tags["og:description"]) < 300
    assert len(card.select(".example")) == 1
    assert not card.select("script, iframe, button, h2")


def test_each_setting_is_named_under_the_rule_that_it_changes(pages):
    settings = [item for campaign in CAMPAIGNS.values() for item in fields(campaign.settings)]
    listed = {code.get_text() for code in card_of(pages, "table.settings").select("td code")}
    assert listed == {item.name for item in settings}
    for item in settings:
        # Starting Wealth is the campaign's own figure, and no ruling.
        where = "code" if item.name == "starting_wealth" else ".ruling code"
        assert card_of(pages, item.metadata["rule"]).select(
            f"{where}:-soup-contains('{item.name}')"
        ), item.name


def test_every_address_is_relative_and_leads_somewhere(reference, pages):
    for path, page in pages.items():
        for element in page.select("[href], [src]"):
            address = element.get("href", element.get("src"))
            if (
                element.name == "a"
                and path.startswith(("manual/", "index"))
                and urlsplit(address).scheme
            ):
                continue  # these may cite other sites, but load nothing from them
            assert not re.match(r"/|\w+:", address), (path, address)
            target = urlsplit(urljoin(f"/rules/{path}", address))
            if target.path not in APP_FILES:
                file = re.sub(r"/$", "/index.html", target.path).removeprefix("/rules/")
                assert file in reference, (path, address)
                assert not target.fragment or pages[file].find(id=target.fragment), (path, address)


def test_no_style_sheet_loads_anything(reference):
    styles = [content.decode() for path, content in reference.items() if path.endswith(".css")]
    assert styles
    for style in styles:
        assert not re.findall(r"""@import|@font-face|url\((?!["']?data:)""", style)


def test_the_index_gives_credit(pages):
    text = " ".join(pages["index.html"].article.get_text().split())
    for name in (
        "Olympus RPG",
        "Kevin C. Wong",
        "Steve Jackson Games",
        "Chaosium",
        "unofficial",
        "not for resale",
    ):
        assert name in text


def test_the_one_file_app_gets_every_rule_and_nothing_that_needs_the_site(reference):
    books = builder("embedded_rules").embed_rules(reference)
    assert [book.name for book in books] == list(BOOKS)
    anchors = {anchor for book in books for anchor in book.rules}
    assert anchors == {f"rule-{rule}" for rule in RULE_IDS}
    whole = BeautifulSoup("".join(book.html for book in books), "html.parser")
    assert not whole.select("script, iframe, button, input, details, [src]")
    links = {link["href"] for link in whole.select("a")}
    assert "#rule-gurps.reaction" in links
    assert links <= {f"#{anchor}" for anchor in anchors} | {f"#rule-{name}" for name in BOOKS}


def test_the_manual_lists_whichever_pages_exist_in_reading_order(tmp_path):
    (tmp_path / "manual").mkdir()
    for name in ("api", "benchmark", "players"):
        (tmp_path / "manual" / f"{name}.md").write_text(f"# On {name}\n")
    parts = builder("rulebook.manual").manual_pages(tmp_path)
    assert [(readers, [*pages.items()]) for readers, pages in parts.items()] == [
        ("For players", [("manual/players.md", "On players")]),
        ("For developers", [("manual/api.md", "On api"), ("manual/benchmark.md", "On benchmark")]),
    ]
