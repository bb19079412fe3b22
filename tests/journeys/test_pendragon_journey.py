"""A knight in the browser, from his making to his tenth Winter."""

import re

from playwright.sync_api import expect

import pyrules
from harness.player import Player


def roll_real_dice(player, stat, dice):
    player.tap(re.compile(f"^{stat}"))
    player.fill("Real dice", dice)
    player.tap("Use these")
    if stat == "Sword":
        # The panel stays for the damage.
        player.tap("Close")
    else:
        player.dismiss()


def test_a_new_knight_reaches_level_one_and_comes_back_from_a_file(phone, site_url, tmp_path):
    player = Player(phone(), site_url)
    player.tap("New hero in Pendragon")
    player.fill("Name", "Siân ap Llŷr")
    player.fill("Skill points, from the GM", 1)
    player.tap("Make the knight", *["Raise DX"] * 3, *["Raise ST"] * 4, *["Raise HT"] * 2)
    player.tap("Skills", "Raise Sword", "Passions", *["Raise Honor"] * 3, "Finish the knight")
    player.tab("Glory")
    player.tap("Knighted")

    player.tab("Sheet")
    for stat, dice in (("Sword", "433"), ("Honor", "111"), ("Valorous", "666")):
        roll_real_dice(player, stat, dice)
    player.tab("Winter")
    player.tap("Begin Winter")
    player.sees("The tally: 82 glory", "Valorous 16 drops to 15", "Glory Level 1")
    player.tap("Raise Lance", "Raise Awareness", "End Winter")
    player.sees("Summary: Year 485", "Lance 8 → 14")

    saved = player.export(tmp_path)
    sheet = pyrules.sheet(saved)
    assert (sheet["year"], sheet["level"], sheet["pools"]["chips"]) == (486, 1, 4)

    player.page.evaluate("localStorage.clear()")
    player.open("about:blank", settle=False)
    player.open(site_url)
    expect(player.front).not_to_contain_text("Siân")
    player.import_file(next(tmp_path.glob("*.json")))
    assert player.export(tmp_path) == saved


def test_a_knight_is_made_and_plays_his_first_year_in_under_35_taps_and_entries(phone, site_url):
    player, entries = (
        Player(phone(), site_url),
        {"Name": "Sir Kay", "Skill points, from the GM": 10},
    )
    player.tap("New hero in Pendragon")
    for label, text in entries.items():
        player.fill(label, text)
    player.choose("Religion", "Pagan")
    player.choose("Famous trait", "Just")
    player.tap("Make the knight", "Champion", "Finish, and be knighted")
    player.tap("Roll Sword", "Roll Lance", "Roll Honor", "Roll Valorous")
    player.tab("Glory")
    player.fill("Glory", 200)
    player.tap("Record the adventure")
    player.tab("Winter")
    player.tap("Begin Winter", "Raise Lance", "Raise Awareness", "End Winter")
    player.sees("Summary: Year 485")
    # A list takes a tap to open and one to pick.
    assert player.taps + len(entries) + 1 + 2 * 2 == 22


def test_a_knight_typed_in_plays_ten_years(phone, site_url, tmp_path):
    player = Player(phone(), site_url)
    player.tap("New hero in Pendragon", "One who exists", "Skill levels")
    for label, text in {"Name": "Sir Bors", "Glory": "1,500", "Chips": 2, "Sword": 15}.items():
        player.fill(label, text)
    player.tap("Enter the knight", "Roll Sword 15", "Luck")
    expect(player.notice).to_contain_text("1 left")

    player.taps = 0
    player.tab("Winter")
    player.tap("Begin Winter", "End Winter")
    assert player.taps <= 4
    for year in range(486, 495):
        player.tab("Glory")
        player.fill("Glory", 300)
        player.tap("Record the adventure")
        player.tab("Winter")
        player.tap("Begin Winter")
        if year == 494:
            player.sees("Only one attribute point may be banked")
            player.tap("Attributes", "Raise DX", "Honours")
            player.fill("A new reputation", "Fearsome Warrior")
            player.tap("Start the reputation")
            player.fill("An advantage that the GM allows", "Banneret")
            player.fill("Points", 5)
            player.tap("Take the advantage")
        player.tap("End Winter")

    player.tap("Dice")
    player.tick(re.compile("^disapprove"))
    player.fill("Real dice", 10)
    player.tap("Roll a reaction")
    expect(player.notice).to_contain_text("rolled 10 −1 = 9, Poor")
    sheet = pyrules.sheet(player.export(tmp_path))
    assert (sheet["year"], sheet["level"], sheet["attributes"]["DX"]) == (495, 4, 11)
    assert [advantage["name"] for advantage in sheet["advantages"]] == ["Banneret"]
    player.tab("Journal")
    player.tap("Chronicle")
    player.sees("Glory by source", "Year 494")


def test_a_passion_far_down_the_sheet_is_one_tap_away(phone, site_url):
    player = Player(phone(), site_url)
    player.tap("Try an example in Pendragon")
    expect(player.control("Roll Hate")).not_to_be_in_viewport()
    player.tap(re.compile("^Passions$"))
    expect(player.control("Roll Hate")).to_be_in_viewport()
