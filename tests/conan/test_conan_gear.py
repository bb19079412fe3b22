import pytest

from harness.played import adventurer, at_the_start, invalid, refusal

SABRE = {"name": "Sabre", "price": 700, "kind": "blade"}
HEIRLOOM = {"name": "Heirloom", "price": 400, "kind": "blade", "signature": True}


def signature_gear(points, name="Signature Gear"):
    return {"name": name, "per_level": 1, "levels": points}


def item(hero, *fields):
    return tuple(hero["items"][0][field] for field in fields)


@pytest.mark.parametrize(
    ("verb", "fields"),
    [
        ("take_gear", {**SABRE, "quality": "fine"}),
        ("rule_on_gear", {"item": "Sabre", "approve": True}),
        ("upgrade", {"item": "Sabre"}),
        ("choose_feature", {"item": "Sabre", "feature": "Ornate"}),
        ("decline_upgrade", {"item": "Sabre"}),
        ("lock_inventory", {}),
        ("begin_play", {}),
        ("roll_wealth", {}),
        ("atrophy", {"target": "ST"}),
        ("advance", {"target": "ST", "pay": "reclaimed"}),
        ("advance", {"target": "ST", "pay": "both"}),
        ("learn", {"what": "trait", "name": "Magery", "points": 5, "pay": "reclaimed"}),
    ],
)
def test_in_play_a_move_of_the_start_is_refused_for_its_phase_first(verb, fields):
    with refusal("conan.adventure-start"):
        adventurer(items=[SABRE]).play(verb, **fields)


def test_one_start_is_open_at_a_time():
    with refusal("conan.adventure-start"):
        at_the_start().start_adventure()


def test_wealth_points_and_gear_go_in_any_order_and_play_locks_the_inventory():
    hero = at_the_start(attributes={"ST": 11})
    hero.roll_wealth(dice=[7])
    hero.atrophy(target="ST")
    hero.take_gear(**SABRE)
    assert (hero["phase"], hero["locked"], hero["money"]) == ("start", False, 70)
    hero.begin_play()
    assert (hero["phase"], hero["locked"]) == ("play", True)
    hero.start_adventure()
    assert not hero["locked"]


@pytest.mark.parametrize("quality", ["cheap", "fine", "very fine"])
def test_free_gear_is_good_and_no_other_quality(quality):
    with refusal("conan.starting-gear"):
        at_the_start().take_gear(**SABRE, quality=quality)


def test_after_a_roll_only_plain_gear_is_free_even_if_the_rolled_item_is_thrown_away():
    hero = at_the_start(items=[SABRE])
    hero.upgrade(item="Sabre", dice=[8])
    hero.discard(item="Sabre")
    for rare in (False, True):
        with refusal("conan.starting-gear"):
            hero.take_gear(**SABRE, rare=rare)
    hero.take_gear(name="Lantern", price=20)
    hero.into_next_start()
    assert hero.take_gear(**SABRE)["rule"] == "conan.starting-gear"


def test_a_pending_item_blocks_its_upgrade_the_lock_and_play():
    hero = at_the_start()
    hero.take_gear(**SABRE, rare=True)
    hero.roll_wealth(dice=[1])
    assert item(hero, "pending") == (True,)
    with refusal("conan.rare-gear"):
        hero.upgrade(item="Sabre")
    for verb in ("lock_inventory", "begin_play"):
        with refusal("conan.rare-gear", "Sabre"):
            hero.play(verb)
    hero.discard(item="Sabre")
    hero.begin_play()


@pytest.mark.parametrize(
    ("settings", "ruling", "kept"),
    [
        (None, {"approve": True}, True),
        (None, {"approve": False}, False),
        (None, {"dice": [12]}, False),
        (None, {"dice": [13]}, True),
        (None, {"dice": [11], "modifier": 2}, True),
        ({"rare_gear_reaction": "neutral"}, {"dice": [10]}, True),
        ({"rare_gear_reaction": "Very Good"}, {"dice": [15]}, False),
    ],
)
def test_the_gm_or_a_good_reaction_grants_rare_gear(settings, ruling, kept):
    hero = at_the_start(settings)
    hero.take_gear(name="Mirror of Tuzun", rare=True)
    assert hero.rule_on_gear(item="Mirror of Tuzun", **ruling)["rule"] == "conan.rare-gear"
    assert hero.listed("items", "pending") == ({"Mirror of Tuzun": False} if kept else {})


def test_only_a_pending_item_is_ruled_on_and_in_one_way():
    hero = at_the_start(items=[SABRE])
    with refusal("conan.rare-gear"):
        hero.rule_on_gear(item="Sabre", approve=False)
    with invalid("not both"):
        hero.rule_on_gear(item="Sabre", approve=True, dice=[13])


@pytest.mark.parametrize(
    ("before", "total", "after", "degraded"),
    [
        ("cheap", 21, "fine", False),
        ("cheap", 16, "fine", False),
        ("cheap", 13, "good", False),
        ("fine", 16, "very fine", False),
        ("fine", 10, "fine", False),
        ("fine", 9, "good", False),
        ("very fine", 6, "good", True),
        ("very fine", 0, "good", True),
        ("cheap", 7, "cheap", False),
        ("cheap", 4, "cheap", True),
    ],
)
def test_an_upgrade_roll_shifts_quality_between_cheap_and_very_fine(before, total, after, degraded):
    hero = at_the_start(items=[SABRE | {"quality": before}])
    entry = hero.upgrade(item="Sabre", dice=[10], modifier=total - 10)
    assert (entry["rule"], entry["total"]) == ("conan.upgrade", total)
    assert item(hero, "quality", "degraded") == (after, degraded)


def test_an_item_has_one_roll_a_start_and_another_at_the_next():
    hero = at_the_start(items=[SABRE])
    hero.upgrade(item="Sabre", dice=[13])
    with refusal("conan.upgrade"):
        hero.upgrade(item="Sabre", dice=[13])
    hero.into_next_start()
    with refusal("conan.upgrade"):
        hero.choose_feature(item="Sabre", feature="Ornate")
    hero.upgrade(item="Sabre", dice=[13])
    assert item(hero, "quality", "price") == ("very fine", 14_000)


def test_only_a_degraded_item_takes_the_gms_note():
    hero = at_the_start(items=[SABRE])
    with refusal("conan.upgrade"):
        hero.note_flaw(item="Sabre", flaw="Loose hilt")
    hero.upgrade(item="Sabre", dice=[5])
    assert "Loose hilt" in hero.note_flaw(item="Sabre", flaw="Loose hilt")["text"]


def test_shifts_with_no_room_become_features_first_and_then_quality_steps_back():
    hero = at_the_start(items=[SABRE | {"quality": "fine"}])
    hero.upgrade(item="Sabre", dice=[16])
    hero.choose_feature(item="Sabre", feature="Ornate")
    assert item(hero, "quality", "features") == ("very fine", ["Ornate"])
    with refusal("conan.upgrade", "already"):
        hero.choose_feature(item="Sabre", feature="ornate")
    hero.choose_feature(item="Sabre", feature="Balanced")
    assert item(hero, "quality", "features") == ("fine", ["Ornate", "Balanced"])
    with refusal("conan.upgrade"):
        hero.choose_feature(item="Sabre", feature="Silvered")


def test_declining_gives_back_this_starts_shifts_and_features_but_not_the_roll():
    hero = at_the_start(items=[SABRE])
    hero.upgrade(item="Sabre", dice=[13])
    hero.choose_feature(item="Sabre", feature="Ornate")
    hero.into_next_start()
    hero.upgrade(item="Sabre", dice=[17])
    hero.choose_feature(item="Sabre", feature="Balanced")
    hero.decline_upgrade(item="Sabre")
    assert item(hero, "quality", "features") == ("good", ["Ornate"])
    for verb in ("upgrade", "decline_upgrade"):
        with refusal("conan.upgrade"):
            hero.play(verb, item="Sabre")


@pytest.mark.parametrize("total", [5, 8, 11])
def test_a_result_that_is_not_upward_can_be_neither_declined_nor_made_a_feature(total):
    hero = at_the_start(items=[SABRE])
    hero.upgrade(item="Sabre", dice=[total])
    with refusal("conan.upgrade"):
        hero.decline_upgrade(item="Sabre")
    with refusal("conan.upgrade"):
        hero.choose_feature(item="Sabre", feature="Ornate")


@pytest.mark.parametrize("total", [3, 5, 8])
def test_signature_gear_is_unharmed_by_poor_and_bad_but_its_roll_is_used(total):
    hero = at_the_start(items=[HEIRLOOM], traits=[signature_gear(1)])
    hero.upgrade(item="Heirloom", dice=[total])
    assert item(hero, "quality", "degraded") == ("good", False)
    with refusal("conan.upgrade"):
        hero.upgrade(item="Heirloom")


@pytest.mark.parametrize(
    ("wealth", "points", "covered"), [(1000, [2], False), (1000, [1, 2], True), (1200, [2], True)]
)
def test_each_point_covers_half_of_starting_wealth_against_the_sum_of_1200(wealth, points, covered):
    hero = at_the_start(
        {"starting_wealth": wealth},
        items=[HEIRLOOM, HEIRLOOM | {"name": "Twin knives", "quantity": 2}, SABRE],
        traits=[signature_gear(n, f"signature gear (piece {n})") for n in points],
    )
    for offer in (hero.offer("lock_inventory"), hero.offer("upgrade", item="Heirloom")):
        assert (offer.rule == "conan.signature-gear" and bool(offer.refusal)) != covered
    assert not hero.offer("upgrade", item="Sabre").refusal


@pytest.mark.parametrize(
    ("verb", "fields"),
    [
        ("decline_upgrade", {"item": "Heirloom"}),
        ("set_signature", {"item": "Heirloom", "signature": False}),
        ("advance", {"target": "Signature Gear", "pay": "earned"}),
    ],
)
def test_three_ways_mend_a_cover_that_an_upgrade_outgrew(verb, fields):
    hero = at_the_start(items=[HEIRLOOM], traits=[signature_gear(3)], earned=1)
    hero.upgrade(item="Heirloom", dice=[14])
    hero.roll_wealth(dice=[1])
    with refusal("conan.signature-gear", r"\$1,600.*\$1,500"):
        hero.begin_play()
    hero.play(verb, **fields)
    hero.begin_play()


def test_after_the_lock_nothing_may_uncover_signature_gear():
    hero = at_the_start(
        items=[HEIRLOOM | {"price": 1000}, SABRE], traits=[signature_gear(2)], money=0
    )
    hero.lock_inventory()
    with refusal("conan.signature-gear"):
        hero.atrophy(target="Signature Gear")
    with refusal("conan.signature-gear"):
        hero.set_signature(item="Sabre")


def test_a_purchase_costs_price_times_quality_times_quantity_to_the_cent():
    hero = adventurer(money="2.40")
    darts = {"name": "Dart", "price": 0.1, "kind": "crushing", "quality": "fine"}
    with refusal("conan.purchase", r"\$2\.70.*\$2\.40"):
        hero.buy(**darts, quantity=9)
    assert "dice" not in hero.buy(**darts, quantity=8)
    assert (hero["money"], *item(hero, "price", "quantity")) == (0, 0.3, 8)


@pytest.mark.parametrize(
    ("verb", "fields"), [("spend_money", {"amount": 11}), ("craft", {"name": "Raft", "cost": 11})]
)
def test_money_is_never_overspent(verb, fields):
    with refusal("conan.purchase"):
        adventurer(money=10).play(verb, **fields)


@pytest.mark.parametrize(
    ("verb", "fields"),
    [
        ("sell", {"item": "Sabre", "amount": 1}),
        ("find", {"name": "Pearl"}),
        ("trade", {"give": ["Sabre"], "name": "Mule"}),
        ("craft", {"name": "Raft", "cost": 9999}),
        ("gain_money", {"amount": 1}),
    ],
)
def test_selling_finding_trading_crafting_and_gaining_wait_for_play(verb, fields):
    hero = at_the_start(items=[SABRE])
    with refusal("conan.inventory-lock"):
        hero.play(verb, **fields)
    hero.lock_inventory()
    with refusal("conan.inventory-lock"):
        hero.play(verb, **fields)


def test_the_lock_ends_free_gear_and_shifts_but_not_buying_or_discarding():
    hero = at_the_start(items=[SABRE])
    hero.upgrade(item="Sabre", dice=[16])
    hero.lock_inventory()
    for verb, fields in {
        "take_gear": {**SABRE, "quality": "fine"},
        "choose_feature": {"item": "Sabre", "feature": "Ornate"},
        "decline_upgrade": {"item": "Sabre"},
        "lock_inventory": {},
    }.items():
        with refusal("conan.inventory-lock"):
            hero.play(verb, **fields)
    hero.roll_wealth(dice=[3])
    hero.buy(name="Lantern", price=20)
    hero.discard(item="Sabre")
    assert (hero.listed("items", "price"), hero["money"]) == ({"Lantern": 20}, 10)


def test_a_trade_gives_each_item_once_and_a_sale_may_be_part_of_a_stack():
    hero = adventurer(items=[SABRE, {"name": "Pelt", "quantity": 5}])
    for give in ([], ["Sabre", "sabre"], ["Sabre", "Crown"]):
        with invalid():
            hero.trade(give=give, name="Mule")
    with invalid("only 5"):
        hero.sell(item="Pelt", amount=60, quantity=6)
    hero.sell(item="Pelt", amount=20, quantity=2)
    assert (hero.listed("items", "quantity"), hero["money"]) == ({"Sabre": 1, "Pelt": 3}, 20)
    hero.trade(give=["Sabre", "Pelt"], name="Mule")
    assert hero.listed("items", "quantity") == {"Mule": 1}


def test_the_offer_to_start_says_how_much_money_would_be_lost():
    assert adventurer(money=1250).offer("start_adventure").effect == "$1,250 unspent is lost"


@pytest.mark.parametrize(
    ("wealth", "dice", "money"),
    [
        (1000, [1], 10),
        (1000, [100], 1000),
        (1000, [0], 1000),
        (1000, "00", 1000),
        (250, [33], 82.5),
    ],
)
def test_wealth_is_starting_wealth_times_d100_percent(wealth, dice, money):
    hero = at_the_start({"starting_wealth": wealth}, money=5000)
    hero.roll_wealth(dice=dice)
    assert hero["money"] == money


@pytest.mark.parametrize(
    ("scales", "name", "points", "money"),
    [
        (False, "Wealth (Wealthy)", 20, 300),
        (True, "Wealth (Wealthy)", 20, 1500),
        (True, "Comfortable", 10, 600),
        (True, "Comfortable Wealth", 10, 600),
        (True, "Poor Grip", -15, 300),
        (True, "Wealth (Struggling)", -10, 150),
        (True, "Luck", 15, 300),
    ],
)
def test_the_wealth_trait_multiplies_a_roll_of_30_only_by_the_setting(scales, name, points, money):
    hero = at_the_start({"wealth_trait_scales": scales}, traits=[{"name": name, "points": points}])
    hero.roll_wealth(dice=[30])
    assert hero["money"] == money
