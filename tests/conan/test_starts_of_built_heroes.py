"""A start's rules, for attributes bought as traits, stacks of gear and gear with modifiers."""

from dataclasses import replace

from harness.played import adventurer, at_the_start, refusal
from pyrules.gurps import picks
from pyrules.gurps.picks.modifiers import GEAR_MODIFIERS


def increased(name, key, cost, levels):
    bonuses = f"+1 {key} per level"
    return {"name": f"Increased {name}", "per_level": cost, "levels": levels, "bonuses": bonuses}


def test_an_attribute_atrophies_once_wherever_it_was_bought():
    traits = [increased("Strength", "ST", 10, 2), increased("Might", "ST", 10, 1)]
    hero = at_the_start(attributes={"ST": 11}, traits=traits)
    assert "ST 14 → 13" in hero.atrophy(target="Increased Might")["text"]
    for target in ("ST", "Increased Strength"):
        with refusal("conan.atrophy", "once this start"):
            hero.atrophy(target=target)
    assert (hero["attributes"]["ST"], hero["points"]["reclaimed"]) == (13, 10)


def test_an_attribute_that_is_only_a_trait_atrophies_down_to_its_base():
    hero = at_the_start(traits=[increased("Dexterity", "DX", 20, 1)])
    hero.atrophy(target="DX")
    assert (hero["attributes"]["DX"], hero["points"]["reclaimed"]) == (10, 20)
    hero.into_next_start()
    with refusal("conan.atrophy-floor"):
        hero.atrophy(target="DX")


def pieces(hero):
    return [(row["quantity"], row["quality"]) for row in hero["items"]]


def test_each_piece_of_a_stack_has_its_own_roll():
    hero = at_the_start()
    hero.take_gear(like="Broadsword", quantity=20)
    hero.upgrade(item="Broadsword", dice=[16])
    hero.upgrade(item="Broadsword", dice=[8])
    assert pieces(hero) == [(1, "very fine"), (1, "cheap"), (18, "good")]


def test_armour_that_is_split_is_worn_once_and_ammunition_goes_by_the_stack():
    hero = at_the_start()
    hero.take_gear(like="Mail shirt", quantity=2)
    hero.take_gear(like="Arrows", kind="crushing")
    hero.upgrade(item="Mail shirt", dice=[14])
    hero.upgrade(item="Arrows", dice=[14])
    assert pieces(hero) == [(1, "fine"), (1, "good"), (20, "fine")]
    assert hero["derived"]["dr"]["torso"] == 4


def test_gear_with_a_modifier_that_raises_its_price_is_not_free():
    hero = adventurer(building=True, items=[{"like": "Spear"}])
    assert hero["budget"]["money_left"] == 0
    hero.add_modifier(target="Spear", like="Balanced")
    assert hero["budget"]["money_left"] == -200
    with refusal("conan.starting-gear", "modifier"):
        at_the_start().take_gear(like=replace(picks.item_named("Spear"), modifiers=GEAR_MODIFIERS))


def test_a_weapon_is_not_free_after_a_roll_for_being_called_plain():
    hero = at_the_start(items=[{"like": "Axe"}])
    hero.upgrade(item="Axe", dice=[8])
    for name in ("Axe", "Mail shirt"):
        with refusal("conan.starting-gear"):
            hero.take_gear(like=name, kind="plain")


def test_a_balanced_feature_has_its_effect_until_it_is_declined():
    hero = at_the_start(items=[{"like": "Axe"}])
    hero.upgrade(item="Axe", dice=[14])
    hero.choose_feature(item="Axe", feature="Balanced")
    assert hero.listed("weapons", "level")["Axe"] == 5
    hero.decline_upgrade(item="Axe")
    assert hero.listed("weapons", "level")["Axe"] == 4
