"""A knight's fights: the campaign's simpler procedure, over GURPS's wounds."""

from dataclasses import dataclass, replace
from typing import Annotated

from pyrules import gurps
from pyrules.base.errors import InvalidInput
from pyrules.base.fields import Between, Target
from pyrules.base.wording import changed_lines, percent
from pyrules.engine.dice import Dice
from pyrules.engine.document_state import CLOSED
from pyrules.engine.journal import Entry
from pyrules.engine.moves import NoFields, Outcome, move
from pyrules.gurps.combat import attacks, turns
from pyrules.gurps.combat import rules as gurps_rules
from pyrules.gurps.combat.aftermath import after_a_change
from pyrules.gurps.combat.fighter import Fighter
from pyrules.gurps.combat.nature import NamedTrait, Nature, nature_of
from pyrules.gurps.combat.stat_block import StatBlock, fighter_from
from pyrules.pendragon import body, rolling, stats
from pyrules.pendragon.glory import laid_to_rest
from pyrules.pendragon.knight import Knight
from pyrules.pendragon.rules import COMBAT
from pyrules.pendragon.stats import Stat
from pyrules.play import vitals
from pyrules.play.fighting.hero import COMMON
from pyrules.play.fighting.host import Host
from pyrules.play.fighting.telling import state_changes
from pyrules.play.rolling.damage import roll_damage
from pyrules.play.rolling.success import Roll, TheirRoll, TheirValue, noting, roll_of, rolled
from pyrules.play.rolling.switches import Modified

LANCE, HORSEMANSHIP = Stat("Lance", "skill"), Stat("Horsemanship", "skill")
QUICK_REFLEXES = 2
# What an attack does to a common foe.
AGAINST_A_COMMON_FOE = {
    "critical success": "A common foe falls before he strikes.",
    "success": "A common foe falls, but still strikes.",
    "critical failure": "A fumble: the GM consults the fumble table.",
}
Small = Annotated[int, Between(0, 1000)]


def nature(knight: Knight) -> Nature:
    return nature_of(NamedTrait(one.name) for one in knight.advantages)


def as_fighter(knight: Knight) -> Fighter:
    block = StatBlock(
        knight.name,
        body.hit_points(knight),
        st=stats.attribute(knight, "ST"),
        dx=stats.attribute(knight, "DX"),
        ht=stats.attribute(knight, "HT"),
        dr=knight.armour,
        dodge=int(body.unhurt_dodge(knight).value),
        block=int(body.block(knight).value) if knight.shield else None,
        is_simple=True,
    )
    fighter = fighter_from(block, knight.fight, knight.hp_lost, knight.fp_lost)
    aid = stats.level(knight, Stat("First Aid", "skill"))
    return replace(fighter, nature=nature(knight), first_aid=aid, situations=knight.house.modifiers)


def with_fighter(knight: Knight, fighter: Fighter) -> Knight:
    hp_lost, fp_lost = fighter.hp - fighter.hp_left, fighter.fp - fighter.fp_left
    after = replace(knight, hp_lost=hp_lost, fp_lost=fp_lost, fight=fighter.fight)
    return laid_to_rest(after)[0] if after.phase == CLOSED else after


HOST = Host(as_fighter, with_fighter)
CITES = dict.fromkeys(
    (gurps_rules.TURNS, gurps_rules.MANOEUVRES, gurps_rules.DEFENCES, gurps_rules.WOUNDS), COMBAT
)


@dataclass(frozen=True)
class Arm:
    dr: Small | None = None
    shield: bool | None = None
    extra_hp: Small | None = None


@dataclass(frozen=True)
class Attack(Modified):
    target: Target


@dataclass(frozen=True)
class Joust(Modified):
    against: TheirValue
    their_roll: TheirRoll | None = None


def _arms(knight: Knight) -> dict[str, object]:
    return {
        "DR": knight.armour,
        "Shield": "yes" if knight.shield else "no",
        "Extra HP": knight.extra_hp,
    }


@move("Arm")
def arm(knight: Knight, action: Arm, _: Dice) -> Outcome[Knight]:
    if action == Arm():
        raise InvalidInput("Give his armour's DR, whether he has a shield, or his extra HP.")
    after = replace(
        knight,
        armour=knight.armour if action.dr is None else action.dr,
        shield=knight.shield if action.shield is None else action.shield,
        extra_hp=knight.extra_hp if action.extra_hp is None else action.extra_hp,
    )
    text = f"Armed: DR {after.armour}, {'a' if after.shield else 'no'} shield."
    changes = changed_lines(_arms(knight), _arms(after))
    return Outcome(after, COMBAT, text, ", ".join(changes) or "No change", changes)


@move("Set HP or FP", role="routine")
def set_current(knight: Knight, action: vitals.SetCurrent, _: Dice) -> Outcome[Knight]:
    old = body.as_character(knight)
    new = vitals.with_current(old, action)
    hp_lost, fp_lost = (gurps.attribute(new, name).damage for name in ("HP", "FP"))
    after = replace(knight, hp_lost=hp_lost, fp_lost=fp_lost)
    after = replace(after, fight=after_a_change(as_fighter(after)).fight)
    return vitals.outcome(after, old, new, action.pool)


@move("Attack", role="routine")
def attack(knight: Knight, action: Attack, dice: Dice) -> Outcome[Knight]:
    """A roll of the weapon's skill that also begins the round, as a knight strikes first."""
    stat, before = stats.find_stat(knight, action.target), as_fighter(knight)
    fighter = turns.on_the_attack(before, "attack", "").with_turn(attacks_left=0)
    what = replace(rolling.rollable(knight, stat), modifiers=attacks.close_quarters(fighter))
    roll = Roll(stat.id, modifier=action.modifier, switches=action.switches)
    outcome = rolled(with_fighter(knight, fighter), what, roll, dice, fighter.situations)
    outcome = replace(outcome, rule=COMBAT, effect=f"{percent(outcome.chance or 0)} to hit")
    return noting(rolling.checking(struck(outcome), stat), *state_changes(before, fighter))


def struck(outcome: Outcome[Knight]) -> Outcome[Knight]:
    return noting(outcome, AGAINST_A_COMMON_FOE.get(outcome.result, ""))


@move("Joust", role="routine")
def joust(knight: Knight, action: Joust, dice: Dice) -> Outcome[Knight]:
    turns.require_able(as_fighter(knight))
    contest = Roll(
        LANCE.id,
        action.against,
        action.their_roll,
        modifier=action.modifier,
        switches=action.switches,
    )
    outcome = rolled(
        knight, rolling.rollable(knight, LANCE), contest, dice, as_fighter(knight).situations
    )
    return rolling.checking(tilted(replace(outcome, rule=COMBAT)), LANCE)


def tilted(outcome: Outcome[Knight]) -> Outcome[Knight]:
    contest = roll_of(outcome).contest
    loser = {"won": "The other rolls", "lost": "Roll"}.get(contest.verdict if contest else "")
    return noting(outcome, f"{loser} {HORSEMANSHIP.name} to keep the saddle." if loser else "")


def roll_called_for(entry: Entry) -> Stat | None:
    """What the knight rolls next, because of that move."""
    contest = entry.roll.contest if entry.roll and entry.do == joust.verb else None
    return HORSEMANSHIP if contest and contest.verdict == "lost" else None


@move("Who strikes first", role="routine")
def roll_initiative(knight: Knight, _: NoFields, dice: Dice) -> Outcome[Knight]:
    bonus = body.quickness(knight) + QUICK_REFLEXES * nature(knight).combat_reflexes
    total = dice.throw() + bonus
    text = f"Who strikes first: {total - bonus} + {bonus} = {total}. The higher does."
    return Outcome(knight, COMBAT, text, f"3d+{bonus}", total=total)


MOVES = (
    *(HOST.lend(one, cites=CITES) for one in COMMON),
    *(replace(one, cites=CITES) for one in (attack, joust)),
    *(arm, roll_initiative, roll_damage),
)
