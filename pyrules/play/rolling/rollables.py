"""Everything that a GURPS hero can roll: what is on the sheet, and any skill at its default."""

from collections.abc import Iterator
from dataclasses import replace

from pyrules import gurps
from pyrules.base.errors import InvalidInput, RowRefusal
from pyrules.base.fields import folded
from pyrules.base.lookup import find, matches
from pyrules.gurps.character.attributes import SENSES, abbreviated
from pyrules.gurps.combat import turns
from pyrules.gurps.combat.from_character import attack_name, nature_from
from pyrules.gurps.combat.rules import DEFAULTS, FRIGHT
from pyrules.gurps.numbers import explain
from pyrules.gurps.rolls import RollModifier, modifiers
from pyrules.gurps.rules import ATTRIBUTES, TRAITS
from pyrules.play.rolling.success import Rollable
from pyrules.play.rows.finding import abilities
from pyrules.play.rows.names import head
from pyrules.play.state import GurpsHero

DODGE, FRIGHT_CHECK = "dodge", "fright_check"
FRIGHT_CHECK_NAME = "Fright Check"
COMBAT_REFLEXES = 2
_SENSES = {row.id: row.name for row in SENSES}
_SHAKEN = ("dx", "iq", "will", "per", *_SENSES)


def rollables(hero: GurpsHero) -> Iterator[Rollable]:
    known = hero.figures
    for key, attribute in known.attributes.items():
        if not attribute.hidden and key != FRIGHT_CHECK:
            unasked = tiredness(known) if key == "st" else _shock(hero, key)
            about = ("Per",) if key in _SENSES else ("resist",) * (key in ("will", "ht"))
            yield Rollable(
                key,
                attribute.name,
                attribute.value,
                modifiers=unasked,
                may_resist=key == "will" and bool(unasked),
                about=about,
            )
    if DODGE not in known.attributes:
        yield Rollable(DODGE, "Dodge", known.dodge)
    for weapon in known.weapons.values():
        yield from weapon_rolls(weapon, _shock(hero, "dx"))
    for skill in (known.skills | known.spells).values():
        if skill.level:
            yield _skill_roll(hero, skill.row, skill.name, skill.level)
    for key, trait in known.traits.items():
        if trait.enabled and trait.row.self_control:
            level = explain("Self-control", trait.row.self_control, TRAITS)
            yield Rollable(key, f"Resist {trait.name}", level)
    yield from unlisted_rolls(hero)


def unlisted_rolls(hero: GurpsHero) -> Iterator[Rollable]:
    """The Fright Check, and the senses that the sheet has no row for, which are Per (B358)."""
    known = hero.figures
    yield fright_check(known)
    per = known.attributes["per"].value.value if "per" in known.attributes else 10
    for key, name in _SENSES.items():
        if key not in known.attributes:
            level = explain("Per", per, ATTRIBUTES, known.bonuses.on_attribute(key, TRAITS))
            yield Rollable(key, name, level, modifiers=_shock(hero, key), about=("Per",))


def _shock(hero: GurpsHero, attribute: str) -> tuple[RollModifier, ...]:
    turn = hero.fight.turn
    return modifiers(turns.shock(turn)) if turn.shock and attribute.lower() in _SHAKEN else ()


def tiredness(known: gurps.Figures, strength: int | None = None) -> tuple[RollModifier, ...]:
    """What fatigue takes from a roll against ST (B426)."""
    whole = known.attributes["st"].value.value if strength is None else strength
    halved = known.load.halved(gurps.Explained(whole), "st")
    return tuple(RollModifier(part.label, int(part.amount)) for part in halved.parts)


def _skill_roll(hero: GurpsHero, row: gurps.Skill, name: str, level: gurps.Explained) -> Rollable:
    about = (head(name), row.attribute)
    return Rollable(row.id or name, name, level, modifiers=_shock(hero, row.attribute), about=about)


def weapon_rolls(
    weapon: gurps.WeaponFigure, shock: tuple[RollModifier, ...] = ()
) -> Iterator[Rollable]:
    key, name, damage = weapon.row.id, attack_name(weapon), weapon.damage
    about = ("DX", "attack", "ranged" if weapon.shooting else "melee")
    yield Rollable(
        key,
        name,
        weapon.level,
        damage.dice,
        damage.type,
        damage.divisor,
        use="attack",
        modifiers=shock,
        about=about,
    )
    if parry := weapon.parry:
        yield Rollable(f"{key}:parry", f"Parry with {name}", parry, use="parry", about=("Parry",))
    if block := weapon.block:
        title = f"Block with {weapon.name}"
        yield Rollable(f"{key}:block", title, block, use="block", about=("Block",))


def fright_check(known: gurps.Figures) -> Rollable:
    """The two traits that help count once, whether or not their rows say so."""
    if FRIGHT_CHECK in known.attributes:
        level = known.attributes[FRIGHT_CHECK].value
    else:
        will = known.attributes["will"].value.value if "will" in known.attributes else 10
        level = explain("Will", will, FRIGHT, known.bonuses.on_attribute(FRIGHT_CHECK, FRIGHT))
    nature = nature_from(known)
    counted = " ".join(one.label for one in known.bonuses.on_attribute(FRIGHT_CHECK, FRIGHT))
    helps = {
        "Combat Reflexes": COMBAT_REFLEXES * nature.combat_reflexes,
        "Fearlessness": nature.fearlessness,
    }
    for trait, bonus in helps.items():
        if trait.casefold() not in counted.casefold():
            level = level.plus(trait, bonus, FRIGHT)
    return Rollable(FRIGHT_CHECK, FRIGHT_CHECK_NAME, level, is_fright_check=True, about=("Fright",))


def untrained(hero: GurpsHero, skill: gurps.Skill, name: str = "") -> Rollable:
    """A skill that the hero lacks, at its best default (B173)."""
    skill, name = replace(skill, id="", points=0), name or gurps.full_name(skill)
    level = hero.figures.skill_book.untrained(skill)
    if level is None:
        raise RowRefusal(DEFAULTS, name, "has no default that this hero can use.")
    return _skill_roll(hero, skill, f"{name} (default)", level)


def find_rollable(hero: GurpsHero, target: str) -> Rollable:
    if found := next((what for what in rollables(hero) if what.id == target), None):
        return found
    every = list(rollables(hero))
    target = target if matches(every, target) else abbreviated(target)
    if not matches(every, target):
        # "Riding" will do for "Riding (Horse)", and "Spear" for a spear's first attack.
        short = [replace(what, name=head(what.name)) for what in every]
        if found_short := matches(short, wanted := folded(target).removeprefix("basic ")):
            weapons = hero.figures.weapons
            owners = {weapons[one.id].owner if one.id in weapons else one.id for one in found_short}
            first = found_short[0] if len(owners) == 1 else find(short, wanted, "roll")
            return find(every, first.id, "roll")
        if unrollable := matches(abilities(hero), target):
            raise InvalidInput(f"{unrollable[0].name} has no level to roll against.")
        if lacked := gurps.picks.at_default(hero.character, target):
            return untrained(hero, lacked.row, lacked.name)
    return find(every, target, "attribute, skill, defence or weapon")
