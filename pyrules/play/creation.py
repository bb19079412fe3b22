"""A hero made by hand, from plain data."""

from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Annotated

from pyrules import gurps
from pyrules.base.errors import InvalidInput, Refusal
from pyrules.base.fields import Amount, Between, Name, Note, Points
from pyrules.base.files import Json
from pyrules.base.records import structure
from pyrules.gurps.character.model import require_room
from pyrules.gurps.numbers import fixed
from pyrules.play.rows.abilities import (
    LanguageFields,
    SkillFields,
    TraitFields,
    language_from,
    skill_from,
    trait_from,
)
from pyrules.play.rows.copying import missing
from pyrules.play.rows.items import ItemFields, item_from, require_quality_levels
from pyrules.play.state import UNNAMED, Building, H

Score = Annotated[Decimal, Between(0, 100_000)]


@dataclass(frozen=True)
class Given:
    name: Name = UNNAMED
    notes: Note = ""
    attributes: dict[Name, Score] = field(default_factory=dict)
    money: Amount = Decimal(0)
    earned: Points = 0
    skills: tuple[SkillFields, ...] = ()
    spells: tuple[SkillFields, ...] = ()
    traits: tuple[TraitFields, ...] = ()
    languages: tuple[LanguageFields, ...] = ()
    items: tuple[ItemFields, ...] = ()
    building: bool = False


def create(kind: type[H], data: Json) -> H:
    require_room(sum(len(rows) for rows in data.values() if isinstance(rows, list | tuple)))
    given = structure(data, Given)
    character = gurps.Character()
    wanted = {gurps.attribute(character, name).id: n for name, n in given.attributes.items()}
    # In the sheet's order, so that ST is set before HP, which rests on it.
    for key in gurps.STANDARD_NAMES:
        if key in wanted:
            character = gurps.set_attribute(character, key, wanted[key])
    for name in ("skills", "spells", "traits", "items"):
        for n, row in enumerate(getattr(given, name), 1):
            if not (row.name or row.like):
                missing(name, f"#{n}", "name")
    items = [item_from(item) for item in given.items]
    try:
        for item in items:
            require_quality_levels(item)
    except Refusal as refusal:
        raise InvalidInput(str(refusal)) from None
    for skill in (*given.skills, *(replace(spell, spell=True) for spell in given.spells)):
        character, _ = gurps.add_row(character, skill_from(character, skill))
    every: list[gurps.Row] = [
        *(trait_from(character, trait) for trait in given.traits),
        *map(language_from, given.languages),
        *items,
    ]
    for row in every:
        character, _ = gurps.gain(character, row)
    return kind(
        name=given.name,
        notes=given.notes,
        character=character,
        money=fixed(given.money),
        earned=Decimal(given.earned),
        building=Building() if given.building else None,
    )
