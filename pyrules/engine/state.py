"""What the state of any document has: a hero's in any campaign, a party's, an encounter's."""

from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, TypeVar

from pyrules.base.errors import InvalidInput
from pyrules.base.fields import Name, Note
from pyrules.engine.changes import Change
from pyrules.engine.house_rules import HouseRules, Tally

PLAY = "play"
# The phase of one whose story has ended.
CLOSED = "dead"


@dataclass(frozen=True)
class Seat:
    """The GM's table that a hero has joined."""

    id: Name
    name: Name


@dataclass(frozen=True)
class GivenGrant:
    """One move that a GM has sent."""

    id: Name
    verb: Name
    fields: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Draft:
    first_entry: int
    way_back: tuple[Change, ...] = ()


@dataclass(frozen=True)
class State:
    """A campaign extends this with its own fields, among them `settings`."""

    name: Name
    notes: Note = ""
    seat: Seat | None = None
    grants: tuple[str, ...] = ()
    draft: Draft | None = None
    # The grants that can't be taken yet, and the ids of those that the GM has taken back.
    waiting: tuple[GivenGrant, ...] = field(default=(), kw_only=True)
    withdrawn: tuple[str, ...] = field(default=(), kw_only=True)
    # The GM's own rules, this hero's counters, and the ids of the steps taken in this interlude.
    house: HouseRules = field(default=HouseRules(), kw_only=True)
    tallies: tuple[Tally, ...] = field(default=(), kw_only=True)
    steps_taken: tuple[str, ...] = field(default=(), kw_only=True)

    @property
    def phase(self) -> str:
        return PLAY

    @property
    def chapter(self) -> str:
        """The heading that the chronicle files the present under."""
        return "Chronicle"

    @property
    def status(self) -> str:
        """Where things stand, in a few words."""
        return ""

    @property
    def is_being_made(self) -> bool:
        """While it is, nothing is a correction."""
        return False

    def balances(self) -> dict[str, Decimal]:
        """The totals whose rise and fall the journal records."""
        return {}

    def require_sound(self) -> None:
        """Raise InvalidInput if fields that are each well-formed don't fit together."""

    def require_open(self) -> None:
        """Refuse if the hero can make no more moves at all."""


_S = TypeVar("_S", bound=State)


def sound(state: _S, compute: Callable[[_S], object]) -> _S:
    """A state that was read from storage, once all that follows from it is known to compute."""
    state.require_sound()
    state.house.require_sound()
    try:
        compute(state)
    except (LookupError, ArithmeticError, ValueError, TypeError, RecursionError):
        raise InvalidInput("The sheet's rows don't fit together.") from None
    return state
