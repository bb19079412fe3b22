"""Who acts when."""

from dataclasses import dataclass, replace
from decimal import Decimal

from pyrules.table.encounter.state import Encounter, Foe, Group, Member


@dataclass(frozen=True)
class Side:
    """A stretch of the order: a hero, a group of foes, or a knight and then the foes on him."""

    member: Member | None = None
    group: Group | None = None
    foes: tuple[Foe, ...] = ()


def sides(encounter: Encounter) -> list[Side]:
    if not encounter.is_knightly:
        every = [Side(member) for member in encounter.members]
        every += [Side(None, group, group.foes) for group in encounter.groups]
        return sorted(every, key=_quickness, reverse=True)
    on: dict[str, list[Foe]] = {member.id: [] for member in encounter.members}
    for _, foe in encounter.places.values():
        on.get(foe.knight, on.setdefault("", [])).append(foe)
    knights = [Side(member, None, tuple(on[member.id])) for member in encounter.members]
    return knights + ([Side(foes=tuple(on[""]))] if on.get("") else [])


def _quickness(side: Side) -> tuple[Decimal, int, int]:
    if side.group:
        return side.group.kind.speed, side.group.kind.dx, side.group.die
    assert side.member
    speed = side.member.speed
    return Decimal(-1) if speed is None else speed, side.member.dx, side.member.die


def everyone(encounter: Encounter) -> list[Foe | Member]:
    """The fallen too, as the turn may have stopped at one of them."""
    order: list[Foe | Member] = []
    for side in sides(encounter):
        order += [*filter(None, [side.member]), *side.foes]
    return order


def still_to_act(encounter: Encounter) -> tuple[list[Foe | Member], list[Foe | Member]]:
    """Those after the present turn in this round, and those of a whole round."""
    order = everyone(encounter)
    at = next((n for n, one in enumerate(order) if one.id == encounter.turn), -1)
    return [one for one in order[at + 1 :] if not one.is_out], [o for o in order if not o.is_out]


def assigned(encounter: Encounter) -> Encounter:
    """Each foe who has no knight goes to the one who has fewest."""
    load = {member.id: 0 for member in encounter.members if not member.is_out}
    if not (encounter.is_knightly and load):
        return encounter
    known = {member.id for member in encounter.members}
    for foe in encounter.standing():
        if foe.knight in load:
            load[foe.knight] += 1
    for foe in [foe for foe in encounter.standing() if foe.knight not in known]:
        knight = min(load, key=load.__getitem__)
        load[knight] += 1
        encounter = encounter.with_foe(replace(foe, knight=knight))
    return encounter
