"""A sheet's rows as people type them, and finding a row again."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Annotated, Literal, NamedTuple

from pyrules import gurps
from pyrules.base.errors import Refusal
from pyrules.base.fields import (
    Amount,
    Between,
    Count,
    Label,
    Name,
    Note,
    Points,
    SignedPoints,
    folded,
)
from pyrules.base.lookup import find, matches
from pyrules.conan.adventurer import Adventurer
from pyrules.conan.tables import WEALTH_TRAITS
from pyrules.gurps.character import Fluency
from pyrules.gurps.numbers import fixed
from pyrules.gurps.rules import QUALITY

Levels = Annotated[Decimal, Between(0, 10_000)]
Small = Annotated[int, Between(0, 1000)]
Difficulty = Literal[gurps.Difficulty, "Easy", "Average", "Hard", "Very Hard", "Wildcard"]
DIFFICULTIES: dict[gurps.Difficulty, str] = {
    "E": "Easy",
    "A": "Average",
    "H": "Hard",
    "VH": "Very Hard",
    "W": "Wildcard",
}


@dataclass(frozen=True, kw_only=True)
class SkillFields:
    name: Name
    attribute: Label = "DX"
    difficulty: Difficulty = "A"
    points: Points = 1
    spell: bool = False
    notes: Note = ""


@dataclass(frozen=True, kw_only=True)
class TraitFields:
    name: Name
    points: SignedPoints = 0
    per_level: SignedPoints = 0
    levels: Levels | None = None
    social: bool = False
    notes: Note = ""


@dataclass(frozen=True, kw_only=True)
class LanguageFields:
    name: Name
    spoken: Fluency | None = None
    written: Fluency | None = None
    native: bool = False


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


def difficulty_code(given: Difficulty) -> gurps.Difficulty:
    return next(code for code, word in DIFFICULTIES.items() if given in (code, word))


def skill_from(character: gurps.Character, given: SkillFields) -> gurps.Skill:
    return gurps.Skill(
        name=given.name,
        attribute=gurps.attribute(character, given.attribute).id,
        difficulty=difficulty_code(given.difficulty),
        points=given.points,
        spell=given.spell,
        notes=given.notes,
    )


def trait_from(given: TraitFields) -> gurps.Trait:
    first_level = Decimal(1 if given.per_level else 0)
    return gurps.Trait(
        name=given.name,
        points=Decimal(given.points),
        per_level=Decimal(given.per_level),
        levels=first_level if given.levels is None else fixed(given.levels),
        social=given.social,
        notes=given.notes,
    )


def language_from(given: LanguageFields) -> gurps.Language:
    unsaid = len(gurps.FLUENCY) - 1 if given.native else 0
    spoken, written = (
        unsaid if level is None else level for level in (given.spoken, given.written)
    )
    return free_if_native(
        gurps.Language(name=given.name, spoken=spoken, written=written, native=given.native)
    )


def free_if_native(language: gurps.Language) -> gurps.Language:
    """A mother tongue costs nothing as it is typed in, even one that the hero can't write."""
    if not language.native or language.source:
        return language
    return replace(language, native_cost=-(language.spoken + language.written))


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


class Named(NamedTuple):
    id: str
    name: str
    row: gurps.Attribute | gurps.Row


def abilities(hero: Adventurer) -> list[Named]:
    """Everything that points are spent on."""
    known = hero.figures
    return [
        *(Named(key, a.name, a.row) for key, a in known.attributes.items() if not a.hidden),
        *(
            Named(row.id, gurps.full_name(row), row)
            for row in (*hero.character.skills, *hero.character.spells)
            if not row.container
        ),
        *(Named(row.id, row.name, row) for row in hero.character.traits if not row.container),
        *(Named(row.id, row.name, row) for row in hero.character.languages),
    ]


def find_ability(hero: Adventurer, target: str) -> Named:
    # Offers ask by id, once for every row, so that way must not list them all.
    row = gurps.find_row(hero.character, target)
    if isinstance(row, gurps.Attribute):
        return Named(row.id, hero.figures.attributes[row.id].name, row)
    if isinstance(row, gurps.Language) or (isinstance(row, gurps.Trait) and not row.container):
        return Named(row.id, row.name, row)
    if isinstance(row, gurps.Skill) and not row.container:
        return Named(row.id, gurps.full_name(row), row)
    rows = abilities(hero)
    if not matches(rows, target):
        # "Riding" will do for "Riding (Horse)", and "Basic Speed" for "Speed".
        short = [row._replace(name=head(row.name)) for row in rows]
        if matches(short, wanted := folded(target).removeprefix("basic ")):
            return find_ability(hero, find(short, wanted, "ability").id)
    return find(rows, target, "attribute, skill, trait or language")


def find_item(hero: Adventurer, target: str) -> gurps.Item:
    return find(hero.character.items, target, "item")


def head(name: str) -> str:
    """A name without its particulars: "status" of "Status 2 (Kushite noble)"."""
    return re.split(r"\s*(?:[(\[:,;/]|\s[-+−–—]|\s\d)", folded(name))[0]


def is_wealth(trait_name: str) -> bool:
    """Sheets spell it "Wealth (Comfortable)", "Comfortable" or "Comfortable Wealth"."""
    return head(trait_name).removesuffix(" wealth") in map(folded, WEALTH_TRAITS)


def label(item: gurps.Item) -> str:
    return item.name if item.quantity == 1 else f"{item.quantity} × {item.name}"


def full_label(item: gurps.Item) -> str:
    """With its quality, unless that is Good."""
    return label(item) if item.quality == "good" else f"{label(item)} ({item.quality.title()})"
