"""An encounter: its foes, the party's places in it, and whose turn it is."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from pyrules.base.errors import InvalidInput
from pyrules.base.fields import Count, Label, Name, Points
from pyrules.base.records import stored_as
from pyrules.base.wording import counted
from pyrules.engine.document_state import DocumentState
from pyrules.engine.outline import Line, Outline, sections
from pyrules.gurps.combat.fight import Fight
from pyrules.gurps.combat.fighter import Fighter
from pyrules.table.foes.kind import FoeKind, Speed

MOST_FOES, MOST_MEMBERS = 200, 50
# One who is beaten has been defeated by a knight, but still strikes this round.
Fate = Literal["fighting", "beaten", "fallen", "fled"]


@dataclass(frozen=True)
class Foe:
    id: Name
    # In its group, from 1.
    number: Count
    hp_lost: int = 0
    fp_lost: int = 0
    fight: Fight = Fight()
    fate: Fate = "fighting"
    # In Pendragon: whom it fights, and how many of its lesser attacks are cancelled this round.
    knight: Label = ""
    cancelled: Points = 0

    @property
    def is_out(self) -> bool:
        return self.fight.is_out or self.fate in ("fallen", "fled")


@dataclass(frozen=True)
class Group:
    """Copies of one foe. They act together, one after another."""

    id: Name
    kind: FoeKind
    foes: tuple[Foe, ...] = ()
    # Not a lesser foe, so it never falls without its rolls.
    is_major: bool = False
    # Settles a tie in the order.
    die: int = 0

    def name_of(self, foe: Foe) -> str:
        is_alone = len(self.foes) == foe.number == 1
        return self.kind.name if is_alone else f"{self.kind.name} {foe.number}"

    def fighter(self, foe: Foe) -> Fighter:
        return self.kind.as_fighter(self.name_of(foe), foe.fight, foe.hp_lost, foe.fp_lost)


@dataclass(frozen=True)
class Member:
    """A hero, who is played on another device and has only a place in the order here."""

    id: Name
    name: Name
    # None where the GM's copy doesn't say.
    speed: Speed | None = None
    dx: int = 0
    die: int = 0
    is_out: bool = False


@dataclass(frozen=True, kw_only=True)
class Encounter(DocumentState):
    party: Name = field(metadata=stored_as("table"))
    # It follows Pendragon's procedure.
    is_knightly: bool = False
    groups: tuple[Group, ...] = ()
    members: tuple[Member, ...] = ()
    # 0 while it is being prepared.
    round: Points = 0
    # The id of the foe or the member whose turn it is.
    turn: Label = ""
    is_over: bool = False
    lesser_foes_fall: bool = False
    # The rolls that a foe owes wait for the GM, who has real dice.
    owed_rolls_wait: bool = False

    @cached_property
    def places(self) -> dict[str, tuple[Group, Foe]]:
        return {foe.id: (group, foe) for group in self.groups for foe in group.foes}

    @property
    def is_running(self) -> bool:
        return self.round > 0 and not self.is_over

    @property
    def status(self) -> str:
        foes = counted(len(self.places), "foe")
        if self.is_over:
            return f"Over after {counted(self.round, 'round')}"
        if not self.round:
            return f"Prepared: {foes}"
        return f"Round {self.round}: {sum(1 for _ in self.standing())} of {foes} left"

    def validate(self) -> None:
        if len(self.places) > MOST_FOES or len(self.members) > MOST_MEMBERS:
            raise InvalidInput(
                f"An encounter holds {MOST_FOES} foes and {MOST_MEMBERS} heroes at most."
            )
        ids = [*(foe.id for group in self.groups for foe in group.foes)]
        ids += [one.id for one in self.groups] + [one.id for one in self.members]
        if len(set(ids)) < len(ids) or not all(group.foes for group in self.groups):
            raise InvalidInput("Its foes and heroes don't fit together.")
        for group in self.groups:
            group.kind.validate()

    def standing(self) -> Iterator[Foe]:
        return (foe for _, foe in self.places.values() if not foe.is_out)

    def find(self, foe_id: str) -> tuple[Group, Foe]:
        if foe_id not in self.places:
            raise InvalidInput("That foe is not in this encounter.")
        return self.places[foe_id]

    def group(self, group_id: str) -> Group:
        for group in self.groups:
            if group.id == group_id:
                return group
        raise InvalidInput("Those foes are not in this encounter.")

    def member(self, member_id: str) -> Member:
        for member in self.members:
            if member.id == member_id:
                return member
        raise InvalidInput("That hero is not in this encounter.")

    def name_of(self, anyone: Foe | Member) -> str:
        if isinstance(anyone, Member):
            return anyone.name
        return self.places[anyone.id][0].name_of(anyone)

    def with_group(self, group: Group) -> "Encounter":
        groups = tuple(group if one.id == group.id else one for one in self.groups)
        return replace(self, groups=groups)

    def with_foe(self, foe: Foe) -> "Encounter":
        group, old = self.places[foe.id]
        if foe == old:
            return self
        foes = tuple(foe if one is old else one for one in group.foes)
        return self.with_group(replace(group, foes=foes))

    def outline(self) -> Outline:
        foes = (
            Line(group.name_of(foe), "out" if foe.is_out else f"{foe.hp_lost} HP lost")
            for group, foe in self.places.values()
        )
        stats = (Line("Name", self.name), Line("Round", str(self.round)))
        return Outline(self.status, stats, sections({"Foes": foes}))
