"""A GM's notes and recaps: where they go, and where the secret ones never do."""

import json

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from harness.desk import fighting, full_party
from harness.situations import HOSTILE
from harness.tab import Tab
from pyrules.table import links

SECRET = "Hesk is the killer"


@pytest.fixture
def gm():
    gm = full_party(3)
    gm.act({"do": "write_note", "title": "Hesk", "text": SECRET})
    gm.act({"do": "write_note", "title": "The ford", "text": HOSTILE, "is_shown": True})
    return gm


def for_the_wiki(gm, label, style="text"):
    gm.go(f"{gm.board}/log")
    gm.go(next(a for a in gm.soup("main")("a") if a.text.startswith(label))["href"][1:])
    return gm.soup("panel").select_one(f"#as-{style}").text


def test_a_secret_note_is_in_nothing_that_players_get(gm):
    gm.go(f"{gm.board}?panel=invite")
    sent = [gm.link()]
    gm.act({"app": "grant", "verb": "gain_money", "fields": {"amount": 5}})
    sent.append(gm.link())
    given = [repr(links.unpack(link.partition("#/link/")[2])) for link in sent]
    given += [for_the_wiki(gm, "Copy the night"), for_the_wiki(gm, "Copy the party")]
    gm.go("/")
    given.append(gm.download("save_page", with_heroes=True) or "")
    assert "The ford" in given[3] and "Hesk" not in "".join(given)
    gm.go(f"{gm.board}/notes")
    gm.press("Show Hesk")
    assert SECRET in for_the_wiki(gm, "Copy the party")


def test_the_recap_heads_the_log_and_stays_text(gm):
    gm.act({"app": "grant", "verb": "gain_money", "fields": {"amount": 5}})
    recap = f"# {HOSTILE}\n\n- **They** [won](x)"
    gm.act({"do": "write_recap", "text": recap})
    html = MarkdownIt().render(for_the_wiki(gm, "Copy the night", "markdown"))
    page = BeautifulSoup(html, "html.parser")
    assert page.h3.text == "Recap"
    assert [one.text for one in page("p")] == recap.split("\n\n")


def test_tonights_recap_is_edited_and_not_doubled(gm):
    for text in ("They won.", "They lost."):
        gm.go(f"{gm.board}/notes?panel=recap")
        gm.act(json.loads(gm.soup("panel").form["data-form"]), [["text", text]])
    log = for_the_wiki(gm, "Copy the night")
    assert "They lost." in log and "They won." not in log


def test_the_log_tells_who_fell_and_who_died_and_no_bookkeeping(gm):
    fighting(gm, {"Bandit": 2})
    ids = {one.b.text: one["id"][5:] for one in gm.soup("main").select(".hero")}
    for name, change in (
        ("Maren Tollkeeper", {"is_dead": True}),
        ("Oswin Pike", {"is_out": True}),
        ("Oswin Pike", {"is_out": False}),
    ):
        gm.act({"do": "set_member", "member": ids[name], **change})
    gm.act({"do": "set_condition", "who": "1.1", "condition": "dead"})
    log = for_the_wiki(gm, "Copy the night")
    assert "Maren Tollkeeper died." in log and "Oswin Pike fell, and rose again." in log
    assert "2 × Bandit: 1 dead, 1 standing." in log and "Added" not in log and "Saved" not in log


def test_notes_are_in_a_backup_and_a_merge_takes_them_in(gm):
    other = Tab()
    other.open_file("backup.json", gm.download("back_up"))
    other.go(f"{gm.board}/notes")
    assert SECRET in other.text("main")
    other.act({"do": "write_note", "title": "The mill"})
    gm.go(gm.board)
    gm.act({"do": "write_note", "title": "The inn"})
    gm.open_file("campaign.json", other.download("export"))
    gm.press("Merge")
    gm.go(f"{gm.board}/notes")
    assert "The mill" in gm.text("main") and "The inn" in gm.text("main")
