"""Dodge, Parry and Block: which are allowed, and what each needs (B374)."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from pyrules.base.errors import Refusal
from pyrules.gurps.combat import aftermath, crippling, hands, hindrances, turns
from pyrules.gurps.combat.fighter import Fighter, Guard
from pyrules.gurps.combat.hindrances import Use
from pyrules.gurps.combat.rules import DEFENCES
from pyrules.gurps.combat.strike import MELEE, Defence, Delivery, Strike
from pyrules.gurps.rolls import RollModifier, Target

RETREAT, NIMBLE_RETREAT = 1, 3
FURTHER_PARRY, BARE_HANDED, STUNNED, ALL_OUT, FEVERISH = -4, -3, -4, 2, 2
PARRYING_A_THROW: dict[Delivery, int] = {"thrown": -1, "lightly thrown": -2}
_NIMBLE = ("boxing", "judo", "karate")
_PARRY_WEAPONS = ("judo", "karate")
_LACKING = {
    "dodge": "There is no Dodge to roll.",
    "parry": "Nothing in hand can parry.",
    "block": "No shield is ready.",
}


@dataclass(frozen=True)
class Attempt:
    defence: Defence
    retreat: bool = False
    against_swing: bool = False  # of a weapon, where the blow is only called out
    effort: bool = False
    strike: Strike | None = None
    others: tuple[RollModifier, ...] = ()


def require_allowed(fighter: Fighter, attempt: Attempt) -> None:
    turns.require_awake(fighter)
    reason = _against(fighter, attempt) or (attempt.retreat and _against_retreat(fighter, attempt))
    if reason:
        raise Refusal(DEFENCES, reason)


def _against(fighter: Fighter, attempt: Attempt) -> str:
    turn, procedure, defence = fighter.fight.turn, fighter.procedure, attempt.defence
    if defence not in procedure.defences:
        return f"This fight has no {defence}: {' or '.join(procedure.defences)}."
    if strike := attempt.strike:
        if strike.is_critical or not strike.can_be_defended:
            return (
                f"There is no defence against {'a critical hit' if strike.is_critical else 'that'}."
            )
        if strike.tried == defence:
            return "The second defence must be a different one."
    if turn.manoeuvre == "all-out attack":
        return "There is no defence after an All-Out Attack."
    if fighter.fight.has("pinned"):
        return "There is no defence while pinned."
    if turn.manoeuvre == "move and attack" and defence == "parry":
        return "There is no parry after a Move and Attack."
    if strike and defence == "parry" and strike.delivery in ("shot", "bullet"):
        return "Only a thrown missile can be parried."
    if strike and defence == "block" and strike.delivery == "bullet":
        return "No shield blocks a bullet or a beam."
    if defence == "block" and turn.blocked:
        return f"One block a {procedure.turn_word}, and it is used."
    return ""


def _against_retreat(fighter: Fighter, attempt: Attempt) -> str:
    fight = fighter.fight
    reasons = {
        "in this fight": not fighter.procedure.has_retreats,
        "from a ranged attack": attempt.strike and attempt.strike.delivery not in MELEE,
        "after a Move and Attack": fight.turn.manoeuvre == "move and attack",
        "while stunned": fight.is_stunned,
        "while grappled": fight.has("grappled"),
        f"while {fight.posture}": fight.posture in ("kneeling", "sitting"),
        "on a crippled leg": crippling.lame_part(fighter),
    }
    return next((f"There is no retreat {words}." for words, holds in reasons.items() if holds), "")


def best_guard(fighter: Fighter, guards: Sequence[Guard], attempt: Attempt) -> tuple[Guard, Target]:
    """Of those that are in hand, the one with the best final number."""
    at_hand = hands.ready_guards(fighter, guards)
    if not at_hand:
        raise Refusal(DEFENCES, _LACKING[attempt.defence])
    attacked = fighter.fight.turn.attacked
    ready = [one for one in at_hand if not (one.is_unbalanced and one.owner in attacked)]
    if not ready:
        raise Refusal(DEFENCES, f"{at_hand[0].name} is unbalanced, and has attacked this turn.")
    rated = ((guard, target_of(fighter, guard, attempt)) for guard in ready)
    return max(rated, key=lambda pair: (pair[1].needed, not pair[0].is_bare))


def guards_for(fighter: Fighter, defence: Defence) -> list[Guard]:
    return [guard for guard in fighter.guards if guard.defence == defence]


def allowed(fighter: Fighter, strike: Strike | None) -> dict[Defence, Target]:
    """Each defence that may be tried now, with what it needs."""
    found = {}
    for defence in fighter.procedure.defences:
        attempt = Attempt(defence, against_swing=True, strike=strike)
        with suppress(Refusal):
            require_allowed(fighter, attempt)
            found[defence] = best_guard(fighter, guards_for(fighter, defence), attempt)[1]
    return found


def best_of(targets: Mapping[Defence, Target]) -> Defence:
    """Dodge wins a tie, as it wears out nothing."""
    return max(targets, key=lambda defence: (targets[defence].needed, defence == "dodge"))


def target_of(fighter: Fighter, guard: Guard, attempt: Attempt) -> Target:
    fight, turn, skill = fighter.fight, fighter.fight.turn, guard.skill.casefold()
    is_nimble = guard.defence == "dodge" or guard.is_fencing or skill in _NIMBLE
    is_all_out = (turn.manoeuvre, turn.option) == ("all-out defence", guard.defence)
    shield = hands.defence_bonus(fighter) - guard.counted
    name = guard.defence.title() + (f" with {guard.name}" if guard.name else "")
    return Target(guard.id or guard.defence, name, guard.level).plus(
        *[hindrances.slowed(fighter, guard.level - guard.counted)] * (guard.defence == "dodge"),
        RollModifier("Shield" if shield > 0 else "Shield not in use", shield),
        RollModifier("All-Out Defence", ALL_OUT * is_all_out),
        RollModifier("Retreat", (NIMBLE_RETREAT if is_nimble else RETREAT) * attempt.retreat),
        *(_parrying(fighter, guard, attempt) if guard.defence == "parry" else ()),
        RollModifier("Stunned", STUNNED * (fight.is_stunned or turn.shaking_off_stun)),
        RollModifier(fight.posture.title(), turns.POSTURE_PENALTIES[fight.posture][1]),
        RollModifier("Feverish Defence", FEVERISH * attempt.effort),
        RollModifier("Deceived", -attempt.strike.defence_penalty if attempt.strike else 0),
        *hindrances.on(fighter, Use(guard.defence, "defence")),
        *attempt.others,
    )


def _parrying(fighter: Fighter, guard: Guard, attempt: Attempt) -> tuple[RollModifier, ...]:
    further = FURTHER_PARRY // (1 + guard.is_fencing) // (1 + fighter.nature.is_master)
    delivery = attempt.strike.delivery if attempt.strike else None
    is_swung = delivery not in ("thrust", "unarmed") if delivery else attempt.against_swing
    is_exposed = guard.is_bare and is_swung and guard.skill.casefold() not in _PARRY_WEAPONS
    # Parry is half the skill, so it has half of the skill's penalty.
    awkward = hands.off_hand(fighter, guard.owner).value // 2 if guard.hands else 0
    return (
        RollModifier("Further parry", further * fighter.fight.turn.parried.count(guard.owner)),
        RollModifier("Bare-handed", BARE_HANDED * is_exposed),
        RollModifier("Off hand", awkward),
        RollModifier("Thrown weapon", PARRYING_A_THROW.get(delivery, 0) if delivery else 0),
    )


def defended(fighter: Fighter, guard: Guard) -> Fighter:
    turn = fighter.fight.turn
    after = aftermath.interrupted(fighter).with_turn(
        aim=0,
        has_defended=True,
        blocked=turn.blocked or guard.defence == "block",
        parried=(*turn.parried, guard.owner) if guard.defence == "parry" else turn.parried,
    )
    return aftermath.owing(aftermath.straining(after))
