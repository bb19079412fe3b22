"""What the Wealth trait does to starting money (B25)."""

from decimal import Decimal

from pyrules import gurps
from pyrules.gurps.character.trait_names import is_wealth

# By the least points that buy it, what the Wealth trait multiplies by.
WEALTH_MULTIPLIERS = {
    -25: Decimal(0),
    -15: Decimal("0.2"),
    -10: Decimal("0.5"),
    0: Decimal(1),
    10: Decimal(2),
    20: Decimal(5),
    30: Decimal(20),
    50: Decimal(100),
}


def wealth_multiplier(known: gurps.Figures) -> Decimal:
    traits = [trait for trait in known.traits.values() if not trait.row.container]
    points = sum(trait.points.value for trait in traits if is_wealth(trait.name))
    reached = [least for least in WEALTH_MULTIPLIERS if least <= points]
    return WEALTH_MULTIPLIERS[max(reached, default=min(WEALTH_MULTIPLIERS))]
