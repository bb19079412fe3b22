"""The wealth roll."""

from dataclasses import replace
from decimal import Decimal

from pyrules.base.errors import Refusal
from pyrules.base.wording import dollars, figure
from pyrules.conan.adventurer import Adventurer, require_in_force, require_start
from pyrules.conan.rules import WEALTH
from pyrules.engine.dice import Dice
from pyrules.engine.moves import NoFields, Outcome, move
from pyrules.play.house import adjusting
from pyrules.play.money import enriched
from pyrules.play.wealth import wealth_multiplier


@move("Roll for wealth")
def roll_wealth(hero: Adventurer, _: NoFields, dice: Dice) -> Outcome[Adventurer]:
    percent = dice.d100()
    start = require_start(hero, "The wealth roll")
    require_in_force(hero.settings.wealth_roll, WEALTH, "the wealth roll")
    if start.wealth_roll is not None:
        raise Refusal(
            WEALTH, f"Wealth is rolled once an adventure, and came up {start.wealth_roll}."
        )
    amount = wealth_for(hero, percent)
    after = replace(enriched(hero, amount), start=replace(start, wealth_roll=percent))
    text = f"Wealth: {percent}% of {dollars(wealth_for(hero, 100))} is {dollars(amount)}."
    times = _trait_multiplier(hero)
    details = () if times == 1 else (f"The Wealth trait multiplies it by {figure(times)}.",)
    span = f"{dollars(wealth_for(hero, 1))} to {dollars(wealth_for(hero, 100))}"
    return Outcome(after, WEALTH, text, span, details, percent, dollars(amount))


def adjust_money(hero: Adventurer, by: int) -> tuple[Adventurer, str]:
    """In a start, a GM's table waits for the purse to be filled, or a loss would cost nothing."""
    if hero.start and hero.settings.wealth_roll and hero.start.wealth_roll is None:
        raise Refusal(WEALTH, "Roll for wealth first.")
    return adjusting.money(hero, by)


def wealth_for(hero: Adventurer, percent: int) -> Decimal:
    return hero.settings.starting_wealth * _trait_multiplier(hero) * percent / 100


def _trait_multiplier(hero: Adventurer) -> Decimal:
    return wealth_multiplier(hero.figures) if hero.settings.wealth_trait_scales else Decimal(1)
