"""Dodge, Parry and Block: which are allowed, and what each needs (B374)."""

from dataclasses import dataclass

from pyrules.base.errors import Refusal
from pyrules.gurps.combat import turns
from pyrules.gurps.combat.aftermath import straining
from pyrules.gurps.combat.fight import Defence
from pyrules.gurps.combat.fighter import Fighter, Guard
from pyrules.gurps.combat.rules import DEFENCES
from pyrules.gurps.rolls import RollModifier, Target, modifiers

RETREAT, NIMBLE_RETREAT = 1, 3
FURTHER_PARRY, BARE_HANDED, STUNNED, ALL_OUT = -4, -3, -4, 2
_NIMBLE = ("boxing", "judo", "karate")
_PARRY_WEAPONS = ("judo", "karate")
_LACKING = {
    "dodge": "There is no Dodge to roll.",
    "parry": "Nothing in hand can parry.",
    "block": "No shield is in hand.",
}


@dataclass(frozen=True)
class Attempt:
    defence: Defence
    retreat: bool = False
    against_swing: bool = False  # of a weapon
    others: tuple[RollModifier, ...] = ()


def require_allowed(fighter: Fighter, attempt: Attempt) -> None:
    turns.require_awake(fighter)
    fight, manoeuvre = fighter.fight, fighter.fight.turn.manoeuvre
    if fighter.is_simple and (attempt.retreat or attempt.defence == "parry"):
        raise Refusal(DEFENCES, "This fight has no parries or retreats: Block or Dodge.")
    if manoeuvre == "all-out attack":
        raise Refusal(DEFENCES, "There is no defence after an All-Out Attack.")
    if manoeuvre == "move and attack" and (attempt.retreat or attempt.defence == "parry"):
        raise Refusal(DEFENCES, "There is no parry or retreat after a Move and Attack.")
    if attempt.retreat and (fight.is_stunned or fight.posture in ("kneeling", "sitting")):
        state = "stunned" if fight.is_stunned else fight.posture
        raise Refusal(DEFENCES, f"There is no retreat while {state}.")
    if attempt.defence == "block" and fight.turn.blocked:
        raise Refusal(
            DEFENCES, f"One block a {'round' if fighter.is_simple else 'turn'}, and it is used."
        )


def best_guard(fighter: Fighter, guards: list[Guard], attempt: Attempt) -> tuple[Guard, Target]:
    """Of those that may be used, the one with the best final number."""
    require_allowed(fighter, attempt)
    if not guards:
        raise Refusal(DEFENCES, _LACKING[attempt.defence])
    attacked = fighter.fight.turn.attacked
    ready = [one for one in guards if not (one.is_unbalanced and one.owner in attacked)]
    if not ready:
        raise Refusal(DEFENCES, f"{guards[0].name} is unbalanced, and has attacked this turn.")
    rated = ((guard, _target_of(fighter, guard, attempt)) for guard in ready)
    return max(rated, key=lambda pair: (pair[1].needed, not pair[0].is_bare))


def _target_of(fighter: Fighter, guard: Guard, attempt: Attempt) -> Target:
    fight, turn, skill = fighter.fight, fighter.fight.turn, guard.skill.casefold()
    is_nimble = guard.defence == "dodge" or guard.is_fencing or skill in _NIMBLE
    further = FURTHER_PARRY // (1 + guard.is_fencing) // (1 + fighter.nature.is_master)
    is_exposed = guard.is_bare and attempt.against_swing and skill not in _PARRY_WEAPONS
    is_all_out = (turn.manoeuvre, turn.option) == ("all-out defence", guard.defence)
    listed = modifiers(
        RollModifier("Shield" if guard.shield > 0 else "One shield only", guard.shield),
        RollModifier("All-Out Defence", ALL_OUT * is_all_out),
        RollModifier("Retreat", (NIMBLE_RETREAT if is_nimble else RETREAT) * attempt.retreat),
        RollModifier(
            "Further parry", further * turn.parried.count(guard.owner) * (guard.defence == "parry")
        ),
        RollModifier("Bare-handed", BARE_HANDED * is_exposed),
        RollModifier("Stunned", STUNNED * (fight.is_stunned or turn.shaking_off_stun)),
        RollModifier(fight.posture.title(), turns.POSTURE_PENALTIES[fight.posture][1]),
        *attempt.others,
    )
    name = guard.defence.title() + (f" with {guard.name}" if guard.name else "")
    return Target(guard.id or guard.defence, name, guard.level, listed)


def defended(fighter: Fighter, guard: Guard) -> Fighter:
    turn = fighter.fight.turn
    after = fighter.with_turn(
        aim=0,
        attacks_left=0,
        blocked=turn.blocked or guard.defence == "block",
        parried=(*turn.parried, guard.owner) if guard.defence == "parry" else turn.parried,
    )
    return straining(after)
