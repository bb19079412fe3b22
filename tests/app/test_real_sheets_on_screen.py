"""The screens of real GCS sheets."""

import pytest

import pyrules
from harness.player import SHARED
from harness.tab import Tab

SHEETS = sorted((SHARED / "gcs").glob("v*/*.gcs"))


@pytest.mark.parametrize("path", SHEETS[::6], ids=lambda path: path.name)
def test_its_fight_screen_lists_every_attack_and_place(path):
    hero = pyrules.loads(path.read_bytes(), campaign="gurps")
    tab = Tab()
    tab.open_file("hero.json", pyrules.dumps(hero))
    tab.go(f"/hero/{tab.hero_id}/fight?panel=hit")
    weapons = [one for one in hero.state.figures.weapons.values() if not one.row.hidden]
    assert len(tab.soup("main").select("a[href*='panel=attack']")) == len(weapons)
    places = {one["value"] for one in tab.soup("panel").select("[name=location]")}
    assert places == {spot.name for spot in hero.state.character.body} | {"random"}
