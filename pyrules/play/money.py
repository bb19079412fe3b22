"""The purse."""

from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Annotated

from pyrules.base.errors import InvalidInput, Unaffordable
from pyrules.base.fields import MAX_NUMBER, Amount, Label
from pyrules.base.wording import dollars
from pyrules.engine.dice import Dice
from pyrules.engine.moves import Outcome, move
from pyrules.gurps.numbers import fixed
from pyrules.play.rules import MONEY
from pyrules.play.state import GurpsHero, H


def _some(amount: Decimal) -> Decimal:
    if not fixed(amount):
        raise InvalidInput("must be more than 0")
    return amount


@dataclass(frozen=True)
class Money:
    amount: Annotated[Amount, _some]
    reason: Label = ""


@move("Gain money", grantable=True)
def gain_money(hero: GurpsHero, action: Money, _: Dice) -> Outcome[GurpsHero]:
    return Outcome(enriched(hero, action.amount), MONEY, _worded("Gained", action))


@move("Spend money")
def spend_money(hero: GurpsHero, action: Money, _: Dice) -> Outcome[GurpsHero]:
    return Outcome(paid(hero, action.amount), MONEY, _worded("Spent", action))


def paid(hero: H, amount: Decimal) -> H:
    if amount > hero.money:
        raise Unaffordable(MONEY, dollars(amount), dollars(hero.money), "costs")
    return replace(hero, money=fixed(hero.money - amount))


def enriched(hero: H, amount: Decimal) -> H:
    if hero.money + amount > MAX_NUMBER:
        raise InvalidInput(f"A purse holds {dollars(MAX_NUMBER)} at most.")
    return replace(hero, money=fixed(hero.money + amount))


def _worded(verb: str, action: Money) -> str:
    return f"{verb} {dollars(action.amount)}{f': {action.reason}' if action.reason else '.'}"


MOVES = (gain_money, spend_money)
