"""Typed text outlives its panel, and a notice covers nothing that the player needs."""

import re

import pytest
from playwright.sync_api import expect

from harness.player import Player

TEXT = "The sea takes its due. " * 400


@pytest.fixture
def player(phone, site_url):
    return Player(phone(), site_url)


def box(player, label):
    return player.front.get_by_role("textbox", name=label, exact=True)


def is_uncovered(element):
    return element.evaluate("""(element) => {
      const { left, top, width, bottom } = element.getBoundingClientRect();
      const seen = [top + 2, bottom - 2].map((y) => document.elementFromPoint(left + width / 2, y));
      return seen.every((one) => element.contains(one));
    }""")


LEAVINGS = {
    "outside": lambda page: page.mouse.click(180, 10),
    "back": lambda page: page.go_back(),
    "back and a reload": lambda page: (page.go_back(), page.reload()),
}


@pytest.mark.parametrize("leave", LEAVINGS)
def test_what_was_typed_in_a_panel_is_there_on_return(player, leave):
    player.tap("Run a campaign")
    player.fill("The campaign's name", "Tuesday")
    player.tap("Open the GM's screen")
    player.tab("Rules")
    player.tap("A rule page")
    player.fill("Text, in Markdown", TEXT)
    LEAVINGS[leave](player.page)
    expect(player.page.locator("#panel")).to_be_hidden()
    player.settle()
    player.tap("A rule page")
    expect(box(player, "Text, in Markdown")).to_have_value(TEXT)
    expect(player.page.get_by_text("It hasn't been saved")).to_be_visible()

    player.fill("Title", "Sea")
    player.tap("Save the page", "Close", "A rule page")
    expect(box(player, "Text, in Markdown")).to_have_value("")
    expect(player.page.get_by_text("It hasn't been saved")).to_be_hidden()


def test_typed_dice_stay_with_their_own_roll_and_can_be_cleared(player):
    player.tap("Try an example in Conan", re.compile("^Stealth"))
    player.fill("Real dice", 13)
    player.tap("Close", re.compile("^IQ"))
    expect(box(player, "Real dice")).to_have_value("")
    player.tap("Close", re.compile("^Stealth"))
    expect(box(player, "Real dice")).to_have_value("13")
    player.tap("Clear it", "Close", re.compile("^Stealth"))
    expect(box(player, "Real dice")).to_have_value("")


def test_a_half_made_hero_is_there_after_going_back(player):
    player.tap("New hero in Pendragon")
    player.fill("Name", "Cadoc")
    player.tap("One who exists", "All heroes", "New hero in Pendragon")
    expect(box(player, "Name")).to_have_value("Cadoc")


def test_a_notice_does_not_cover_the_row_that_was_tapped(player):
    player.tap("Try an example in Conan")
    roll = player.control("Roll Stealth")
    roll.evaluate("roll => scrollBy(0, roll.getBoundingClientRect().bottom - innerHeight + 110)")
    player.press(roll)
    assert is_uncovered(roll) and is_uncovered(player.control(re.compile("^Stealth")))


def test_in_a_panel_the_result_and_the_button_are_both_clear(player):
    player.tap("Try an example in Pendragon")
    player.press(player.page.locator("#main a[href*='panel=stat&id=Sword']").first)
    player.fill("Real dice", 9)
    roll = player.front.get_by_role("button", name="Use these")
    player.press(roll)
    assert is_uncovered(player.notice.locator(".verdict")) and is_uncovered(roll)
