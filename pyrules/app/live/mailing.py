"""Carries envelopes between this device's documents and those on other devices."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from pyrules.app.storage.documents import Documents
from pyrules.app.storage.post import Arrival, Post
from pyrules.engine import delivery
from pyrules.engine.document import Document
from pyrules.engine.mail import Envelope
from pyrules.engine.stored import HERO_ID
from pyrules.live.messages import Mail, Receipts

# The rest follow once these are answered.
MOST_AT_ONCE = 100


def mail_from(documents: Documents, device: str, sender_id: str) -> Iterator[Mail]:
    post, by_addressee = Post(documents), defaultdict[str, list[Envelope]](list)
    record = post.record_of(sender_id)
    if record is None:
        return
    for envelope in record.document.mailbox.outbox:
        by_addressee[envelope.addressee].append(envelope)
    for addressee, envelopes in by_addressee.items():
        if HERO_ID.fullmatch(addressee):
            # What one move has sent stays together.
            last = envelopes[:MOST_AT_ONCE][-1].order
            first = tuple(one for one in envelopes if one.order <= last)
            yield Mail(device, sender_id, addressee, record.storage.lineage, first)


def take_in(documents: Documents, mail: Mail) -> tuple[list[Arrival], Receipts]:
    """Its addressee is on this device."""
    post, source = Post(documents), f"{mail.sender}.{mail.lineage}"
    addressee = post.find(mail.addressee)
    assert addressee
    new = [one for one in mail.envelopes if not addressee.mailbox.has_had(one, source)]
    last_of_a_move = {one.order: one for one in new}
    handed = (
        post.deliver(one, partial(_handed, one, source, one is last_of_a_move[one.order]))
        for one in new
    )
    arrivals = list(filter(None, handed))
    if new:
        post.change_mailbox(addressee.id, lambda mailbox: mailbox.hearing(source, mail.order))
        arrivals += post.deliver_from(addressee.id)
    return arrivals, Receipts(mail.sender, mail.addressee, tuple(one.id for one in mail.envelopes))


def _handed(
    envelope: Envelope, source: str, is_last: bool, document: Document, *chance: Any
) -> Document:
    """It asks and notes again what has come, as it is played again if another tab wrote first."""
    if document.mailbox.has_had(envelope, source):
        return document
    after = delivery.deliver(document, envelope, *chance)
    return (
        replace(after, mailbox=after.mailbox.hearing(source, envelope.order)) if is_last else after
    )


def settle(documents: Documents, receipts: Receipts) -> bool:
    """Whether anything has left the outbox."""
    post = Post(documents)
    sender = post.find(receipts.sender)
    outbox = sender.mailbox.outbox if sender else ()
    ids = {one.id for one in outbox if one.addressee == receipts.addressee} & set(receipts.ids)
    if ids:
        post.acknowledge(receipts.sender, ids)
    return bool(ids)


def hand_to(documents: Documents, hero_id: str, envelope: Envelope) -> Arrival | None:
    """For one that no outbox holds, such as a grant. None if the hero has had it."""
    post = Post(documents)
    hero = post.find(hero_id)
    if hero is None or envelope.id in hero.mailbox.receipts:
        return None
    return post.deliver(replace(envelope, addressee=hero_id))
