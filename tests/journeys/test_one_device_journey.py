"""Two heroes and three foes fight three rounds on one phone, and no digit is typed."""

import re

import pytest
from playwright.sync_api import expect

from harness.player import Player

# Counts whatever is typed or keyed in.
TYPING = """
window.typed = 0;
addEventListener("input", () => window.typed++, true);
addEventListener("click", (tap) => (window.typed += !!tap.target.closest("[data-key]")), true);
"""


def sturdy_example(page, site_url, campaign):
    """No foe falls early, and each waits for the GM's defence."""
    page.add_init_script(TYPING)
    gm = Player(page, site_url)
    gm.tap(f"Try a fight in {campaign}", "Menu")
    for switch in page.get_by_role("switch", checked=True).element_handles()[::-1]:
        gm.press(page.get_by_role("switch", name=switch.inner_text()))
    gm.tap("Close")
    return gm


def answer_all(gm):
    """Gives how many strikes there were. Each takes one tap, as does each roll that is owed."""
    waiting, strikes = gm.page.locator(".awaited"), 0
    while waiting.count():
        is_a_strike = waiting.get_by_role("button", name="Take it").count()
        strikes += is_a_strike
        struck = waiting.locator("[data-act]").first.get_attribute("data-act")
        gm.press(waiting.get_by_role("button").first)
        if is_a_strike:
            expect(waiting.locator(f"[data-act='{struck}']")).to_have_count(0)
    return strikes


def new_turn(gm, up):
    gm.press(up.get_by_role("link").first)
    gm.tap(re.compile("^New (turn|round)"))
    if gm.front.get_by_role("button", name="All-Out").count():
        gm.tap(re.compile("^Attack$"))
    if gm.page.locator("#panel[open]").count():
        gm.tap("Close")


@pytest.mark.parametrize("with_new_turn", [False, True])
@pytest.mark.parametrize("campaign", ["Plain GURPS", "Pendragon"])
def test_an_attack_is_one_tap_and_so_is_its_answer(campaign, with_new_turn, phone, site_url):
    gm = sturdy_example(phone(), site_url, campaign)
    page, attacks, strikes = gm.page, 0, 0
    up = page.locator(".fighter[aria-current=step]")
    expect(page.locator(".fighter")).to_have_count(5)
    while page.locator(".faces b").inner_text() != "4":
        attack = up.get_by_role("button", name=re.compile(": Attack"))
        if attack.count() and with_new_turn:
            new_turn(gm, up)
        answer_all(gm)
        if attack.count():
            gm.press(attack)
            expect(gm.notice).to_contain_text("rolled")
            attacks += 1
        if attacks == 2:
            gm.reload()
        strikes += answer_all(gm)
        gm.tap(re.compile("^Next$"))
    # Any of them may have been stunned or felled since the first blow.
    assert attacks >= 5 and strikes >= 1
    assert page.evaluate("window.typed") == 0
