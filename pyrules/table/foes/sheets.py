"""A foe from a GCS sheet or a hero's file. Only what a fight asks about is kept."""

from dataclasses import replace
from decimal import Decimal

from pyrules import gurps
from pyrules.base.errors import InvalidInput
from pyrules.engine.hero import Hero
from pyrules.gurps import rolls
from pyrules.gurps.combat.fighter import Arm
from pyrules.gurps.combat.from_character import fighter_of
from pyrules.play.numbers import numbers_of
from pyrules.play.state import GurpsHero
from pyrules.table.foes.kind import FoeKind, reeling_of


def foe_of(hero: Hero) -> FoeKind:
    if not isinstance(hero.state, GurpsHero):
        raise InvalidInput("A foe comes from a GURPS sheet. Type a knight in from his numbers.")
    character = hero.state.character
    for key, pool in gurps.figures(character).pools.items():
        character = gurps.set_current(character, key, int(pool.maximum))
    fighter, numbers = fighter_of(character), numbers_of(replace(hero.state, character=character))
    # Its best attack comes first, as that is the one that a single tap makes.
    arms = sorted(fighter.arms, key=lambda arm: -_threat(arm))
    kind = FoeKind(
        replace(fighter, name=hero.state.name, arms=tuple(arms)),
        numbers.speed or Decimal(0),
        numbers.basics.get("DX", 10),
        {name: level for name, level in numbers.levels.items() if name != "Dodge"},
        reeling=reeling_of(
            character, lambda hp: fighter_of(gurps.set_current(character, "hp", hp))
        ),
    )
    kind.validate()
    return kind


def _threat(arm: Arm) -> float:
    """The damage to expect of it."""
    if arm.damage is None:
        return 0
    mean = (arm.damage.count * (arm.damage.sides + 1) / 2 + arm.damage.add) * arm.damage.multiplier
    return max(1, mean) * rolls.success_chance(arm.level)
