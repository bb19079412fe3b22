"""What follows from a knight's attributes: HP and FP, defences, and weapons' damage."""

from dataclasses import replace

from pyrules import gurps
from pyrules.engine.dice import Dice
from pyrules.engine.moves import Outcome, move
from pyrules.gurps import Explained, damage
from pyrules.gurps.combat.stat_block import bare_character
from pyrules.gurps.numbers import explain
from pyrules.pendragon import stats
from pyrules.pendragon.knight import Knight
from pyrules.pendragon.rules import COMBAT, SKILLS
from pyrules.pendragon.stats import Stat
from pyrules.pendragon.tables import Arm
from pyrules.play import vitals
from pyrules.play.rolling.success import Rollable
from pyrules.play.vitals import SetCurrent

CHARGER = damage.Dice(2)
UNBURDENED = 2


def hit_points(knight: Knight) -> int:
    return stats.attribute(knight, "ST") + knight.extra_hp


def as_character(knight: Knight) -> gurps.Character:
    health = stats.attribute(knight, "HT")
    return bare_character(hit_points(knight), health, knight.hp_lost, knight.fp_lost)


def pools(knight: Knight) -> list[gurps.Pool]:
    return list(gurps.figures(as_character(knight)).pools.values())


@move("Set HP or FP", role="routine")
def set_current(knight: Knight, action: SetCurrent, _: Dice) -> Outcome[Knight]:
    old = as_character(knight)
    new = vitals.with_current(old, action)
    hp_lost, fp_lost = (gurps.attribute(new, name).damage for name in ("HP", "FP"))
    return vitals.outcome(replace(knight, hp_lost=hp_lost, fp_lost=fp_lost), old, new, action.pool)


def quickness(knight: Knight) -> int:
    return (stats.attribute(knight, "DX") + stats.attribute(knight, "HT")) // 4


def unhurt_dodge(knight: Knight) -> Explained:
    dodge = explain("(DX + HT) / 4", quickness(knight), SKILLS).plus("Dodge", 1, SKILLS)
    is_unburdened = not knight.armour and not knight.shield
    return dodge.plus("no armour or shield", UNBURDENED * is_unburdened, COMBAT)


def block(knight: Knight) -> Explained:
    half = stats.level(knight, Stat("Shield", "skill")) // 2
    return explain("Shield / 2", half, SKILLS).plus("Block", 5, SKILLS)


def defences(knight: Knight) -> list[Rollable]:
    dodge = gurps.figures(as_character(knight)).load.halved(unhurt_dodge(knight), "dodge")
    return [Rollable("Dodge", "Dodge", dodge), Rollable("Block", "Block", block(knight))]


def damage_of(knight: Knight, arm: Arm) -> damage.Dice:
    strength = stats.attribute(knight, "ST")
    bases = {"swing": damage.swing(strength), "thrust": damage.thrust(strength), "2d": CHARGER}
    return bases[arm.basis].plus(arm.bonus)
