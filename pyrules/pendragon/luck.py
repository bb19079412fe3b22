"""Luck: the latest roll is made twice more, and the best of the three stands."""

from dataclasses import dataclass, replace
from typing import Annotated, Any

from pyrules.base.errors import InvalidInput, Refusal
from pyrules.base.fields import Count
from pyrules.base.wording import counted
from pyrules.engine.dice import Dice, TotalOf
from pyrules.engine.hero import Hero
from pyrules.engine.journal import Entry, standing
from pyrules.engine.moves import Outcome, move
from pyrules.engine.undoing import state_before
from pyrules.pendragon import rolling, stats
from pyrules.pendragon.knight import Knight
from pyrules.pendragon.rules import CHIPS
from pyrules.pendragon.spending import spent
from pyrules.play.rolling.success import Roll

REROLLS = 2


@dataclass(frozen=True)
class UseLuck:
    chips: Count = 1
    # Real dice: the totals of the two further rolls.
    rerolls: tuple[Annotated[Any, TotalOf(3)], ...] | None = None


@move("Luck")
def use_luck(hero: Hero, action: UseLuck, dice: Dice) -> Outcome[Knight]:
    if dice.typed is not None or (action.rerolls is not None and len(action.rerolls) != REROLLS):
        raise InvalidInput("For real dice, give the totals of both further rolls.")
    first, latest = _latest_roll(hero)
    assert first.roll
    earlier = state_before(hero, first.number)
    if earlier is None or (earlier.chapter, earlier.phase) != (
        hero.state.chapter,
        hero.state.phase,
    ):
        raise Refusal(CHIPS, "It is too late for Luck on that roll.")
    knight = spent(hero.state, "chips", action.chips, CHIPS)
    more = [(total,) for total in action.rerolls or ()] or [dice.aside(3) for _ in range(REROLLS)]
    best = min([latest.dice, *more], key=sum)
    dice.keep(best, latest.real_dice if best is latest.dice else bool(action.rerolls))
    was, contest = first.roll, first.roll.contest
    again = Roll(was.target, was.needed - was.level)
    if contest:
        again = replace(again, against=contest.their_value, their_roll=contest.their_roll)
    unchecked = _without_its_check(
        knight, earlier, state_before(hero, latest.number + 1), was.target
    )
    outcome = rolling.roll.run(unchecked, again, Dice(dice.roller, best))
    totals = ", ".join(str(sum(faces)) for faces in (latest.dice, *more))
    price = counted(action.chips, "chip")
    details = (f"The best of {totals}, for {price}; {knight.pools.chips} left.", *outcome.details)
    return replace(outcome, rule=CHIPS, text=f"Luck. {outcome.text}", effect=price, details=details)


def _latest_roll(hero: Hero) -> tuple[Entry, Entry]:
    """The roll as it was first made, and as it stands after any Luck on it."""
    latest = None
    for entry in standing(hero.journal):
        if entry.roll:
            latest = latest or entry
            if entry.do != use_luck.verb:
                return entry, latest
    raise Refusal(CHIPS, "Luck rerolls the latest roll, and there has been none.")


def _without_its_check(knight: Knight, before: Knight, after: Knight, name: str) -> Knight:
    """With the stat's box as the roll found it, unless it has been set by hand since."""
    if stats.named(knight.checks, name) != stats.named(after.checks, name):
        return knight
    old = stats.named(before.checks, name)
    checks = stats.put(knight.checks, old) if old else stats.without(knight.checks, name)
    return replace(knight, checks=checks)
