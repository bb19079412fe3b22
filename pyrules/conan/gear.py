"""Free gear at the start, and the GM's ruling on rare gear."""

from dataclasses import dataclass, replace

from pyrules import gurps
from pyrules.base.errors import InvalidInput, Refusal
from pyrules.base.fields import Modifier, Target
from pyrules.base.wording import percent
from pyrules.conan.adventurer import (
    Adventurer,
    AdventureStart,
    is_embellished,
    require_free_gear,
    require_start,
)
from pyrules.conan.rules import RARE_GEAR, STARTING_GEAR
from pyrules.engine.dice import Dice
from pyrules.engine.moves import Outcome, move
from pyrules.gurps import rolls
from pyrules.gurps.quality import guess_kind
from pyrules.play.gear import arrival_notes
from pyrules.play.rows.finding import find_item
from pyrules.play.rows.items import ItemFields, item_from
from pyrules.play.rows.names import label


@dataclass(frozen=True, kw_only=True)
class TakeGear(ItemFields):
    quality: gurps.Quality = "good"
    rare: bool = False


@dataclass(frozen=True)
class RuleOnGear:
    item: Target
    approve: bool | None = None
    modifier: Modifier = 0


def _require_open(hero: Adventurer) -> AdventureStart:
    return require_free_gear(hero, "Free gear")


@move("Take free", gate=_require_open)
def take_gear(hero: Adventurer, action: TakeGear, _: Dice) -> Outcome[Adventurer]:
    item = item_from(action)
    start = _require_open(hero)
    if item.quality != "good":
        raise Refusal(STARTING_GEAR, "Free gear is Good. Roll to upgrade it, or buy the quality.")
    if is_embellished(item):
        raise Refusal(STARTING_GEAR, "Free gear has no modifier that raises its price: buy it.")
    # What it does counts too, whatever kind it is said to be.
    if start.upgrades and (item.kind != "plain" or item.weapons or guess_kind(item) == "armour"):
        raise Refusal(
            STARTING_GEAR, "After the first upgrade roll only plain gear is free: buy it."
        )
    character, item = gurps.gain(hero.character, item)
    if not action.rare:
        text = f"Took {label(item)}, free."
        after = replace(hero, character=character)
        return Outcome(after, STARTING_GEAR, text, "Free", arrival_notes(after))
    after = replace(
        hero, character=character, start=replace(start, pending=(*start.pending, item.id))
    )
    text = f"Asked the GM for {label(item)}, which is rare."
    return Outcome(after, RARE_GEAR, text, "Free, if the GM allows it")


def pending(hero: Adventurer) -> list[gurps.Item]:
    waiting = hero.start.pending if hero.start else ()
    return [item for item in hero.character.items if item.id in waiting]


@move("Rule on rare gear", grantable=True)
def rule_on_gear(hero: Adventurer, action: RuleOnGear, dice: Dice) -> Outcome[Adventurer]:
    if action.approve is not None and (dice.typed is not None or action.modifier):
        raise InvalidInput("Give either the GM's answer or a roll, not both.")
    item = find_item(hero, action.item)
    start = require_start(hero, "A ruling on rare gear")
    if item.id not in start.pending:
        raise Refusal(RARE_GEAR, f"{item.name} is not waiting for a ruling.")
    after = replace(
        hero, start=replace(start, pending=tuple(i for i in start.pending if i != item.id))
    )
    denied = replace(after, character=gurps.remove_row(hero.character, item))
    if action.approve is not None:
        if action.approve:
            return Outcome(after, RARE_GEAR, f"{item.name} is allowed.", "It stays")
        return Outcome(denied, RARE_GEAR, f"{item.name} is denied.", "It leaves the list")
    least = hero.settings.rare_gear_reaction
    total = dice.throw() + action.modifier
    result = rolls.reaction(total)
    granted = rolls.at_least(result, least)
    text = f"{item.name}: {total}, {result.title()}. It is {'granted' if granted else 'denied'}."
    chance = f"{percent(rolls.reaction_chance(least, action.modifier))} to be granted"
    return Outcome(after if granted else denied, RARE_GEAR, text, chance, (), total, result)


MOVES = (take_gear, rule_on_gear)
