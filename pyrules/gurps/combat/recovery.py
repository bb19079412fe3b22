"""Fatigue, and getting FP and HP back (B424, B426)."""

from dataclasses import replace

from pyrules.gurps.combat.fighter import Fighter
from pyrules.gurps.combat.nature import Nature
from pyrules.gurps.damage import DiceExpression
from pyrules.gurps.rolls import RollModifier

MINUTES_AN_FP, MINUTES_IF_FIT = 10, 5
BOTCHED_FIRST_AID = 2
# What First Aid adds to 1d, by the highest TL at which it does.
FIRST_AID_ADDS = {1: -4, 3: -3, 5: -2, 7: -1, 8: 0}


def fitness(nature: Nature) -> RollModifier:
    return RollModifier("Very Fit" if nature.fitness > 1 else "Fit", nature.fitness)


def hp_for_fatigue(fp_left: int, lost: int) -> int:
    """Each FP lost below zero costs an HP too."""
    return max(0, lost - max(0, fp_left))


def fatigued(fighter: Fighter, lost: int) -> Fighter:
    hp_left = fighter.hp_left - hp_for_fatigue(fighter.fp_left, lost)
    return replace(fighter, fp_left=fighter.fp_left - lost, hp_left=hp_left)


def _lost_fp(fighter: Fighter) -> tuple[int, int]:
    """Those that come back at the quicker rate, and the rest."""
    lost = fighter.fp - fighter.fp_left
    slow = min(lost, fighter.fight.spell_fatigue) if fighter.nature.fitness else lost
    return lost - slow, slow


def minutes_to_recover(fighter: Fighter) -> int:
    quick, slow = _lost_fp(fighter)
    return quick * MINUTES_IF_FIT + slow * MINUTES_AN_FP


def rested(fighter: Fighter, minutes: int) -> Fighter:
    quick, slow = _lost_fp(fighter)
    quickly = min(quick, minutes // MINUTES_IF_FIT)
    slowly = min(slow, (minutes - quickly * MINUTES_IF_FIT) // MINUTES_AN_FP)
    after = replace(fighter, fp_left=fighter.fp_left + quickly + slowly)
    return after.with_fight(spell_fatigue=min(fighter.fight.spell_fatigue, slow - slowly))


def first_aid_dice(tech_level: int) -> DiceExpression:
    return DiceExpression(
        add=next((add for tl, add in FIRST_AID_ADDS.items() if tech_level <= tl), 1)
    )


def healed(fighter: Fighter, points: int) -> Fighter:
    gained = points * max(1, fighter.hp // 10)
    return replace(fighter, hp_left=min(fighter.hp, fighter.hp_left + gained))
