"""How a hero who is being built stands against the campaign's budget, limit and starting money."""

from dataclasses import dataclass
from decimal import Decimal

from pyrules.base.wording import counted, dollars
from pyrules.gurps.figures.disadvantages import disadvantage_points
from pyrules.gurps.numbers import ZERO, fixed
from pyrules.play.state import GurpsHero, Overrun
from pyrules.play.wealth import wealth_multiplier


@dataclass(frozen=True)
class Budget:
    points_left: int
    disadvantages: int
    limit: int
    money_left: Decimal

    @classmethod
    def of(cls, hero: GurpsHero) -> "Budget":
        known, settings = hero.figures, hero.settings
        paid = (one for one in known.items.values() if not hero.starts_with_free(one.row))
        bill = sum((one.price.value * one.row.quantity for one in paid), ZERO)
        return cls(
            settings.point_budget - known.spent,
            disadvantage_points(known),
            settings.disadvantage_limit,
            fixed(hero.starting_money() * wealth_multiplier(known) - bill),
        )

    @property
    def overrun(self) -> Overrun:
        past_limit = max(0, self.disadvantages - self.limit)
        return Overrun(max(0, -self.points_left), past_limit, max(ZERO, -self.money_left))


def overruns(hero: GurpsHero) -> dict[str, str]:
    """What the hero goes past, or went past when finished, and by how much."""
    over = Budget.of(hero).overrun if hero.building else hero.overrun
    amounts = {
        "Over the budget": over.points and counted(over.points, "point"),
        "Over the limit on disadvantages": over.disadvantages
        and counted(over.disadvantages, "point"),
        "Over the starting money": over.money and dollars(over.money),
    }
    return {name: str(amount) for name, amount in amounts.items() if amount}
