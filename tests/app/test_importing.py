"""Files that a player opens: heroes, GCS sheets, backups and libraries."""

import json

import pytest

import pyrules
from harness.tab import Tab


def downloaded(tab, command):
    tab.act({"app": command})
    return tab.effects[0]["text"]


def stored(tab):
    return pyrules.loads(downloaded(tab, "export"))


def hero_names(tab):
    tab.go("/")
    return sorted(name.text for name in tab.soup("main").select("a.crest strong"))


def choices(tab):
    return [button.span.text for button in tab.soup("main").select("[data-act]")]


def settle(tab, label):
    (button,) = [b for b in tab.soup("main").select("[data-act]") if b.span.text == label]
    tab.act(json.loads(button["data-act"]))


@pytest.fixture
def tab():
    return Tab().example("conan")


def test_the_same_file_again_changes_nothing(tab):
    tab.act({"do": "roll", "target": "DX"})
    saved, before = downloaded(tab, "export"), dict(tab.records)
    tab.open_file("brenna.json", saved)
    assert "is here already" in tab.text("notice") and tab.records == before


def test_an_older_file_cannot_replace_the_hero(tab):
    older = downloaded(tab, "export")
    tab.act({"do": "earn_points", "points": 4})
    held = tab.hero_id
    tab.open_file("brenna.json", older)
    assert choices(tab) == ["Add as a copy", "Keep mine"]
    assert tab.act({"app": "settle", "held": held, "choice": "take"})["refused"]
    settle(tab, "Add as a copy")
    assert hero_names(tab) == ["Brenna the Reaver", "Brenna the Reaver (imported)"]


def test_a_newer_file_replaces_only_when_told_and_the_old_copy_is_kept(tab):
    newer = pyrules.apply(stored(tab), {"do": "earn_points", "points": 4})
    before = dict(tab.records)
    tab.open_file("brenna.json", pyrules.dumps(newer))
    assert tab.records == before and "Earned37" in tab.text("main").replace(" ", "")
    settle(tab, "Replace with the file")
    assert stored(tab) == newer
    tab.go("/")
    assert "Brenna the Reaver (replaced)" in tab.text("main")


def test_a_newer_gcs_sheet_updates_the_hero_and_keeps_the_journal(tab):
    tab.act({"do": "start_adventure"})
    tab.act({"do": "atrophy", "target": "Stealth"})
    sheet = json.loads(downloaded(tab, "export_gcs"))
    (riding,) = [skill for skill in sheet["skills"] if skill["name"] == "Riding"]
    riding["points"] = 4
    del riding["calc"]
    sheet["total_points"] += 2

    tab.open_file("brenna.gcs", json.dumps(sheet))
    assert "Riding13[2]14[4]" in tab.text("main").replace(" ", "")
    settle(tab, "Update the hero")
    hero = stored(tab)
    assert [entry.do for entry in hero.journal] == ["start_adventure", "atrophy", "update_sheet"]
    assert (hero.state.reclaimed, hero.state.earned) == (4, 3)
    tab.act({"do": "undo"})
    assert (
        pyrules.sheet(stored(tab))["points"]["spent"] == pyrules.sheet(hero)["points"]["spent"] - 2
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_backup_restores_every_hero_and_campaign(tab, encoding):
    tab.go("/")
    tab.example("pendragon").act({"app": "found_party", "campaign": "conan", "name": "Tuesday"})
    backup = downloaded(tab, "back_up")
    fresh = Tab()
    fresh.open_file("backup.json", backup.encode(encoding))
    assert "Restored 2 heroes and 1 campaign" in fresh.text("notice")
    assert hero_names(fresh) == hero_names(tab) and "Last backup: just now" in tab.text("main")


def test_one_damaged_hero_in_a_backup_keeps_no_other_out(tab):
    tab.example("pendragon")
    backup = json.loads(downloaded(tab, "back_up"))
    backup["heroes"][0]["state"] = {"name": 5}
    fresh = Tab()
    fresh.open_file("backup.json", json.dumps(backup))
    assert "One hero could not be read" in fresh.text("notice")
    assert len(hero_names(fresh)) == 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"<!DOCTYPE html><p>Our wiki", "web page with no heroes"),
        (b'<!doctype html><script type="text/plain" id="saved-heroes">"{"</script>', "damaged"),
        (b"\x89PNG\r\n\x1a\n\x00\xff", "not"),
        (b'{"format": "pyrules-backup", "version": 9}', "newer pyrules"),
        (b'{"format": "pyrules-backup", "version": 1, "heroes": 3}', "damaged"),
        (b'{"format": "pyrules-storage", "version": 1, "records": 3}', "expected form"),
        (b'{"format": "pyrules-party", "version": 1}', "expected form"),
        (b'{"format": "pyrules-message", "version": 1}', "damaged"),
        (b'{"format": [], "version": 1}', "neither"),
    ],
)
def test_a_bad_file_is_named_with_its_cause_and_changes_nothing(tab, content, cause):
    before = dict(tab.records)
    response = tab.open_file("odd.json", content)
    assert response["refused"] and tab.records == before
    assert response["announce"].startswith("odd.json: ") and cause in response["announce"]


def library(*rows):
    return json.dumps({"version": 5, "rows": list(rows)})


def test_a_library_is_searched_after_a_reload_and_its_weapon_works(tab):
    blow = {
        "id": "w" + "a" * 16,
        "damage": {"type": "cut", "st": "sw", "base": "3"},
        "usage": "Hew",
    }
    blow["defaults"] = [{"type": "skill", "name": "Axe/Mace"}]
    axe = {
        "id": "e" + "a" * 16,
        "description": "Kushite axe",
        "base_value": "90",
        "weapons": [blow],
    }
    tab.open_file("Arms.eqp", library(axe))
    reloaded = Tab(tab.records)
    reloaded.database = tab.database
    reloaded.go(f"/hero/{tab.hero_id}/gear?panel=get&how=buy&q=KUSH")
    (buy,) = reloaded.soup("panel").select("[data-act]")
    reloaded.act(json.loads(buy["data-act"]))
    sheet = pyrules.sheet(stored(reloaded))
    (hew,) = [weapon for weapon in sheet["weapons"] if weapon["usage"] == "Hew"]
    assert (sheet["money"], hew["level"], hew["damage"]) == (45, 15, "2d+2 cut")


@pytest.mark.parametrize(
    ("what", "row", "section", "points"),
    [
        ("skill", {"id": "s" + "a" * 16, "name": "Zither", "difficulty": "iq/h"}, "skills", 1),
        ("spell", {"id": "p" + "a" * 16, "name": "Zap", "difficulty": "iq/h"}, "spells", 1),
        ("trait", {"id": "t" + "a" * 16, "name": "Zest", "base_points": 3}, "traits", 3),
    ],
)
def test_a_library_row_is_learned_for_its_points(tab, what, row, section, points):
    tab.open_file("Book", library(row))
    tab.go(f"/hero/{tab.hero_id}/points?panel=learn&what={what}&q={row['name']}")
    (learn,) = tab.soup("panel").select("[data-act]")
    tab.act(json.loads(learn["data-act"]))
    sheet = pyrules.sheet(stored(tab))
    assert (sheet[section][-1]["name"], sheet["points"]["earned"]) == (row["name"], 3 - points)


def test_a_gcs_sheet_opened_twice_on_the_party_screen_is_one_member(tab):
    sheet = downloaded(tab, "export_gcs")
    gm = Tab()
    gm.act({"app": "found_party", "campaign": "conan", "name": "Tuesday"})
    for _ in range(2):
        gm.open_file("brenna.gcs", sheet)
    assert "1 in the party" in gm.text("main")
