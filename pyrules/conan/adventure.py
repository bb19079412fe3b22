"""Opening an adventure's start, locking its inventory, and beginning play."""

from dataclasses import dataclass, replace
from decimal import Decimal

from pyrules.base.errors import Refusal
from pyrules.base.fields import Label
from pyrules.base.wording import counted, dollars
from pyrules.conan import gear, signature
from pyrules.conan.adventurer import Adventurer, AdventureStart, require_start
from pyrules.conan.rules import ADVENTURE_START, INVENTORY_LOCK, RARE_GEAR, WEALTH
from pyrules.engine.dice import Dice
from pyrules.engine.moves import NoFields, Outcome, move
from pyrules.play.building import finishing


@dataclass(frozen=True)
class StartAdventure:
    title: Label = ""
    # From a GM: the last start that they know the hero to have finished.
    after: Label = ""


@move("Start the adventure", deliverable=True)
def start_adventure(hero: Adventurer, action: StartAdventure, dice: Dice) -> Outcome[Adventurer]:
    if hero.start:
        raise Refusal(ADVENTURE_START, "This adventure's start is still open: begin play first.")
    hero.require_no_interlude_since(action.after, ADVENTURE_START)
    if hero.building and action.after:
        raise Refusal(ADVENTURE_START, f"{hero.name} is still being built, and starts at Finish.")
    if hero.building:
        built = finishing.finished(hero)
        started = start_adventure.function(built.state, action, dice)
        text, details = f"{built.text} {started.text}", built.details + started.details
        return replace(started, text=text, effect=built.effect, details=details)
    lost = hero.money if hero.settings.wealth_roll else Decimal(0)
    after = replace(hero, start=AdventureStart(), money=hero.money - lost)
    after = replace(after, adventures=hero.adventures + 1, title=action.title)
    loss = f"{dollars(lost)} unspent is lost" if lost else ""
    details = (f"{loss}.",) if loss else ()
    return Outcome(
        after, ADVENTURE_START, f"{after.chapter} starts.", loss or "Nothing is lost", details
    )


@move("Lock the inventory")
def lock_inventory(hero: Adventurer, _: NoFields, __: Dice) -> Outcome[Adventurer]:
    start = require_start(hero, "Locking the inventory")
    if start.locked:
        raise Refusal(INVENTORY_LOCK, "The inventory is locked already.")
    _require_final(hero)
    after = replace(hero, start=replace(start, locked=True))
    return Outcome(after, INVENTORY_LOCK, "Locked the inventory.", "Ends free gear and upgrades")


@move("Begin play")
def begin_play(hero: Adventurer, _: NoFields, __: Dice) -> Outcome[Adventurer]:
    if hero.start is None:
        raise Refusal(ADVENTURE_START, "Play is under way already.")
    if hero.settings.wealth_roll and hero.start.wealth_roll is None:
        raise Refusal(WEALTH, "Roll for wealth before play begins.")
    if not hero.start.locked:
        _require_final(hero)
    details: tuple[str, ...] = ()
    if hero.reclaimed:
        details = (f"{counted(hero.reclaimed, 'reclaimed point')} kept for a later start.",)
    effect = "Ends the start" if hero.start.locked else "Locks the inventory and ends the start"
    text = f"Play begins, with {dollars(hero.money)}."
    return Outcome(replace(hero, start=None), ADVENTURE_START, text, effect, details)


def finish_hero(hero: Adventurer, _: NoFields, dice: Dice) -> Outcome[Adventurer]:
    """A new hero goes on to the first adventure's start."""
    return start_adventure.function(hero, StartAdventure(), dice)


def _require_final(hero: Adventurer) -> None:
    if waiting := gear.pending(hero):
        names = ", ".join(item.name for item in waiting)
        raise Refusal(RARE_GEAR, f"The GM has yet to rule on {names}. Ask, or discard it.")
    signature.require_covered(hero)


MOVES = (
    *(start_adventure, lock_inventory, begin_play),
    replace(finishing.finish_hero, function=finish_hero),
)
