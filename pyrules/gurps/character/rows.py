"""The rows of a sheet: traits, languages, skills, spells and items.

Every list is flat, and a row inside a container names it as `parent`. `source` is text that an
importer keeps for its own use: nothing here reads it.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, Literal

from pyrules.base.fields import Between
from pyrules.gurps.character.effects import (
    Bonus,
    Casting,
    Default,
    Kind,
    Modifier,
    Need,
    Picker,
    Quality,
    Weapon,
)
from pyrules.gurps.numbers import ZERO

Difficulty = Literal["E", "A", "H", "VH", "W"]
# A container that is bought as one thing, unlike a heading.
Bundle = Literal["", "race", "meta-trait"]
Aspect = Literal["spoken", "written"]

FLUENCY = ("None", "Broken", "Accented", "Native")
Fluency = Annotated[int, Between(0, len(FLUENCY) - 1)]


@dataclass(frozen=True)
class Trait:
    id: str = ""
    name: str = ""
    points: Decimal = ZERO
    per_level: Decimal = ZERO
    levels: Decimal = ZERO
    social: bool = False
    notes: str = ""
    parent: str = ""
    container: bool = False
    alternatives: bool = False  # a container whose contents can't be used together
    slots: int = 1  # how many of those alternatives can
    bundle: Bundle = ""
    disabled: bool = False
    can_level: bool = False  # for one that has levels although they cost nothing
    max_levels: Decimal = ZERO
    self_control: int = 0
    frequency: int = 0
    round_down: bool = False
    tags: tuple[str, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    bonuses: tuple[Bonus, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    needs: Need | None = None
    picker: Picker | None = None
    page: str = ""
    source: str = ""

    @property
    def levelled(self) -> bool:
        return not self.container and bool(self.can_level or self.per_level or self.levels)


@dataclass(frozen=True)
class Language:
    id: str = ""
    name: str = ""
    spoken: Fluency = 0
    written: Fluency = 0
    native: bool = False
    notes: str = ""
    parent: str = ""
    # A sheet may price these its own way, as for a hero with Language Talent.
    spoken_costs: tuple[int, ...] = (0, 1, 2, 3)
    written_costs: tuple[int, ...] = (0, 1, 2, 3)
    native_cost: int = -6
    other_cost: int = 0
    page: str = ""
    source: str = ""


@dataclass(frozen=True)
class Skill:
    """A skill, a technique or a spell."""

    id: str = ""
    name: str = ""
    attribute: str = "dx"
    difficulty: Difficulty = "A"
    points: int = 1
    spell: bool = False
    notes: str = ""
    parent: str = ""
    container: bool = False
    disabled: bool = False
    specialization: str = ""
    optional_specialization: str = ""
    specialization_implied: bool = False  # it isn't shown: "Shield" for "Shield (Shield)"
    bracket_in_name: bool = False  # a closing "(…)" that is no specialization
    tech_level: str | None = None
    encumbrance: int = 0  # how many times the encumbrance level counts against it
    defaults: tuple[Default, ...] = ()
    # The default that a sheet has chosen, an attribute's id or a skill's name. A skill with points
    # keeps to it, which also settles which of two skills rests on the other.
    leans_on: str = ""
    technique: Default | None = None
    limit: int | None = None  # how far over its skill a technique may go
    colleges: tuple[str, ...] = ()
    power_source: str = ""
    ritual_skill: str | None = None
    prerequisites: int = 0
    casting: Casting = Casting()
    tags: tuple[str, ...] = ()
    bonuses: tuple[Bonus, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    needs: Need | None = None
    picker: Picker | None = None
    page: str = ""
    source: str = ""


@dataclass(frozen=True)
class Item:
    id: str = ""
    name: str = ""
    price: Decimal = ZERO  # the list price, which is for Good quality
    kind: Kind = "plain"
    quality: Quality = "good"
    weight: Decimal = ZERO  # pounds
    quantity: int = 1
    signature: bool = False
    features: tuple[str, ...] = ()
    degraded: bool = False
    flaw: str = ""
    carried: bool = True
    equipped: bool = True
    notes: str = ""
    parent: str = ""
    taken_from: str = ""  # the container that it goes back into when they are together again
    container: bool = False
    level: Decimal = ZERO
    rated_strength: int = 0
    weightless_for_skills: bool = False
    tags: tuple[str, ...] = ()
    modifiers: tuple[Modifier, ...] = ()
    bonuses: tuple[Bonus, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    needs: Need | None = None
    picker: Picker | None = None
    page: str = ""
    source: str = ""


Row = Trait | Language | Skill | Item


@dataclass(frozen=True)
class Rows:
    """Rows of every kind that are on no sheet: a template's, or those still to choose from."""

    traits: tuple[Trait, ...] = ()
    languages: tuple[Language, ...] = ()
    skills: tuple[Skill, ...] = ()  # and spells
    items: tuple[Item, ...] = ()

    @classmethod
    def of(cls, rows: Iterable[Row]) -> "Rows":
        listed = tuple(rows)
        return cls(
            tuple(row for row in listed if isinstance(row, Trait)),
            tuple(row for row in listed if isinstance(row, Language)),
            tuple(row for row in listed if isinstance(row, Skill)),
            tuple(row for row in listed if isinstance(row, Item)),
        )

    @property
    def all(self) -> tuple[Row, ...]:
        return (*self.traits, *self.languages, *self.skills, *self.items)
