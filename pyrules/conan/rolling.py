"""Everything on a Conan hero's sheet that can be rolled, and HP and FP."""

from collections.abc import Iterator
from dataclasses import replace

from pyrules import gurps
from pyrules.base.errors import InvalidInput
from pyrules.base.fields import folded
from pyrules.base.lookup import find, matches
from pyrules.conan import rows
from pyrules.conan.adventurer import Adventurer
from pyrules.engine import vitals
from pyrules.engine.dice import Dice
from pyrules.engine.moves import Outcome
from pyrules.engine.rolling import React, Roll, Rollable, reacted, rolled
from pyrules.engine.vitals import SetCurrent
from pyrules.gurps.numbers import explain
from pyrules.gurps.rules import TRAITS

DODGE = "dodge"


def rollables(hero: Adventurer) -> Iterator[Rollable]:
    known = hero.figures
    for key, attribute in known.attributes.items():
        if not attribute.hidden:
            yield Rollable(key, attribute.name, attribute.value)
    if DODGE not in known.attributes:
        yield Rollable(DODGE, "Dodge", known.dodge)
    for weapon in known.weapons.values():
        yield from weapon_rolls(weapon)
    for key, skill in (known.skills | known.spells).items():
        if skill.level:
            yield Rollable(key, skill.name, skill.level)
    for key, trait in known.traits.items():
        if trait.enabled and trait.row.self_control:
            level = explain("Self-control", trait.row.self_control, TRAITS)
            yield Rollable(key, f"Resist {trait.name}", level)


def weapon_rolls(weapon: gurps.WeaponFigure) -> Iterator[Rollable]:
    key, damage = weapon.row.id, weapon.damage
    name = f"{weapon.name} ({weapon.usage or 'attack'})"
    yield Rollable(key, name, weapon.level, damage.dice, damage.type)
    if weapon.parry:
        yield Rollable(f"{key}:parry", f"Parry with {name}", weapon.parry)
    if weapon.block:
        yield Rollable(f"{key}:block", f"Block with {weapon.name}", weapon.block)


def find_rollable(hero: Adventurer, target: str) -> Rollable:
    if found := next((what for what in rollables(hero) if what.id == target), None):
        return found
    every = list(rollables(hero))
    if not matches(every, target):
        # "Riding" will do for "Riding (Horse)", and "Spear" for a spear with one attack.
        short = [replace(what, name=rows.head(what.name)) for what in every]
        if matches(short, wanted := folded(target).removeprefix("basic ")):
            return find(every, find(short, wanted, "roll").id, "roll")
        if unrollable := matches(rows.abilities(hero), target):
            raise InvalidInput(f"{unrollable[0].name} has no level to roll against.")
    return find(every, target, "attribute, skill, defence or weapon")


def roll(hero: Adventurer, action: Roll, dice: Dice) -> Outcome[Adventurer]:
    return rolled(hero, find_rollable(hero, action.target), action, dice)


def reaction(hero: Adventurer, action: React, dice: Dice) -> Outcome[Adventurer]:
    return reacted(hero, {"Modifier": action.modifier}, dice)


def set_current(hero: Adventurer, action: SetCurrent, _: Dice) -> Outcome[Adventurer]:
    new = vitals.with_current(hero.character, action)
    return vitals.outcome(replace(hero, character=new), hero.character, new, action.pool)
