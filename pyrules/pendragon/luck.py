"""Luck: the latest roll is made twice more, and the best of the three stands."""

from dataclasses import dataclass, replace
from typing import Annotated, Any

from pyrules.base.errors import InvalidInput, Refusal
from pyrules.base.fields import Count
from pyrules.base.lookup import matches
from pyrules.base.wording import counted
from pyrules.engine.dice import Dice, TotalOf
from pyrules.engine.document_state import CLOSED
from pyrules.engine.hero import Hero
from pyrules.engine.journal import Entry, standing
from pyrules.engine.moves import Outcome, move
from pyrules.engine.undoing import state_before
from pyrules.gurps import Explained
from pyrules.gurps.combat import aftermath
from pyrules.pendragon import fighting, rolling, stats
from pyrules.pendragon.knight import Knight
from pyrules.pendragon.rules import CHIPS
from pyrules.pendragon.spending import spent
from pyrules.play.fighting.hits import Resolve, resolve
from pyrules.play.fighting.recovering import first_aid, sleep
from pyrules.play.rolling.success import Roll, attempted, rolled

REROLLS = 2


@dataclass(frozen=True)
class UseLuck:
    chips: Count = 1
    # Real dice: the totals of the two further rolls.
    rerolls: tuple[Annotated[Any, TotalOf(3)], ...] | None = None


@move("Luck", when_closed=True)
def use_luck(hero: Hero, action: UseLuck, dice: Dice) -> Outcome[Knight]:
    if dice.typed is not None or (action.rerolls is not None and len(action.rerolls) != REROLLS):
        raise InvalidInput("For real dice, give the totals of both further rolls.")
    first, latest = _latest_roll(hero)
    earlier, now = state_before(hero, first.number), hero.state
    # The one roll that a dead knight can still try his luck on is the one that killed him.
    is_fatal = now.phase == CLOSED and first.do == resolve.verb and not now.died_a_hero
    if not is_fatal:
        now.require_open()
    if (
        earlier is None
        or earlier.chapter != now.chapter
        or (earlier.phase != now.phase and not is_fatal)
    ):
        raise Refusal(CHIPS, "It is too late for Luck on that roll.")
    knight = spent(hero.state, "chips", action.chips, CHIPS)
    more = [(total,) for total in action.rerolls or ()] or [dice.aside(3) for _ in range(REROLLS)]
    best = min([latest.dice, *more], key=sum)
    dice.keep(best, latest.real_dice if best is latest.dice else bool(action.rerolls))
    outcome = _again(hero, knight, earlier, first, latest, Dice(dice.roller, best))
    totals = ", ".join(str(sum(faces)) for faces in (latest.dice, *more))
    price = counted(action.chips, "chip")
    details = (f"The best of {totals}, for {price}; {knight.pools.chips} left.", *outcome.details)
    return replace(outcome, rule=CHIPS, text=f"Luck. {outcome.text}", effect=price, details=details)


def _again(
    hero: Hero, knight: Knight, before: Knight, first: Entry, latest: Entry, dice: Dice
) -> Outcome[Knight]:
    """The same roll on other dice, with what the first one did put back."""
    was, after = first.roll, state_before(hero, latest.number + 1) or hero.state
    assert was
    if first.do == resolve.verb:
        if after != hero.state:
            raise Refusal(CHIPS, "It is too late for Luck on that roll.")
        unasked = aftermath.target_of(fighting.as_fighter(before), before.fight.owed[0]).needed
        action = Resolve(modifier=was.needed - unasked)
        return fighting.HOST.run(replace(before, pools=knight.pools), resolve, action, dice)
    if first.do in (first_aid.verb, sleep.verb):
        raise Refusal(CHIPS, "Luck can't reroll healing.")
    if not matches(stats.stats(knight), was.target):
        return attempted(knight, was.against, dice)
    stat, contest = stats.find_stat(knight, was.target), was.contest
    what = replace(
        rolling.rollable(knight, stat), level=Explained(was.level), modifiers=was.modifiers
    )
    again = (
        Roll(was.target, contest.their_value, contest.their_roll) if contest else Roll(was.target)
    )
    outcome = rolled(_without_its_check(knight, before, after, was.target), what, again, dice)
    told = {fighting.attack.verb: fighting.struck, fighting.joust.verb: fighting.tilted}.get(
        first.do
    )
    return rolling.checking(told(outcome) if told else outcome, stat)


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
