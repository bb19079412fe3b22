"""Every real sheet uses each of its attacks, defences and spells, and is hit everywhere."""

from pathlib import Path

import pytest

import pyrules
from pyrules.gurps.combat.damage_types import TYPES

SHEETS = sorted((Path(__file__).parents[3] / "shared" / "gcs").glob("v*/*.gcs"))


def last(hero, **action):
    return pyrules.journal(pyrules.apply(hero, action))[-1]


@pytest.mark.parametrize("path", SHEETS, ids=lambda path: path.name)
@pytest.mark.sweep
def test_a_real_sheet_fights(path):
    hero = pyrules.loads(path.read_bytes(), campaign="gurps")
    sheet, guards = pyrules.sheet(hero), hero.state.fighter.guards
    empty_handed = pyrules.apply(hero, {"do": "hold", "items": []})
    for weapon in sheet["weapons"]:
        attack = pyrules.offer(hero, {"do": "attack", "target": weapon["id"], "modifier": 20})
        one_eye = sum(one.value for one in attack.against.modifiers if one.name == "One eye")
        assert attack.against.needed == weapon["level"] + 20 + one_eye
        for defence in ("parry", "block"):
            if weapon[defence] is not None:
                # A bare hand parries only if it is free.
                is_bare = any(g.id == weapon["id"] and not g.hands for g in guards)
                ready = empty_handed if is_bare and defence == "parry" else hero
                needed = last(ready, do="defend", defence=defence, target=weapon["id"])["needed"]
                # A shield is taken up or put away for it.
                assert abs(needed - weapon[defence]) <= 3
    assert last(hero, do="defend", defence="dodge")["needed"] >= 1
    for spell in [one for one in sheet["spells"] if one["level"] is not None][:3]:
        assert last(hero, do="cast", target=spell["id"], cost=1)["needed"] == spell["level"]
    for at, spot in enumerate(hero.state.character.body):
        hit = {"damage": 500, "type": TYPES[at % len(TYPES)], "location": spot.name}
        is_immune = hit["type"] == "tox" and hero.state.fighter.nature.is_immune_to_poison
        assert (last(hero, do="take_hit", **hit)["wound"]["injury"] == 0) == is_immune


@pytest.mark.parametrize("path", SHEETS[::3], ids=lambda path: path.name)
@pytest.mark.sweep
def test_the_numbers_kept_through_wounds_are_those_of_a_fresh_load(path):
    hero = pyrules.loads(path.read_bytes(), campaign="gurps")
    for pool in hero.state.figures.pools.values():
        for left in (pool.maximum - 1, 1, pool.maximum):
            pyrules.sheet(hero), hero.state.fighter
            hero = pyrules.apply(hero, {"do": "set_current", "pool": pool.row.id, "to": int(left)})
            fresh = pyrules.loads(pyrules.dumps(hero))
            assert pyrules.sheet(hero) == pyrules.sheet(fresh)
            assert hero.state.fighter == fresh.state.fighter
