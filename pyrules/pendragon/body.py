"""What follows from a knight's attributes: HP and FP, defences, and weapons' damage."""

from pyrules import gurps
from pyrules.gurps import Explained, damage
from pyrules.gurps.combat.stat_block import bare_character
from pyrules.gurps.numbers import explain
from pyrules.pendragon import stats
from pyrules.pendragon.knight import Knight
from pyrules.pendragon.rules import COMBAT, SKILLS
from pyrules.pendragon.stats import Stat
from pyrules.pendragon.tables import Arm
from pyrules.play.rolling.success import Rollable

CHARGER = damage.DiceExpression(2)
UNBURDENED = 2


def hit_points(knight: Knight) -> int:
    return stats.attribute(knight, "ST") + knight.extra_hp


def as_character(knight: Knight) -> gurps.Character:
    health = stats.attribute(knight, "HT")
    return bare_character(hit_points(knight), health, knight.hp_lost, knight.fp_lost)


def pools(knight: Knight) -> list[gurps.Pool]:
    return list(gurps.figures(as_character(knight)).pools.values())


def quickness_from(dx: int, ht: int) -> int:
    """What Dodge and striking first rest on, for a knight and for his foes."""
    return (dx + ht) // 4


def quickness(knight: Knight) -> int:
    return quickness_from(stats.attribute(knight, "DX"), stats.attribute(knight, "HT"))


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


def damage_of(knight: Knight, arm: Arm) -> damage.DiceExpression:
    strength = stats.attribute(knight, "ST")
    bases = {"swing": damage.swing(strength), "thrust": damage.thrust(strength), "2d": CHARGER}
    return bases[arm.basis].plus(arm.bonus)
