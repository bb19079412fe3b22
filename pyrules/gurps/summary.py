"""A character's numbers as plain JSON data."""

from pyrules.base.files import Json
from pyrules.base.wording import plain
from pyrules.gurps.character import Character
from pyrules.gurps.figures import figures
from pyrules.gurps.figures.skills import SkillFigure
from pyrules.gurps.figures.weapons import WeaponFigure


def sheet(character: Character) -> Json:
    """Containers of traits and skills are left out, so that no point is listed twice."""
    known = figures(character)
    return {
        "attributes": {
            a.name: plain(a.value.value) for a in known.attributes.values() if a.standard
        },
        "derived": {
            "thrust": str(known.thrust),
            "swing": str(known.swing),
            "dodge": plain(known.encumbrances[0].dodge.value),
            "move": plain(known.encumbrances[0].move.value),
            "basic_lift": plain(known.basic_lift.value),
            "carried": plain(known.carried.value),
            "encumbrance": known.encumbrance.level,
            "overloaded": known.overloaded,
            "current": {pool.name: plain(pool.current) for pool in known.pools.values()},
            "dr": {spot.id: plain(spot.dr.value) for spot in known.dr},
        },
        "skills": _skills(known.skills),
        "spells": _skills(known.spells),
        "traits": [
            {
                "id": key,
                "name": trait.name,
                "points": plain(trait.points.value),
                "levels": plain(trait.row.levels),
                "enabled": trait.enabled,
            }
            for key, trait in known.traits.items()
            if not trait.row.container
        ],
        "languages": [
            {
                "id": key,
                "name": language.name,
                "spoken": language.row.spoken,
                "written": language.row.written,
                "native": language.row.native,
                "points": plain(language.points.value),
            }
            for key, language in known.languages.items()
        ],
        "items": [
            {
                "id": key,
                "name": item.name,
                "price": plain(item.price.value),
                "kind": item.row.kind,
                "quality": item.row.quality,
                "features": list(item.row.features),
                "degraded": item.row.degraded,
                "signature": item.row.signature,
                "quantity": item.row.quantity,
                "weight": plain(item.weight.value),
                "carried": item.row.carried,
                "worn": item.row.carried and item.row.equipped,
            }
            for key, item in known.items.items()
        ],
        "weapons": [_weapon(weapon) for weapon in known.weapons.values()],
        "unmet": [
            {"id": row.id, "name": row.name, "needs": row.needs} for row in known.unmet.values()
        ],
    }


def _skills(skills: dict[str, SkillFigure]) -> list[Json]:
    return [
        {
            "id": key,
            "name": skill.name,
            "level": plain(skill.level.value) if skill.level else None,
            "points": skill.points,
        }
        for key, skill in skills.items()
        if not skill.row.container
    ]


def _weapon(weapon: WeaponFigure) -> Json:
    return {
        "id": weapon.row.id,
        "name": weapon.name,
        "usage": weapon.usage,
        "level": plain(weapon.level.value),
        "damage": weapon.damage.text,
        "parry": plain(weapon.parry.value) if weapon.parry else None,
        "block": plain(weapon.block.value) if weapon.block else None,
    }
