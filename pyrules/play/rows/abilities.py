"""Skills, spells, traits and languages as people type them."""

from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Annotated, Any, Literal

from pyrules import gurps
from pyrules.base.fields import (
    Between,
    Label,
    Name,
    Note,
    Points,
    SignedPoints,
    folded,
)
from pyrules.base.records import structure
from pyrules.gurps.character import Fluency
from pyrules.gurps.numbers import fixed

Levels = Annotated[Decimal, Between(0, 10_000)]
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


CULTURE_COST, ALIEN_CULTURE_COST = 1, 2
CULTURE = "Cultural Familiarity"


NEW_SPELL = gurps.Skill(attribute="iq", difficulty="H", spell=True)


@dataclass(frozen=True)
class NewRow:
    """The fields of any row. Those that are given must suit `what`."""

    what: Literal["skill", "spell", "trait", "language", "culture"]
    name: Name
    attribute: Label | None = None
    difficulty: Label | None = None
    points: SignedPoints | None = None
    spell: bool | None = None
    per_level: SignedPoints | None = None
    levels: Decimal | None = None
    social: bool | None = None
    spoken: int | None = None
    written: int | None = None
    native: bool | None = None
    alien: bool | None = None
    notes: Note | None = None
    # A row from a GCS library, which brings its defaults, modifiers and bonuses.
    like: dict[str, Any] | None = None


@dataclass(frozen=True)
class _Culture:
    name: Name
    alien: bool = False
    points: Literal[1, 2] | None = None


def row_from(character: gurps.Character, action: NewRow) -> gurps.Row:
    aside = ("what", "like", "pay", "story")
    given = {k: v for k, v in vars(action).items() if v is not None and k not in aside}
    if action.what == "language":
        return language_from(structure(given, LanguageFields))
    if action.what == "culture":
        return _culture(structure(given, _Culture))
    if action.what == "trait":
        trait = trait_from(structure(given, TraitFields))
        if action.like is None:
            return trait
        like = structure(action.like, gurps.Trait)
        levels = like.levels if action.levels is None else trait.levels
        return replace(like, name=trait.name, levels=levels, parent="", container=False)
    if action.what == "spell":
        usual = {"attribute": NEW_SPELL.attribute, "difficulty": NEW_SPELL.difficulty}
        given = usual | given | {"spell": True}
    skill = skill_from(character, structure(given, SkillFields))
    if action.like is None:
        return skill
    return replace(
        structure(action.like, gurps.Skill), points=skill.points, parent="", container=False
    )


def _culture(given: _Culture) -> gurps.Trait:
    is_spelt_out = folded(given.name).startswith(CULTURE.lower())
    points = given.points or (ALIEN_CULTURE_COST if given.alien else CULTURE_COST)
    name = given.name if is_spelt_out else f"{CULTURE} ({given.name})"
    return gurps.Trait(name=name, points=Decimal(points))
