"""Short lists of common gear, skills, spells and traits, each a row with its rules.

They save typing and limit nothing. A group's own GCS libraries add to them in the app.
"""

from pyrules.gurps.picks.by_name import (
    at_default,
    item_named,
    skill_named,
    trait_named,
    with_rules,
)
from pyrules.gurps.picks.gear import GEAR
from pyrules.gurps.picks.skills import SKILLS, TECHNIQUES
from pyrules.gurps.picks.spells import SPELLS
from pyrules.gurps.picks.traits import TRAITS

__all__ = [
    "GEAR",
    "SKILLS",
    "SPELLS",
    "TECHNIQUES",
    "TRAITS",
    "at_default",
    "item_named",
    "skill_named",
    "trait_named",
    "with_rules",
]
