"""The house rules on what only a GCS sheet has: tags, modifiers, containers and debts."""

import json

import pytest

import pyrules
from harness.played import Played, adventurer, refusal


def imported(total_points=200, **lists):
    sheet = json.loads(pyrules.gcs.dumps(adventurer().hero))
    sheet |= {"total_points": total_points, **lists}
    hero = Played(pyrules.loads(json.dumps(sheet)))
    hero.set_totals(reclaimed=30)
    hero.start_adventure()
    return hero


def trait(name, **fields):
    return {"id": f"t{name.replace(' ', ''):_<16.16}", "name": name, **fields}


def container(name, *children, **fields):
    return {"id": f"T{name:_<16.16}", "name": name, "children": list(children), **fields}


def levelled(name, per_level, levels, **fields):
    return trait(name, can_level=True, points_per_level=per_level, levels=levels, **fields)


def test_the_social_tag_asks_for_a_story():
    hero = imported(traits=[levelled("Guild seat", 2, 1, tags=["Advantage", "Social"])])
    with refusal("conan.story-beat"):
        hero.advance(target="Guild seat")


def test_atrophy_reclaims_what_the_level_cost_with_its_limitations():
    halved = [{"id": "m" + "0" * 16, "name": "At night", "cost_adj": "-50%"}]
    hero = imported(traits=[levelled("Striking ST", 10, 2, modifiers=halved)])
    hero.atrophy(target="Striking ST")
    assert hero["points"]["reclaimed"] == 35


def test_a_disadvantage_is_bought_off_at_its_price_for_its_self_control_roll():
    hero = imported(traits=[trait("Greed", base_points=-15, cr=9)])
    hero.buy_off(target="Greed")
    assert hero["points"]["reclaimed"] == 30 - 22


@pytest.mark.parametrize(
    "row", [levelled("Magery", 10, 1, disabled=True), container("Magery", trait("Luck"))]
)
def test_neither_a_switched_off_trait_nor_a_containers_name_opens_a_start_only_trait(row):
    with refusal("conan.start-only"):
        imported(traits=[row]).learn(what="trait", name="Magery 0", points=5)


def test_a_trait_in_a_container_of_its_name_counts_once():
    wealth = container("Wealth", trait("Wealth", base_points=10))
    hero = imported(traits=[wealth])
    hero.change_settings(settings={"wealth_trait_scales": True})
    hero.roll_wealth(dice=[30])
    assert hero["money"] == 600


def test_a_sheet_in_debt_has_negative_earned_points_and_can_still_spend_reclaimed_ones():
    hero = imported(total_points=10, traits=[trait("Luck", base_points=15)])
    with refusal("conan.earned-points"):
        hero.advance(target="HP", pay="earned")
    hero.advance(target="HP", pay="both")
    assert hero["points"] == {"spent": 17, "earned": -5, "reclaimed": 28, "total": 40}
