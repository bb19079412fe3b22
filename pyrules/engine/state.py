"""What a hero has in any campaign: a place in a party, its grants and its house rules."""

from dataclasses import dataclass, field
from typing import Any, TypeVar

from pyrules.base.fields import Name
from pyrules.base.records import stored_as
from pyrules.engine.document_state import DocumentState
from pyrules.house_rules import HouseRules, Tally


@dataclass(frozen=True)
class JoinedParty:
    id: Name
    name: Name


@dataclass(frozen=True)
class GivenGrant:
    """One move that a GM has sent."""

    id: Name
    verb: Name
    fields: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class State(DocumentState):
    """A campaign extends this with its own fields, among them `settings`."""

    party: JoinedParty | None = field(default=None, metadata=stored_as("seat"))
    grants: tuple[str, ...] = ()
    # The grants that can't be taken yet, and the ids of those that the GM has taken back.
    waiting: tuple[GivenGrant, ...] = field(default=(), kw_only=True)
    withdrawn: tuple[str, ...] = field(default=(), kw_only=True)
    # The GM's own rules, this hero's counters, and the ids of the steps taken in this interlude.
    house: HouseRules = field(default=HouseRules(), kw_only=True)
    tallies: tuple[Tally, ...] = field(default=(), kw_only=True)
    steps_taken: tuple[str, ...] = field(default=(), kw_only=True)

    @property
    def lineage(self) -> tuple[str, ...]:
        """The name of each who has played in this document, from the eldest to the present one."""
        return (self.name,)

    @property
    def last_interlude(self) -> str:
        """A short name for the latest start or Winter to be finished, if there has been one."""
        return "done"

    def validate(self) -> None:
        self.house.validate()


# The state of a hero in any campaign.
S = TypeVar("S", bound=State)
