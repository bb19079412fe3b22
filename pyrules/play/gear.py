"""How gear comes and goes for money or in play: buying, selling, finding, trading, crafting."""

from dataclasses import dataclass, replace
from decimal import Decimal

from pyrules import gurps
from pyrules.base.errors import InvalidInput, Refusal
from pyrules.base.fields import Amount, Count, Target
from pyrules.base.wording import changed_lines, dollars, figure
from pyrules.engine.dice import Dice
from pyrules.engine.moves import Outcome, move
from pyrules.gurps.editing import gaining
from pyrules.gurps.rules import ENCUMBRANCE, TEMPLATES
from pyrules.play.money import enriched, paid
from pyrules.play.rows.copying import missing
from pyrules.play.rows.finding import find_item
from pyrules.play.rows.items import ItemFields, item_from, require_quality_levels
from pyrules.play.rows.names import full_label, label
from pyrules.play.rules import GEAR, MONEY
from pyrules.play.state import GurpsHero, with_row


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


@dataclass(frozen=True)
class Wear:
    item: Target
    worn: bool = True


@move("Buy")
def buy(hero: GurpsHero, action: ItemFields, _: Dice) -> Outcome[GurpsHero]:
    if action.price is None and action.like is None:
        missing("price")
    item = item_from(action)
    cost = gurps.price_of(item, hero.character.quality_prices) * item.quantity
    after = paid(gained(hero, item), cost)
    text = f"Bought {full_label(item)} for {dollars(cost)}."
    effect = f"{dollars(cost)}, leaving {dollars(after.money)}"
    return Outcome(after, MONEY, text, effect, arrival_notes(after))


@move("Find", grantable=True)
def find(hero: GurpsHero, action: ItemFields, _: Dice) -> Outcome[GurpsHero]:
    item = item_from(action)
    after = gained(hero, item)
    return Outcome(after, GEAR, f"Found {full_label(item)}.", details=arrival_notes(after))


@move("Craft")
def craft(hero: GurpsHero, action: Craft, _: Dice) -> Outcome[GurpsHero]:
    item = item_from(action)
    text = f"Crafted {full_label(item)}, for {dollars(action.cost)}."
    after = paid(gained(hero, item), action.cost)
    return Outcome(after, GEAR, text, details=arrival_notes(after))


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
        require_some(old)
        _require_own(hero, old)
        character = gurps.remove_row(character, old.id)
    text = f"Traded {', '.join(map(label, given))} for {full_label(item)}."
    after = gained(replace(hero, character=character), item)
    return Outcome(after, GEAR, text, details=arrival_notes(after))


@move("Sell")
def sell(hero: GurpsHero, action: Sell, _: Dice) -> Outcome[GurpsHero]:
    require_some(find_item(hero, action.item))
    _require_own(hero, find_item(hero, action.item))
    after, sold = parted_with(hero, action.item, action.quantity)
    text = f"Sold {full_label(sold)} for {dollars(action.amount)}."
    return Outcome(enriched(after, action.amount), GEAR, text)


@move("Discard")
def discard(hero: GurpsHero, action: Discard, _: Dice) -> Outcome[GurpsHero]:
    after, gone = parted_with(hero, action.item, action.quantity)
    text = (
        f"Discarded {full_label(gone)}." if gone.quantity else f"Struck {gone.name} off the list."
    )
    return Outcome(after, GEAR, text, "It leaves the list")


@move("Carry", role="routine")
def carry(hero: GurpsHero, action: Carry, _: Dice) -> Outcome[GurpsHero]:
    item = find_item(hero, action.item)
    after = replace(hero, character=gaining.carried(hero.character, item, action.carried))
    load = after.figures.encumbrance
    effect = f"Encumbrance {load.name}, Move {load.move.value}, Dodge {load.dodge.value}"
    text = f"{'Took up' if action.carried else 'Stowed'} {label(item)}."
    return Outcome(after, ENCUMBRANCE, text, effect, (f"{effect}.", *overload(after)))


@move("Wear", role="routine")
def wear(hero: GurpsHero, action: Wear, _: Dice) -> Outcome[GurpsHero]:
    item = find_item(hero, action.item)
    if action.worn:
        require_some(item)
    after = replace(hero, character=gaining.worn(hero.character, item, action.worn))
    on, off = ("Readied", "Put away") if is_held(item) else ("Put on", "Took off")
    changes = changed_lines(_guard(hero), _guard(after))
    text = f"{on if action.worn else off} {item.name}."
    return Outcome(after, GEAR, text, "; ".join(changes[:2]), (*changes, *overload(after)))


def is_held(item: gurps.Item) -> bool:
    return bool(item.weapons)


def _guard(hero: GurpsHero) -> dict[str, str]:
    known = hero.figures
    return {f"{spot.name} DR": str(spot) for spot in known.dr} | {"Dodge": str(known.dodge.value)}


def overload(hero: GurpsHero) -> tuple[str, ...]:
    """A warning, which forbids nothing."""
    known = hero.figures
    if not known.overloaded:
        return ()
    pounds, most = figure(known.carried.value), figure(known.encumbrances[-1].limit)
    return (f"{pounds} lb is over 10 × Basic Lift ({most} lb): too much to carry in a fight.",)


def arrival_notes(hero: GurpsHero) -> tuple[str, ...]:
    """What to say of the item that has just been added."""
    item = hero.character.items[-1]
    like = gaining.worn_like(hero.character, item) if not item.equipped else ()
    spare = (f"It is carried, not worn: {like[0].name} is on.",) if like else ()
    return (*spare, *overload(hero))


def require_some(item: gurps.Item) -> None:
    if item.quantity < 1:
        raise Refusal(GEAR, f"There is no {item.name} left.")


def _require_own(hero: GurpsHero, item: gurps.Item) -> None:
    if hero.building and item.id not in hero.building.gifts:
        raise Refusal(TEMPLATES, f"{item.name} is paid for only at Finish. Until then, remove it.")


def gained(hero: GurpsHero, item: gurps.Item) -> GurpsHero:
    require_quality_levels(item)
    character, item = gurps.gain(hero.character, item)
    if not hero.building:
        return replace(hero, character=character)
    worth = gurps.price_of(item, character.quality_prices) * item.quantity
    building = replace(hero.building, gifts=hero.building.gifts | {item.id: worth})
    return replace(hero, character=character, building=building)


def parted_with(hero: GurpsHero, target: str, count: int | None) -> tuple[GurpsHero, gurps.Item]:
    """With no count, the whole stack goes. What a container held stays."""
    item = find_item(hero, target)
    if count is None or count == item.quantity:
        return replace(hero, character=gurps.remove_row(hero.character, item)), item
    if count > item.quantity:
        raise InvalidInput(f"There are only {item.quantity} of {item.name}.")
    after = with_row(hero, replace(item, quantity=item.quantity - count))
    return after, replace(item, quantity=count)


MOVES = (buy, find, craft, trade, sell, discard, carry, wear)
