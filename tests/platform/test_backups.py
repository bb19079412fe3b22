"""One file for all heroes, and the app's ways of asking for it."""

import json
import re

from device_storage import go_home, hero_file, listed
from playwright.sync_api import expect

from harness.iphone import USER_AGENT as IPHONE

GRANT_PERSISTENCE = "asked = 0; navigator.storage.persist = async () => ++asked > 0"
ON_THE_HOME_SCREEN = """matchMedia = (query) =>
    Object.assign(new EventTarget(), { matches: query.includes("standalone") })"""
BACK_UP = "Back up all heroes"


def test_one_file_backs_up_and_restores_every_hero(play, tmp_path):
    player = play()
    player.import_file(hero_file(tmp_path, "Amra", rolls=250, portrait_bytes=50_000))
    go_home(player)
    player.tap("Try an example in Pendragon", "Roll Sword")
    player.reload()
    go_home(player)
    backup = player.download(BACK_UP, tmp_path / "old")

    new_phone = play()
    new_phone.import_file(backup)
    assert listed(new_phone) == ["Amra", "Sir Aldric of Woodford"]
    new_phone.reload()
    old, new = (
        sorted(json.loads(file.read_bytes())["heroes"], key=lambda hero: hero["campaign"])
        for file in (backup, new_phone.download(BACK_UP, tmp_path / "new"))
    )
    assert new == old
    assert (len(new[0]["journal"]), len(new[0]["portrait"])) == (250, 66_668)


def test_the_app_asks_once_to_persist_and_tells_the_age_of_the_last_backup(play, tmp_path):
    player = play(GRANT_PERSISTENCE)
    page = player.page
    assert page.evaluate("asked") == 0
    player.import_file(hero_file(tmp_path, "Valeria"))
    player.tap("Lose 1 HP")
    go_home(player)
    assert page.evaluate("asked") == 1
    player.sees("It has agreed to keep them", "Last backup: never")
    player.download(BACK_UP, tmp_path)
    player.sees("Last backup: just now")

    memo = json.loads(page.evaluate("localStorage['pyrules.memo']"))
    memo["backed_up_at"] -= 9 * 86400
    page.evaluate("text => { localStorage['pyrules.memo'] = text }", json.dumps(memo))
    player.reload()
    player.sees("Last backup: 9 days ago")


def test_a_backup_is_offered_at_the_end_of_a_start_and_of_a_winter(play):
    player = play()
    offer = player.page.locator("#main").get_by_role("button", name=BACK_UP)
    player.tap("Try an example in Conan")
    player.tab("Adventure")
    player.tap("Start the adventure", "Roll for wealth")
    expect(offer).to_have_count(0)
    player.tap(re.compile("^Begin play"))
    expect(offer).to_be_in_viewport()

    go_home(player)
    player.tap("Try an example in Pendragon")
    player.tab("Winter")
    player.tap("Begin Winter")
    expect(offer).to_have_count(0)
    player.tap("End Winter")
    expect(offer).to_be_in_viewport()


def test_an_iphone_is_told_of_the_seven_days_until_the_app_is_on_its_home_screen(play):
    player = play(user_agent=IPHONE)
    player.sees("seven days", "Add to Home Screen")
    player.page.add_init_script(ON_THE_HOME_SCREEN)
    player.reload()
    expect(player.front).not_to_contain_text("seven days")
    expect(play().front).not_to_contain_text("seven days")
