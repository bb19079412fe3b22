"""A foe, in the few words and numbers that a screen has room for."""

from pyrules.base.wording import figure
from pyrules.gurps.combat.fight import DEFENCES
from pyrules.gurps.combat.fighter import Arm, Fighter
from pyrules.gurps.combat.locations import torso_of
from pyrules.table.foes.kind import FoeKind


def damage_of(arm: Arm) -> str:
    divisor = f"({figure(arm.divisor)})" * (arm.divisor != 1)
    return f"{arm.damage or ''}{divisor} {arm.damage_type}".strip()


def defences_of(fighter: Fighter) -> dict[str, int]:
    """The best of each kind, as the sheet has it."""
    ranked = sorted(fighter.guards, key=lambda guard: guard.level + guard.shield)
    best = {guard.defence: guard.level + guard.shield for guard in ranked}
    return {name.title(): best[name] for name in DEFENCES if name in best}


def stat_line(kind: FoeKind) -> str:
    fighter = kind.fighter
    facts = [f"{arm.name} {arm.level}, {damage_of(arm)}" for arm in fighter.arms[:1]]
    if fighter.is_simple and len(fighter.arms) > 1:
        facts.append(f"{len(fighter.arms) - 1} lesser")
    facts += (f"{name} {level}" for name, level in defences_of(fighter).items())
    facts.append(f"DR {fighter.usual_dr(torso_of(fighter.body))}")
    facts += ["a common foe" if kind.is_common else f"HP {fighter.hp}"]
    facts += [] if fighter.is_simple else [f"Speed {figure(kind.speed)}"]
    return " · ".join(facts)
