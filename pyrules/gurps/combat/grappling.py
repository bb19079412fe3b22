"""Holds and slams: what each side rolls against (B370)."""

import math
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from typing import Literal

from pyrules.gurps.character.body import Location
from pyrules.gurps.combat import hindrances
from pyrules.gurps.combat.fighter import AttackMode, Fighter
from pyrules.gurps.combat.hindrances import Use
from pyrules.gurps.combat.status import Someone, Status
from pyrules.gurps.damage import DiceExpression
from pyrules.gurps.rolls import RollModifier, Target

Struggle = Literal["takedown", "pin", "choke", "break free"]

GRAPPLING_SKILLS = ("judo", "sumo wrestling", "wrestling")
SLAMMING_SKILLS = ("brawling", "sumo wrestling")
TWO_HANDS, PINNING, ONE_HANDED_CHOKE = 5, 5, -5
MOST_FROM_WRESTLING = 2


def _bare(fighter: Fighter, name: str, skills: tuple[str, ...]) -> AttackMode:
    level = max(fighter.dx, fighter.best(*skills))
    return AttackMode(name.lower(), name, level, delivery="unarmed", skills=skills)


def grapple(fighter: Fighter) -> AttackMode:
    return replace(_bare(fighter, "Grapple", GRAPPLING_SKILLS), limb="hand")


def slam(fighter: Fighter, yards: Decimal) -> AttackMode:
    dice = collision(fighter.hp * Fraction(yards))
    return replace(_bare(fighter, "Slam", SLAMMING_SKILLS), damage=dice, damage_type="cr")


def to_grab(spot: Location) -> Location:
    """At half its penalty, rounded away from zero."""
    return replace(spot, penalty=spot.penalty // 2)


def collision(momentum: Fraction | int) -> DiceExpression:
    """From HP × yards a second (B371)."""
    dice = Fraction(momentum) / 100
    if dice < 1:
        return DiceExpression(add=-3 if dice <= Fraction(1, 4) else -2 if 2 * dice <= 1 else -1)
    count = math.floor(dice + Fraction(1, 2))
    times = math.ceil(count / 100)
    return DiceExpression(round(count / times), multiplier=times)


def hold_on(fighter: Fighter, victim: Someone | None) -> Status | None:
    """With no one named, whichever hold the fighter has."""
    holds = fighter.fight.of_kind("holding")
    return next((one for one in holds if victim is None or one.is_with(victim)), None)


def strength(fighter: Fighter, name: str) -> Target:
    skill = min(MOST_FROM_WRESTLING, max(0, fighter.best("wrestling") - fighter.dx))
    target = Target("st", name, fighter.st).plus(*hindrances.on_strength(fighter))
    return target.plus(RollModifier("Wrestling", skill))


def _for_a_takedown(fighter: Fighter, name: str) -> Target:
    nimble = Target("dx", name, max(fighter.dx, fighter.best(*GRAPPLING_SKILLS)))
    nimble = nimble.plus(*hindrances.on(fighter, Use("dx", "skill", GRAPPLING_SKILLS)))
    return max(strength(fighter, name), nimble, key=lambda one: one.needed)


def attempting(fighter: Fighter, struggle: Struggle, hands: int) -> Target:
    """The side of the one whose turn it is."""
    name = struggle.capitalize()
    if struggle == "takedown":
        return _for_a_takedown(fighter, name)
    is_awkward = struggle == "choke" and hands < 2
    return strength(fighter, name).plus(RollModifier("One hand", ONE_HANDED_CHOKE * is_awkward))


def resisting(fighter: Fighter, struggle: Struggle, other: Someone) -> Target:
    if struggle == "takedown":
        return _for_a_takedown(fighter, "Stay up")
    if struggle == "pin":
        return strength(fighter, "Resist the pin")
    if struggle == "choke":
        name = "Resist the choke"
        health = Target("ht", name, fighter.ht).plus(*hindrances.on(fighter, Use("ht")))
        return max(strength(fighter, name), health, key=lambda one: one.needed)
    hold = hold_on(fighter, other) or Status("holding")
    return strength(fighter, "Keep the hold").plus(
        RollModifier("Two hands", TWO_HANDS * (hold.amount > 1)),
        RollModifier("Pin", PINNING * (hold.name == "pin")),
    )
