import json

import pytest

import pyrules
from fixtures.party_files import read_party, write_party
from pyrules import InvalidInput, Refusal
from pyrules.engine.stored import NewerVersion
from pyrules.table import links, members, merging
from pyrules.table import party as parties
from pyrules.table.messages import grants_in
from pyrules.table.party_document import PartyDocument
from pyrules.table.reporting import report
from pyrules.table.sending import link_message


def after(hero, *actions):
    for action in actions:
        hero = pyrules.apply(hero, {"do": action} if isinstance(action, str) else action)
    return hero


def sent(message):
    return links.unpack(links.pack(message))


def granting(party):
    return [one for one in sent(link_message(party, "")).envelopes if grants_in(one).grants]


@pytest.fixture
def logres():
    return parties.revised(parties.found("pendragon", "Logres"), "Logres", {"read_chips": "2"})


@pytest.fixture
def emrys():
    return pyrules.new("pendragon", {"name": "Emrys"})


def test_an_invitation_seats_a_hero_under_the_gms_settings(logres, emrys):
    seated = after(emrys, sent(logres.invitation()).action())
    assert pyrules.sheet(seated)["settings"]["read_chips"] == 2
    assert report(seated, 0).party == logres.id


def test_a_newer_copy_takes_a_members_place_and_an_older_one_does_not(logres, emrys):
    older, newer = report(emrys, 200), report(after(emrys, "begin_winter"), 100)
    party = members.admitted(members.admitted(logres, older), newer)
    assert party.members == (newer,)
    with pytest.raises(InvalidInput, match="newer copy of Emrys"):
        members.admitted(party, older)
    assert members.dismissed(party, emrys.id).members == ()


def test_a_hero_of_another_campaign_is_not_admitted(logres):
    with pytest.raises(InvalidInput, match="another campaign"):
        members.admitted(logres, report(pyrules.new("conan"), 0))


def test_a_grant_applies_once_and_the_next_report_shows_it(logres, emrys):
    party = parties.granted(logres, "adventure", {"glory": "120"}, (emrys.id,), 0)
    (envelope,) = granting(party)
    assert party.grants[0].text == "An adventure: +120 glory."
    assert envelope.addressee == emrys.id
    emrys = after(emrys, envelope.body)
    with pytest.raises(Refusal, match="already"):
        after(emrys, envelope.body)
    assert (pyrules.sheet(emrys)["glory"], report(emrys, 0).grants) == (120, (envelope.id,))


def test_the_gm_hears_at_once_of_a_grant_that_no_hero_could_take(logres):
    with pytest.raises(Refusal, match="50 to 500"):
        parties.granted(logres, "adventure", {"glory": 900}, (), 0)
    with pytest.raises(InvalidInput, match="not something that a GM grants"):
        parties.granted(logres, "edit_knight", {"glory": 900}, (), 0)


def test_loot_and_a_ruling_reach_a_conan_hero_as_the_gm_typed_them():
    hero = after(pyrules.new("conan"), "start_adventure")
    hero = after(hero, {"do": "take_gear", "name": "Lotus", "rare": True})
    (asked,) = sent(report(hero, 0)).outline.awaiting
    party = parties.found("conan", "Zamboula")
    party = parties.granted(
        party, "rule_on_gear", {"item": asked.id, "approve": False}, (), 0, "No"
    )
    party = parties.granted(party, "find", {"name": "Idol", "price": "$1,250.50"}, (), 0)
    ruling, loot = (one.body for one in granting(party))
    hero = after(hero, ruling, "roll_wealth", "begin_play", loot)
    assert [(row["name"], row["price"]) for row in pyrules.sheet(hero)["items"]] == [
        ("Idol", 1250.5)
    ]


def test_a_report_says_which_winter_was_finished_last(emrys):
    def progress(*actions):
        told = report(after(emrys, *actions), 0)
        return told.in_interlude, told.finished

    assert progress() == (False, "")
    assert progress("begin_winter") == (True, "")
    assert progress("begin_winter", "end_winter") == (False, "Year 485")
    assert progress("begin_winter", "end_winter", "begin_winter") == (True, "Year 485")
    assert progress("begin_winter", "end_winter", "undo") == (True, "")
    assert progress({"do": "event", "event": "heroic_death"}) == (False, "")


def test_a_report_tells_of_stories_corrections_undone_rolls_and_an_open_draft():
    hero = after(
        pyrules.new("conan"),
        {"do": "set_totals", "reclaimed": 5},
        "start_adventure",
        {"do": "learn", "what": "trait", "name": "Status", "points": 5, "story": "I won a duel."},
        {"do": "roll_wealth", "dice": [3]},
        "undo",
        "begin_draft",
    )
    told = report(hero, 0)
    assert told.stories == ("Gained Status, for 5 pts. “I won a duel.”",)
    assert told.flags == (
        "A draft is open: these numbers may yet be dropped.",
        "Undone roll: Wealth: 3% of $1,000 is $30.",
        "Correction: Corrected the totals. Reclaimed points: 0 → 5",
    )


def test_a_report_counts_the_flags_that_it_has_no_room_for(emrys):
    hero = after(emrys, "begin_winter", *({"do": "edit_knight", "glory": n} for n in range(15)))
    assert report(hero, 0).flags[12:] == ("…and 3 more in the journal.",)


def test_a_party_comes_back_from_its_file(logres, emrys):
    party = members.admitted(logres, report(emrys, 5))
    party = parties.granted(
        party, "offer_advantages", {"choices": [{"name": "Manor", "points": 5}]}, (), 6
    )
    assert read_party(json.loads(json.dumps(write_party(party)))) == party


@pytest.mark.parametrize(
    "change",
    [{"id": "../x"}, {"campaign": "x"}, {"members": [7]}, {"settings": {"read_chips": -1}}],
)
def test_a_damaged_party_is_invalid(logres, change):
    document = write_party(logres)
    with pytest.raises(InvalidInput):
        read_party(document | {"state": document["state"] | change})


def test_a_newer_party_asks_for_an_update(logres):
    with pytest.raises(NewerVersion):
        read_party(write_party(logres) | {"version": PartyDocument.VERSION + 1})


def test_restoring_a_backup_adds_what_is_missing_and_rolls_nothing_back(logres, emrys):
    kay, later = report(pyrules.new("pendragon"), 1), report(after(emrys, "begin_winter"), 2)
    backup = members.admitted(members.admitted(logres, report(emrys, 1)), kay)
    backup = parties.granted(backup, "adventure", {"glory": 50}, (), 1)
    held = parties.granted(members.admitted(logres, later), "adventure", {"glory": 60}, (), 2)
    merged = merging.merged(held, backup).party
    assert merged.members == (later, kay)
    assert [one.grant.fields["glory"] for one in merged.grants] == [50, 60]
    assert merging.merged(merged, backup).party == merged
