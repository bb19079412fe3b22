"""How a hero who is being built stands against the campaign's budget, limit and starting money."""

from dataclasses import dataclass
from decimal import Decimal

from pyrules import gurps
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
        bill = sum((owed(hero, one) for one in known.items.values()), ZERO)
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


def owed(hero: GurpsHero, item: gurps.ItemFigure) -> Decimal:
    """What an item takes of the starting money. For a gift, that is what has been added to it."""
    if hero.starts_with_free(item.row):
        return ZERO
    given = hero.building.gifts.get(item.row.id, ZERO) if hero.building else ZERO
    return max(ZERO, item.price.value * item.row.quantity - given)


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
