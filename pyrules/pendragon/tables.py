"""The lists that the campaign plays by. The reference prints its tables from these."""

from dataclasses import dataclass
from typing import Literal, get_args

from pyrules.base.fields import Modifier, Name

Attribute = Literal["ST", "DX", "IQ", "HT"]
ATTRIBUTE_NAMES: tuple[Attribute, ...] = get_args(Attribute)
ATTRIBUTE_COSTS = {"ST": 1, "DX": 2, "IQ": 2, "HT": 1}


@dataclass(frozen=True)
class SkillKind:
    """`default` and `first` are offsets from the attribute; with no attribute, plain levels."""

    name: Name
    attribute: Attribute | None
    default: Modifier | None
    first: Modifier


def _group(
    attribute: Attribute | None, default: int | None, first: int, names: str
) -> list[SkillKind]:
    return [SkillKind(name, attribute, default, first) for name in names.split(", ")]


AWARENESS_SKILL = "Awareness"
READ_SKILLS = _group(None, None, 15, "Read (Glyphs), Read (Latin), Read (Ogham), Read (Runes)")
OTHER_INSTRUMENT = SkillKind("Play (any other instrument)", "IQ", None, 0)
RULED_SKILLS = [
    *_group("IQ", -5, 1, "Recognize, Religion, Romance, Stewardship, Tourney"),
    *_group("HT", -4, 2, "Singing, Swimming"),
]
COMBAT_SKILLS = [
    *_group("DX", -4, 2, "Dagger, Spear, Axe, Crossbow, Great Spear, Javelin, Mace"),
    *_group("DX", -5, 1, "Horsemanship, Lance, Shield, Sword, Bow, Great Axe"),
    *_group("IQ", -5, 1, "Battle"),
]
SKILL_KINDS = [
    *_group("IQ", 0, 1, AWARENESS_SKILL),
    *_group("IQ", -4, 2, "Courtesy, First Aid"),
    *_group("IQ", -5, 1, "Hunting, Faerie Lore, Falconry, Folk Lore, Gaming, Heraldry"),
    *_group("IQ", -5, 1, "Intrigue, Orate"),
    *_group("IQ", -6, 0, "Compose, Play (Harp)"),
    *_group("DX", -5, 1, "Boating, Dancing"),
    *_group("HT", -3, 1, "Flirting"),
    *COMBAT_SKILLS,
    *RULED_SKILLS,
    *READ_SKILLS,
]


@dataclass(frozen=True)
class KnightlyWeapon:
    skill: str
    basis: Literal["swing", "thrust", "2d"]
    bonus: int
    wound: str


ARMS = (
    KnightlyWeapon("Sword", "swing", 1, "cut"),
    KnightlyWeapon("Lance", "2d", 3, "imp"),
    KnightlyWeapon("Dagger", "swing", -2, "cut"),
    KnightlyWeapon("Axe", "swing", 2, "cut"),
    KnightlyWeapon("Great Axe", "swing", 3, "cut"),
    KnightlyWeapon("Mace", "swing", 3, "cr"),
    KnightlyWeapon("Spear", "thrust", 2, "imp"),
    KnightlyWeapon("Great Spear", "thrust", 3, "imp"),
    KnightlyWeapon("Bow", "thrust", 3, "imp"),
    KnightlyWeapon("Javelin", "thrust", 1, "imp"),
    KnightlyWeapon("Crossbow", "thrust", 4, "imp"),
)

TRAIT_PAIRS = (
    ("Chaste", "Lustful"),
    ("Energetic", "Lazy"),
    ("Forgiving", "Vengeful"),
    ("Generous", "Selfish"),
    ("Honest", "Deceitful"),
    ("Just", "Arbitrary"),
    ("Merciful", "Cruel"),
    ("Modest", "Proud"),
    ("Pious", "Worldly"),
    ("Prudent", "Reckless"),
    ("Temperate", "Indulgent"),
    ("Trusting", "Suspicious"),
    ("Valorous", "Cowardly"),
)
TRAIT_NAMES = tuple(side for pair in TRAIT_PAIRS for side in pair)
PAIR_SUM = 20
HIGHEST_TRAIT = 19
CHIVALRIC_TRAITS = ("Energetic", "Generous", "Just", "Merciful", "Modest", "Valorous")
RELIGIOUS_TRAIT_LEVEL = 16

STANDARD_PASSION = 15
# For a knight who is typed in without them. Hate is rolled on 3d6, so it gets a middling throw.
USUAL_PASSIONS = {
    **dict.fromkeys(("Homage (Liege)", "Love (Family)", "Hospitality", "Honor"), STANDARD_PASSION),
    "Hate (Saxons)": 10,
}
PASSIONS = tuple(USUAL_PASSIONS)

Religion = Literal["Roman Christian", "British Christian", "Pagan"]
RELIGIONS: dict[Religion, tuple[str, ...]] = {
    "Roman Christian": ("Chaste", "Forgiving", "Merciful", "Modest", "Temperate"),
    "British Christian": ("Chaste", "Energetic", "Generous", "Modest", "Temperate"),
    "Pagan": ("Generous", "Energetic", "Honest", "Lustful", "Proud"),
}

Mark = Literal["/", "X", "*"]
# Weakest first.
MARKS: tuple[Mark, ...] = get_args(Mark)
MARK_SIGNS = {"/": "/", "X": "X", "*": "✳"}
MARK_GLORY = {"/": 1, "X": 2, "*": 2}
