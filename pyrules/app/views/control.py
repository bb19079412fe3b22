"""The control sheet: what a GM looks up about a hero."""

from dataclasses import dataclass

from pyrules.app.context import Context
from pyrules.app.views.faces import Face, face_of
from pyrules.gurps.combat import defences
from pyrules.gurps.combat.fighter import Fighter
from pyrules.gurps.combat.locations import torso_of
from pyrules.table.levels import MemberLevels, as_roll
from pyrules.table.messages import Report
from pyrules.table.party import Party

DEFENCES = ("Dodge", "Parry", "Block")
# A knight has Awareness and Valorous where others have Per and a Fright Check.
ROLLED_IN_SECRET = ("Will", "Per", "Fright Check", "Awareness", "Valorous")


@dataclass(frozen=True)
class Control:
    # The defences and DR.
    guard: dict[str, int]
    # As the GM's copy has them, which is what a secret roll goes by.
    secret: dict[str, int]


def guard_of(report: Report) -> dict[str, int]:
    numbers = report.numbers
    guard = {name: numbers.basics[name] for name in DEFENCES if name in numbers.basics}
    return guard | ({} if numbers.dr is None else {"DR": numbers.dr})


def control_of(party: Party | None, report: Report | None, fighter: Fighter | None) -> Control:
    """A fighter who is on this device knows their own defences better than any copy."""
    guard, secret = guard_of(report) if report else {}, {}
    if fighter:
        guard = {name.title(): one.needed for name, one in defences.allowed(fighter, None).items()}
        guard["DR"] = fighter.usual_dr(torso_of(fighter.body))
    if party and report:
        levels, known = MemberLevels(party, report), report.numbers.levels
        names = (name for name in ROLLED_IN_SECRET if name in known)
        secret = {name: as_roll(levels.require(name)).needed for name in names}
    return Control(guard, secret)


def members_face(ctx: Context, document_id: str, name: str, report: Report | None) -> Face:
    sent = report.thumbnail if report else None
    return face_of(document_id, name, ctx.roster.thumbnail(document_id) or sent or "")
