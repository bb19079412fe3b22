"""A character as a Fighter."""

import re
from collections.abc import Iterator
from dataclasses import replace

from pyrules.gurps.character import Character, Item, Trait
from pyrules.gurps.character.model import kept_with_it
from pyrules.gurps.combat.fight import DEFENCES, Defence
from pyrules.gurps.combat.fighter import Arm, Fighter, Guard, Layer
from pyrules.gurps.combat.nature import NamedTrait, Nature, nature_of
from pyrules.gurps.figures import Figures, figures
from pyrules.gurps.figures.bonuses import Granted
from pyrules.gurps.figures.defaults import name_and_specialization, tech_level_number
from pyrules.gurps.figures.weapons import WeaponFigure
from pyrules.gurps.picks import at_default

USUAL_TECH_LEVEL = 3
_UNARMED = ("boxing", "brawling", "karate", "judo", "sumo wrestling", "wrestling")
_FLEXIBLE = re.compile(r"(?<!not )(?<!non-)\b(flexible|tough skin)\b", re.IGNORECASE)
_SHIELD = re.compile(r"shield|buckler", re.IGNORECASE)
# How GCS words a Defence Bonus that it leaves out of the sheet's numbers.
_DEFENCE_BONUS = re.compile(r"dodge.*parry.*block|active defen[cs]es", re.IGNORECASE | re.DOTALL)


@kept_with_it
def fighter_of(character: Character) -> Fighter:
    """With no name, and in no fight."""
    known = figures(character)
    left = {key: int(pool.current) for key, pool in known.pools.items()}
    unhurt = known.steady(_unhurt)
    return replace(unhurt, hp_left=left.get("hp", unhurt.hp), fp_left=left.get("fp", unhurt.fp))


def _unhurt(known: Figures) -> Fighter:
    def score(key: str) -> int:
        return (
            int(known.attribute_values.value(key).value)
            if key in known.attribute_values.rows
            else 10
        )

    character = known.character
    aid = _levels(known, "first aid") or [
        int(one.level.value) for one in [at_default(character, "First Aid")] if one and one.level
    ]
    return Fighter(
        "",
        hp=score("hp"),
        hp_left=score("hp"),
        fp=score("fp"),
        fp_left=score("fp"),
        st=score("st"),
        ht=score("ht"),
        footing=max(score("dx"), *_levels(known, "acrobatics", "judo"), 0),
        first_aid=max(aid, default=None),
        tech_level=tech_level_number(character.tech_level or str(USUAL_TECH_LEVEL)),
        arms=tuple(map(_arm, known.weapons.values())),
        guards=tuple(_guards(known)),
        body=character.body,
        armour=_armour(known),
        nature=nature_from(known),
        situations=situations_of(known),
    )


def _levels(known: Figures, *names: str) -> list[int]:
    rows = known.character.skills
    named = (row for row in rows if name_and_specialization(row)[0].strip().casefold() in names)
    return [int(level.value) for row in named if (level := known.skill_book.figure(row).level)]


def nature_from(known: Figures) -> Nature:
    off = known.trait_costs.off
    return nature_of(
        NamedTrait(
            row.name,
            int(known.bonuses.trait_level(row)),
            (*(one.name for one in row.modifiers), row.notes),
        )
        for row in known.character.traits
        if row.id not in off
    )


def situations_of(known: Figures) -> dict[str, int]:
    return {
        when: int(bonus.value) for when, bonus in known.conditionals.items() if when and bonus.value
    }


def is_defence_bonus(situation: str) -> bool:
    return bool(_DEFENCE_BONUS.search(situation) and _SHIELD.search(situation))


def attack_name(weapon: WeaponFigure) -> str:
    return f"{weapon.name} ({weapon.usage or 'attack'})"


def _arm(weapon: WeaponFigure) -> Arm:
    row, damage = weapon.row, weapon.damage
    return Arm(
        row.id,
        attack_name(weapon),
        int(weapon.level.value),
        damage.dice,
        damage.type,
        damage.divisor,
        weapon.owner,
        weapon.shooting,
        "jet" in f"{row.accuracy} {row.rate_of_fire} {row.usage}".casefold(),
    )


def _guards(known: Figures) -> Iterator[Guard]:
    shield = _shield(known)
    yield Guard("dodge", int(known.dodge.value), shield=shield["dodge"])
    for weapon in known.weapons.values():
        key, owner = weapon.row.id, weapon.owner
        if weapon.block:
            yield Guard(
                "block", int(weapon.block.value), key, weapon.name, owner, shield=shield["block"]
            )
        if weapon.parry:
            is_bare = any(one.name.text.casefold() in _UNARMED for one in weapon.row.defaults)
            by_skill = (known.parries(weapon) if is_bare else {}) | {"": weapon.parry}
            name = weapon.usage if is_bare and owner not in known.items else weapon.name
            for skill, parry in by_skill.items():
                yield Guard(
                    "parry",
                    int(parry.value),
                    key,
                    name or weapon.name,
                    owner,
                    skill,
                    "F" in weapon.parry_note,
                    "U" in weapon.parry_note,
                    is_bare,
                    shield["parry"],
                )


def _is_shield(grant: Granted) -> bool:
    item = grant.owner
    if not isinstance(item, Item):
        return False
    blocks = any(weapon.block.strip("-– ").casefold() not in ("", "no") for weapon in item.weapons)
    return blocks or bool(_SHIELD.search(item.name))


def _by_owner(grants: Iterator[Granted]) -> dict[str, int]:
    amounts: dict[str, int] = {}
    for grant in grants:
        amounts[grant.owner.id] = amounts.get(grant.owner.id, 0) + int(grant.amount)
    return amounts


def _shield(known: Figures) -> dict[Defence, int]:
    """For each defence, the best shield's bonus less all that shields have added already."""
    situational = _by_owner(
        grant
        for grant in known.bonuses.candidates("conditional")
        if is_defence_bonus(grant.bonus.target)
        or (_DEFENCE_BONUS.search(grant.bonus.target) and _is_shield(grant))
    )
    missing = {}
    for defence in DEFENCES:
        grants = known.bonuses.candidates("attribute", defence)
        counted = _by_owner(one for one in grants if _is_shield(one) and one.amount > 0)
        missing[defence] = max((0, *counted.values(), *situational.values())) - sum(
            counted.values()
        )
    return missing


def _armour(known: Figures) -> dict[str, tuple[Layer, ...]]:
    sources = {grant.label: grant.owner for grant in known.bonuses.candidates("dr")}

    def layer(label: str, dr: int, against: str) -> Layer:
        owner = sources.get(label)
        words = [owner.notes] if isinstance(owner, Item) else []
        words += [one.name for one in owner.modifiers] if isinstance(owner, Item | Trait) else []
        return Layer(dr, against, any(map(_FLEXIBLE.search, words)), isinstance(owner, Item))

    return {
        spot.id: tuple(
            layer(part.label, int(part.amount), against)
            for against, dr in (("", spot.dr), *spot.against)
            for part in dr.parts
        )
        for spot in reversed(known.dr)
    }
