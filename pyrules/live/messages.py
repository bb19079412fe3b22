"""All that passes the relay. Whoever has the pass can read it, so no secret has a field here."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pyrules.base.errors import InvalidInput
from pyrules.base.fields import Label, Modifier, Name, Note, Points
from pyrules.engine.mail import Envelope
from pyrules.gurps.character.body import Location
from pyrules.house_rules import Markdown
from pyrules.table.messages import Report, Timestamp

MOST_LINES, MOST_MARKS = 6, 30


@dataclass(frozen=True)
class AtMost:
    count: int

    def __call__(self, listed: Any) -> Any:
        if len(listed) > self.count:
            raise InvalidInput(f"is over the limit of {self.count:,}")
        return listed


Marks = Annotated[tuple[Note, ...], AtMost(MOST_MARKS)]


@dataclass(frozen=True)
class Line:
    """One move in the table's feed, by its number in its own journal."""

    number: Points
    text: Note
    at: Timestamp = 0
    dice: Annotated[tuple[int, ...], AtMost(12)] = ()
    went_well: bool | None = None
    is_real: bool = False
    is_undone: bool = False


Lines = Annotated[tuple[Line, ...], AtMost(MOST_LINES)]


@dataclass(frozen=True)
class Gauge:
    name: Name
    left: int
    # None for a counter.
    most: int | None = None


@dataclass(frozen=True)
class HeroNow:
    id: Name
    name: Name
    moves: Points
    # Of the latest move, by the hero's own clock.
    at: Timestamp = 0
    gauges: Annotated[tuple[Gauge, ...], AtMost(MOST_MARKS)] = ()
    marks: Marks = ()
    is_out: bool = False
    rolls: Lines = ()
    last_interlude: Label = ""


@dataclass(frozen=True)
class Player:
    """A player's device to everyone."""

    device: Name
    # With the hero's moves, it only rises.
    counter: Points
    hero: HeroNow
    # The latest call that the hero has rolled for, and that roll.
    call: Label = ""
    answer: Line | None = None

    @property
    def order(self) -> tuple[int, int]:
        return self.counter, self.hero.moves


@dataclass(frozen=True)
class Sheet:
    """A player's device to the GM."""

    device: Name
    counter: Points
    report: Report
    size: Modifier = 0
    body: tuple[Location, ...] = ()

    @property
    def order(self) -> tuple[int, int]:
        return self.counter, self.report.moves


@dataclass(frozen=True)
class Place:
    """Which device plays a hero."""

    hero: Name
    name: Name
    device: Name


@dataclass(frozen=True)
class Call:
    id: Name
    target: Name
    modifier: Modifier = 0
    # With none, everyone.
    heroes: tuple[Name, ...] = ()

    def is_for(self, hero_id: str) -> bool:
        return not self.heroes or hero_id in self.heroes


@dataclass(frozen=True)
class TableModifier:
    id: Name
    value: Modifier = 0
    name: Label = ""


@dataclass(frozen=True)
class Shown:
    """A note's text, or the id of a rule that every device has."""

    id: Name
    title: Name
    text: Markdown = ""
    rule: Label = ""
    # The id of the GM's note whose text it is.
    note: Label = ""


Health = Literal["", "hurt", "badly hurt", "down", "fled"]


@dataclass(frozen=True)
class Face:
    """One in the order, as the players see them."""

    id: Name
    name: Name
    # A hero's. A foe has none.
    document: Label = ""
    is_foe: bool = False
    health: Health = ""
    marks: Marks = ()
    # A foe's: the id of the hero whom it is on, its size, and its body's place in `Battle.bodies`.
    on: Label = ""
    size: Modifier = 0
    body: Points | None = None
    # It has lost already, and is not worth another blow.
    is_beaten: bool = False

    @property
    def is_out(self) -> bool:
        return self.health in ("down", "fled")


@dataclass(frozen=True)
class Battle:
    # The id of the encounter's document.
    id: Name
    round: Points = 0
    turn: Label = ""
    is_over: bool = False
    order: Annotated[tuple[Face, ...], AtMost(250)] = ()
    bodies: tuple[tuple[Location, ...], ...] = ()
    lines: Lines = ()
    undone: tuple[Points, ...] = ()

    @property
    def up(self) -> Face | None:
        return next((one for one in self.order if one.id == self.turn), None)


@dataclass(frozen=True)
class Scene:
    """The GM's device to everyone."""

    device: Name
    name: Name
    modifier: TableModifier
    counter: Points = 0
    places: Annotated[tuple[Place, ...], AtMost(100)] = ()
    # Those who are played on the GM's own device.
    heroes: Annotated[tuple[HeroNow, ...], AtMost(100)] = ()
    call: Call | None = None
    # The id of what is shown. Its text travels apart, and once.
    shown: Label = ""
    battle: Battle | None = None
    has_ended: bool = False

    def device_of(self, hero_id: str) -> str:
        return next((one.device for one in self.places if one.hero == hero_id), "")


@dataclass(frozen=True)
class Dispatch:
    """The GM's device to one hero: the rules and the grants that the hero's sheet still lacks."""

    hero: Name
    envelopes: tuple[Envelope, ...] = ()


@dataclass(frozen=True)
class Mail:
    """All that one document's outbox holds for another, oldest first."""

    device: Name
    sender: Name
    addressee: Name
    # Changes when the sender is restored from a backup, which sets its order back.
    lineage: Label = ""
    envelopes: Annotated[tuple[Envelope, ...], AtMost(1000)] = ()

    @property
    def order(self) -> int:
        return max((one.order for one in self.envelopes), default=0)


@dataclass(frozen=True)
class Receipts:
    """The answer to mail, once all of it is written."""

    sender: Name
    addressee: Name
    ids: tuple[Name, ...] = ()


@dataclass(frozen=True)
class Presence:
    device: Name


Message = Player | Sheet | Scene | Shown | Dispatch | Mail | Receipts | Presence
