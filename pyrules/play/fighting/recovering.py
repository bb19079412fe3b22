"""Rest, First Aid and a night's sleep."""

from dataclasses import dataclass, replace
from typing import Annotated, Any

from pyrules.base.errors import InvalidInput, Refusal
from pyrules.base.fields import Between
from pyrules.base.wording import counted
from pyrules.engine.dice import Dice, TotalOf
from pyrules.engine.moves import Outcome, move
from pyrules.gurps import rolls
from pyrules.gurps.combat import aftermath, recovery
from pyrules.gurps.combat.fight import Turn
from pyrules.gurps.combat.fighter import Fighter
from pyrules.gurps.combat.rules import RECOVERY
from pyrules.gurps.rolls import Target
from pyrules.play.fighting.telling import pool_changes, state_changes
from pyrules.play.rolling.success import TheirValue, attempted, noting
from pyrules.play.rolling.switches import Modified, chosen


@dataclass(frozen=True)
class Rest:
    minutes: Annotated[int, Between(1, 1_000_000)]


@dataclass(frozen=True)
class FirstAid(Modified):
    # The level and TL of whoever gives it; else the patient's own.
    skill: TheirValue | None = None
    tech_level: Annotated[int, Between(0, 20)] | None = None
    healing_dice: Annotated[Any, TotalOf(1)] | None = None


def _require_alive(fighter: Fighter) -> None:
    if "dead" in fighter.fight.conditions:
        raise Refusal(RECOVERY, f"{fighter.name} is dead.")


@move("Rest", role="routine")
def rest(fighter: Fighter, action: Rest, _: Dice) -> Outcome[Fighter]:
    _require_alive(fighter)
    after = recovery.rested(fighter, action.minutes)
    change = " ".join(pool_changes(fighter, after)) or "No FP came back."
    return Outcome(
        after, RECOVERY, f"Rested {counted(action.minutes, 'minute')}. {change}", change.rstrip(".")
    )


@move("First Aid", role="routine")
def first_aid(fighter: Fighter, action: FirstAid, dice: Dice) -> Outcome[Fighter]:
    _require_alive(fighter)
    level = fighter.first_aid if action.skill is None else action.skill
    if level is None:
        raise InvalidInput("Give the First Aid skill of whoever tends the wounds.")
    if fighter.hp_left >= fighter.hp:
        raise Refusal(RECOVERY, f"{fighter.name} has no wound to tend.")
    target = Target("first_aid", "First Aid", level).plus(*chosen(action, fighter.situations))
    outcome, after = attempted(fighter, target, dice, RECOVERY), fighter
    healing = recovery.first_aid_dice(
        fighter.tech_level if action.tech_level is None else action.tech_level
    )
    lines = []
    if rolls.succeeded(outcome.result):
        is_best = outcome.result == "critical success"
        face = healing.sides if is_best else action.healing_dice or sum(dice.aside(1))
        after = recovery.healed(fighter, max(1, face + healing.add))
        lines.append(f"Heals {healing}: {'the most' if is_best else f'rolled {face}'}.")
    elif outcome.result == "critical failure":
        after = replace(fighter, hp_left=fighter.hp_left - recovery.BOTCHED_FIRST_AID)
    after = aftermath.facing_death(fighter, after)
    changes = (*pool_changes(fighter, after), *state_changes(fighter, after))
    return noting(replace(outcome, state=after), *lines, *changes)


@move("Sleep the night", role="routine")
def sleep(fighter: Fighter, action: Modified, dice: Dice) -> Outcome[Fighter]:
    """All FP come back, and a day's rest may heal."""
    _require_alive(fighter)
    after = replace(fighter, fp_left=fighter.fp).with_fight(
        turn=Turn(), spell_fatigue=0, spells_up=()
    )
    after = aftermath.with_condition(after, "stunned", False)
    if fighter.hp_left >= fighter.hp:
        change = " ".join(pool_changes(fighter, after))
        return Outcome(after, RECOVERY, f"Slept the night. {change}".strip(), change.rstrip("."))
    target = Target("ht", "HT to heal overnight", fighter.ht)
    target = target.plus(recovery.fitness(fighter.nature), *chosen(action, fighter.situations))
    outcome = attempted(after, target, dice, RECOVERY)
    after = aftermath.owing(recovery.healed(after, int(rolls.succeeded(outcome.result))))
    return noting(replace(outcome, state=after), *pool_changes(fighter, after))
