"""Taking a hit, and making the rolls that it leaves owed."""

from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Annotated, Any

from pyrules.base.errors import InvalidInput, Refusal
from pyrules.base.fields import Between, Label, folded, number
from pyrules.engine.dice import Dice
from pyrules.engine.moves import Outcome, move
from pyrules.gurps.combat import aftermath
from pyrules.gurps.combat.damage_types import damage_type
from pyrules.gurps.combat.fighter import Fighter
from pyrules.gurps.combat.locations import RANDOM, find_location, torso_of
from pyrules.gurps.combat.rules import WOUNDS
from pyrules.gurps.combat.wounds import Blow, wound_from
from pyrules.gurps.numbers import ONE
from pyrules.play.fighting.attacking import random_location
from pyrules.play.fighting.telling import pool_changes, state_changes, wound_line, wound_steps
from pyrules.play.rolling.success import attempted, noting, roll_of
from pyrules.play.rolling.switches import Modified, chosen

MOST_DAMAGE = 10_000
LEAST_DIVISOR, MOST_DIVISOR = Decimal("0.01"), 1000
Damage = Annotated[int, Between(0, MOST_DAMAGE)]


def _divisor(value: object) -> Decimal:
    """A weapon table puts it in brackets."""
    divisor = number(value.strip("() ") if isinstance(value, str) else value)
    if not LEAST_DIVISOR <= divisor <= MOST_DIVISOR:
        raise InvalidInput(f"must be from {LEAST_DIVISOR} to {MOST_DIVISOR:,}, not {divisor}")
    return divisor


@dataclass(frozen=True)
class TakeHit:
    damage: Damage
    type: Annotated[Any, damage_type]
    location: Label = ""
    divisor: Annotated[Any, _divisor] = ONE
    # These overrule the sheet and the arithmetic.
    dr: Damage | None = None
    flexible: bool | None = None
    injury: Damage | None = None


@dataclass(frozen=True)
class Resolve(Modified):
    waive: bool = False


@move("Take a hit", role="routine")
def take_hit(fighter: Fighter, action: TakeHit, dice: Dice) -> Outcome[Fighter]:
    is_random = folded(action.location) == RANDOM
    spot = (
        random_location(fighter, dice, True)
        if is_random
        else find_location(fighter.body, action.location)
    )
    if fighter.is_simple and (is_random or spot != torso_of(fighter.body)):
        raise Refusal(WOUNDS, "This fight has no hit locations: every blow is to the torso.")
    blow = Blow(
        action.damage, action.type, spot, action.divisor, action.dr, action.flexible, action.injury
    )
    wound = wound_from(fighter, blow)
    after = aftermath.injured(fighter, wound)
    pools = pool_changes(fighter, after)
    details = (*wound_steps(wound), *pools, *state_changes(fighter, after))
    effect = " ".join(pools).rstrip(".") or "No injury"
    outcome = Outcome(after, WOUNDS, wound_line(wound), effect, details, wound=wound)
    if not dice.thrown:
        return outcome
    place = "The place is rolled"
    return replace(outcome, effect=place, total=sum(dice.thrown), result=wound.location.lower())


@move("Make the roll owed", role="routine")
def resolve(fighter: Fighter, action: Resolve, dice: Dice) -> Outcome[Fighter]:
    if not fighter.fight.owed:
        raise InvalidInput("No roll is owed.")
    owed = fighter.fight.owed[0]
    target, rule = aftermath.target_of(fighter, owed), aftermath.RULES[owed.kind]
    if action.waive:
        return Outcome(aftermath.waived(fighter), rule, f"Waived: {target.name}.")
    outcome = attempted(fighter, target.plus(*chosen(action, fighter.situations)), dice, rule)
    after = aftermath.resolved(fighter, outcome.result, roll_of(outcome).margin)
    lines = state_changes(fighter, after)
    if after.fight.turn.shaking_off_stun and owed.kind == "stun":
        lines.append("No longer stunned, though defences stay at −4 until the next turn.")
    return noting(replace(outcome, state=after), *lines)
