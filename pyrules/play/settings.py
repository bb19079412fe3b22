"""The settings of any GURPS table."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated

from pyrules.base.fields import Between
from pyrules.engine.settings import setting
from pyrules.gurps import Kind, Quality
from pyrules.gurps.rules import QUALITY

Multiplier = Annotated[Decimal, Between(0, 1_000_000)]
NO_PRICES: dict[Kind, dict[Quality, Multiplier]] = {}


@dataclass(frozen=True)
class GurpsSettings:
    quality_prices: dict[Kind, dict[Quality, Multiplier]] = setting(
        NO_PRICES, QUALITY, "Price multipliers for quality"
    )
