"""What one tab has heard under one pass. The relay says it all again after a reload."""

from pyrules.app.live.transport import LiveStatus, LiveUpdate
from pyrules.base.errors import InvalidInput
from pyrules.live import wire
from pyrules.live.feed import Feed
from pyrules.live.messages import (
    Dispatch,
    Mail,
    Message,
    Player,
    Presence,
    Receipts,
    Scene,
    Sheet,
    Shown,
)

MOST_DEVICES = 24
MOST_TOPICS = 1000


class Heard:
    def __init__(self) -> None:
        self.status: LiveStatus = "connecting"
        self.present: set[str] = set()
        # By device: when this tab last knew it to be connected, by its own clock.
        self.seen_at: dict[str, int] = {}
        self.players: dict[str, Player] = {}
        self.sheets: dict[str, Sheet] = {}
        self.scene: Scene | None = None
        self.shown: dict[str, Shown] = {}
        self.dispatches: list[Dispatch] = []
        # By topic. Each is answered again whenever it comes again.
        self.mail: dict[str, Mail] = {}
        self.unanswered: set[str] = set()
        self.receipts: list[Receipts] = []
        self.feed = Feed()
        self.dropped = 0
        # Of the other connections, how many have an older app, and whether any has a newer.
        self.older = 0
        self.is_outdated = False

    def take(self, update: LiveUpdate, now: int) -> bool:
        """Whether a screen may show something else for it."""
        before = (self.status, self.present, self.dropped, self.older, self.is_outdated)
        self.seen_at |= dict.fromkeys(self.present, now)
        self.status, self.present, self.older = update.status, set(), 0
        self.dropped += update.dropped
        self.feed.batch += 1
        for text in update.present if update.status == "connected" else ():
            if isinstance(presence := self._read(wire.PRESENCE, text), Presence):
                self.present.add(presence.device)
        messages = (self._read(one.topic, one.text) for one in update.messages)
        is_news = any([self._keep(one) for one in messages if one])  # noqa: C419
        if update.publish_all:
            self.unanswered = set(self.mail)
        after = (self.status, self.present, self.dropped, self.older, self.is_outdated)
        return is_news or before != after

    def _read(self, topic: str, text: str) -> Message | None:
        try:
            return wire.read(topic, text)
        except wire.OtherVersion as other:
            self.is_outdated |= other.is_newer
            self.older += topic == wire.PRESENCE and not other.is_newer
        except InvalidInput:
            self.dropped += 1
        return None

    def _keep(self, message: Message) -> bool:
        match message:
            case Player():
                if is_new := self._is_newest(message, self.players):
                    self.players[message.device] = message
                return is_new
            case Sheet() if self._is_newest(message, self.sheets):
                self.sheets[message.device] = message
            case Scene() if not self.scene or message.counter > self.scene.counter:
                self.scene = message
            case Shown():
                self.shown = dict(list(self.shown.items())[-10:]) | {message.id: message}
                return True
            case Dispatch():
                self.dispatches = [*self.dispatches[-10:], message]
            case Mail():
                self._keep_mail(message)
            case Receipts():
                self.receipts.append(message)
        return False

    def _is_newest(self, one: Player | Sheet, held: dict[str, Player] | dict[str, Sheet]) -> bool:
        if one.device in held:
            return one.order > held[one.device].order
        self.dropped += len(held) >= MOST_DEVICES
        return len(held) < MOST_DEVICES

    def _keep_mail(self, mail: Mail) -> None:
        """A hero's other device may write to the same topic, so each device's is kept apart."""
        key = f"{wire.topic_of(mail)} {mail.device}"
        if (held := self.mail.get(key)) is None and len(self.mail) >= MOST_TOPICS:
            self.dropped += 1
            return
        if held is None or held.lineage != mail.lineage or mail.order >= held.order:
            self.mail[key] = mail
        self.unanswered.add(key)
