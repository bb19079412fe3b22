"""A new player with a phone, and no GCS."""

import json
import re

import pytest

import pyrules
from harness.choosing import fitting
from harness.player import SHARED, Player

MOST_TAPS = 25


def tick(player, *names):
    for name in names:
        player.press(player.page.get_by_role("checkbox", name=re.compile(f"^{name}")))


def test_a_legal_hero_with_weapon_and_armour_takes_25_taps_or_fewer(phone, site_url, tmp_path):
    player = Player(phone(), site_url)
    player.tap("New hero in Plain GURPS")
    player.press(player.page.get_by_role("textbox", name="Name"))
    player.page.keyboard.type("Orla")
    player.tap("Warrior")
    tick(player, "Luck")
    player.sees("20 points from these: 15 so far")
    player.reload()
    tick(player, "Fit")
    player.tap("Done")
    tick(player, "Bad Temper", "Code of Honor", "Overconfidence")
    player.tap("Done", "Sword and shield")
    tick(player, "Leadership", "Riding", "Swimming")
    player.tap("Done", "Review and finish")
    player.sees("Within the budget and the limit")
    player.tap("Finish the hero")
    assert player.taps == 17 <= MOST_TAPS

    hero = player.export(tmp_path)
    sheet = pyrules.sheet(hero)
    assert (sheet["name"], sheet["phase"], sheet["unmet"]) == ("Orla", "play", [])
    assert sheet["points"] == {"spent": 150, "earned": 0, "total": 150}
    assert (sheet["derived"]["dr"]["torso"], sheet["money"]) == (4, 43)
    assert max(row["level"] for row in sheet["weapons"] if row["name"] == "Broadsword") == 15
    assert not any(entry["correction"] for entry in pyrules.journal(hero))


def test_a_conan_hero_from_nothing_goes_on_to_the_first_start(phone, site_url, tmp_path):
    player = Player(phone(), site_url)
    player.tap("New hero in Conan")
    player.fill("Points", 100)
    player.tap("From nothing", "Raise ST", "Raise ST", "Lower IQ")
    player.sees("20 of 50")
    player.tab("Skills")
    player.tap("Add skills")
    player.fill("Search", "sword")
    player.sees("Shortsword")
    player.tap("Add Broadsword", "Add Shortsword")
    player.sees("98 pts left")
    player.tap("Close", "Raise Broadsword")
    player.tab("Traits")
    player.tap("Add advantages", "Add Greed", "Close", re.compile("^Greed"), re.compile("^9$"))
    player.sees("−22 pts")
    player.tap("Close")
    player.tab("Finish")
    player.tap("Finish the hero")
    player.sees("Take free gear")
    sheet = pyrules.sheet(player.export(tmp_path))
    assert (sheet["phase"], sheet["points"]["total"]) == ("start", 100)


@pytest.mark.parametrize(
    "path", sorted(SHARED.glob("gcs/templates/*.gct")), ids=lambda path: path.stem
)
def test_a_real_template_can_be_finished_on_a_phone(phone, site_url, tmp_path, path):
    player = Player(phone(), f"{site_url}#/new/gurps")
    player.import_file(path)
    player.tap(path.stem.capitalize())
    page = player.page
    while page.locator(".choosing").count():
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
        stored = page.evaluate("localStorage['pyrules.hero.' + location.hash.split('/')[2]]")
        choice = pyrules.sheet(pyrules.loads(stored))["choices"][0]
        rows = fitting(choice)
        for key in rows or ():
            player.press(page.locator(f"[id='option-{key}'] > button"))
        if rows is None:
            player.tap("Other ways", "Skip this choice")
        elif (choice["by"], choice["compare"], choice["amount"]) != ("count", "is", 1):
            player.tap("Done")
    while page.locator("#blanks").count():
        for field in page.locator("#blanks input:not([type=hidden])").all():
            field.fill("Wolves")
        player.tap("Fill them in")
    player.tab("Finish")
    player.tap("Finish the hero")
    sheet = pyrules.sheet(player.export(tmp_path))
    assert (sheet["phase"], sheet["choices"]) == ("play", [])
    assert "@" not in json.dumps([sheet["traits"], sheet["skills"], sheet["languages"]])


def test_a_mother_tongue_is_free_and_the_sheet_shows_what_clashes(phone, site_url, tmp_path):
    player = Player(phone(), site_url)
    player.tap("New hero in Plain GURPS", "From nothing")
    player.tab("Traits")
    player.tap("Add a language")
    player.fill("Name", "Aesir")
    player.tick("Mother tongue")
    player.tap("Add it", "Add advantages and disadvantages")
    player.fill("Search", "Fit")
    player.tap("Add Fit", "Add Very Fit", "Close")
    player.tab("Finish")
    player.sees("Fit can't go with Very Fit.")
    player.tap("Finish the hero")
    player.sees("can't go with Very Fit", "Fright Check", "Hearing")
    (tongue,) = pyrules.sheet(player.export(tmp_path))["languages"]
    assert (tongue["spoken"], tongue["written"], tongue["points"]) == (3, 3, 0)
