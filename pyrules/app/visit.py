"""What one request has to work with, and what a command answers."""

from dataclasses import dataclass, field

from pyrules.app.routes import Route
from pyrules.app.storage.libraries import Libraries
from pyrules.app.storage.roster import Roster
from pyrules.app.storage.store import Store
from pyrules.base.files import Json
from pyrules.engine.hero import Hero
from pyrules.engine.journal import Entry


@dataclass(frozen=True)
class Device:
    address: str = ""
    saved_page: bool = False
    framed: bool = False
    has_shelf: bool = True
    iphone: bool = False
    installed: bool = False
    can_share: bool = False
    persisted: bool = False
    utc_offset: int = 0


@dataclass(frozen=True)
class PendingImport:
    """An imported hero who is on this device already, until the player says what to do."""

    hero: Hero
    held: str
    is_gcs: bool = False


@dataclass(frozen=True)
class Visit:
    store: Store
    roster: Roster
    libraries: Libraries
    pending_imports: list[PendingImport]
    device: Device
    route: Route
    now: int

    @property
    def hero_id(self) -> str:
        return self.route.part(1) if self.route.part(0) == "hero" else ""

    def hero(self, hero_id: str = "") -> Hero:
        return self.roster.open(hero_id or self.hero_id).hero

    def heroes(self, campaign: str = "") -> list[Hero]:
        """Enough to list them: their older journal entries may still be on the shelf."""
        every = (record.hero for record in self.roster.records())
        return [hero for hero in every if campaign in ("", hero.campaign)]


@dataclass(frozen=True)
class Notice:
    text: str
    rule: str = ""
    details: tuple[str, ...] = ()
    is_refusal: bool = False
    field: str | None = None
    entry: Entry | None = None
    # A command that takes back what was just done.
    undo: Json | None = None


@dataclass(frozen=True)
class Result:
    route: Route
    notice: Notice | None = None
    effects: list[Json] = field(default_factory=list)


def hero_route(hero: Hero, tab: str = "sheet") -> Route:
    return Route(("hero", hero.id, tab))
