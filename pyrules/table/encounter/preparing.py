"""The moves that say who is in an encounter, before it or in the thick of it."""

from dataclasses import dataclass, replace
from typing import Annotated

from pyrules.base.errors import Refusal
from pyrules.base.fields import Between, Name, folded
from pyrules.engine.dice import Dice
from pyrules.engine.moves import Outcome, move
from pyrules.pendragon.rules import COMBAT
from pyrules.table.encounter import order
from pyrules.table.encounter.fighting import felled
from pyrules.table.encounter.state import MOST_FOES, Encounter, Foe, Group, Member
from pyrules.table.foes.kind import FoeKind, Speed
from pyrules.table.rules import ENCOUNTERS, FOES

# Large enough that a tie stays rare.
TIE_DIE = 100
Copies = Annotated[int, Between(1, MOST_FOES)]


@dataclass(frozen=True)
class AddFoes:
    kind: FoeKind
    count: Copies = 1


@dataclass(frozen=True)
class SetGroup:
    group: Name
    count: Annotated[int, Between(0, MOST_FOES)] | None = None
    # So many more, or fewer.
    by: Annotated[int, Between(-MOST_FOES, MOST_FOES)] = 0
    is_major: bool | None = None
    # The attack that a single tap makes.
    arm: Name | None = None


@dataclass(frozen=True)
class SeatParty:
    members: tuple[Member, ...] = ()


@dataclass(frozen=True)
class SetMember:
    member: Name
    speed: Speed | None = None
    is_out: bool | None = None


@dataclass(frozen=True)
class Assign:
    foe: Name
    knight: Name


@dataclass(frozen=True)
class SetSwitches:
    lesser_foes_fall: bool | None = None
    owed_rolls_wait: bool | None = None


@move("Add", role="bookkeeping")
def add_foes(encounter: Encounter, action: AddFoes, dice: Dice) -> Outcome[Encounter]:
    kind = action.kind
    namesakes = [one for one in encounter.groups if _is_called(one.kind, kind.name)]
    group = next((one for one in namesakes if _is_same(one.kind, kind)), None)
    if group is None:
        key = max((int(one.id) for one in encounter.groups if one.id.isdecimal()), default=0) + 1
        name = f"{kind.name} ({key})" if namesakes else kind.name
        kind = replace(kind, fighter=replace(kind.fighter, name=name))
        group = Group(str(key), kind, die=dice.aside(1, TIE_DIE)[0])
        encounter = replace(encounter, groups=(*encounter.groups, group))
    after = _resized(encounter, group, len(group.foes) + action.count)
    rule = FOES if encounter.is_knightly else ENCOUNTERS
    return Outcome(after, rule, f"Added {action.count} × {group.kind.name}.")


@move("Change the group", role="bookkeeping")
def set_group(encounter: Encounter, action: SetGroup, _: Dice) -> Outcome[Encounter]:
    group = encounter.group(action.group)
    text = f"Changed {group.kind.name}."
    if action.is_major is not None:
        group = replace(group, is_major=action.is_major)
    if action.arm:
        arms = sorted(group.kind.fighter.arms, key=lambda arm: arm.id != action.arm)
        fighter = replace(group.kind.fighter, arms=tuple(arms))
        group = replace(group, kind=replace(group.kind, fighter=fighter))
    count = max(0, (len(group.foes) if action.count is None else action.count) + action.by)
    if count != len(group.foes):
        text = f"{group.kind.name}: {len(group.foes)} → {count}."
    return Outcome(felled(_resized(encounter, group, count)), ENCOUNTERS, text)


@move("Bring in the party", role="bookkeeping")
def seat_party(encounter: Encounter, action: SeatParty, dice: Dice) -> Outcome[Encounter]:
    names = ", ".join(member.name for member in action.members)
    return Outcome(seated(encounter, action.members, dice), ENCOUNTERS, f"In the order: {names}.")


@move("Change a hero's place", role="routine")
def set_member(encounter: Encounter, action: SetMember, _: Dice) -> Outcome[Encounter]:
    old = encounter.member(action.member)
    new = replace(
        old,
        speed=old.speed if action.speed is None else action.speed,
        is_out=old.is_out if action.is_out is None else action.is_out,
    )
    members = tuple(new if one is old else one for one in encounter.members)
    text = f"{old.name} is {'out of' if new.is_out else 'in'} the order."
    return Outcome(replace(encounter, members=members), ENCOUNTERS, text)


@move("Assign", role="bookkeeping")
def assign(encounter: Encounter, action: Assign, _: Dice) -> Outcome[Encounter]:
    (group, foe), knight = encounter.find(action.foe), encounter.member(action.knight)
    text = f"{group.name_of(foe)} fights {knight.name}."
    return Outcome(encounter.with_foe(replace(foe, knight=knight.id)), COMBAT, text)


@move("Set the switches", role="bookkeeping")
def set_switches(encounter: Encounter, action: SetSwitches, _: Dice) -> Outcome[Encounter]:
    given = {name: value for name, value in vars(action).items() if value is not None}
    after = felled(replace(encounter, **given))
    falling = (
        "Lesser foes fall at 0 HP" if after.lesser_foes_fall else "Every foe fights to the end"
    )
    owing = "wait for you" if after.owed_rolls_wait else "are made at once"
    return Outcome(after, ENCOUNTERS, f"{falling}. The rolls that foes owe {owing}.")


def seated(encounter: Encounter, members: tuple[Member, ...], dice: Dice) -> Encounter:
    """Those who have a place already keep it."""
    known = {member.id for member in encounter.members}
    new = [replace(m, die=dice.aside(1, TIE_DIE)[0]) for m in members if m.id not in known]
    return order.assigned(replace(encounter, members=(*encounter.members, *new)))


def _is_called(kind: FoeKind, name: str) -> bool:
    return folded(kind.name) == folded(name)


def _is_same(one: FoeKind, other: FoeKind) -> bool:
    """Whichever attack comes first."""
    is_armed_alike = set(one.fighter.arms) == set(other.fighter.arms)
    fighter = replace(one.fighter, arms=other.fighter.arms)
    return is_armed_alike and replace(one, fighter=fighter) == other


def _resized(encounter: Encounter, group: Group, count: int) -> Encounter:
    others = tuple(one for one in encounter.groups if one.id != group.id)
    if count + sum(len(one.foes) for one in others) > MOST_FOES:
        raise Refusal(ENCOUNTERS, f"An encounter holds {MOST_FOES} foes at most.")
    more = (Foe(f"{group.id}.{n}", n) for n in range(len(group.foes) + 1, count + 1))
    foes = (*group.foes[:count], *more)
    after = encounter.with_group(replace(group, foes=foes))
    after = after if foes else replace(encounter, groups=others)
    if encounter.turn in encounter.places.keys() - after.places.keys():
        # The turn falls back to the last who acted, so that Next goes on from there.
        ids = [one.id for one in order.everyone(encounter)]
        left = {one.id for one in order.everyone(after)}
        earlier = (one for one in reversed(ids[: ids.index(encounter.turn)]) if one in left)
        after = replace(after, turn=next(earlier, ""))
    return order.assigned(after)


MOVES = (add_foes, set_group, seat_party, set_member, assign, set_switches)
