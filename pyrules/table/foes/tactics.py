"""What a foe does when the GM doesn't say."""

import re

from pyrules.gurps.combat import spells
from pyrules.gurps.combat.attacks import threat
from pyrules.gurps.combat.fighter import AttackMode, Fighter, Spell

# An attack from which less damage than this is to be expected is a caster's last resort.
FEEBLE = 2
MOST_DICE_OF_A_MISSILE = 3


def appeal(mode: AttackMode) -> float:
    """The harm that it does. But a weapon is carried to be used, and blunt teeth are for eating."""
    is_a_nibble = "bite" in mode.name.casefold() and mode.damage_type == "cr"
    return threat(mode) * (1.5 if mode.is_prominent else 0.5 if is_a_nibble else 1)


def _thrown(fighter: Fighter, spell: Spell) -> AttackMode | None:
    return next((one for one in fighter.attacks if one.owner == spell.id and one.energy), None)


def spell_of_choice(fighter: Fighter, weapon: AttackMode | None) -> Spell | None:
    """One that wounds, if it is known as well as the weapon; with no real weapon, any harm."""
    is_unarmed = weapon is None or threat(weapon) < FEEBLE

    def rank(spell: Spell) -> tuple[bool, bool, int, int]:
        wounds, is_played = _thrown(fighter, spell), spells.working_named(spell.name)
        return bool(wounds), bool(is_played), spell.level, usual_energy(fighter, spell)

    def will_do(spell: Spell) -> bool:
        if _thrown(fighter, spell):
            return is_unarmed or (weapon is not None and spell.level >= weapon.level)
        return is_unarmed and bool(spells.resisted_by(spell.casting))

    return max(filter(will_do, fighter.spells), key=rank, default=None)


def usual_energy(fighter: Fighter, spell: Spell) -> int:
    """Where the cost is in words: a missile of a few dice, or else the least that they name."""
    if (cost := spells.plain_cost(spell.casting.cost)) is not None:
        return cost
    if mode := _thrown(fighter, spell):
        return mode.energy * min(MOST_DICE_OF_A_MISSILE, max(1, fighter.fp // 4))
    least = re.search("[0-9]{1,3}", spell.casting.cost)
    return int(least[0]) if least else 1


def usual_cast(fighter: Fighter, spell: Spell | None) -> tuple[Spell, int] | None:
    """The spell and its energy, unless one is held already or it would take the last FP."""
    if spell is None or fighter.fight.has("spell held"):
        return None
    energy = usual_energy(fighter, spell)
    can_pay = spells.reduced(energy, spell.level, spell.casting) < fighter.fp_left
    return (spell, energy) if can_pay else None


def held_missile(fighter: Fighter) -> AttackMode | None:
    return next((one for one in fighter.attacks if spells.held_energy(fighter, one.owner)), None)
