"""Skills, spells, traits and languages as people type them."""

from dataclasses import dataclass, fields, replace
from decimal import Decimal
from functools import partial
from typing import Annotated, Literal

from pyrules import gurps
from pyrules.base.errors import InvalidInput
from pyrules.base.fields import (
    Between,
    Label,
    Modifier,
    Name,
    Note,
    Points,
    SignedPoints,
    folded,
)
from pyrules.base.records import structure
from pyrules.gurps import picks
from pyrules.gurps.character import Fluency
from pyrules.gurps.editing.blanks import blanks_in
from pyrules.gurps.figures.defaults import name_and_specialization
from pyrules.gurps.numbers import fixed
from pyrules.gurps.picks.notation import parse_bonuses, parse_defaults
from pyrules.play.rows.copying import Filling, Like, given_or, missing, row_like, with_words

Ability = gurps.Skill | gurps.Trait | gurps.Language
Levels = Annotated[Decimal, Between(0, 10_000)]
Difficulty = Literal[gurps.Difficulty, "Easy", "Average", "Hard", "Very Hard", "Wildcard"]
DIFFICULTIES: dict[gurps.Difficulty, str] = {
    "E": "Easy",
    "A": "Average",
    "H": "Hard",
    "VH": "Very Hard",
    "W": "Wildcard",
}


# 0 for none, and 1 for an urge that can never be resisted.
SelfControl = Annotated[int, Between(0, 15)]
NATIVE = len(gurps.FLUENCY) - 1
SELF_CONTROL_NUMBERS = (6, 9, 12, 15)
LoadPenalty = Annotated[int, Between(0, 9)]


@dataclass(frozen=True, kw_only=True)
class SkillFields:
    name: Name | None = None
    attribute: Label | None = None
    difficulty: Difficulty | None = None
    points: Points | None = None
    spell: bool = False
    notes: Note = ""
    specialization: Label = ""
    defaults: Label = ""
    bonuses: Note = ""
    load_penalty: LoadPenalty = 0  # times the encumbrance level
    technique_of: Label = ""  # "Broadsword-4"
    limit: Modifier | None = None  # how far over that skill a technique may go
    casting: gurps.Casting = gurps.Casting()
    like: Like = None
    blanks: tuple[Filling, ...] = ()


@dataclass(frozen=True, kw_only=True)
class TraitFields:
    name: Name | None = None
    points: SignedPoints | None = None
    per_level: SignedPoints | None = None
    levels: Levels | None = None
    social: bool = False
    notes: Note = ""
    bonuses: Note = ""
    self_control: SelfControl | None = None
    like: Like = None
    blanks: tuple[Filling, ...] = ()


@dataclass(frozen=True, kw_only=True)
class LanguageFields:
    name: Name
    spoken: Fluency | None = None
    written: Fluency | None = None
    native: bool | None = None


def difficulty_code(given: Difficulty) -> gurps.Difficulty:
    return next(code for code, word in DIFFICULTIES.items() if given in (code, word))


def skill_from(character: gurps.Character, given: SkillFields) -> gurps.Skill:
    what = "spell" if given.spell else "skill"
    like = row_like(given.like, gurps.Skill, partial(picks.skill_named, spell=given.spell), what)
    if like and not isinstance(given.like, str):
        skill = replace(like, points=given_or(given.points, 1), parent="", container=False)
        detail = given.specialization or skill.specialization
        return with_words(replace(skill, specialization=detail), given.blanks)
    usual = like or gurps.Skill()
    detail = name_and_specialization(gurps.Skill(name=str(given.like or "").strip()))[1]
    skill = gurps.Skill(
        name=given.name or usual.name or missing("name"),
        attribute=gurps.attribute(character, given.attribute or usual.attribute).id,
        difficulty=difficulty_code(given.difficulty or usual.difficulty),
        points=given_or(given.points, usual.points),
        spell=given.spell,
        notes=given.notes,
        specialization=given.specialization or ("" if given.name else detail),
        defaults=parse_defaults(given.defaults),
        bonuses=parse_bonuses(given.bonuses),
        encumbrance=given.load_penalty,
        technique=next(iter(parse_defaults(given.technique_of)), None),
        limit=given.limit if given.technique_of else None,
        casting=given.casting,
    )
    if like and like.technique and not skill.technique and blanks_in(like):
        # A technique's skill is its specialization, however it is given.
        words = skill.specialization or next((one.words for one in given.blanks), "")
        skill = replace(skill, specialization=words or name_and_specialization(skill)[1])
        if not skill.specialization:
            raise InvalidInput(f"Say which skill {like.name} is for.")
    return picks.with_rules(skill, character, like)


def trait_from(character: gurps.Character, given: TraitFields) -> gurps.Trait:
    like = row_like(given.like, gurps.Trait, picks.trait_named, "trait")
    if like and not isinstance(given.like, str):
        trait = replace(like, name=given.name or like.name, parent="", container=False)
        levels = fixed(given_or(given.levels, like.levels))
        trait = replace(trait, levels=levels, notes=given.notes or like.notes)
    else:
        usual = like or gurps.Trait()
        per_level = Decimal(given_or(given.per_level, int(usual.per_level)))
        trait = gurps.Trait(
            name=given.name or _pick_name(given.like, usual) or missing("name"),
            points=Decimal(given_or(given.points, int(usual.points))),
            per_level=per_level,
            levels=fixed(given_or(given.levels, Decimal(1 if per_level else 0))),
            max_levels=usual.max_levels,
            social=given.social,
            notes=given.notes,
            bonuses=parse_bonuses(given.bonuses),
        )
        trait = picks.with_rules(trait, character, like)
    trait = replace(trait, self_control=given_or(given.self_control, trait.self_control))
    return with_words(trait, given.blanks)


def _pick_name(like: str | None, pick: gurps.Trait) -> str:
    """ "Reputation (Pirates)" keeps its brackets."""
    typed = " ".join((like or "").split())
    return pick.name if folded(typed) in folded(pick.name) else typed


def language_from(given: LanguageFields) -> gurps.Language:
    """With no levels given, one that is said to be no mother tongue has the least there is."""
    unsaid = NATIVE if given.native else 0
    is_least = given.native is False and given.written is None
    spoken, written = (
        given_or(given.spoken, 1 if is_least else unsaid),
        given_or(given.written, unsaid),
    )
    return free_if_native(
        gurps.Language(name=given.name, spoken=spoken, written=written, native=bool(given.native))
    )


def free_if_native(language: gurps.Language) -> gurps.Language:
    """A mother tongue costs nothing as it is typed in, even one that the hero can't write."""
    if not language.native or language.source:
        return language
    return replace(language, native_cost=-(language.spoken + language.written))


CULTURE_COST, ALIEN_CULTURE_COST = 1, 2
CULTURE = "Cultural Familiarity"


NEW_SPELL = gurps.Skill(attribute="iq", difficulty="H", spell=True)


RowKind = Literal["skill", "spell", "trait", "language", "culture"]


@dataclass(frozen=True)
class NewRow:
    """The fields of any row. Those that are given must suit `what`."""

    what: RowKind | None = None
    name: Name | None = None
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
    specialization: Label | None = None
    defaults: Label | None = None
    bonuses: Note | None = None
    load_penalty: int | None = None
    technique_of: Label | None = None
    limit: int | None = None
    casting: dict[str, Label] | None = None
    self_control: int | None = None
    like: Like = None
    blanks: tuple[dict[str, str], ...] | None = None

    @property
    def kind(self) -> RowKind:
        """A pick's name says what it is."""
        if self.what or not isinstance(self.like, str):
            return self.what or missing("what")
        if picks.trait_named(self.like):
            return "trait"
        is_spell = picks.skill_named(self.like, spell=True) and not picks.skill_named(self.like)
        return "spell" if is_spell else "skill"


@dataclass(frozen=True)
class _Culture:
    name: Name
    alien: bool = False
    points: Literal[1, 2] | None = None


def row_from(character: gurps.Character, action: NewRow) -> Ability:
    own = {field.name for field in fields(NewRow)} - {"what"}
    given = {key: value for key, value in vars(action).items() if value is not None and key in own}
    if action.kind == "language":
        return language_from(structure(given, LanguageFields))
    if action.kind == "culture":
        return _culture(structure(given, _Culture))
    if action.kind == "trait":
        return trait_from(character, structure(given, TraitFields))
    if action.kind == "spell":
        usual = {"attribute": NEW_SPELL.attribute, "difficulty": NEW_SPELL.difficulty}
        given = usual | given | {"spell": True}
    return skill_from(character, structure(given, SkillFields))


def _culture(given: _Culture) -> gurps.Trait:
    is_spelt_out = folded(given.name).startswith(CULTURE.lower())
    points = given.points or (ALIEN_CULTURE_COST if given.alien else CULTURE_COST)
    name = given.name if is_spelt_out else f"{CULTURE} ({given.name})"
    return gurps.Trait(name=name, points=Decimal(points))
