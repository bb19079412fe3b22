"""What a GM's table may change on a GURPS hero."""

from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal
from typing import Any

from pyrules.base.wording import dollars, figure
from pyrules.engine.dice import Dice
from pyrules.engine.moves import Move
from pyrules.play import vitals
from pyrules.play.state import H

MONEY = "Money"
Adjust = Callable[[Any, int], tuple[Any, str]]


def pools(set_current: Move) -> dict[str, Adjust]:
    """HP and FP, through the campaign's own move."""

    def changing(pool: str) -> Adjust:
        def adjust(state: Any, by: int) -> tuple[Any, str]:
            outcome = set_current.function(state, vitals.SetCurrent(pool, by=by), Dice(int))
            return outcome.state, outcome.text

        return adjust

    return {pool: changing(pool) for pool in ("HP", "FP")}


def money(hero: H, by: int) -> tuple[H, str]:
    """No one loses more than they have."""
    after = replace(hero, money=max(Decimal(0), hero.money + by))
    short = f", {dollars(-by - hero.money)} short" if hero.money + by < 0 else ""
    return after, f"Money {dollars(hero.money)} → {dollars(after.money)}{short}."


def points(hero: H, by: int) -> tuple[H, str]:
    after = replace(hero, earned=hero.earned + by)
    return after, f"Earned points {figure(hero.earned)} → {figure(after.earned)}."


ADJUSTABLE: dict[str, Adjust] = {**pools(vitals.set_current), MONEY: money, "Points": points}
