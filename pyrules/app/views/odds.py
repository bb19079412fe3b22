"""The odds that a roll's panel shows."""

from pyrules.gurps import rolls
from pyrules.gurps.rolls import RollModifier
from pyrules.play.rolling.success import Rollable

QUICK_MODIFIERS = (-7, -6, -5, -4, -3, -2, -1, 1, 2, 3, 4, 5)


def chances(what: Rollable) -> dict[int, float]:
    return {
        n: rolls.success_chance(what.target(RollModifier("", n)).needed) for n in QUICK_MODIFIERS
    }


def odds(what: Rollable) -> dict[rolls.Result, float]:
    return rolls.success_odds(what.target().needed)
