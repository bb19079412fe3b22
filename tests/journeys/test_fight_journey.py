"""Three rounds on a phone, in each of which the hero attacks and defends, and in one is hit."""

import re

import pytest
from playwright.sync_api import expect

import pyrules
from harness.player import Player

SPELL = {"like": "Create Fire", "points": 12, "casting": {"cost": "2"}}
WIZARD = {"name": "Osk", "attributes": {"IQ": 14, "HT": 12}, "spells": [SPELL]}


def hit(player, damage, kind):
    """The digits are not counted."""
    player.tap("I'm hit")
    for digit in str(damage):
        player.front.get_by_role("button", name=digit, exact=True).click()
    player.front.get_by_role("radio", name=kind, exact=True).check()
    player.taps += 1
    expect(player.front.locator("output")).to_contain_text("injury")
    player.tap("Take the hit")


def swordsman(player, _):
    player.tap("Try an example in Plain")
    return "Broadsword (Swing): attack", re.compile(r"^Parry \d")


def archer(player, _):
    player.tap("Try an example in Conan")
    return re.compile("^Bow.*: attack"), re.compile("^Dodge")


def wizard(player, folder):
    (folder / "osk.json").write_text(pyrules.dumps(pyrules.new("gurps", WIZARD)))
    player.import_file(folder / "osk.json")
    return "Create Fire: cast", "Retreat and dodge"


def knight(player, _):
    player.tap("Try an example in Pendragon")
    return "Sword: attack", re.compile("^Block")


@pytest.mark.parametrize("hero", [swordsman, archer, wizard, knight])
def test_three_rounds_take_ten_taps(hero, phone, site_url, tmp_path):
    player = Player(phone(), site_url)
    attack, defence = hero(player, tmp_path)
    player.taps = 0
    player.tab("Fight")
    for round_ in range(3):
        player.tap(attack, defence)
        if round_ == 1:
            hit(player, 3, "burning")
    assert player.taps == 10
    moves = [entry["do"] for entry in pyrules.journal(player.export(tmp_path))]
    assert [move for move in moves if move not in ("attack", "cast")] == [
        "defend",
        "defend",
        "take_hit",
        "defend",
    ]
    assert len(moves) == 7


def test_a_bow_keeps_its_range_and_arrows_and_real_dice_ask_for_the_damage(phone, site_url):
    player = Player(phone(), site_url)
    player.tap("Try an example in Conan")
    player.tab("Fight")
    player.tap(re.compile("^Bow"))
    player.fill("Range, in yards", 10)
    player.choose("Ammunition", "Arrows (20)")
    expect(player.front.locator("output")).to_contain_text("At 10: 50% to hit")
    player.fill("Real dice", "333")
    player.tap(re.compile("^Attack$"))
    player.sees("A hit. Roll 1d+1 imp for damage.")
    player.fill("Real damage dice", 4)
    player.tap("Roll damage")
    player.sees("Damage 5 imp", "at 10 yards · Arrows 19")
    player.tap("Bow (Ranged): attack 10")
    player.sees("Arrows 18")


def test_an_owed_roll_outlasts_a_reload_and_goes_with_its_hit(phone, site_url):
    player = Player(phone(), site_url)
    player.tap("Try an example in Plain")
    player.tab("Fight")
    player.tap("I'm hit", re.compile("^9$"))
    player.front.get_by_role("radio", name="cutting").check()
    player.front.get_by_role("radio", name="Left Arm").check()
    expect(player.front.locator("output")).to_contain_text("Left Arm crippled")
    player.tap("Take the hit")
    player.reload()
    player.tap("Real dice and modifiers")
    player.fill("Real dice", 14)
    player.tap("HT against knockdown: 13")
    player.sees("stunned", "lying", "can only Do Nothing")
    player.tap("Take back the whole hit")
    player.sees("HP 12/12", "standing")


def test_one_box_finds_a_skill_that_the_hero_lacks(phone, site_url):
    player = Player(phone(), site_url)
    player.tap("Try an example in Plain", "Dice")
    player.fill("Find a roll", "lockp")
    player.tap("Roll Lockpicking 6")
    player.sees("Lockpicking (default) 6: rolled")


def test_a_roll_owed_for_a_hit_is_in_sight_with_the_screen_scrolled_down(phone, site_url):
    player = Player(phone(), site_url)
    player.tap("Try an example in Plain")
    player.tab("Fight")
    player.control("Recover").scroll_into_view_if_needed()
    assert player.page.evaluate("scrollY") > 0
    hit(player, 12, "cutting")
    player.control("Recover").scroll_into_view_if_needed()
    expect(player.page.locator(".owed .primary", has_text="knockdown")).to_be_in_viewport(ratio=1)
