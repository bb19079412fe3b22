"""Body plans, ranged figures and casting lines: read, exported, and backfilled for old saves."""

from dataclasses import replace

import pytest
from small_sheets import exported, raider, row, sheet, weapon

from pyrules import gurps
from pyrules.gcs import read_sheet
from pyrules.gcs.backfilling import backfilled
from pyrules.gurps.character.body import HUMANOID, struck

HEAD = {"roll": "1d", "locations": [{"id": "eye", "slots": 1}, {"id": "beak", "slots": 5}]}
BIRD = {
    "roll": "2d",
    "locations": [
        {"id": "head", "slots": 3, "hit_penalty": -5, "sub_table": HEAD},
        {"id": "torso", "slots": 6},
        {"id": "wing", "slots": 1, "hit_penalty": -2},
    ],
}
GUN = {"accuracy": "4+2", "bulk": "-5", "rate_of_fire": "3x9", "recoil": "2", "shots": "5+1(3i)"}


def gunner():
    shot = weapon("Guns", "pi", base="2d") | GUN | {"id": "W" + "g" * 16, "range": "100/1,000"}
    bonuses = [
        {"type": f"weapon_{what}_bonus", "selection_type": "this_weapon", "amount": 1}
        for what in ("acc", "bulk", "max_range", "non_chamber_shots")
    ]
    gun = row("e", "Gun", reference="B278", weapons=[shot], features=bonuses)
    spell = row("p", "Zap", difficulty="iq/h", casting_cost="2", spell_class="Blocking")
    return sheet(equipment=[gun], spells=[spell], settings={"body_type": BIRD})


@pytest.mark.parametrize(
    ("total", "name"), [(3, "Skull"), (5, "Face"), (8, "Right Arm"), (14, "Left Leg"), (18, "Neck")]
)
def test_a_humanoids_random_location(total, name):
    assert struck(HUMANOID, lambda _: total).name == name


@pytest.mark.parametrize(
    ("totals", "key"), [([2, 1], "eye"), ([4, 2], "beak"), ([11], "wing"), ([12], "torso")]
)
def test_a_sheets_own_plan_is_rolled_with_its_own_dice_and_sub_tables(totals, key):
    asked = []
    plan = read_sheet(gunner()).character.body
    assert struck(plan, lambda dice: asked.append(str(dice)) or totals[len(asked) - 1]).id == key
    assert asked == ["2d", "1d"][: len(totals)]


def test_a_body_plan_is_exported_even_with_no_sheet_behind_it():
    imported = read_sheet(gunner())
    plan = imported.character.locations
    assert read_sheet(exported(imported, gurps.Character(locations=plan))).character.body == plan


def test_a_ranged_weapons_figures_have_their_bonuses():
    (gun,) = gurps.figures(read_sheet(gunner()).character).weapons.values()
    assert gun.shooting == gurps.Shooting(100, 1001, 5, 2, -4, 3, 9, 2, 7, 3, False)


def test_a_fine_bows_range_goes_out_under_the_name_that_gcs_has_for_it():
    bow = replace(gurps.picks.item_named("Bow"), quality="fine")
    character, _ = gurps.add_row(gurps.Character(), bow)
    (fine,) = exported(read_sheet(sheet()), character)["equipment"][0]["modifiers"]
    assert fine["features"][1]["type"] == "weapon_max_range_bonus"


def test_a_parry_is_given_for_each_skill_that_could_make_it():
    character = gurps.Character()
    for name, points in (("Brawling", 12), ("Karate", 12)):
        character, _ = gurps.add_row(
            character, replace(gurps.picks.skill_named(name), points=points)
        )
    known = gurps.figures(character)
    parries = known.parries(next(iter(known.weapons.values())))
    assert {name: one.value for name, one in parries.items()} == {
        "": 8,
        "Brawling": 10,
        "Karate": 9,
    }


@pytest.mark.parametrize("make", [gunner, raider])
def test_a_character_stored_without_these_gets_them_from_its_source(make):
    def bare(one):
        blank = dict.fromkeys(("bulk", "shots", "rate_of_fire", "recoil", "notes"), "")
        weapons = tuple(replace(w, **blank) for w in one.weapons)
        return replace(one, page="", needs=None, weapons=weapons)

    whole = read_sheet(make()).character
    old = replace(
        whole,
        items=tuple(map(bare, whole.items)),
        traits=tuple(map(bare, whole.traits)),
        spells=tuple(replace(bare(one), casting=gurps.Casting()) for one in whole.spells),
        locations=tuple(replace(one, slots=0, penalty=0) for one in whole.locations),
    )
    assert old != whole == backfilled(old)
