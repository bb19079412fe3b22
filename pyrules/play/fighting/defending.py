"""Dodging, parrying and blocking."""

from dataclasses import dataclass

from pyrules.base.errors import InvalidInput, Refusal
from pyrules.base.fields import Label, folded, shown
from pyrules.engine.dice import Dice
from pyrules.engine.moves import Outcome, move
from pyrules.gurps import rolls
from pyrules.gurps.combat import defences
from pyrules.gurps.combat.fight import Defence
from pyrules.gurps.combat.fighter import Fighter, Guard
from pyrules.gurps.combat.from_character import is_defence_bonus
from pyrules.gurps.combat.rules import DEFENCES
from pyrules.play.fighting.attacking import find_arm
from pyrules.play.fighting.telling import state_changes
from pyrules.play.rolling.success import attempted, looking_up, noting
from pyrules.play.rolling.switches import Modified, chosen


@dataclass(frozen=True)
class Defend(Modified):
    defence: Defence
    target: Label = ""
    retreat: bool = False
    # The attack is a swung weapon, which a bare hand parries worse.
    against_swing: bool = False


def _guards(fighter: Fighter, action: Defend) -> list[Guard]:
    guards = [guard for guard in fighter.guards if guard.defence == action.defence]
    if not action.target or action.defence == "dodge":
        return guards
    key = action.target.removesuffix(f":{action.defence}")
    if named := [one for one in guards if key == one.id or folded(key) == folded(one.name)]:
        return named
    if not fighter.arms:
        raise InvalidInput(f"{fighter.name} has no weapon called {shown(action.target)}.")
    arm = find_arm(fighter, key)
    if not (own := [one for one in guards if one.id == arm.id]):
        raise Refusal(DEFENCES, f"{arm.name} can't {action.defence}.")
    return own


@move("Defend", role="routine")
def defend(fighter: Fighter, action: Defend, dice: Dice) -> Outcome[Fighter]:
    # A shield's bonus is applied unasked, so its switch adds nothing.
    others = tuple(
        one for one in chosen(action, fighter.situations) if not is_defence_bonus(one.name)
    )
    attempt = defences.Attempt(action.defence, action.retreat, action.against_swing, others)
    guard, target = defences.best_guard(fighter, _guards(fighter, action), attempt)
    after = defences.defended(fighter, guard)
    outcome = attempted(after, target, dice, DEFENCES)
    turn = fighter.fight.turn
    if outcome.result == "critical failure" and guard.defence == "parry":
        outcome = looking_up(outcome, "critical miss", dice)
    is_double = (turn.manoeuvre, turn.option) == ("all-out defence", "double")
    lines = ["A different defence may still be tried."] * (
        is_double and not rolls.succeeded(outcome.result)
    )
    lines += ["The aim is spoiled."] * (turn.manoeuvre == "aim" and turn.aim > 0)
    return noting(outcome, *lines, *state_changes(fighter, after))
