"""A campaign that is one file and one line to register it gets everything that the engine has."""

import json
from pathlib import Path
from unittest.mock import patch

import pytest
import tourney

import pyrules
from harness.tab import Tab
from pyrules.engine.hero import CAMPAIGNS, register
from pyrules.table import links, members, party
from pyrules.table.reporting import report

WIN, TRAIN = {"do": "joust", "dice": [9]}, {"do": "train"}


@pytest.fixture(autouse=True)
def registered():
    with patch.dict(CAMPAIGNS):
        register(tourney.CAMPAIGN)
        yield
    assert "tourney" not in CAMPAIGNS


def test_it_plays_saves_and_undoes_through_the_public_api():
    rider = pyrules.apply(pyrules.new("tourney", {"name": "Isaut"}), WIN)
    with pytest.raises(pyrules.Refusal) as refusal:
        pyrules.apply(rider, TRAIN)
    assert refusal.value.rule == "tourney.training"
    rider = pyrules.loads(pyrules.dumps(pyrules.apply(pyrules.apply(rider, WIN), TRAIN)))
    assert "Lance 11, Favour 0" in pyrules.markup.hero(rider)
    sheet = pyrules.sheet(pyrules.apply(rider, {"do": "undo"}))
    assert (sheet["name"], sheet["lance"], sheet["favour"]) == ("Isaut", 10, 2)


def test_a_gm_shares_its_settings_and_gets_a_report():
    table = party.revised(party.found("tourney", "Lists"), "Lists", {"training_cost": 0})
    invitation = links.unpack(links.pack(table.invitation()))
    rider = pyrules.apply(pyrules.apply(pyrules.new("tourney"), invitation.action()), TRAIN)
    table = members.admitted(table, links.unpack(links.pack(report(rider, 0))))
    assert [line.value for line in table.members[0].outline.stats] == ["11", "0"]


def test_it_is_played_on_the_apps_plain_screens():
    tab = Tab()
    tab.go("/new/tourney")
    tab.act(json.loads(tab.soup("main").form["data-form"]), [["start.name", "Isaut"]])
    assert "Training takes 2 favour" in tab.text("main")
    assert tab.soup("main").select_one("a[href='rules/tourney/#training']")
    tab.act(WIN)
    tab.act(WIN)
    buttons = [json.loads(tag["data-act"]) for tag in tab.soup("main").select("[data-act]")]
    assert TRAIN in buttons
    tab.act(TRAIN)
    later = Tab(tab.records)
    assert "Isaut" in later.text("main")
    later.go(f"/hero/{tab.hero_id}/journal")
    assert "Lance 10 → 11." in later.text("main")
    later.go(f"/hero/{tab.hero_id}/sheet?panel=settings")
    assert "Favour for a level of Lance" in later.text("panel")


def test_the_manual_shows_this_very_campaign():
    manual = Path(__file__).parents[2] / "site" / "docs" / "manual" / "campaigns.md"
    code = Path(tourney.__file__).read_text("utf-8")
    assert f"```python\n{code}```" in manual.read_text("utf-8")
