"""An iPhone's home-screen app can't download, so its files leave by the share sheet."""

import json

import pytest
from device_storage import go_home, hero_file
from playwright.sync_api import expect

from harness import iphone
from harness.waiting import until


@pytest.fixture
def player(play, tmp_path):
    player = play(iphone.HOME_SCREEN_APP, user_agent=iphone.USER_AGENT)
    player.page.on("download", lambda _: pytest.fail("a download saves nothing here"))
    player.import_file(hero_file(tmp_path, "Valeria"))
    go_home(player)
    return player


def in_the_sheet(player):
    until(player.page, "sheet.files !== null")
    return player.page.evaluate("async () => [sheet.files[0].name, await sheet.files[0].text()]")


def test_a_backup_counts_only_once_it_is_shared(player):
    player.tap("Back up all heroes")
    in_the_sheet(player)
    player.page.evaluate("sheet.cancel(), sheet.files = null")
    player.sees("The share sheet was closed", "was not saved", "Last backup: never")

    player.tap("Dismiss", "Back up all heroes")
    name, text = in_the_sheet(player)
    assert json.loads(text)["heroes"][0]["state"]["name"] == "Valeria"
    player.sees("Last backup: never")
    player.page.evaluate("sheet.save()")
    player.sees(f"Shared {name}.", "It holds 1 hero.", "Last backup: just now")


def test_a_file_that_took_too_long_to_make_waits_for_another_tap(player):
    player.page.evaluate("sheet.tapHasLapsed = true")
    player.tap("Save this page", "Save with my heroes")
    player.tap("Save or send it")
    name, text = in_the_sheet(player)
    assert name == "pyrules-offline.html" and "Valeria" in text
    player.page.evaluate("sheet.save()")
    player.sees("Shared pyrules-offline.html.")


def test_only_safari_is_told_to_paste_a_link_into_the_app(player, play):
    player.tap("Run a campaign")
    player.fill("The campaign's name", "Tuesday")
    player.tap("Open the GM's screen", "Invite players")
    invitation = player.link
    safari = play(user_agent=iphone.USER_AGENT)
    for phone in (player, safari):
        phone.open(invitation)
        phone.sees("You are invited")
    safari.sees("This is Safari", "Paste a link")
    expect(player.front).not_to_contain_text("This is Safari")


def test_with_no_share_sheet_a_backup_leaves_as_text_and_counts_once_pasted(play, tmp_path):
    player = play(iphone.HOME_SCREEN_APP + iphone.ON_PLAIN_HTTP, user_agent=iphone.USER_AGENT)
    player.page.on("download", lambda _: pytest.fail("a download saves nothing here"))
    player.import_file(hero_file(tmp_path, "Valeria"))
    go_home(player)
    player.tap("Back up all heroes", "Cancel")
    player.sees("was not saved", "Last backup: never")
    player.tap("Dismiss", "Back up all heroes", "Copy it")
    player.sees("Last backup: never")
    player.tap("I have pasted it")
    player.sees("It holds 1 hero.", "Last backup: just now")

    other = play()
    other.tap("Paste a link")
    other.front.get_by_role("textbox").press("Control+V")
    other.tap("Open the link")
    other.sees("Restored 1 hero.", "Valeria")


@pytest.mark.parametrize(
    ("browser_name", "is_warned"),
    [("Version/17.5 Safari/605.1.15", True), ("Chrome/126.0.0.0 Safari/537.36", False)],
)
def test_on_a_mac_only_safari_is_warned_of_the_seven_days(play, browser_name, is_warned):
    mac = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 (KHTML, like Gecko)"
    player = play(user_agent=f"{mac} {browser_name}", has_touch=False, is_mobile=False)
    warning = player.page.get_by_text("On a Mac, Safari erases a site's data after seven days")
    expect(warning).to_have_count(int(is_warned))
