"""The control sheet: what a GM looks up about a hero."""

from dataclasses import dataclass

from pyrules.app.context import Context
from pyrules.app.views.faces import Face, face_of
from pyrules.engine.numbers import Numbers
from pyrules.gurps.combat import defences
from pyrules.gurps.combat.fighter import Fighter
from pyrules.gurps.combat.locations import torso_of
from pyrules.table.messages import Report

DEFENCES = ("Dodge", "Parry", "Block")
# A knight has Awareness and Valorous where others have Per and a Fright Check.
ROLLED_IN_SECRET = ("Will", "Per", "Fright Check", "Awareness", "Valorous")


@dataclass(frozen=True)
class Control:
    # The defences and DR.
    guard: dict[str, int]
    # As the GM's copy has them, which is what a secret roll goes by.
    secret: dict[str, int]


def control_of(report: Report | None, fighter: Fighter | None = None) -> Control:
    """A fighter who is on this device knows their own defences better than any copy."""
    numbers = report.numbers if report else Numbers()
    guard = {name: numbers.basics[name] for name in DEFENCES if name in numbers.basics}
    guard |= {} if numbers.dr is None else {"DR": numbers.dr}
    if fighter:
        guard = {name.title(): one.needed for name, one in defences.allowed(fighter, None).items()}
        guard["DR"] = fighter.usual_dr(torso_of(fighter.body))
    levels = numbers.levels
    return Control(guard, {name: levels[name] for name in ROLLED_IN_SECRET if name in levels})


def members_face(ctx: Context, document_id: str, name: str, report: Report | None) -> Face:
    sent = report.thumbnail if report else None
    return face_of(document_id, name, ctx.roster.thumbnail(document_id) or sent or "")
