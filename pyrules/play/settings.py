"""The settings of any GURPS table."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated

from pyrules.base.fields import Between, SignedPoints
from pyrules.engine.settings import setting
from pyrules.gurps import Kind, Quality
from pyrules.gurps.rules import QUALITY, TEMPLATES

Multiplier = Annotated[Decimal, Between(0, 1_000_000)]
# People write the limit as 50 or as −50.
Limit = Annotated[int, Between(-1_000_000, 1_000_000), abs]
Wealth = Annotated[Decimal, Between(0, 10**9)]
USUAL_WEALTH = Decimal(1000)
NO_PRICES: dict[Kind, dict[Quality, Multiplier]] = {}


@dataclass(frozen=True)
class GurpsSettings:
    point_budget: SignedPoints = setting(150, TEMPLATES, "Points for a new hero", Between(0))
    disadvantage_limit: Limit = setting(50, TEMPLATES, "Limit on a new hero's disadvantages")
    starting_wealth: Wealth = setting(USUAL_WEALTH, TEMPLATES, "Starting Wealth")
    quality_prices: dict[Kind, dict[Quality, Multiplier]] = setting(
        NO_PRICES, QUALITY, "Price multipliers for quality"
    )
