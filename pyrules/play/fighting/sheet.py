"""A fighter's state as plain data, and in the few words that a list has room for."""

from pyrules.base.files import Json
from pyrules.engine.outline import Line, Section
from pyrules.gurps.combat import aftermath
from pyrules.gurps.combat.fight import Fight
from pyrules.gurps.combat.fighter import Fighter


def fight_data(fighter: Fighter) -> Json:
    fight = fighter.fight
    return {
        "posture": fight.posture,
        "conditions": list(fight.conditions),
        "crippled": list(fight.crippled),
        "manoeuvre": fight.turn.manoeuvre,
        "option": fight.turn.option or None,
        "shock": fight.turn.shock,
        "owed": [
            {"for": owed.kind, "needed": aftermath.target_of(fighter, owed).needed}
            for owed in fight.owed
        ],
    }


def troubles(fight: Fight) -> list[str]:
    """What is out of the ordinary, worst first."""
    posture = [fight.posture] * (fight.posture != "standing" and not fight.is_out)
    crippled = [f"{part.lower()} crippled" for part in fight.crippled]
    return [*reversed(fight.conditions), *posture, *crippled]


def condition_sections(fight: Fight) -> list[Section]:
    lines = tuple(Line(one.capitalize(), "") for one in troubles(fight))
    return [Section("Condition", lines, is_warning=True)] if lines else []
