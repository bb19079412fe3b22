"""What a link shows before it is accepted."""

import json

from harness.situations import conan_starting, party_of
from harness.tab import Tab


def press(tab, label):
    button = next(b for b in tab.soup().select("[data-act]") if b.text.startswith(label))
    return tab.act(json.loads(button["data-act"]))


def link_in(tab):
    return tab.soup("panel").select_one("#link").text


def test_a_ruling_by_roll_shows_its_odds_and_no_result():
    player = conan_starting()
    gm = party_of(player)
    press(gm, "Roll for it")
    before = dict(player.records)
    player.act({"app": "open_link", "link": link_in(gm)})
    assert "A roll, 25.9% to be granted" in player.text("main")
    assert player.records == before


def test_loot_waits_until_play_begins_and_says_why():
    player = conan_starting()
    gm = party_of(player)
    gm.act({"app": "grant", "verb": "find", "fields": {"name": "Ruby", "price": "$400"}})
    player.act({"app": "open_link", "link": link_in(gm)})
    assert "waits until play begins" in player.text("main")
    assert player.soup("main").select_one("a[href='rules/conan/#inventory-lock']")


def test_an_older_copy_does_not_replace_a_newer_one_on_the_party_screen():
    player = Tab().example("pendragon")
    player.go(f"{player.route}?panel=send")
    older = link_in(player)
    player.act({"do": "adventure", "glory": 100})
    gm = party_of(player)
    gm.act({"app": "open_link", "link": older})
    assert "already has a newer copy" in gm.text("main")


def test_a_saved_page_never_puts_its_folder_into_a_link():
    player = Tab(address="file:///home/ann/pyrules-offline.html", saved_page=True).example("conan")
    player.go(f"{player.route}?panel=send")
    assert link_in(player).startswith("pyrules-offline.html#/link/")


def test_a_deleted_campaign_can_be_brought_back():
    gm = party_of(Tab().example("conan"))
    before = gm.text("main")
    gm.act({"app": "delete"})
    assert "GM's screen" not in gm.text("main") and "Deleted campaigns (1)" in gm.text("main")
    press(gm, "Undo")
    assert gm.text("main") == before
    gm.act({"app": "delete"})
    reloaded = Tab(gm.records)
    press(reloaded, "Bring back")
    assert reloaded.text("main") == before


def test_a_ruling_is_made_once_and_can_be_sent_again():
    gm = party_of(conan_starting())
    press(gm, "Allow")
    assert "Not taken yet" in gm.text("main") and "waits for you" not in gm.text("main")


def test_the_gm_sees_move_under_load_and_the_making_of_a_hero_as_one_line():
    player = Tab()
    player.act({"app": "new_hero", "campaign": "conan", "start": {}})
    for name in ("Anvil", "Tongs", "Bellows", "Coal"):
        player.act({"do": "add_item", "name": name, "weight": 8})
    player.act({"do": "roll", "target": "ST"})
    player.act({"do": "set_totals", "money": 900})
    gm = party_of(player)
    flags = [flag.text for flag in gm.soup("main").select("h3.bad + ul li")]
    assert flags == [
        "Correction: Corrected the totals. Money: $0 → $900",
        "The sheet was first filled in by hand, in 4 corrections.",
    ]
    assert "Move4" in gm.text("main")
