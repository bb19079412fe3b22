"""Damage Resistance by hit location."""

from dataclasses import dataclass

from pyrules.gurps.character import Item
from pyrules.gurps.character.body import HUMANOID_PARTS
from pyrules.gurps.figures.basis import Basis
from pyrules.gurps.figures.bonuses import Granted
from pyrules.gurps.numbers import Explained, Part, total
from pyrules.gurps.rules import ARMOUR


@dataclass(frozen=True)
class Protection:
    id: str
    name: str
    dr: Explained
    # What is added to that against one kind of attack: ("crushing", −2).
    against: tuple[tuple[str, Explained], ...]

    def __str__(self) -> str:
        special = (f"{self.dr.value + more.value} against {kind}" for kind, more in self.against)
        return ", ".join((str(self.dr.value), *special))


def _covered(grant: Granted) -> tuple[str, ...]:
    """A bonus that names no location goes wherever its armour does."""
    if grant.bonus.locations or not isinstance(grant.owner, Item):
        return grant.bonus.locations
    item = grant.owner
    bonuses = (*item.bonuses, *(bonus for one in item.modifiers for bonus in one.bonuses))
    return tuple(key for bonus in bonuses for key in bonus.locations)


def protection(basis: Basis) -> tuple[Protection, ...]:
    """One for each of the body's locations, in order. A left and a right arm share an id."""
    grants: dict[str, list[Granted]] = {}
    for grant in basis.bonuses.candidates("dr"):
        for key in dict.fromkeys(_covered(grant)):
            grants.setdefault(key, []).append(grant)
    layers: dict[str, dict[str, list[Part]]] = {}
    result = []
    for location in basis.character.locations or HUMANOID_PARTS:
        outer = layers.get(location.parent, {}) if location.parent else {}
        parts = {"": [], **{kind: [*found] for kind, found in outer.items()}}
        if location.dr:
            parts[""].append(Part(location.name, location.dr, ARMOUR))
        everywhere = [] if location.parent else grants.get("all", [])
        for grant in grants.get(location.id, []) + everywhere:
            part = Part(grant.label, int(grant.amount), ARMOUR)
            parts.setdefault(grant.bonus.target, []).append(part)
        layers[location.id] = parts
        dr = basis.adjusted(total(parts[""]), location.id, "dr")
        against = tuple((kind, total(found)) for kind, found in parts.items() if kind)
        result.append(Protection(location.id, location.name, dr, against))
    return tuple(result)
