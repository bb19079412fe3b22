"""Everything on a GURPS hero's sheet that can be rolled."""

from collections.abc import Iterator
from dataclasses import replace

from pyrules import gurps
from pyrules.base.errors import InvalidInput
from pyrules.base.fields import folded
from pyrules.base.lookup import find, matches
from pyrules.gurps.numbers import explain
from pyrules.gurps.rules import TRAITS
from pyrules.play.rolling.success import Rollable
from pyrules.play.rows.finding import abilities
from pyrules.play.rows.names import head
from pyrules.play.state import GurpsHero

DODGE = "dodge"


def rollables(hero: GurpsHero) -> Iterator[Rollable]:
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


def find_rollable(hero: GurpsHero, target: str) -> Rollable:
    if found := next((what for what in rollables(hero) if what.id == target), None):
        return found
    every = list(rollables(hero))
    if not matches(every, target):
        # "Riding" will do for "Riding (Horse)", and "Spear" for a spear with one attack.
        short = [replace(what, name=head(what.name)) for what in every]
        if matches(short, wanted := folded(target).removeprefix("basic ")):
            return find(every, find(short, wanted, "roll").id, "roll")
        if unrollable := matches(abilities(hero), target):
            raise InvalidInput(f"{unrollable[0].name} has no level to roll against.")
    return find(every, target, "attribute, skill, defence or weapon")
