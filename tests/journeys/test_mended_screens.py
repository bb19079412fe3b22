"""Faults that only show on a screen."""

import pytest
from playwright.sync_api import expect

import pyrules
from harness.player import Player


@pytest.fixture
def opened(phone, site_url, tmp_path):
    def open_hero(campaign, *actions, **start):
        hero = pyrules.new(campaign, {"name": "Tester", **start})
        for action in actions:
            hero = pyrules.apply(hero, action)
        (tmp_path / "hero.json").write_text(pyrules.dumps(hero), "utf-8")
        player = Player(phone(), site_url)
        player.import_file(tmp_path / "hero.json")
        player.dismiss()
        return player

    return open_hero


@pytest.mark.parametrize(
    ("campaign", "start", "way", "field"),
    [
        ("pendragon", {"pools": {"chips": 3}}, ["3 chips"], "How many the use costs"),
        ("gurps", {"money": 50}, ["Gear", "Money"], "Amount"),
    ],
)
def test_enter_spends_nothing_where_there_is_a_choice(
    opened, tmp_path, campaign, start, way, field
):
    player = opened(campaign, **start)
    player.tap(*way)
    player.fill(field, 1)
    player.page.keyboard.press("Enter")
    player.settle()
    player.tap("Close")
    assert player.export(tmp_path).journal == ()


def test_a_correction_of_glory_asks_which_levels_are_claimed(opened, tmp_path):
    player = opened("pendragon", glory=74000, religion="Pagan", events=["knighted", "marriage"])
    player.sees("Pagan · Knighted · Married")
    player.tap("Menu", "Correct the sheet", "Glory")
    player.fill("Glory", "7,400")
    player.tap("Correct the glory")
    player.sees("“Highest level claimed” is needed")
    player.fill("Highest level claimed", 7)
    player.tap("Correct the glory")
    assert pyrules.sheet(player.export(tmp_path))["claimed_level"] == 7


def test_undo_does_not_unmake_a_new_knight(phone, site_url):
    player = Player(phone(), f"{site_url}#/new/pendragon")
    player.tap("Make the knight")
    expect(player.page.get_by_role("button", name="Undo")).to_be_disabled()


def test_a_veterans_empty_passion_has_its_usual_value(phone, site_url, tmp_path):
    player = Player(phone(), f"{site_url}#/new/pendragon?show=existing")
    player.tap("Passions")
    player.fill("Honor", 18)
    player.tap("Enter the knight")
    passions = pyrules.sheet(player.export(tmp_path))["passions"]
    assert [row["level"] for row in passions] == [15, 15, 15, 18, 10]


@pytest.mark.parametrize(
    ("campaign", "actions", "tab"),
    [("conan", [], "Points"), ("pendragon", [{"do": "begin_winter"}], "Winter")],
)
def test_having_no_points_is_said_once(opened, campaign, actions, tab):
    start = {"skills": [{"name": "Bow"}, {"name": "Riding"}]} if campaign == "conan" else {}
    player = opened(campaign, *actions, **start)
    player.tab(tab)
    assert player.page.locator("#main").inner_text().lower().count("you have") == 1


def test_a_hebrew_name_keeps_its_number_to_the_right(opened):
    player = opened("gurps", traits=[{"name": "מזל", "per_level": 5, "levels": 2}])
    name, number = player.page.locator("#main bdi").first.evaluate(
        """(bdi) => {
            const rest = document.createRange();
            rest.selectNode(bdi.nextSibling);
            return [bdi.getBoundingClientRect().left, rest.getBoundingClientRect().left];
        }"""
    )
    assert name < number


@pytest.mark.parametrize(("word", "rule"), [("armor", "#armour"), ("defense", "#defences")])
def test_the_rules_are_found_in_american_spelling(phone, site_url, word, rule):
    page = phone(viewport={"width": 1200, "height": 800}, is_mobile=False)
    page.goto(f"{site_url}rules/?q={word}")
    expect(page.locator(f".md-search-result a[href$='{rule}']").first).to_be_attached()
