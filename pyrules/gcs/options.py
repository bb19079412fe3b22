"""The parts of a sheet's profile and settings that change its numbers."""

from pyrules.base.files import Json
from pyrules.gcs.original import Original
from pyrules.gcs.patching import present
from pyrules.gurps import Character

# GCS's usual ones. Left out, these would hide every note, modifier and tooltip.
DISPLAY = {
    "user_description_display": "tooltip",
    "modifiers_display": "inline",
    "notes_display": "inline",
    "skill_level_adj_display": "tooltip",
    "show_spell_adj": True,
}


def read_options(original: Original) -> Character:
    """A character with nothing else on it."""
    profile, settings = original.sheet.entry("profile"), original.settings
    return Character(
        unarmed=False,
        size=profile.integer("SM"),
        tech_level=profile.text("tech_level"),
        progression=settings.key("damage_progression") or Character.progression,
        dice_from_adds=settings.flag("use_modifying_dice_plus_adds"),
        multiplicative_modifiers=settings.flag("use_multiplicative_modifiers"),
        half_stat_defaults=settings.flag("use_half_stat_defaults"),
    )


def write_options(character: Character) -> Json:
    return {
        "profile": present(SM=character.size, tech_level=character.tech_level),
        "settings": present(
            damage_progression=character.progression,
            use_modifying_dice_plus_adds=character.dice_from_adds,
            use_multiplicative_modifiers=character.multiplicative_modifiers,
            use_half_stat_defaults=character.half_stat_defaults,
        ),
    }
