"""What the GM's device and a player's both do at the table."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import TYPE_CHECKING

from pyrules.app.live import mailing
from pyrules.app.live.heard import Heard
from pyrules.app.live.records import Records, Seat
from pyrules.app.storage.documents import Documents
from pyrules.app.storage.post import Arrival, Post
from pyrules.base.records import unstructure
from pyrules.engine.hero import Hero
from pyrules.engine.mail import Envelope
from pyrules.live.messages import (
    Call,
    HeroNow,
    Mail,
    Message,
    Player,
    Receipts,
    Scene,
    TableModifier,
)
from pyrules.play.fighting.table_modifier import (
    SetTableModifier,
    set_table_modifier,
    table_modifier_in,
)
from pyrules.table.receiving import has_joined

if TYPE_CHECKING:
    from pyrules.table.encounter.state import Member

_MODIFIER = "modifier."


class Same:
    """Equal only to another that holds the very same object, which is quick to tell."""

    def __init__(self, held: object) -> None:
        self.held = held

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and other.held is self.held


class Side(ABC):
    def __init__(self, documents: Documents, records: Records) -> None:
        self.documents, self.records, self.post = documents, records, Post(documents)
        self.heard = Heard()
        # The answers to mail, until they are sent.
        self.answers: list[Receipts] = []
        # By hero, what the feed has had; and what a board last showed.
        self._fed: dict[str, HeroNow] = {}
        self._board: list[object] = []

    @property
    def seat(self) -> Seat:
        seat = self.records.seat.get()
        assert seat
        return seat

    @property
    def device(self) -> str:
        return self.records.voice.device

    @property
    @abstractmethod
    def scene(self) -> Scene | None: ...

    @abstractmethod
    def own_heroes(self) -> list[Hero]:
        """Those at the table whom this device plays."""

    @abstractmethod
    def own_documents(self) -> list[str]:
        """The ids of all that send and get mail here."""

    @abstractmethod
    def subscriptions(self) -> tuple[str, ...]: ...

    @abstractmethod
    def states(self, may_take_long: bool) -> Iterator[Message]:
        """What the relay should hold of this device now, beside its mail."""

    @property
    def has_more_to_say(self) -> bool:
        """Of what may take long."""
        return False

    def load(self) -> None:  # noqa: B027
        """Fetches from the database, which restarts the request, before anything is changed."""

    def follow(self, document_id: str) -> None:  # noqa: B027
        """Takes note of the document that is on screen."""

    def member(self, member_id: str) -> "Member | None":
        """For the GM: the place in an encounter of one who is played on another device."""
        return None

    def call(self) -> Call | None:
        """For a player: the roll that the GM waits for from this hero."""
        return None

    def outboxes(self) -> list[Envelope]:
        """All that is on its way, but for mere word of what has happened."""
        documents = filter(None, map(self.post.find, self.own_documents()))
        return [e for one in documents for e in one.mailbox.outbox if not e.is_fleeting]

    def catch_up(self, now: int) -> list[Arrival]:
        """Acts on what has been heard. Doing so again changes nothing."""
        own, scene = self.own_documents(), self.scene
        if scene is None:
            return []
        while self.heard.receipts:
            if (receipts := self.heard.receipts.pop()).sender in own:
                mailing.settle(self.documents, receipts)
        arrivals = [one for hero in self.own_heroes() if (one := self.modify(hero, scene.modifier))]
        for key, mail in self.heard.mail.items():
            if key in self.heard.unanswered and mail.addressee in own and _is_due(mail, scene):
                arrived, receipts = mailing.take_in(self.documents, mail)
                arrivals += arrived
                self.answers.append(receipts)
                self.heard.unanswered.remove(key)
        return arrivals

    def modify(self, hero: Hero, modifier: TableModifier) -> Arrival | None:
        """Once, so that it can be undone; and again if another has come since."""
        fighter, key = hero.fighter, f"{_MODIFIER}{modifier.id}."
        if fighter is None or not (modifier.value or table_modifier_in(fighter.fight)):
            return None
        taken = (one for one in reversed(hero.mailbox.receipts) if one.startswith(_MODIFIER))
        if next(taken, "").startswith(key):
            return None
        fields = unstructure(SetTableModifier(value=modifier.value, name=modifier.name))
        body = {"do": set_table_modifier.verb, **fields}
        envelope = Envelope(f"{key}{hero.next_number}", self.seat.party, 0, hero.id, body)
        return mailing.hand_to(self.documents, hero.id, envelope)

    def mail(self) -> Iterator[Mail]:
        for key in self.own_documents():
            yield from mailing.mail_from(self.documents, self.device, key)

    def hero_here(self, hero_id: str) -> Hero | None:
        hero = self.post.find(hero_id) if hero_id else None
        return hero if isinstance(hero, Hero) and has_joined(hero, self.seat.party) else None

    def players(self) -> list[Player]:
        """The devices that play a hero."""
        scene, heard = self.scene, self.heard.players.values()
        return [one for one in heard if scene and scene.device_of(one.hero.id) == one.device]

    def board_key(self, beside: object, now: int) -> object:
        """The very same object while a board shows the same, which a mere roll doesn't change."""
        heard, scene = self.heard, self.scene
        heroes = (*(one.hero for one in self.players()), *(scene.heroes if scene else ()))
        shown = [Same(beside), now // 60, scene and scene.places, heard.present]
        shown += [heard.status, heard.older, heard.is_outdated]
        shown += [(one.id, one.name, one.gauges, one.marks) for one in heroes]
        if shown != self._board:
            self._board = shown
        return self._board

    def feed_up(self) -> None:
        scene, feed = self.scene, self.heard.feed
        for hero in (*(one.hero for one in self.players()), *(scene.heroes if scene else ())):
            if self._fed.get(hero.id) is not hero:
                feed.hear(hero.id, hero.name, hero.rolls)
                self._fed[hero.id] = hero
        if scene and scene.battle:
            feed.hear(scene.battle.id, "", scene.battle.lines)
            feed.undo(scene.battle.id, scene.battle.undone)


def _is_due(mail: Mail, scene: Scene) -> bool:
    """A hero's other device is not heard, until the GM lets that one play."""
    return mail.device in (scene.device, scene.device_of(mail.sender))
