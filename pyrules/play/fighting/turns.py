"""Beginning a turn, ending a fight, and setting by hand what a fight has left."""

from dataclasses import dataclass

from pyrules.base.errors import InvalidInput, Refusal
from pyrules.base.fields import Label, Name, folded, shown
from pyrules.engine.dice import Dice
from pyrules.engine.moves import NoFields, Outcome, move
from pyrules.gurps.combat import aftermath, turns
from pyrules.gurps.combat.fight import Condition, Posture, Turn
from pyrules.gurps.combat.fighter import Fighter
from pyrules.gurps.combat.rules import MANOEUVRES, TURNS, WOUNDS
from pyrules.play.fighting.telling import state_changes


@dataclass(frozen=True)
class BeginTurn:
    manoeuvre: Label = ""
    option: Label = ""


@dataclass(frozen=True)
class SetPosture:
    posture: Posture


@dataclass(frozen=True)
class SetCondition:
    condition: Condition
    holds: bool = True


@dataclass(frozen=True)
class Mend:
    location: Name


def opening(before: Fighter, after: Fighter) -> list[str]:
    """What a new turn has brought."""
    shock = after.fight.turn.shock
    return [f"Shock −{shock} this turn."] * bool(shock) + state_changes(before, after)


@move("New turn", role="routine")
def begin_turn(fighter: Fighter, action: BeginTurn, _: Dice) -> Outcome[Fighter]:
    manoeuvre, option = turns.read_manoeuvre(action.manoeuvre or "attack", action.option)
    if fighter.is_simple:
        if manoeuvre not in ("attack", "do nothing"):
            raise Refusal(TURNS, "This fight has no manoeuvres.")
        manoeuvre = manoeuvre if action.manoeuvre else turns.usual_manoeuvre(fighter)
    after = turns.begun(fighter, manoeuvre, option)
    text = "A new round." if fighter.is_simple else f"A new turn: {turns.title(manoeuvre, option)}."
    return Outcome(after, MANOEUVRES, text, details=tuple(opening(fighter, after)))


@move("End the fight", role="routine")
def end_fight(fighter: Fighter, _: NoFields, __: Dice) -> Outcome[Fighter]:
    after = fighter.with_fight(turn=Turn(), last_shot=None)
    return Outcome(after, TURNS, "The fight is over.", "Shock and the turn go; wounds stay")


@move("Set the posture", role="routine")
def set_posture(fighter: Fighter, action: SetPosture, _: Dice) -> Outcome[Fighter]:
    after = aftermath.owing(fighter.with_fight(posture=action.posture))
    return Outcome(after, TURNS, f"Now {action.posture}.")


@move("Set a condition", role="routine")
def set_condition(fighter: Fighter, action: SetCondition, _: Dice) -> Outcome[Fighter]:
    after = aftermath.with_condition(fighter, action.condition, action.holds)
    is_so = action.condition in after.fight.conditions
    if action.holds and not is_so:
        turns.require_awake(fighter)
    return Outcome(after, TURNS, f"{'Now' if is_so else 'No longer'} {action.condition}.")


@move("Mend a crippled part", role="routine")
def mend(fighter: Fighter, action: Mend, _: Dice) -> Outcome[Fighter]:
    crippled = fighter.fight.crippled
    part = next((one for one in crippled if folded(one) == folded(action.location)), None)
    if part is None:
        raise InvalidInput(f"No part called {shown(action.location)} is crippled.")
    after = fighter.with_fight(crippled=tuple(one for one in crippled if one != part))
    return Outcome(after, WOUNDS, f"{part}: no longer crippled.")
