"""A link or a file reaches the hero that it is for, once, and loses nothing on the way."""

import json

import pytest

import pyrules
from harness.tab import Tab
from harness.table import hand_in, hero_of, invitation, opens, points, report, running, seated
from pyrules.app import sharing
from pyrules.engine.document import fresh_id


def sheet(name):
    return pyrules.gcs.dumps(pyrules.new("gurps", {"name": name}))


def unmarked(text):
    """As GCS itself would have written it."""
    return json.dumps({k: v for k, v in json.loads(text).items() if k != "third_party"})


def with_a_long_sheet(player, rows):
    for _ in range(rows):
        player.act({"do": "add_item", "name": fresh_id() * 2 + fresh_id()})
    return player


def test_a_withdrawn_grant_cannot_be_taken_once_a_later_link_is():
    gm = running()
    player = seated(gm)
    mistake = points(gm, 50)
    gm.press("Withdraw", "panel")
    opens(player, points(gm, 5))
    player.press("Accept")
    assert hero_of(player).state.earned == 3 + 5
    opens(player, mistake)
    assert "The GM has withdrawn this grant" in player.text("main")


def test_a_member_from_a_gcs_file_becomes_the_player_who_reports_and_keeps_their_grants():
    gm, player, file = running("gurps"), Tab(), sheet("Dai")
    gm.open_file("dai.gcs", file)
    gm.go(f"{gm.board}?panel=grants")
    link = points(gm, 4, to=gm.soup("panel").select("[name=to] option")[1]["value"])
    player.open_file("dai.gcs", file)
    opens(player, link)
    player.press("Accept")
    hand_in(gm, report(player))
    assert "1 in the party" in gm.text("main") and "Dai: ✓ taken" in gm.text("main")


def test_a_player_who_went_back_to_a_backup_can_report():
    gm = running()
    player = seated(gm)
    route, backup = player.route, player.download("back_up")
    for _ in range(5):
        player.act({"do": "roll", "target": "ST"})
    hand_in(gm, earlier := report(player))
    new_phone = Tab()
    new_phone.open_file("backup.json", backup)
    new_phone.go(route)
    new_phone.act({"do": "gain_money", "amount": 1000})
    hand_in(gm, report(new_phone))
    assert "$1,135" in gm.text("main") and "1 in the party" in gm.text("main")
    opens(gm, earlier)
    assert "already has a newer copy" in gm.text("main")


def test_a_grant_from_another_campaign_brings_a_warning():
    player = seated(running())
    hero_id = player.hero_id
    opens(player, points(running(name="Friday")))
    assert "from another campaign than Tuesday" in player.text("main")
    assert player.act({"app": "accept", "hero": hero_id})["refused"]
    assert not player.press("Accept anyway")["refused"]


def test_an_invitation_that_waits_asks_before_an_example_or_a_restored_hero_joins():
    others = Tab().example("conan").example("gurps")
    for arrive in (
        lambda tab: tab.example("conan"),
        lambda tab: tab.open_file("backup.json", others.download("back_up")),
    ):
        tab = Tab()
        opens(tab, invitation(running()))
        tab.press("Join with a new hero")
        arrive(tab)
        assert "Join with Brenna" in tab.text("main")
        assert not any('"seat"' in text for text in tab.records.values())


def test_a_changed_setting_flags_the_heroes_behind_on_it_and_rides_with_the_next_grant():
    gm = running()
    player = seated(gm)
    hand_in(gm, report(player))
    gm.act({"do": "revise", "name": "Tuesday", "settings": {"starting_wealth": 2000}})
    assert "Starting Wealth: 1,000 → 2,000" in gm.text("main")
    opens(player, points(gm))
    player.press("Accept")
    hand_in(gm, report(player))
    assert "other settings" not in gm.text("main")


def test_the_first_of_many_grants_still_shows_as_taken():
    gm = running()
    player = seated(gm)
    for _ in range(31):
        points_held = {"verb": "earn_points", "fields": {"points": 1}, "hold": True}
        gm.act({"app": "grant", **points_held})
    gm.act({"app": "send_grants"})
    opens(player, gm.link())
    player.press("Accept")
    hand_in(gm, report(player))
    assert gm.text("main").count("✓ taken") == 31


@pytest.mark.parametrize(
    "around", ["{} see you Tuesday", "Here: <{}>, ok?", "[join]({})", "{}\n\n-- \nAnn", "“{}”"]
)
def test_a_link_opens_with_words_around_it(around):
    tab = Tab()
    opens(tab, around.format(invitation(running())))
    assert "You are invited" in tab.text("main")


def test_safari_is_told_to_paste_every_kind_of_link_into_the_app():
    gm = running()
    for link in (invitation(gm), report(seated(gm)), points(gm)):
        for installed in (False, True):
            tab = Tab(iphone=True, installed=installed)
            opens(tab, link)
            assert ("This is Safari" in tab.text("main")) != installed


def test_a_report_too_long_for_discord_has_a_short_link_and_advice():
    player = with_a_long_sheet(Tab().example("conan"), 40)
    assert len(report(player)) > 2000
    assert "Send the file there" in player.text("panel")
    assert len(player.soup("panel").select_one("#short-link").text) <= 2000


def test_a_qr_code_after_a_link_leaves_the_gm_the_whole_sheet():
    gm = running()
    player = with_a_long_sheet(seated(gm), 40)
    hand_in(gm, report(player))
    player.act({"do": "gain_money", "amount": 1000})
    whole = sharing.pasted(report(player))
    code = sharing.share_links(whole, sharing.Device("https://example.org/")).qr_link
    assert not sharing.pasted(code).outline.sections
    hand_in(gm, code)
    assert "$1,135" in gm.text("main") and "Wineskin" in gm.text("main")


def test_updating_from_another_heros_gcs_file_asks():
    tab = Tab()
    tab.open_file("dai.gcs", sheet("Dai"))
    tab.go(f"{tab.route}?panel=correct")
    tab.open_file("sora.gcs", sheet("Sora"))
    assert "Is this Dai?" in tab.text("main")
    assert len([key for key in tab.records if ".hero." in key]) == 1


def test_a_gcs_sheet_asks_for_its_campaign_only_when_nothing_tells():
    file, blank = unmarked(sheet("Dai")), Tab()
    blank.open_file("dai.gcs", file)
    assert "Which rules do you play by?" in blank.text("main")
    blank.press("Conan")
    assert hero_of(blank).campaign == "conan"

    invited, making, playing = Tab(), Tab(), Tab().example("gurps")
    opens(invited, invitation(running()))
    invited.press("Join with a new hero")
    making.go("/new/gurps")
    playing.go("/")
    for tab, text, campaign in (
        (invited, file, "conan"),
        (making, file, "gurps"),
        (playing, file, "gurps"),
        (Tab(), sheet("Dai"), "gurps"),
    ):
        tab.open_file("dai.gcs", text)
        assert hero_of(tab).campaign == campaign


def test_a_plain_hero_joins_a_conan_table_and_keeps_his_journal():
    player = Tab().example("gurps")
    player.act({"do": "roll", "target": "Broadsword"})
    before = hero_of(player)
    opens(player, invitation(running()))
    player.press("Join with Maren")
    after = hero_of(player)
    assert (after.campaign, after.journal[:-1]) == ("conan", before.journal)
    assert "Adventure" in player.text("nav")
