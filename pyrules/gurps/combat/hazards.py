"""Falls and fragments (B431, B414)."""

import math
from decimal import Decimal

from pyrules.gurps.combat.fighter import Fighter
from pyrules.gurps.combat.grappling import collision
from pyrules.gurps.damage import DiceExpression

GRAVITY = Decimal("21.4")
FRAGMENT_SKILL = 15


def speed_after(yards: Decimal) -> int:
    """In yards a second."""
    return math.floor((GRAVITY * yards).sqrt() + Decimal("0.5"))


def fall_dice(fighter: Fighter, yards: Decimal, is_soft: bool) -> DiceExpression:
    return collision(fighter.hp * (1 if is_soft else 2) * speed_after(yards))
