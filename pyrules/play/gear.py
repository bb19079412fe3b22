"""How gear comes and goes for money or in play: buying, selling, finding, trading, crafting."""

from dataclasses import dataclass, field, replace
from decimal import Decimal

from pyrules import gurps
from pyrules.base.errors import InvalidInput
from pyrules.base.fields import Amount, Count, Target
from pyrules.base.wording import dollars
from pyrules.engine.dice import Dice
from pyrules.engine.moves import Outcome, move
from pyrules.gurps.rules import ENCUMBRANCE
from pyrules.play.money import enriched, paid
from pyrules.play.rows.finding import find_item
from pyrules.play.rows.items import ItemFields, item_from, require_quality_levels
from pyrules.play.rows.names import full_label, label
from pyrules.play.rules import GEAR, MONEY
from pyrules.play.state import GurpsHero, with_row


@dataclass(frozen=True, kw_only=True)
class Buy(ItemFields):
    price: Amount = field()


@dataclass(frozen=True, kw_only=True)
class Craft(ItemFields):
    cost: Amount = Decimal(0)


@dataclass(frozen=True, kw_only=True)
class Trade(ItemFields):
    give: tuple[Target, ...]


@dataclass(frozen=True)
class Sell:
    item: Target
    amount: Amount
    quantity: Count | None = None


@dataclass(frozen=True)
class Discard:
    item: Target
    quantity: Count | None = None


@dataclass(frozen=True)
class Carry:
    item: Target
    carried: bool = True


@move("Buy")
def buy(hero: GurpsHero, action: Buy, _: Dice) -> Outcome[GurpsHero]:
    item = item_from(action)
    cost = gurps.price_of(item, hero.character.quality_prices) * item.quantity
    after = paid(_gained(hero, item), cost)
    text = f"Bought {full_label(item)} for {dollars(cost)}."
    return Outcome(after, MONEY, text, f"{dollars(cost)}, leaving {dollars(after.money)}")


@move("Find", grantable=True)
def find(hero: GurpsHero, action: ItemFields, _: Dice) -> Outcome[GurpsHero]:
    item = item_from(action)
    return Outcome(_gained(hero, item), GEAR, f"Found {full_label(item)}.")


@move("Craft")
def craft(hero: GurpsHero, action: Craft, _: Dice) -> Outcome[GurpsHero]:
    item = item_from(action)
    text = f"Crafted {full_label(item)}, for {dollars(action.cost)}."
    return Outcome(paid(_gained(hero, item), action.cost), GEAR, text)


@move("Trade")
def trade(hero: GurpsHero, action: Trade, _: Dice) -> Outcome[GurpsHero]:
    item = item_from(action)
    given = [find_item(hero, target) for target in action.give]
    if not given:
        raise InvalidInput("Name what is given in the trade.")
    if len({old.id for old in given}) < len(given):
        raise InvalidInput("An item can be given only once.")
    character = hero.character
    for old in given:
        character = gurps.remove_row(character, old.id)
    text = f"Traded {', '.join(map(label, given))} for {full_label(item)}."
    return Outcome(_gained(replace(hero, character=character), item), GEAR, text)


@move("Sell")
def sell(hero: GurpsHero, action: Sell, _: Dice) -> Outcome[GurpsHero]:
    after, sold = _parted_with(hero, action.item, action.quantity)
    text = f"Sold {full_label(sold)} for {dollars(action.amount)}."
    return Outcome(enriched(after, action.amount), GEAR, text)


@move("Discard")
def discard(hero: GurpsHero, action: Discard, _: Dice) -> Outcome[GurpsHero]:
    after, gone = _parted_with(hero, action.item, action.quantity)
    return Outcome(after, GEAR, f"Discarded {full_label(gone)}.", "It leaves the list")


@move("Carry", role="routine")
def carry(hero: GurpsHero, action: Carry, _: Dice) -> Outcome[GurpsHero]:
    item = find_item(hero, action.item)
    after = with_row(
        hero, replace(item, carried=action.carried, equipped=action.carried or item.equipped)
    )
    load = after.figures.encumbrance
    effect = f"Encumbrance {load.name}, Move {load.move.value}, Dodge {load.dodge.value}"
    text = f"{'Took up' if action.carried else 'Stowed'} {label(item)}."
    return Outcome(after, ENCUMBRANCE, text, effect, (f"{effect}.",))


def _gained(hero: GurpsHero, item: gurps.Item) -> GurpsHero:
    require_quality_levels(item)
    return replace(hero, character=gurps.add_row(hero.character, item)[0])


def _parted_with(hero: GurpsHero, target: str, count: int | None) -> tuple[GurpsHero, gurps.Item]:
    """With no count, the whole stack goes. What a container held stays."""
    item = find_item(hero, target)
    if count is None or count == item.quantity:
        return replace(hero, character=gurps.remove_row(hero.character, item)), item
    if count > item.quantity:
        raise InvalidInput(f"There are only {item.quantity} of {item.name}.")
    after = with_row(hero, replace(item, quantity=item.quantity - count))
    return after, replace(item, quantity=count)


MOVES = (buy, find, craft, trade, sell, discard, carry)
