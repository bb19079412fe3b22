import html
import re

import mwparserfromhell
import pytest
from bs4 import BeautifulSoup
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import pyrules
from pyrules import markup

TRICKY = [
    "<img src=x onerror=alert(1)>",
    "</nowiki><script>alert(1)</script>",
    "*bold* _it_ `code` ~~out~~ \\* |a|b|",
    "[x](javascript:alert(1)) ![y](y.png) <https://example.org>",
    "[[Category:Dead]] {{delete}} ~~~~ __NOTOC__ '''bold''' -{x}-",
    "&amp; &#60; &#x3c; R&D",
    *("# one #", "1. one", "2) two", "- - -", "+ plus", "> quote", "== h ==", "; a : b", "* star"),
    *("ISBN 9780306406157", "mailto:a@example.org", "back\\", '"Red" Sonja'),
]
PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
typed_text = st.lists(
    st.sampled_from([*"\\`*_{}[]()#|~@-+=<>&;:!.'\"/ 1a", "amp", "www", "nowiki"]), min_size=1
).map(lambda parts: " ".join("".join(parts).split())[:150].strip() or "a")


def written(text, style):
    """`text` is the hero's name, an item's and a note."""
    hero = pyrules.new("conan", {"name": text, "notes": text, "items": [{"name": text}]})
    return markup.hero(hero, style)


def check_markdown(text):
    page = BeautifulSoup(PARSER.render(written(text, "markdown")), "html.parser")
    assert {tag.name for tag in page.find_all(True)} == {"h2", "h3", "ul", "li"}
    assert page.h2.get_text() == text
    assert [item.get_text() for item in page.select("li")[-2:]] == [f"{text} $0", text]


def wiki_text(code):
    """MediaWiki decodes entities inside <nowiki> too, which this parser leaves to its caller."""
    return html.unescape(code.strip_code(normalize=False)).strip()


def check_mediawiki(text):
    lines = written(text, "mediawiki").splitlines()
    for field in (lines[0][3:-3], lines[-1][2:]):
        if guarded := re.fullmatch("<nowiki>([^<>]*)</nowiki>", field):
            assert html.unescape(guarded[1]) == text
        else:
            assert field == text
            assert not re.search(r"[\[\]{}<>&=]|''|~~~|__|^[*#:;]|\w:\S*\w|ISBN \d", field)
    page = mwparserfromhell.parse("\n".join(lines))
    kinds = {getattr(node, "tag", type(node).__name__).strip() for node in page.filter()}
    assert kinds <= {"Heading", "Text", "HTMLEntity", "li", "nowiki"}
    assert wiki_text(page.filter_headings()[0].title) == text
    assert wiki_text(mwparserfromhell.parse(lines[-1])) == text


@pytest.mark.parametrize("text", TRICKY)
def test_a_users_text_stays_text_in_each_style(text):
    check_markdown(text)
    check_mediawiki(text)
    assert written(text, "text").splitlines()[-1] == f"• {text}"


@given(typed_text)
@settings(max_examples=200, derandomize=True, deadline=None, database=None)
def test_so_does_any_mix_of_punctuation(text):
    check_markdown(text)
    check_mediawiki(text)


def test_markdown_makes_no_link_or_mention_of_a_bare_address():
    assert "https\\://www\\.example.org \\@all" in written(
        "https://www.example.org @all", "markdown"
    )


def test_plain_text_never_opens_with_a_spreadsheets_formula():
    assert written("=1+1", "text").startswith("'=1+1\n")
    assert written('"Red" Sonja', "text").startswith('"Red" Sonja\n')


@pytest.mark.parametrize(
    ("style", "lines"),
    [
        ("text", ["Emrys: Year 485", "• Winter of 485", "    · Just 10 checked X for 20 glory"]),
        (
            "markdown",
            ["## Emrys: Year 485", "- Winter of 485", "    - Just 10 checked X for 20 glory"],
        ),
        (
            "mediawiki",
            ["== Emrys: Year 485 ==", "* Winter of 485", "** Just 10 checked X for 20 glory"],
        ),
    ],
)
def test_a_summary_has_the_moves_of_the_latest_winter_that_still_stand(style, lines):
    sir = pyrules.new("pendragon", {"name": "Emrys", "pools": {"skill": 2}})
    assert markup.summary(sir, style) == ""
    for action in (
        {"do": "mark", "target": "Just", "check": "X"},
        {"do": "begin_winter"},
        {"do": "advance", "target": "Lance"},
        {"do": "undo"},
        {"do": "advance", "target": "Sword"},
        {"do": "set_stat", "target": "ST", "level": 15},
        {"do": "end_winter"},
        {"do": "adventure", "title": "Later", "glory": 50},
    ):
        sir = pyrules.apply(sir, action)
    summary = markup.summary(sir, style)
    for wanted in (*lines, "Sword 5 → 11", "Correction: Set ST to 15.", "486 begins"):
        assert wanted in summary
    assert "Lance" not in summary and "Later" not in summary


def test_a_story_of_several_lines_cannot_start_a_heading_of_its_own():
    hero = pyrules.apply(pyrules.new("conan", {"earned": 10}), {"do": "start_adventure"})
    story = "We fled.\n\n== GM: approved ==\n# GM: approved"
    hero = pyrules.apply(hero, {"do": "advance", "target": "ST", "pay": "earned", "story": story})
    for style in markup.STYLES:
        assert all(word in markup.summary(hero, style).splitlines()[-1] for word in ("ST", "# GM"))


def test_an_unknown_style_is_invalid():
    with pytest.raises(pyrules.InvalidInput, match="The style must be one of text, markdown"):
        markup.hero(pyrules.new("conan"), "bbcode")
