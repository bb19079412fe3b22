"""A body plan: its hit locations, in the order of the table on which a random one is rolled."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from pyrules.gurps.damage import DiceExpression, parse

USUAL_DICE = "3d"


@dataclass(frozen=True)
class Location:
    id: str  # a left and a right arm share one
    name: str = ""
    dr: int = 0
    parent: str = ""  # the location whose sub-table it is in, which it follows in the plan
    slots: int = 0  # how many totals of the dice strike it
    penalty: int = 0  # to hit it on purpose
    dice: str = USUAL_DICE  # of the table that it is in


# B552.
HUMANOID = (
    Location("eye", "Eyes", penalty=-9),
    Location("skull", "Skull", dr=2, slots=2, penalty=-7),
    Location("face", "Face", slots=1, penalty=-5),
    Location("leg", "Right Leg", slots=2, penalty=-2),
    Location("arm", "Right Arm", slots=1, penalty=-2),
    Location("torso", "Torso", slots=2),
    Location("groin", "Groin", slots=1, penalty=-3),
    Location("arm", "Left Arm", slots=1, penalty=-2),
    Location("leg", "Left Leg", slots=2, penalty=-2),
    Location("hand", "Hand", slots=1, penalty=-4),
    Location("foot", "Foot", slots=1, penalty=-4),
    Location("neck", "Neck", slots=2, penalty=-5),
    Location("vitals", "Vitals", penalty=-3),
)
_PAIRS = {"leg": "Legs", "arm": "Arms", "hand": "Hands", "foot": "Feet"}
# What armour covers: each pair is one part.
HUMANOID_PARTS = tuple(
    {spot.id: replace(spot, name=_PAIRS.get(spot.id, spot.name)) for spot in HUMANOID}.values()
)


def table_of(plan: Sequence[Location], within: int | None = None) -> list[int]:
    """The places in `plan` of its main table, or of the sub-table of the location at `within`."""
    if within is None:
        return [at for at, spot in enumerate(plan) if not spot.parent]
    found, inside = [], {plan[within].id}
    for at in range(within + 1, len(plan)):
        if not plan[at].parent or plan[at].parent not in inside:
            break
        inside.add(plan[at].id)
        if plan[at].parent == plan[within].id:
            found.append(at)
    return found


def totals_of(plan: Sequence[Location], table: list[int]) -> dict[int, range]:
    """The totals that strike each location of a table."""
    dice = parse(plan[table[0]].dice)
    first, totals = dice.count + dice.add, {}
    for at in table:
        totals[at] = range(first, first := first + max(0, plan[at].slots))
    return totals


def struck(plan: Sequence[Location], roll: Callable[[DiceExpression], int]) -> Location:
    """A random location. `roll` is asked once for each table. A gap in the plan is the torso."""
    spot = next((one for one in plan if one.id == "torso"), plan[0])
    table = table_of(plan)
    while any(plan[at].slots for at in table):
        total = roll(parse(plan[table[0]].dice))
        hit = next((at for at, totals in totals_of(plan, table).items() if total in totals), None)
        if hit is None:
            break
        spot, table = plan[hit], table_of(plan, hit)
    return spot
