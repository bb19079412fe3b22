"""An attack: what it needs, where it lands and the damage that it does (B369, B398)."""

from dataclasses import dataclass, replace
from decimal import Decimal

from pyrules.base.errors import Refusal
from pyrules.base.wording import figure
from pyrules.gurps import rolls
from pyrules.gurps.character.body import Location
from pyrules.gurps.combat import ranged, turns
from pyrules.gurps.combat.damage_types import PIERCING, least_damage, types_in
from pyrules.gurps.combat.fight import Shot, Turn
from pyrules.gurps.combat.fighter import Arm, Fighter
from pyrules.gurps.combat.locations import Part, name_of, part_of
from pyrules.gurps.combat.rules import ATTACKS
from pyrules.gurps.damage import DiceExpression
from pyrules.gurps.rolls import RollModifier, Target, modifiers

LEAST_SKILL, LEAST_DECEPTIVE, MOST_ON_THE_MOVE = 3, 10, 9
DETERMINED_MELEE, DETERMINED_SHOT, ON_THE_MOVE = 4, 1, -4
RAPID_STRIKE, DECEPTIVE_LEVEL, STRONG = -6, -2, 2
NEAR_THE_TORSO: tuple[Part, ...] = ("eye", "skull", "face", "neck", "groin", "vitals")


@dataclass(frozen=True)
class Attempt:
    arm: Arm
    location: Location | None = None  # None when no place is aimed at
    deceptive: int = 0
    rapid_strike: bool = False
    yards: Decimal | None = None
    shots: int = 1
    others: tuple[RollModifier, ...] = ()


def is_pinpoint(arm: Arm) -> bool:
    """A burning shot is a tight beam unless it is a jet or an explosion (B399)."""
    words = arm.damage_type.casefold().replace("-", " ").split()
    kinds = types_in(arm.damage_type)
    is_beam = arm.shooting is not None and not arm.is_jet and "ex" not in words
    is_beam = is_beam or "tbb" in words or "tight" in words
    return any(kind in ("imp", *PIERCING) or (kind == "burn" and is_beam) for kind in kinds)


def can_aim_at(fighter: Fighter, arm: Arm, spot: Location) -> bool:
    return is_pinpoint(arm) or part_of(fighter.body, spot) not in ("eye", "vitals")


def target_of(fighter: Fighter, attempt: Attempt) -> Target:
    turns.require_able(fighter)
    arm, turn, spot = attempt.arm, fighter.fight.turn, attempt.location
    if arm.shooting is None:
        listed = _melee_modifiers(fighter, attempt)
    elif attempt.deceptive or attempt.rapid_strike:
        raise Refusal(ATTACKS, "Only a melee attack can be deceptive or a Rapid Strike.")
    else:
        listed = ranged.shot_modifiers(arm, arm.shooting, turn, attempt.yards, attempt.shots)
    if turn.option == "determined":
        bonus = DETERMINED_SHOT if arm.shooting else DETERMINED_MELEE
        listed.insert(0, RollModifier("All-Out Attack", bonus))
    if spot:
        if not can_aim_at(fighter, arm, spot):
            kinds = "impaling, piercing and tight-beam burning attacks"
            raise Refusal(ATTACKS, f"Only {kinds} can aim at the {name_of(spot).lower()}.")
        listed.append(RollModifier(name_of(spot), spot.penalty))
    target = Target(
        arm.id, arm.name, arm.level, modifiers(*listed, turns.shock(turn), *attempt.others)
    )
    if turn.manoeuvre == "move and attack" and arm.shooting is None:
        target = target.at_most(MOST_ON_THE_MOVE)
    if attempt.deceptive and target.needed < LEAST_DECEPTIVE:
        raise Refusal(
            ATTACKS, f"A Deceptive Attack may not bring the skill under {LEAST_DECEPTIVE}."
        )
    if target.needed < LEAST_SKILL:
        reason = f"An attack at under {LEAST_SKILL} can't be tried, and this is at"
        raise Refusal(ATTACKS, f"{reason} {figure(target.needed)}.")
    return target


def _melee_modifiers(fighter: Fighter, attempt: Attempt) -> list[RollModifier]:
    if attempt.yards is not None or attempt.shots > 1:
        raise Refusal(ATTACKS, f"{attempt.arm.name} is a melee attack, with no range or burst.")
    rapid = RAPID_STRIKE // (2 if fighter.nature.is_master else 1)
    return [
        RollModifier(
            "Move and Attack", ON_THE_MOVE * (fighter.fight.turn.manoeuvre == "move and attack")
        ),
        *close_quarters(fighter),
        RollModifier("Deceptive Attack", DECEPTIVE_LEVEL * attempt.deceptive),
        RollModifier("Rapid Strike", rapid * attempt.rapid_strike),
    ]


def close_quarters(fighter: Fighter) -> tuple[RollModifier, ...]:
    """What a melee attack and a feint share."""
    posture, turn = fighter.fight.posture, fighter.fight.turn
    return (
        RollModifier(posture.title(), turns.POSTURE_PENALTIES[posture][0]),
        RollModifier("Evaluate", turn.evaluation * (turn.manoeuvre != "evaluate")),
    )


def grazes_torso(fighter: Fighter, attempt: Attempt, result: str, margin: int) -> bool:
    spot = attempt.location
    is_near = spot is not None and part_of(fighter.body, spot) in NEAR_THE_TORSO
    return is_near and result == "failure" and margin == -1


def damage_dice(arm: Arm, turn: Turn) -> DiceExpression | None:
    if arm.damage is None or arm.shooting or turn.option != "strong":
        return arm.damage
    return arm.damage.plus(max(STRONG, arm.damage.count))


def damage_done(dice: DiceExpression, thrown: int, written_type: str, halved: bool = False) -> int:
    return max(least_damage(written_type), (thrown + dice.add) * dice.multiplier // (1 + halved))


def attacked(fighter: Fighter, attempt: Attempt) -> Fighter:
    turn, arm = fighter.fight.turn, attempt.arm
    second_blow = attempt.rapid_strike and not turn.rapid_strike
    turn = replace(
        turn,
        attacks_left=max(0, turn.attacks_left - 1) + second_blow,
        rapid_strike=second_blow,
        attacked=tuple(dict.fromkeys((*turn.attacked, arm.owner or arm.id))),
        aim=0,
    )
    shot = Shot(arm.id, attempt.yards) if arm.shooting else fighter.fight.last_shot
    return fighter.with_fight(turn=turn, last_shot=shot)


def feint_penalty(total: int, needed: int, their_total: int, their_needed: int) -> int:
    if not rolls.succeeded(rolls.success(total, needed)):
        return 0
    resisted = rolls.succeeded(rolls.success(their_total, their_needed))
    return max(0, needed - total - resisted * max(0, their_needed - their_total))
