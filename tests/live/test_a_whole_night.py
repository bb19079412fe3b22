"""A GM and two players, each in a browser of their own, through a real relay."""

import re

from playwright.sync_api import expect

from harness.live_night import ORC, Night


def test_a_whole_night_takes_one_scan_each(phone, relay, recorder):
    night = Night(phone, relay)
    gm, (brenna, kull) = night.gm, night.players

    night.at_the_table("Start the adventure")
    gm.fill("Its title", "The Black Stranger")
    gm.tap("Start the adventure for everyone")
    for player in night.players:
        player.sees("The Black Stranger starts")
        player.tap("Go to it", "Roll for wealth", "Begin play")

    gm.tap("Call for a roll")
    gm.fill("Modifier", -2)
    gm.tap(re.compile("^Per$"))
    for player in night.players:
        player.tap("Roll Per at −2")
    called = gm.front.get_by_role("list", name="The called roll")
    expect(called.get_by_role("listitem").filter(has_text="at −2: rolled")).to_have_count(2)
    gm.tap("Close")
    brenna.tap("Live table")
    expect(brenna.front.get_by_role("list", name="The table's rolls")).to_contain_text("Kull")
    brenna.tap("Close")

    night.begin_a_fight()
    for number in (1, 2, 3):
        night.play_a_round(number)
    assert night.attacks >= 2
    night.agree()
    gm.tap("Menu", "End the fight")
    for player in night.players:
        player.sees("The fight is over")

    gm.tab("Campaign")
    gm.tab("Party")
    gm.tap(re.compile("^Grant"))
    gm.fill("Earned points", 3)
    gm.tap("Loot")
    gm.fill("Name", "Serpent ring")
    gm.fill("List price", 500)
    gm.front.locator("#grant-loot select[name=to]").select_option(label="Kull")
    gm.tap("Grant loot")
    kull.sees("Serpent ring")
    brenna.sees("3 points")
    kull.tab("Gear")
    kull.tap("Serpent ring", "Hand over to a friend", "To Brenna")
    brenna.sees("Kull hands over Serpent ring")
    expect(kull.page.locator("#main")).not_to_contain_text("Serpent ring")

    recorder.flush()
    for word in ("Brenna", "Kull", "Orc", "Serpent", "Stranger", "version", "scene"):
        assert word.encode() not in recorder.raw
    opened = " ".join(one.text for one in recorder.opened(night.key))
    assert "Orc 1" in opened and "Serpent ring" in opened and ORC["Damage"] not in opened

    gm.tap("Close")
    night.at_the_table("End")
    kull.sees("The GM has closed the live table")
    gm.sees("Go live")
    assert night.left_at_the_relay() == []


def test_a_frozen_page_a_reload_and_a_killed_relay_lose_nothing_in_mid_fight(phone, relay):
    night = Night(phone, relay)
    gm, (brenna, kull) = night.gm, night.players
    night.begin_a_fight()

    lifecycle = brenna.page.context.new_cdp_session(brenna.page)
    lifecycle.send("Page.setWebLifecycleState", {"state": "frozen"})
    night.foe_hits("Brenna")
    lifecycle.send("Page.setWebLifecycleState", {"state": "active"})
    expect(brenna.page.locator(".awaited")).to_contain_text("hits you")
    brenna.reload()
    brenna.tap("Dodge")
    night.answer_all()

    relay.kill()
    for one in (gm, kull):
        one.sees("The relay is down")
    night.foe_hits("Kull")
    night.hero_hits(kull)
    relay.start()
    expect(kull.page.locator(".awaited")).to_contain_text("hits you")
    gm.reload()
    night.answer_all()
    night.agree()
    assert night.strikes_taken() == {"Brenna": 1, "Kull": 1, "The ford": 1}
