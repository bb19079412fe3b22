"""A GM's campaign is as safe in a real browser as a hero is."""

import re

from device_storage import go_home, hero_file, listed
from playwright.sync_api import expect

from harness.player import Player
from harness.waiting import until

HAS_SPARES = """count => new Promise((resolve) => {
    indexedDB.open("pyrules").onsuccess = ({ target: { result } }) => {
        const keys = result.transaction("shelf").objectStore("shelf").getAllKeys();
        keys.onsuccess = () => {
            result.close();
            resolve(keys.result.filter((key) => key.includes("last-good")).length >= count);
        };
    };
})"""


def found(gm):
    gm.tap("Run a campaign")
    gm.fill("The campaign's name", "Tuesday")
    gm.control("Open the GM's screen").dblclick()
    gm.settle()


def campaigns(gm):
    return gm.page.locator("#main a[href^='#/party/']")


def test_a_double_click_founds_one_campaign_and_makes_one_grant(play):
    gm = play(has_touch=False, is_mobile=False)
    found(gm)
    gm.tap(re.compile("^Grant$"))
    gm.fill("Earned points", 5)
    gm.control("Grant points").dblclick()
    gm.settle()
    expect(gm.page.locator("#main").get_by_text("Earned 5 points")).to_have_count(1)
    gm.tap("Withdraw", "Close")
    gm.sees("withdrawn")
    go_home(gm)
    expect(campaigns(gm)).to_have_count(1)


def test_two_tabs_keep_both_changes_and_a_deleted_campaign_comes_back(play):
    gm = play()
    found(gm)
    other = Player(gm.page.context.new_page(), gm.page.url)
    for tab, points in ((gm, 3), (other, 4)):
        tab.tap(re.compile("^Grant$"))
        tab.fill("Earned points", points)
    for tab in (gm, other):
        tab.tap("Grant points", "Close")
    gm.tap("Settings", "Delete the campaign")
    expect(campaigns(gm)).to_have_count(0)
    gm.tap("Undo")
    gm.sees("Earned 3 points", "Earned 4 points")


def test_with_local_storage_cleared_the_last_good_copies_are_offered(play, tmp_path):
    gm = play()
    found(gm)
    go_home(gm)
    gm.import_file(hero_file(tmp_path, "Amra", rolls=250))
    go_home(gm)
    until(gm.page, HAS_SPARES, 2)
    gm.page.evaluate("localStorage.clear()")
    gm.reload()
    gm.tap("Bring them back")
    gm.sees("Restored 1 hero and 1 campaign.")
    assert listed(gm) == ["Amra"]


def test_with_indexed_db_lost_a_backup_says_what_it_lacks(play, tmp_path):
    player = play()
    whole = hero_file(tmp_path, "Amra", rolls=250)
    player.import_file(whole)
    go_home(player)
    address = player.page.url
    player.page.goto(address.partition("#")[0] + "licences.html")
    player.page.evaluate("new Promise(ok => indexedDB.deleteDatabase('pyrules').onsuccess = ok)")
    player.open(address)
    player.download("Back up all heroes", tmp_path / "out")
    player.sees("Amra lacks 200 of 250 journal entries")
    player.import_file(whole)
    player.sees("Restored 200 lost journal entries")


def test_each_of_homes_buttons_has_its_label_on_one_line(play):
    player = play()
    player.tap("Try an example in Conan", "All heroes")
    wrapped = player.page.evaluate("""() => [...document.querySelectorAll("#main .button")]
        .map((button) => document.createTreeWalker(button, NodeFilter.SHOW_TEXT).nextNode())
        .filter((label) => {
            const range = document.createRange();
            range.selectNode(label);
            return range.getClientRects().length > 1;
        }).map((label) => label.data)""")
    assert wrapped == []
