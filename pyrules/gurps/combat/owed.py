"""The rolls that a fighter owes: what each needs, and what its result does."""

from pyrules.gurps import rolls
from pyrules.gurps.combat import hindrances
from pyrules.gurps.combat.aftermath import fallen, multiples_below_zero, owing, with_condition
from pyrules.gurps.combat.fight import Owed, OwedFor
from pyrules.gurps.combat.fighter import Fighter
from pyrules.gurps.combat.hindrances import Use
from pyrules.gurps.combat.recovery import fitness
from pyrules.gurps.combat.rules import (
    CRIPPLING,
    DEATH,
    HAZARDS,
    KNOCKDOWN,
    RANGED,
    RECOVERY,
    WOUNDS,
)
from pyrules.gurps.rolls import RollModifier, Target

MORTAL_WOUND_BY, KNOCKED_OUT_BY = 2, 5
PAIN = {"high": 3, "usual": 0, "low": -4}

# Each roll's name and its rule.
_ABOUT: dict[OwedFor, tuple[str, str]] = {
    "death": ("HT to live", DEATH),
    "knockdown": ("HT against knockdown", KNOCKDOWN),
    "knockback": ("Roll to keep your feet", WOUNDS),
    "stun": ("HT to recover from stun", KNOCKDOWN),
    "consciousness": ("HT to stay conscious", DEATH),
    "fatigue": ("Will to keep going", RECOVERY),
    "aim": ("Will to keep the aim", RANGED),
    "poison": ("HT against {}", HAZARDS),
    "crippling": ("HT for the crippled {}", CRIPPLING),
}


def name_of(owed: Owed) -> str:
    return _ABOUT[owed.kind][0].format(owed.cause if owed.kind == "poison" else owed.cause.lower())


def rule_of(owed: Owed) -> str:
    return _ABOUT[owed.kind][1]


def target_of(fighter: Fighter, owed: Owed) -> Target:
    nature, own = fighter.nature, RollModifier(owed.cause, owed.modifier)
    if owed.kind == "knockback":
        on, level = "dx", max(fighter.dx, fighter.best("acrobatics", "judo"))
    else:
        on, level = (
            ("will", fighter.will) if owed.kind in ("fatigue", "aim") else ("ht", fighter.ht)
        )
    pain = RollModifier(
        f"{nature.pain_threshold.title()} Pain Threshold", PAIN[nature.pain_threshold]
    )
    more: dict[OwedFor, tuple[RollModifier, ...]] = {
        "death": (
            RollModifier("Hard to Kill", nature.hard_to_kill),
            RollModifier("Easy to Kill", -nature.easy_to_kill),
        ),
        "knockdown": (pain,),
        "consciousness": (
            RollModifier("HP below zero", -multiples_below_zero(fighter)),
            RollModifier("Hard to Subdue", nature.hard_to_subdue),
        ),
    }
    listed = [own, *more.get(owed.kind, ()), *hindrances.on(fighter, Use(on, is_resisting=True))]
    return Target(owed.kind, name_of(owed), level).plus(*listed, *[fitness(nature)] * (on == "ht"))


def waived(fighter: Fighter) -> Fighter:
    return fighter.with_fight(owed=fighter.fight.owed[1:])


def resolved(fighter: Fighter, result: str, margin: int) -> Fighter:
    """After the first roll owed, where that needs no further dice."""
    kind, after = fighter.fight.owed[0].kind, waived(fighter)
    if rolls.succeeded(result):
        if kind != "stun":
            return after
        return with_condition(after, "stunned", False).with_turn(shaking_off_stun=True)
    if kind == "death":
        lingers = -margin <= MORTAL_WOUND_BY and not after.fight.has("mortally wounded")
        return with_condition(after, "mortally wounded" if lingers else "dead")
    if kind == "knockdown":
        is_out = -margin >= KNOCKED_OUT_BY or result == "critical failure"
        return owing(with_condition(fallen(after), "unconscious" if is_out else "stunned"))
    if kind == "knockback":
        return owing(fallen(after))
    if kind == "aim":
        return after.with_turn(aim=0)
    return with_condition(after, "unconscious") if kind in ("consciousness", "fatigue") else after
