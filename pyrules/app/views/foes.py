"""A foe, in the few words and numbers that a screen has room for."""

from pyrules.app.views.arms import damage_of
from pyrules.base.wording import figure
from pyrules.gurps.combat import defences
from pyrules.gurps.combat.locations import torso_of
from pyrules.gurps.combat.procedure import GURPS, Procedure
from pyrules.table.foes.kind import FoeKind


def stat_line(kind: FoeKind, procedure: Procedure = GURPS) -> str:
    """As it is when unhurt."""
    fighter, main = kind.fighter, kind.main_attack
    facts = [f"{main.name} {main.level}, {damage_of(main)}"] if main else []
    if lesser := sum(mode.is_lesser for mode in fighter.attacks):
        facts.append(f"{lesser} lesser")
    facts += (
        f"{name.title()} {one.needed}" for name, one in defences.allowed(fighter, None).items()
    )
    facts.append(f"DR {fighter.usual_dr(torso_of(fighter.body))}")
    facts += ["a common foe" if kind.is_common else f"HP {fighter.hp}"]
    facts += [f"Speed {figure(fighter.speed)}"] * (procedure.order == "speed")
    return " · ".join(facts)
