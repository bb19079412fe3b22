"""Backups, saved pages and storage that a release wrote open in the app of every later one."""

import json

import pytest

import pyrules
from fixtures.versions import FILES, HERE, each_version
from harness.tab import Tab
from pyrules.app.storage import backup


def assert_brenna_is_whole(tab):
    """She came from GCS with a portrait, and has a journal long enough to go to the database."""
    tab.go("/")
    assert "The Salt Road" in tab.text()
    tab.go(tab.soup("main").select_one("a[href^='#/hero/']")["href"][1:])
    tab.act({"app": "export"})
    hero = pyrules.loads(tab.effects[0]["text"])
    assert (hero.state.name, hero.portrait[:6], len(hero.journal)) == ("Brenna", "R0lGOD", 142)
    assert pyrules.sheet(hero)["money"] == 12.5
    tab.act({"app": "export_gcs"})
    assert "Mind the rafters" in tab.effects[0]["text"]


@each_version(backup)
@pytest.mark.parametrize("name", FILES[backup])
def test_a_backup_or_a_rescue_file_restores_whole(folder, name):
    tab = Tab()
    tab.open_file(name, (folder / name).read_bytes())
    assert_brenna_is_whole(tab)


@each_version(backup)
def test_a_saved_page_restores_whole(folder):
    text = json.dumps((folder / "backup.json").read_text("utf-8")).replace("<", "\\u003c")
    tab = Tab()
    tab.open_file(
        "p.html", f'<!doctype html><script type="text/plain" id="saved-heroes">{text}</script>'
    )
    assert_brenna_is_whole(tab)


@each_version(backup)
def test_a_browsers_storage_opens_whole(folder):
    storage = json.loads((folder / "storage.json").read_bytes())
    tab = Tab(storage["records"])
    tab.database = storage["shelf"]
    assert_brenna_is_whole(tab)
    tab.go(f"/hero/{tab.hero_id}/gear?panel=get&how=buy&q=ladder")
    assert "Hempen ladder" in tab.text("panel")
    tab.go("/")
    assert "Sir Emrys ap Llŷr" in tab.text("main")


@pytest.mark.parametrize("name", FILES[backup])
def test_an_encounter_of_the_first_version_to_have_them_opens_whole(name):
    tab = Tab()
    tab.open_file(name, (HERE / "format-2" / name).read_bytes())
    (key,) = (key for key in tab.records if ".encounter." in key)
    tab.go(f"/encounter/{key.rpartition('.')[2]}")
    assert "Orc 2 9/12" in tab.text("main") and "Sabre" in tab.text("main")
    tab.act({"do": "undo"})
    assert "Orc 2 12/12" in tab.text("main")
