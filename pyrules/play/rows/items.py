"""Gear as people type it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Annotated

from pyrules import gurps
from pyrules.base.errors import Refusal
from pyrules.base.fields import (
    Amount,
    Between,
    Count,
    Label,
    Name,
    Note,
)
from pyrules.gurps.numbers import fixed
from pyrules.gurps.rules import QUALITY

Small = Annotated[int, Between(0, 1000)]


@dataclass(frozen=True)
class Attack:
    damage: Name
    skill: Label = ""
    range: Label = ""


@dataclass(frozen=True, kw_only=True)
class ItemFields:
    name: Name
    price: Amount = Decimal(0)
    kind: gurps.Kind = "plain"
    quality: gurps.Quality = "good"
    weight: Amount = Decimal(0)
    quantity: Count = 1
    signature: bool = False
    notes: Note = ""
    attacks: tuple[Attack, ...] = ()
    dr: Small = 0
    covers: tuple[Name, ...] = ()
    defence_bonus: Small = 0
    # A row from a GCS library, which brings its weapons and bonuses.
    like: gurps.Item | None = None


def item_from(given: ItemFields) -> gurps.Item:
    item = replace(
        given.like or gurps.Item(),
        parent="",
        name=given.name,
        price=fixed(given.price),
        kind=given.kind,
        quality=given.quality,
        weight=fixed(given.weight),
        quantity=given.quantity,
        signature=given.signature,
    )
    item = armed(item, given.attacks, given.dr, given.covers, given.defence_bonus)
    return replace(item, notes=given.notes or item.notes)


def armed(
    item: gurps.Item, attacks: Iterable[Attack], dr: int, covers: tuple[str, ...], shield: int
) -> gurps.Item:
    """The item with these added to what it has. An attack with no skill uses the one before's."""
    weapons, bonuses, skill = list(item.weapons), item.bonuses, ""
    for attack in attacks:
        skill = attack.skill or skill
        weapons.append(gurps.simple_weapon(skill, attack.damage, range=attack.range))
    if dr:
        bonuses += gurps.simple_armour(dr, covers or ("torso",))
    if shield:
        bonuses += gurps.simple_shield(shield)
        weapons.append(gurps.simple_weapon("Shield", "thr cr", "Bash"))
    return replace(item, weapons=tuple(weapons), bonuses=bonuses)


def require_quality_levels(item: gurps.Item) -> None:
    if item.kind == "plain" and item.quality != "good":
        raise Refusal(QUALITY, f"Plain gear has no quality levels: say what kind {item.name} is.")
