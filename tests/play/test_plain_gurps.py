"""Plain GURPS, Conan's switches, and results as data."""

import pytest

import pyrules
from harness.played import adventurer, at_the_start, invalid, knight, plain, refusal
from pyrules.engine.hero import CAMPAIGNS

STEALTH = {"name": "Stealth", "points": 4}
SABRE = {"name": "Sabre", "price": 700, "kind": "blade"}
CONAN_TABLE = {"id": "t1", "name": "The Salt Road", "campaign": "conan"}


def test_a_plain_hero_cites_no_house_rule():
    hero = plain(money=50, skills=[STEALTH])
    hero.earn_points(points=4)
    hero.advance(target="Stealth")
    hero.find(**SABRE)
    hero.sell(item="Sabre", amount=10)
    hero.buy(name="Rope", price=5)
    with refusal("gurps.points", "takes 4 pts; you have 0"):
        hero.advance(target="Stealth")
    with refusal("gurps.money"):
        hero.buy(**SABRE)
    rules = [entry["rule"] for entry in hero.entries] + [o.rule for o in pyrules.offers(hero.hero)]
    assert {rule.split(".")[0] for rule in rules} == {"gurps"}


def test_a_plain_hero_joins_a_conan_table_with_his_journal_and_can_undo_it_all():
    hero = plain(money=50, skills=[STEALTH])
    first = hero.hero.state
    hero.earn_points(points=2)
    entry = hero.join_table(**CONAN_TABLE, settings={"starting_wealth": 2000})
    assert "Campaign: Plain GURPS → Conan Chronicles" in entry["details"]
    hero.start_adventure()
    hero.roll_wealth(dice=[10])
    assert (hero["campaign"], hero["money"], len(hero.entries)) == ("conan", 200, 4)
    for _ in range(4):
        hero.undo()
    assert (hero["campaign"], hero.hero.state) == ("gurps", first)


@pytest.mark.parametrize(("make", "table"), [(knight, "conan"), (adventurer, "gurps")])
def test_a_hero_joins_no_campaign_that_would_lose_part_of_him(make, table):
    with invalid("can't join"):
        make().join_table(**CONAN_TABLE | {"campaign": table})


def test_notes_a_join_and_a_grant_stay_when_a_draft_is_dropped():
    hero = plain(money=50)
    hero.begin_draft()
    hero.buy(name="Rope", price=5)
    hero.write_notes(notes="Owes the ferryman")
    hero.join_table(**CONAN_TABLE)
    hero.accept_grant(id="g1", verb="gain_money", fields={"amount": 100})
    hero.accept_grant(id="g2", verb="gain_money", fields={"amount": 7})
    hero.undo()
    hero.spend_money(amount=20)
    hero.drop_draft()
    assert (hero["campaign"], hero["notes"], hero["money"]) == ("conan", "Owes the ferryman", 150)
    assert hero["items"] == []
    kept = [e["do"] for e in hero.entries if not e["undone"]]
    assert kept == ["write_notes", "join_table", "accept_grant", "undo", "drop_draft"]


def test_without_free_gear_there_are_no_upgrade_rolls():
    with refusal("conan.starting-gear", "plays without"):
        at_the_start({"free_gear": False}, items=[SABRE]).upgrade(item="Sabre")


def test_without_atrophy_a_start_spends_earned_points():
    hero = at_the_start({"atrophy": False}, earned=4, skills=[STEALTH])
    assert hero.advance(target="Stealth")["rule"] == "conan.earned-points"


def test_a_lost_contest_is_headed_as_lost():
    hero = plain()
    hero.roll(target="DX", against=14, their_roll=5, dice=[9])
    entry = hero.hero.journal[-1]
    assert (entry.result, entry.headline, entry.went_well) == ("success", "contest lost", False)


def test_what_a_gm_may_grant_is_declared_by_the_moves():
    assert {"earn_points", "find", "gain_money"} <= set(CAMPAIGNS["gurps"].grantable)
    assert set(CAMPAIGNS["conan"].grantable) - set(CAMPAIGNS["gurps"].grantable) == {"rule_on_gear"}
