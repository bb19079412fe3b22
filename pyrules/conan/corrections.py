"""The GM's overrides. They obey no rule, and the journal flags each one."""

from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Annotated, Any

from pyrules import gurps
from pyrules.base.errors import InvalidInput
from pyrules.base.fields import Amount, Between, Label, Name, Note, Points, SignedPoints, Target
from pyrules.base.lookup import find
from pyrules.base.wording import dollars, figure
from pyrules.conan import rows
from pyrules.conan.advancement import NewRow, row_from
from pyrules.conan.adventurer import Adventurer, Origin, settled
from pyrules.conan.creation import Score
from pyrules.engine.dice import Dice
from pyrules.engine.moves import MoveFunction, Outcome
from pyrules.engine.rules import CORRECTIONS
from pyrules.gurps.character import Fluency
from pyrules.gurps.numbers import fixed

MOST_DETAILS = 12
Cost = Annotated[Decimal, Between(-1_000_000, 1_000_000)]


@dataclass(frozen=True)
class SetAttribute:
    target: Target
    value: Score


@dataclass(frozen=True)
class SetTotals:
    money: Amount | None = None
    earned: SignedPoints | None = None
    reclaimed: Points | None = None


@dataclass(frozen=True)
class RemoveRow:
    target: Target


@dataclass(frozen=True)
class EditRow:
    """The fields that are given must be the row's own."""

    target: Target
    name: Name | None = None
    notes: Note | None = None
    specialization: Label | None = None
    attribute: Name | None = None
    difficulty: rows.Difficulty | None = None
    points: Cost | None = None
    per_level: Cost | None = None
    levels: rows.Levels | None = None
    social: bool | None = None
    disabled: bool | None = None
    spoken: Fluency | None = None
    written: Fluency | None = None
    native: bool | None = None


@dataclass(frozen=True)
class EditItem:
    item: Target
    name: Name | None = None
    notes: Note | None = None
    price: Amount | None = None
    kind: gurps.Kind | None = None
    quality: gurps.Quality | None = None
    weight: Amount | None = None
    quantity: Points | None = None
    signature: bool | None = None
    features: tuple[Name, ...] | None = None
    degraded: bool | None = None
    flaw: Label | None = None
    equipped: bool | None = None
    # These add to what the item has, or with `disarm` take its place.
    attacks: tuple[rows.Attack, ...] = ()
    dr: rows.Small = 0
    covers: tuple[Name, ...] = ()
    defence_bonus: rows.Small = 0
    disarm: bool = False


@dataclass(frozen=True)
class UpdateSheet:
    """A newer GCS sheet of the same hero."""

    name: Name
    character: gurps.Character = gurps.Character()
    unspent: Decimal = Decimal(0)
    origin: Origin = Origin()


def _corrected(old: Adventurer, character: gurps.Character, text: str) -> Outcome[Adventurer]:
    lines = gurps.differences(old.character, character)
    if len(lines) > MOST_DETAILS:
        lines[MOST_DETAILS:] = [f"…and {len(lines) - MOST_DETAILS} more."]
    after = replace(old, character=character)
    return Outcome(after, CORRECTIONS, text, details=tuple(lines), correction=True)


def set_attribute(hero: Adventurer, action: SetAttribute, _: Dice) -> Outcome[Adventurer]:
    name = hero.figures.attributes[gurps.attribute(hero.character, action.target).id].name
    character = gurps.set_attribute(hero.character, action.target, action.value)
    return _corrected(hero, character, f"Set {name} to {figure(action.value)}.")


def set_totals(hero: Adventurer, action: SetTotals, _: Dice) -> Outcome[Adventurer]:
    after = replace(
        hero,
        money=hero.money if action.money is None else fixed(action.money),
        earned=hero.earned if action.earned is None else Decimal(action.earned),
        reclaimed=hero.reclaimed if action.reclaimed is None else action.reclaimed,
    )
    old, new = _totals(hero), _totals(after)
    details = tuple(f"{name}: {old[name]} → {new[name]}" for name in old if old[name] != new[name])
    return Outcome(after, CORRECTIONS, "Corrected the totals.", details=details, correction=True)


def _totals(hero: Adventurer) -> dict[str, str]:
    return {
        "Money": dollars(hero.money),
        "Earned points": figure(hero.earned),
        "Reclaimed points": figure(hero.reclaimed),
    }


def add_row(hero: Adventurer, action: NewRow, _: Dice) -> Outcome[Adventurer]:
    character, row = gurps.add_row(hero.character, row_from(hero.character, action))
    return _corrected(hero, character, f"Added {row.name}.")


def add_item(hero: Adventurer, action: rows.ItemFields, _: Dice) -> Outcome[Adventurer]:
    character, item = gurps.add_row(hero.character, rows.item_from(action))
    rows.require_quality_levels(item)
    return _corrected(hero, character, f"Added {rows.full_label(item)}.")


def remove_row(hero: Adventurer, action: RemoveRow, _: Dice) -> Outcome[Adventurer]:
    row: gurps.Row = find(hero.character.rows, action.target, "row")
    return _corrected(hero, gurps.remove_row(hero.character, row), f"Removed {row.name}.")


def edit_row(hero: Adventurer, action: EditRow, _: Dice) -> Outcome[Adventurer]:
    found = rows.find_ability(hero, action.target)
    row: Any = found.row
    given = _given(action, "target")
    if isinstance(row, gurps.Attribute):
        raise InvalidInput(f"{found.name} is an attribute: set its value instead.")
    if foreign := [name for name in given if not hasattr(row, name)]:
        raise InvalidInput(f"{found.name} has no field {foreign[0]}.")
    if action.attribute:
        given["attribute"] = gurps.attribute(hero.character, action.attribute).id
    if action.difficulty:
        given["difficulty"] = rows.difficulty_code(action.difficulty)
    if isinstance(row, gurps.Skill) and action.points is not None:
        if action.points < 0 or action.points != int(action.points):
            raise InvalidInput("A skill's points are a whole number, 0 or more.")
        given["points"] = int(action.points)
    new = replace(row, **given)
    if isinstance(row, gurps.Language) and replace(new, name=row.name, notes=row.notes) != row:
        new = rows.free_if_native(new)
    character = gurps.replace_row(hero.character, new)
    return _corrected(hero, character, f"Corrected {found.name}.")


def edit_item(hero: Adventurer, action: EditItem, _: Dice) -> Outcome[Adventurer]:
    old = rows.find_item(hero, action.item)
    item = replace(
        old, **_given(action, "item", "attacks", "dr", "covers", "defence_bonus", "disarm")
    )
    if action.disarm:
        item = replace(item, weapons=(), bonuses=())
    item = rows.armed(item, action.attacks, action.dr, action.covers, action.defence_bonus)
    rows.require_quality_levels(item)
    return _corrected(hero, gurps.replace_row(hero.character, item), f"Corrected {old.name}.")


def _given(action: object, *aside: str) -> dict[str, Any]:
    return {
        name: fixed(value) if isinstance(value, Decimal) else value
        for name, value in vars(action).items()
        if value is not None and name not in aside
    }


def update_sheet(hero: Adventurer, action: UpdateSheet, _: Dice) -> Outcome[Adventurer]:
    # Ids given out since the sheet left must not be given again: the journal's undo names them.
    ids_used = max(hero.character.ids_used, action.character.ids_used)
    character = replace(action.character, ids_used=ids_used)
    character = settled(replace(hero, character=character)).character
    outcome = _corrected(hero, character, "Updated from a GCS sheet.")
    # GCS has one pool of unspent points, and the reclaimed ones went out in it.
    reclaimed = max(0, min(hero.reclaimed, int(action.unspent)))
    after = replace(
        outcome.state,
        name=action.name,
        origin=action.origin,
        reclaimed=reclaimed,
        earned=action.unspent - reclaimed,
    )
    return replace(outcome, state=after)


MOVES: tuple[MoveFunction, ...] = (
    *(set_attribute, set_totals, add_row, add_item, remove_row, edit_row, edit_item),
    update_sheet,
)
