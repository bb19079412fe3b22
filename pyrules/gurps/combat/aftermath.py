"""Taking a wound, the rolls that it leaves owed, and what their results do."""

from dataclasses import replace

from pyrules.gurps import rolls
from pyrules.gurps.combat.fight import CONDITIONS, OWED_ORDER, Condition, Owed, OwedFor
from pyrules.gurps.combat.fighter import Fighter
from pyrules.gurps.combat.recovery import fatigued, fitness
from pyrules.gurps.combat.rules import DEATH, KNOCKDOWN, WOUNDS
from pyrules.gurps.combat.wounds import Wound
from pyrules.gurps.rolls import RollModifier, Target, modifiers

# Death comes with no roll at this many times HP below zero (B419).
CERTAIN_DEATH = 5
MORTAL_WOUND_BY, KNOCKED_OUT_BY = 2, 5
PAIN = {"high": 3, "usual": 0, "low": -4}
NAMES: dict[OwedFor, str] = {
    "death": "HT to live",
    "knockdown": "HT against knockdown",
    "knockback": "Roll to keep your feet",
    "stun": "HT to recover from stun",
    "consciousness": "HT to stay conscious",
}
RULES: dict[OwedFor, str] = {
    "death": DEATH,
    "knockdown": KNOCKDOWN,
    "knockback": WOUNDS,
    "stun": KNOCKDOWN,
    "consciousness": DEATH,
}


def multiples_below_zero(fighter: Fighter) -> int:
    return max(0, -fighter.hp_left) // max(1, fighter.hp)


def owing(fighter: Fighter, *more: Owed) -> Fighter:
    """With those rolls owed too, in order, and without any that can no longer matter."""
    fight = fighter.fight
    matters: dict[OwedFor, bool] = {
        "death": "dead" not in fight.conditions,
        "knockdown": not fight.is_out,
        "knockback": not fight.is_out and fight.posture != "lying",
        "stun": fight.is_stunned,
        "consciousness": not fight.is_out and fighter.hp_left <= 0,
    }
    # A turn's roll that was passed over is not owed twice.
    new = [
        one for one in more if one.kind not in ("stun", "consciousness") or one not in fight.owed
    ]
    owed = [one for one in (*fight.owed, *new) if matters[one.kind]]
    return fighter.with_fight(owed=tuple(sorted(owed, key=lambda one: OWED_ORDER.index(one.kind))))


def after_a_change(fighter: Fighter) -> Fighter:
    """With HP or FP set by hand: without the rolls and the spell fatigue that no longer hold."""
    spent = min(fighter.fight.spell_fatigue, max(0, fighter.fp - fighter.fp_left))
    return owing(fighter.with_fight(spell_fatigue=spent))


def with_condition(fighter: Fighter, condition: Condition, holds: bool = True) -> Fighter:
    now = {*fighter.fight.conditions} - {condition} | ({condition} if holds else set())
    if holds and condition == "dead":
        now = {"dead"}
    elif "unconscious" in now:
        now.discard("stunned")
    fighter = fighter.with_fight(conditions=tuple(one for one in CONDITIONS if one in now))
    return owing(fighter.with_fight(posture="lying") if fighter.fight.is_out else fighter)


def injured(fighter: Fighter, wound: Wound) -> Fighter:
    if wound.type == "fat":
        after = fatigued(fighter, wound.injury)
    else:
        after = replace(fighter, hp_left=fighter.hp_left - wound.injury)
        after = after.with_turn(injury=fighter.fight.turn.injury + wound.injury)
    after = after.with_turn(attacks_left=0)
    if wound.crippled:
        after = after.with_fight(crippled=tuple(sorted({*after.fight.crippled, wound.location})))
    owed = []
    if wound.knockdown is not None:
        owed.append(Owed("knockdown", wound.knockdown, wound.location))
    if wound.knockback:
        owed.append(Owed("knockback", 1 - wound.knockback, f"{wound.knockback} yards"))
    return owing(facing_death(fighter, after), *owed)


def facing_death(before: Fighter, after: Fighter) -> Fighter:
    """Owing a roll to live for each multiple of HP that was newly reached."""
    if multiples_below_zero(after) >= CERTAIN_DEATH:
        return with_condition(after, "dead")
    reached = multiples_below_zero(after) - multiples_below_zero(before)
    return owing(after, *[Owed("death")] * reached)


def straining(fighter: Fighter) -> Fighter:
    """At 0 HP or less, acting or defending owes one roll a turn."""
    if fighter.hp_left > 0 or fighter.fight.turn.owed_consciousness:
        return fighter
    return owing(fighter.with_turn(owed_consciousness=True), Owed("consciousness"))


def target_of(fighter: Fighter, owed: Owed) -> Target:
    nature, own = fighter.nature, RollModifier(owed.cause, owed.modifier)
    if owed.kind == "knockback":
        return Target(owed.kind, NAMES[owed.kind], fighter.footing, modifiers(own))
    more: dict[OwedFor, tuple[RollModifier, ...]] = {
        "death": (RollModifier("Hard to Kill", nature.hard_to_kill),),
        "knockdown": (
            RollModifier(
                f"{nature.pain_threshold.title()} Pain Threshold", PAIN[nature.pain_threshold]
            ),
        ),
        "consciousness": (
            RollModifier("HP below zero", -multiples_below_zero(fighter)),
            RollModifier("Hard to Subdue", nature.hard_to_subdue),
        ),
    }
    listed = modifiers(own, *more.get(owed.kind, ()), fitness(nature))
    return Target(owed.kind, NAMES[owed.kind], fighter.ht, listed)


def waived(fighter: Fighter) -> Fighter:
    return fighter.with_fight(owed=fighter.fight.owed[1:])


def resolved(fighter: Fighter, result: str, margin: int) -> Fighter:
    """After the first roll owed."""
    kind, after = fighter.fight.owed[0].kind, waived(fighter)
    if rolls.succeeded(result):
        if kind != "stun":
            return after
        return with_condition(after, "stunned", False).with_turn(shaking_off_stun=True)
    if kind == "death":
        lingers = -margin <= MORTAL_WOUND_BY and "mortally wounded" not in after.fight.conditions
        return with_condition(after, "mortally wounded" if lingers else "dead")
    if kind == "knockdown":
        is_out = -margin >= KNOCKED_OUT_BY or result == "critical failure"
        return with_condition(
            after.with_fight(posture="lying"), "unconscious" if is_out else "stunned"
        )
    if kind == "knockback":
        return owing(after.with_fight(posture="lying"))
    return with_condition(after, "unconscious") if kind == "consciousness" else after
