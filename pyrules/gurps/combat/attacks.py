"""An attack: what it needs, where it lands and the damage that it does (B369, B398)."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from pyrules.base.errors import Refusal
from pyrules.base.wording import figure
from pyrules.gurps import rolls
from pyrules.gurps.character.body import Location
from pyrules.gurps.combat import crippling, hands, hindrances, ranged, spells, turns
from pyrules.gurps.combat.damage_types import PIERCING, least_damage, types_in
from pyrules.gurps.combat.fighter import AttackMode, Fighter
from pyrules.gurps.combat.hindrances import Use
from pyrules.gurps.combat.locations import Part, name_of, part_of
from pyrules.gurps.combat.rules import ATTACKS, EFFORT
from pyrules.gurps.damage import DiceExpression
from pyrules.gurps.rolls import RollModifier, Target

LEAST_SKILL, LEAST_DECEPTIVE, MOST_ON_THE_MOVE = 3, 10, 9
DETERMINED_MELEE, DETERMINED_SHOT, ON_THE_MOVE = 4, 1, -4
RAPID_STRIKE, DECEPTIVE_LEVEL, STRONG = -6, -2, 2
MOST_EVALUATION, MOST_FOR_SIZE = 3, 4
NEAR_THE_TORSO: tuple[Part, ...] = ("eye", "skull", "face", "neck", "groin", "vitals")


@dataclass(frozen=True)
class Attempt:
    mode: AttackMode
    location: Location | None = None  # None when no place is aimed at
    deceptive: int = 0
    rapid_strike: bool = False
    yards: Decimal | None = None
    shots: int = 1
    size: int | None = None  # the foe's
    effort: bool = False
    others: tuple[RollModifier, ...] = ()
    # A grab that misses by 1 just misses.
    is_grab: bool = False


def is_pinpoint(mode: AttackMode) -> bool:
    """A burning shot is a tight beam unless it is a jet or an explosion (B399)."""
    words = mode.damage_type.casefold().replace("-", " ").split()
    kinds = types_in(mode.damage_type)
    is_beam = mode.delivery == "bullet" and not mode.is_jet and "ex" not in words
    is_beam = is_beam or "tbb" in words or "tight" in words
    return any(kind in ("imp", *PIERCING) or (kind == "burn" and is_beam) for kind in kinds)


def can_aim_at(mode: AttackMode, spot: Location) -> bool:
    return is_pinpoint(mode) or part_of((), spot) not in ("eye", "vitals")


def target_of(fighter: Fighter, attempt: Attempt) -> Target:
    """For a fighter who has the weapon in hand. It refuses only what the attempt itself breaks."""
    mode, turn, spot = attempt.mode, fighter.fight.turn, attempt.location
    if mode.shooting is None:
        listed = _melee_modifiers(fighter, attempt)
    elif attempt.deceptive or attempt.rapid_strike:
        raise Refusal(ATTACKS, "Only a melee attack can be deceptive or a Rapid Strike.")
    else:
        fight = fighter.fight
        listed = ranged.shot_modifiers(mode, mode.shooting, fight, attempt.yards, attempt.shots)
        listed.append(RollModifier("Size", attempt.size or 0))
    if turn.option == "determined":
        bonus = DETERMINED_SHOT if mode.shooting else DETERMINED_MELEE
        listed.insert(0, RollModifier("All-Out Attack", bonus))
    if spot:
        if not can_aim_at(mode, spot):
            kinds = "impaling, piercing and tight-beam burning attacks"
            raise Refusal(ATTACKS, f"Only {kinds} can aim at the {name_of(spot).lower()}.")
        listed.append(RollModifier(name_of(spot), spot.penalty))
    target = Target(mode.id, mode.name, mode.level)
    target = target.plus(*listed, *own_modifiers(fighter, mode), *attempt.others)
    if turn.manoeuvre == "move and attack" and mode.shooting is None:
        target = target.at_most(MOST_ON_THE_MOVE)
    return target


def require_possible(fighter: Fighter, attempt: Attempt, target: Target) -> None:
    turns.require_free(fighter)
    is_mighty = fighter.fight.turn.manoeuvre == "attack" and attempt.mode.shooting is None
    if attempt.effort and not (attempt.rapid_strike or is_mighty):
        raise Refusal(EFFORT, "Mighty Blows are for an Attack manoeuvre, in melee.")
    if attempt.deceptive and target.needed < LEAST_DECEPTIVE:
        reason = f"A Deceptive Attack may not bring the skill under {LEAST_DECEPTIVE}."
        raise Refusal(ATTACKS, reason)
    if target.needed < LEAST_SKILL and fighter.procedure.has_manoeuvres:
        reason = f"An attack at under {LEAST_SKILL} can't be tried, and this is at"
        raise Refusal(ATTACKS, f"{reason} {figure(target.needed)}.")


def own_modifiers(fighter: Fighter, mode: AttackMode) -> tuple[RollModifier, ...]:
    """What the attacker's own state does to any attack or feint."""
    is_aimed = bool(ranged.turns_aimed(fighter.fight))
    return (
        *([hands.off_hand(fighter, mode.owner)] if mode.hands else ()),
        crippling.sight(fighter, mode.shooting is not None, is_aimed),
        *hindrances.on(fighter, Use("dx", "attack", mode.skills)),
    )


def _melee_modifiers(fighter: Fighter, attempt: Attempt) -> list[RollModifier]:
    if attempt.yards is not None or attempt.shots > 1:
        raise Refusal(ATTACKS, f"{attempt.mode.name} is a melee attack, with no range or burst.")
    # Halved toward zero, so a master's flurry is at −1.
    rapid = int(RAPID_STRIKE / (1 + fighter.nature.is_master) / (1 + attempt.effort))
    size = 0 if attempt.size is None else min(MOST_FOR_SIZE, attempt.size - fighter.size)
    is_moving = fighter.fight.turn.manoeuvre == "move and attack"
    return [
        RollModifier("Move and Attack", ON_THE_MOVE * is_moving),
        *close_quarters(fighter),
        RollModifier("Deceptive Attack", DECEPTIVE_LEVEL * attempt.deceptive),
        RollModifier("Flurry" if attempt.effort else "Rapid Strike", rapid * attempt.rapid_strike),
        RollModifier("Size", size),
    ]


def close_quarters(fighter: Fighter) -> tuple[RollModifier, ...]:
    """What a melee attack and a feint share."""
    posture, turn = fighter.fight.posture, fighter.fight.turn
    evaluated = min(MOST_EVALUATION, turn.evaluation) * (turn.manoeuvre != "evaluate")
    return (
        RollModifier(posture.title(), turns.POSTURE_PENALTIES[posture][0]),
        RollModifier("Evaluate", evaluated),
    )


def grazes_torso(attempt: Attempt, result: str, margin: int) -> bool:
    is_near = attempt.location is not None and part_of((), attempt.location) in NEAR_THE_TORSO
    return is_near and not attempt.is_grab and result == "failure" and margin == -1


def damage_dice(fighter: Fighter, attempt: Attempt) -> DiceExpression | None:
    mode, dice = attempt.mode, spells.damage_of(fighter, attempt.mode)
    is_strong = fighter.fight.turn.option == "strong" or (
        attempt.effort and not attempt.rapid_strike
    )
    if dice is None or mode.shooting or not is_strong:
        return dice
    return dice.plus(max(STRONG, dice.count))


def damage_done(dice: DiceExpression, thrown: int, written_type: str, halved: bool = False) -> int:
    return max(least_damage(written_type), (thrown + dice.add) * dice.multiplier // (1 + halved))


def feint_penalty(total: int, needed: int, their_total: int, their_needed: int) -> int:
    if not rolls.succeeded(rolls.success(total, needed)):
        return 0
    resisted = rolls.succeeded(rolls.success(their_total, their_needed))
    return max(0, needed - total - resisted * max(0, their_needed - their_total))


def damage_of(mode: AttackMode) -> str:
    """As a weapon table writes it."""
    divisor = f"({figure(mode.divisor)})" * (mode.divisor != 1)
    fragments = f" [{mode.fragments}]" if mode.fragments else ""
    return f"{mode.damage or ''}{divisor} {mode.damage_type}{fragments}".strip()


def next_victim(last: str, is_on_me: Mapping[str, bool]) -> str | None:
    """Of the foes with those ids: the last one attacked, or one who is on me, or the first."""
    return min(is_on_me, key=lambda key: (key != last, not is_on_me[key]), default=None)


def threat(mode: AttackMode) -> float:
    """The damage to expect of it. A spell's rests on what is put into it, so it counts for none."""
    dice = mode.damage
    if dice is None or mode.energy:
        return 0
    mean = (dice.count * (dice.sides + 1) / 2 + dice.add) * dice.multiplier
    return max(1, mean) * rolls.success_chance(mode.level)
