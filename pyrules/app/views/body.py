"""A body's hit locations, as the places to tap on a picture or in a list."""

from collections import Counter
from dataclasses import dataclass

from pyrules.gurps.character.body import HUMANOID
from pyrules.gurps.combat.fighter import Fighter
from pyrules.gurps.combat.locations import name_of, torso_of


@dataclass(frozen=True)
class Place:
    name: str
    # Its shape in the picture: "arm-2" is the second arm.
    shape: str
    dr: int
    penalty: int
    is_usual: bool
    is_crippled: bool


def places(fighter: Fighter) -> list[Place]:
    seen: Counter[str] = Counter()
    usual, found = torso_of(fighter.body), dict[str, Place]()
    for spot in fighter.body:
        seen[spot.id] += 1
        name, dr = name_of(spot), fighter.usual_dr(spot)
        is_crippled = name in fighter.fight.crippled
        shape = f"{spot.id}-{seen[spot.id]}"
        found.setdefault(name, Place(name, shape, dr, spot.penalty, spot == usual, is_crippled))
    return list(found.values())


def is_humanoid(fighter: Fighter) -> bool:
    return Counter(spot.id for spot in fighter.body) == Counter(spot.id for spot in HUMANOID)
