"""The builder, its libraries and the campaign's file, with no browser."""

import json

import pytest

import pyrules
from harness.situations import being_built, party_of
from harness.tab import Tab

VOW = {
    "id": "t" * 17,
    "name": "Vow (@Subject@)",
    "modifiers": [
        {"id": "m" * 17, "name": "Minor", "cost_adj": "-5", "disabled": True},
        {"id": "m" * 16 + "n", "name": "Great", "cost_adj": "-15", "disabled": True},
    ],
}
FILES = {
    "Oaths.adq": {"version": 5, "rows": [VOW]},
    "Limits.adm": {"version": 5, "rows": [{"id": "m" * 17, "name": "Moonlit", "cost_adj": "-40%"}]},
    "marsh_folk.gct": {
        "version": 5,
        "id": "B" * 17,
        "traits": [{"name": "Gills", "base_points": 10}],
    },
}


def with_files(tab):
    for name, document in FILES.items():
        assert not tab.open_file(name, json.dumps(document))["refused"]
    return tab


def sheet(tab):
    tab.act({"app": "export"})
    return pyrules.sheet(pyrules.loads(tab.effects[0]["text"]))


def submit(tab, selector, *fields):
    """`selector` finds a form, or the button that sends one."""
    return tab.act(json.loads(tab.soup().select_one(selector)["data-form"]), fields)


def gm_with_files(ticked=slice(None)):
    gm = Tab()
    gm.act({"app": "found_party", "campaign": "gurps", "name": "Fenland"})
    gm.act(
        {
            "do": "revise",
            "name": "Fenland",
            "settings": {"point_budget": 75, "disadvantage_limit": 25},
        }
    )
    gm.go(f"{gm.route}?panel=invite")
    boxes = with_files(gm).soup("panel").select("#campaign-file [type=checkbox]")
    assert not any(box.has_attr("checked") for box in boxes)
    submit(gm, "#campaign-file", *([box["name"], box["value"]] for box in boxes[ticked]))
    return gm


def test_the_campaigns_file_holds_only_what_the_gm_ticked():
    assert "Gills" in gm_with_files().effects[0]["text"]
    text = gm_with_files(slice(1)).effects[0]["text"]
    assert len(json.loads(text)["libraries"]) == 1 and "Gills" not in text


def test_a_player_imports_the_campaigns_file_once_and_builds_by_its_budget():
    player = Tab()
    told = player.open_file("Fenland.json", gm_with_files().effects[0]["text"])["announce"]
    assert told == "Added 2 libraries and 1 template from the GM."
    player.press("Join with a new hero")
    player.go("/new/gurps")
    assert "Fenland gives 75 points, and allows 25" in player.text("main")
    submit(player, "button:-soup-contains('Marsh folk')", ["start.name", "Wen"])
    assert sheet(player)["budget"]["points_left"] == 65
    player.go(f"{player.route}?panel=learn&what=trait&how=add_row&q=vow")
    assert "Oaths.adq" in player.text("panel")


def test_a_campaigns_file_with_one_damaged_library_changes_nothing():
    file = json.loads(gm_with_files().effects[0]["text"])
    file["libraries"][-1]["text"] = '{"rows": 7}'
    player = Tab()
    assert "damaged" in player.open_file("Fenland.json", json.dumps(file))["announce"]
    assert (player.records, player.database) == ({}, {})


def test_a_damaged_template_changes_nothing():
    tab = being_built()
    before = dict(tab.records), dict(tab.database)
    damaged = FILES["marsh_folk.gct"] | {"skills": [{"name": "Wade", "points": "lots"}]}
    assert (
        "“Wade”: points must be a number" in tab.open_file("x.gct", json.dumps(damaged))["announce"]
    )
    assert (tab.records, tab.database) == before


def test_a_template_opened_while_building_is_taken_at_once():
    tab = with_files(being_built())
    assert "Gills" in [row["name"] for row in sheet(tab)["traits"]]


def test_a_row_is_taken_with_its_blank_and_its_option_and_gains_a_librarys_modifier():
    tab = with_files(Tab().example("gurps"))
    tab.go(f"{tab.route}?panel=learn&what=trait&how=add_row&q=vow")
    tab.go(tab.soup("panel").select_one("a:-soup-contains('Add…')")["href"][1:])
    blank = [["blanks.#0.blank", "Subject"], ["blanks.#0.words", "Silence"]]
    submit(tab, "#learn", *blank, ["ui.options[]", "1"])
    vow = sheet(tab)["traits"][-1]
    assert (vow["name"], vow["points"]) == ("Vow (Silence)", -15)
    tab.go(f"{tab.route}?panel=modifiers&id={vow['id']}&q=moon")
    tab.press("Add Moonlit", "panel")
    assert "Vow (Silence): −9 pts" in tab.text("panel")


@pytest.mark.parametrize("campaign", ["gurps", "conan"])
def test_undo_and_back_never_lead_to_a_screen_that_is_gone(campaign):
    tab = being_built(campaign)
    tab.press("Finish the hero", "main")
    tab.act({"do": "undo"})
    assert "Ready to play?" in tab.text("main")
    tab.press("Finish the hero", "main")
    tab.go(f"/hero/{tab.hero_id}/template")
    assert "Traits and languages" in tab.text("main")


def test_the_gms_screen_shows_an_overrun_without_unfolding_the_sheet():
    tab = being_built()
    tab.act({"do": "set_attribute", "target": "DX", "value": 15})
    tab.press("Finish the hero", "main")
    assert party_of(tab).soup("main").select(".card > .callout:-soup-contains('Over the budget')")
