"""What follows from a knight's attributes: HP and FP, defences, and weapons' damage."""

from dataclasses import replace
from functools import lru_cache

from pyrules import gurps
from pyrules.engine.dice import Dice
from pyrules.engine.moves import Outcome, move
from pyrules.gurps import Explained, Part, damage
from pyrules.gurps.rules import INJURY
from pyrules.pendragon import stats
from pyrules.pendragon.knight import Knight
from pyrules.pendragon.rules import SKILLS
from pyrules.pendragon.stats import Stat
from pyrules.pendragon.tables import Arm
from pyrules.play import vitals
from pyrules.play.rolling.success import Rollable
from pyrules.play.vitals import SetCurrent

CHARGER = damage.Dice(2)


def as_character(knight: Knight) -> gurps.Character:
    """Enough of a GURPS character to have HP, FP and their thresholds."""
    strength, health = stats.attribute(knight, "ST"), stats.attribute(knight, "HT")
    return _character(strength, health, knight.hp_lost, knight.fp_lost)


@lru_cache(maxsize=16)
def _character(strength: int, health: int, hp_lost: int, fp_lost: int) -> gurps.Character:
    character = gurps.set_attribute(gurps.Character(), "ST", strength)
    character = gurps.set_attribute(character, "HT", health)
    character = gurps.set_current(character, "HP", strength - hp_lost)
    return gurps.set_current(character, "FP", health - fp_lost)


def pools(knight: Knight) -> list[gurps.Pool]:
    return list(gurps.figures(as_character(knight)).pools.values())


@move("Set HP or FP", role="routine")
def set_current(knight: Knight, action: SetCurrent, _: Dice) -> Outcome[Knight]:
    old = as_character(knight)
    new = vitals.with_current(old, action)
    hp_lost, fp_lost = (gurps.attribute(new, name).damage for name in ("HP", "FP"))
    return vitals.outcome(replace(knight, hp_lost=hp_lost, fp_lost=fp_lost), old, new, action.pool)


def defences(knight: Knight) -> list[Rollable]:
    quickness = (stats.attribute(knight, "DX") + stats.attribute(knight, "HT")) // 4
    dodge = Explained(quickness, (Part("(DX + HT) / 4", quickness, SKILLS),))
    dodge = dodge.plus("Dodge", 1, SKILLS)
    for pool in pools(knight):
        if pool.state and "dodge" in pool.state.halves:
            dodge = dodge.to(-(-int(dodge.value) // 2), f"halved: {pool.state.name}", INJURY)
    half = stats.level(knight, Stat("Shield", "skill")) // 2
    block = Explained(half, (Part("Shield / 2", half, SKILLS),)).plus("Block", 5, SKILLS)
    return [Rollable("Dodge", "Dodge", dodge), Rollable("Block", "Block", block)]


def damage_of(knight: Knight, arm: Arm) -> damage.Dice:
    strength = stats.attribute(knight, "ST")
    bases = {"swing": damage.swing(strength), "thrust": damage.thrust(strength), "2d": CHARGER}
    return bases[arm.basis].plus(arm.bonus)
