"""Each built-in pick against its row in GCS's libraries, where those are at hand."""

import json
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from pyrules import gurps
from pyrules.gcs import read_library
from pyrules.gurps import picks
from pyrules.gurps.editing.blanks import blanks_in, filled

LIBRARIES = Path(__file__).parents[3] / "shared" / "gcs" / "libraries"

pytestmark = pytest.mark.skipif(not LIBRARIES.is_dir(), reason="GCS's libraries are not at hand")

# Where the library has another name for the row.
THEIRS = {
    "Bow": "Regular Bow",
    "Arrows": "Arrow",
    "Leather armour": "Leather Armor",
    "Cloth armour": "Cloth Armor",
    "Pot helm": "Pot-Helm",
    "Backpack": "Backpack, Small",
    "Rope, 10 yards": 'Rope, 3/8", 10 yards',
    "Rations": "Traveler's Rations",
    "Reputation": "Good Reputation",
    "Contact": "Contact (@Who@)",
    "Sense of Duty (Companions)": "Sense of Duty",
    "Weapon Master (One weapon)": "Weapon Master (@Specialty@)",
}
# The library leaves these to be priced by a modifier.
PRICED_BY_OPTION = ("Contact", "Sense of Duty (Companions)", "Weapon Master (One weapon)")
SPECIALTIES = {
    "Area Knowledge": "Lived there",
    "Armoury": "Melee Weapons",
    "Innate Attack": "Projectile",
    "Savoir-Faire": "High Society",
    "Shield": "Shield",
    "Survival": "Woodlands",
    "Thrown Weapon": "Knife",
    "Fast-Draw": "Arrow",
    "Riding": "Equines",
    "Animal Handling": "Equines",
}


@cache
def library(file):
    return read_library(json.loads((LIBRARIES / file).read_bytes())).rows


def their(pick):
    if isinstance(pick, gurps.Skill):
        rows = library("spells.spl" if pick.spell else "skills.skl")
        detail = "" if pick.spell else SPECIALTIES.get(pick.name, "")
        named = [r for r in rows if r.name == pick.name and detail in r.specialization]
        row = next((r for r in named if r.specialization == detail), named[0])
        return filled(row, {one.key: "Broadsword" for one in blanks_in(row)})
    rows = library("equipment.eqp" if isinstance(pick, gurps.Item) else "traits.adq")
    return next(r for r in rows if r.name.lower() == THEIRS.get(pick.name, pick.name).lower())


def ours(pick):
    if pick.name in SPECIALTIES and not pick.spell:
        pick = replace(pick, specialization=SPECIALTIES[pick.name])
    return filled(pick, {one.key: "Broadsword" for one in blanks_in(pick)})


def hero(*rows, st=12):
    character = gurps.Character()
    for name, score in (("ST", st), ("DX", 13), ("IQ", 11), ("HT", 12), ("Per", 14)):
        character = gurps.set_attribute(character, name, score)
    for row in rows:
        character, _ = gurps.add_row(character, row)
    return gurps.figures(character)


def named(name):
    return picks.skill_named(name)


def levels(known):
    return [one.level and one.level.value for one in (known.skills | known.spells).values()]


def pages_agree(pick):
    return pick.page in their(pick).page.replace(" ", "").split(",")


@pytest.mark.parametrize("pick", picks.SKILLS + picks.TECHNIQUES, ids=lambda row: row.name)
def test_a_skill_has_the_librarys_level_untrained_and_trained_under_a_load(pick):
    load = gurps.Item(name="Pack", weight=40)
    base = [replace(named(name), points=8) for name in ("Broadsword", "Brawling")]
    base = [row for row in base if row.name != pick.name]
    for points in (0, 2, 8):
        both = (replace(make(pick), points=points) for make in (ours, their))
        mine, theirs = (hero(load, *base, row) for row in both)
        assert levels(mine) == levels(theirs)
        assert [w.damage.text for w in mine.weapons.values()] == [
            w.damage.text for w in theirs.weapons.values()
        ]
    assert pages_agree(pick)


@pytest.mark.parametrize("pick", picks.SKILLS, ids=lambda row: row.name)
def test_a_skill_defaults_to_each_other_pick_as_in_the_library(pick):
    for other in (row for row in picks.SKILLS if row is not pick):
        if any(d.name.text == other.name for d in (*pick.defaults, *their(pick).defaults)):
            mine, theirs = (
                hero(replace(make(other), points=40), replace(make(pick), points=0))
                for make in (ours, their)
            )
            assert levels(mine) == levels(theirs), other.name


@pytest.mark.parametrize("pick", picks.SPELLS, ids=lambda row: row.name)
def test_a_spell_has_the_librarys_line_and_prerequisites(pick):
    row = their(pick)
    assert (pick.casting, pick.colleges, pick.difficulty) == (row.casting, row.colleges, "H")
    magery = picks.trait_named("Magery")
    others = [one for one in picks.SPELLS if one is not pick]
    for rest in ([], [magery], others, [replace(magery, levels=2), *others]):
        mine, theirs = (hero(*rest, one) for one in (pick, row))
        assert (mine.unmet.keys(), levels(mine)) == (theirs.unmet.keys(), levels(theirs))
    assert pages_agree(pick)


@pytest.mark.parametrize("pick", picks.TRAITS, ids=lambda row: row.name)
def test_a_trait_has_the_librarys_cost_and_does_what_its_row_does(pick):
    def numbers(trait):
        trait = replace(trait, levels=2) if trait.levelled else trait
        sword, shield = picks.item_named("Broadsword"), picks.item_named("Medium shield")
        known = hero(trait, *picks.SKILLS, picks.SPELLS[0], sword, shield)
        sheet = gurps.sheet(known.character)
        return {
            "cost": pick.name in PRICED_BY_OPTION or known.spent,
            "self-control": trait.self_control,
            "levels": levels(known),
            "attributes": {key: one.value.value for key, one in known.attributes.items()},
            "defences": (sheet["derived"], sheet["weapons"]),
            "fright": sum(p.amount for p in known.bonuses.on_attribute("fright_check", "")),
            "reactions": sorted(one.value for one in known.reactions.values()),
            "situations": sorted(one.value for one in known.conditionals.values()),
        }

    assert numbers(pick) == numbers(their(pick))
    assert pages_agree(pick)


@pytest.mark.parametrize("pick", picks.GEAR, ids=lambda row: row.name)
def test_an_item_has_the_librarys_price_weight_armour_and_attacks(pick):
    def numbers(item, skill, st):
        # The library's bows are each made for one ST, and a pick is made for its owner.
        known = hero(replace(item, quantity=1, rated_strength=0), replace(skill, points=8), st=st)
        # The library leaves a shield's Defence Bonus to be added when it applies.
        bonus = sum(n.value for when, n in known.conditionals.items() if "Dodge" in when)
        attacks = [
            (
                *(w.level.value, w.damage.text, w.reach, w.least_strength, w.parry_note),
                *(w.shooting, *(d and d.value + bonus for d in (w.parry, w.block))),
            )
            for w in known.weapons.values()
            if w.row.notes != "Two-Handed Sword"
        ]
        dr = [str(spot) for spot in known.dr]
        flexible = "flexible" in item.notes.lower()
        return item.price, item.weight, attacks, dr, flexible, known.dodge.value + bonus

    row = their(pick)
    used = {d.name.text for weapon in (*pick.weapons, *row.weapons) for d in weapon.defaults}
    for skill in [one for one in picks.SKILLS if one.name in {*used, "Brawling"}]:
        for st in (8, 14):
            assert numbers(pick, their(skill), st) == numbers(row, their(skill), st), skill.name
            assert numbers(pick, skill, st)[2][:1] == numbers(row, skill, st)[2][:1], skill.name
    assert pages_agree(pick)
