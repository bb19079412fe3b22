"""Carries envelopes between the documents on this device, and takes a move back on all sides."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from pyrules.app.storage.documents import Documents
from pyrules.app.storage.own_moves import Advance
from pyrules.app.storage.records import Record
from pyrules.app.storage.roster import Roster
from pyrules.base.errors import InvalidInput, Refusal
from pyrules.base.files import Json
from pyrules.engine import delivery, playing
from pyrules.engine.document import Document, UndoStep
from pyrules.engine.journal import Entry
from pyrules.engine.mail import Envelope, Mailbox


@dataclass(frozen=True)
class Arrival:
    """What an envelope did to its addressee: an entry, or why there is none."""

    envelope: Envelope
    addressee: Document
    entry: Entry | None = None
    refusal: str = ""


@dataclass(frozen=True)
class Played:
    document: Any
    entry: Entry
    arrivals: tuple[Arrival, ...] = ()


class Post:
    """It only peeks at records, so that a trip to the database can't cut a delivery short."""

    def __init__(self, documents: Documents) -> None:
        self._documents = documents

    def record_of(self, document_id: str) -> Record[Any] | None:
        roster = self._roster_of(document_id)
        record = roster.peek(document_id) if roster else None
        return record if record and not record.storage.deleted_at else None

    def find(self, document_id: str) -> Document | None:
        record = self.record_of(document_id)
        return record.document if record else None

    def play(self, roster: Roster[Any], document_id: str, action: Json) -> Played:
        steps = roster.open(document_id).document.undo
        entry = roster.play(document_id, action).journal[-1]
        arrivals = self.deliver_from(document_id)
        if entry.undoes:
            self._undo_its_sender(next(one for one in steps if one.entry == entry.undoes[0]))
        return Played(roster.open(document_id).document, entry, arrivals)

    def deliver_from(self, sender_id: str) -> tuple[Arrival, ...]:
        """All that waits for a document here, and whatever that sends in its turn."""
        arrivals, senders = list[Arrival](), deque([sender_id])
        while senders:
            sender = self.find(senders.popleft())
            outbox = sender.mailbox.outbox if sender else ()
            done = [arrival for one in outbox if (arrival := self.deliver(one))]
            if sender and done:
                self.acknowledge(sender.id, {arrival.envelope.id for arrival in done})
                senders += dict.fromkeys(arrival.addressee.id for arrival in done)
                arrivals += done
        return tuple(arrivals)

    def deliver(self, envelope: Envelope, hand_over: Advance | None = None) -> Arrival | None:
        """None if its addressee is not on this device."""
        before, roster = self.find(envelope.addressee), self._roster_of(envelope.addressee)
        if before is None or roster is None:
            return None
        try:
            after = roster.advance(before.id, hand_over or partial(_delivered, envelope))
        except (Refusal, InvalidInput) as error:
            after = roster.advance(before.id, lambda one, *_: delivery.turned_away(one, envelope))
            return Arrival(envelope, after, refusal=str(error))
        has_moved = after.next_number > before.next_number
        return Arrival(envelope, after, after.journal[-1] if has_moved else None)

    def acknowledge(self, sender_id: str, ids: set[str]) -> None:
        self.change_mailbox(sender_id, lambda mailbox: mailbox.acknowledged(ids))

    def change_mailbox(self, document_id: str, change: Callable[[Mailbox], Mailbox]) -> None:
        if roster := self._roster_of(document_id):
            roster.advance(document_id, lambda one, *_: replace(one, mailbox=change(one.mailbox)))

    def _undo_its_sender(self, undone: UndoStep) -> None:
        """Where another document here brought that move about, with its own latest move."""
        sender, roster = self.find(undone.caused_by), self._roster_of(undone.caused_by)
        sent = sender.undo[-1].sent if sender and sender.undo else ()
        if sender and roster and any(one.id == undone.cause for one in sent):
            roster.advance(sender.id, _undone)
            self.deliver_from(sender.id)
            self._undo_its_sender(sender.undo[-1])

    def _roster_of(self, document_id: str) -> Roster[Any] | None:
        if document_id in self._documents.played_elsewhere:
            return None
        return next((roster for roster in self._documents if roster.has(document_id)), None)


def _delivered(envelope: Envelope, document: Document, *chance: Any) -> Document:
    return delivery.deliver(document, envelope, *chance)


def _undone(document: Document, *chance: Any) -> Document:
    return playing.play(document, {"do": "undo"}, *chance)
