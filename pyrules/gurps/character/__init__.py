"""What was chosen for a character. Levels, prices and totals follow from it, in `figures`."""

from pyrules.gurps.character.attributes import STANDARD_NAMES, Attribute, Definition, Threshold
from pyrules.gurps.character.body import HUMANOID, Location
from pyrules.gurps.character.model import Adjustment, Character, QualityPrice
from pyrules.gurps.character.rows import (
    FLUENCY,
    Aspect,
    Difficulty,
    Fluency,
    Item,
    Language,
    Row,
    Rows,
    Skill,
    Trait,
)

__all__ = [
    "FLUENCY",
    "HUMANOID",
    "STANDARD_NAMES",
    "Adjustment",
    "Aspect",
    "Attribute",
    "Character",
    "Definition",
    "Difficulty",
    "Fluency",
    "Item",
    "Language",
    "Location",
    "QualityPrice",
    "Row",
    "Rows",
    "Skill",
    "Threshold",
    "Trait",
]
