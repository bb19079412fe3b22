"""Foes as they are typed in, converted from Pendragon, or taken from a sheet."""

import pytest

import pyrules
from harness.player import SHARED
from harness.skirmish import Skirmish, converted, typed
from pyrules.app.examples import EXAMPLES
from pyrules.app.views.foes import damage_of, stat_line
from pyrules.base.records import structure, unstructure
from pyrules.table.foes.kind import FoeKind
from pyrules.table.foes.sheets import foe_of

KNIGHTLY = Skirmish("pendragon").state.procedure
LEAST = {"name": "Pict", "attack": 10, "damage": "4d6"}


def test_a_line_of_numbers_is_a_foe():
    assert stat_line(typed()) == "Attack 12, 1d+2 cut · Dodge 9 · DR 2 · HP 12 · Speed 5"


@pytest.mark.parametrize(
    ("written", "read"),
    [
        (" 2D + 1  Cutting", "2d+1 cut"),
        ("1d6−1imp", "1d-1 imp"),
        ("3d(2) pi+", "3d(2) pi+"),
        ("2d (0.5) cr", "2d(0.5) cr"),
        ("6dx2 cr ex", "6dx2 cr ex"),
        ("2d", "2d"),
    ],
)
def test_damage_is_read_as_people_write_it(written, read):
    assert damage_of(typed(damage=written).main_attack) == read


@pytest.mark.parametrize("written", ["sword", "7", "1d+2 soup", "1d(0) cut", "999d cut", "cut 1d"])
def test_other_damage_is_refused_with_an_example(written):
    with pytest.raises(pyrules.InvalidInput, match=r"as in 1d\+2 cut"):
        typed(damage=written)


def test_the_raider_of_the_rules():
    raider = converted()
    assert stat_line(raider, KNIGHTLY) == "Attack 14, 2d+2 cut · Dodge 7 · Block 12 · DR 3 · HP 14"
    assert raider.fighter.ht == 14


@pytest.mark.parametrize(
    ("damage", "weapon", "dice"),
    [
        ("4d6", "edged", "2d cut"),
        ("5d6", "blunt", "3d+2 cr"),
        ("6d6+3", "pointed", "2d+1 imp"),
        ("3d6", "pointed", "1d-2 imp"),
        ("1d6", "edged", "1d-2 cut"),
    ],
)
def test_pendragon_damage_is_halved_and_then_shaped_by_the_weapon(damage, weapon, dice):
    assert damage_of(converted(damage=damage, weapon=weapon).main_attack) == dice


def test_block_stops_at_14_and_only_armour_with_a_shield_slows_dodge():
    assert "Dodge 7 · Block 14" in stat_line(converted(attack=25))
    assert "Dodge 9 · DR 3" in stat_line(converted(shield=False))


def test_attack_and_damage_alone_make_a_common_foe():
    pict = converted(LEAST)
    assert (stat_line(pict, KNIGHTLY), pict.fighter.ht) == (
        "Attack 10, 2d cut · DR 0 · a common foe",
        12,
    )


def test_a_foe_from_a_sheet_comes_unhurt_with_its_best_attack_first():
    hero = pyrules.new("gurps", EXAMPLES["gurps"])
    kind = foe_of(pyrules.apply(hero, {"do": "set_current", "pool": "HP", "to": 1}))
    assert kind == foe_of(hero)
    assert (kind.main_attack.name, kind.fighter.hp_left) == ("Broadsword (Swing)", 12)


@pytest.mark.parametrize("path", sorted(SHARED.glob("gcs/v5/*.gcs"))[::4], ids=lambda p: p.name)
def test_a_real_sheet_is_wounded_and_defends_as_a_foe_just_as_it_does_as_a_hero(path):
    hero = pyrules.loads(path.read_bytes(), "gurps")
    hero = pyrules.apply(hero, {"do": "set_current", "pool": "HP", "to": foe_of(hero).fighter.hp})
    kind = structure(unstructure(foe_of(hero)), FoeKind)
    assert kind == foe_of(hero)
    fight = Skirmish().add(kind).do("set_switches", owed_rolls_wait=True)
    for verb, fields in (
        ("take_hit", {"damage": 9, "type": "cut"}),
        ("defend", {"defence": "dodge", "dice": [10]}),
    ):
        hero = pyrules.apply(hero, {"do": verb, **fields})
        fight.do(verb, who="1.1", **fields)
        assert (fight.entry.wound, fight.entry.roll) == (
            hero.journal[-1].wound,
            hero.journal[-1].roll,
        )
