"""Handing an envelope to its addressee, however it came."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from pyrules.base.errors import InvalidInput, Refusal
from pyrules.engine import playing
from pyrules.engine.dice import Roller
from pyrules.engine.document import D, Document
from pyrules.engine.journal import entry_numbered
from pyrules.engine.mail import Envelope


def deliver(document: D, envelope: Envelope, roller: Roller, now: int, nonce: str = "") -> D:
    """The document once it has the envelope. One that it has had before changes nothing.

    A body that the rules refuse raises as any move does: `turned_away` then keeps its receipt.
    """
    if envelope.id in document.mailbox.receipts:
        return document
    if not envelope.retracts:
        document = playing.play(document, envelope.body, roller, now, nonce, envelope)
    elif envelope.retracts in document.mailbox.receipts:
        document = _retracted(document, envelope, roller, now, nonce)
    # A retraction may overtake what it takes back, which then never counts.
    return replace(document, mailbox=document.mailbox.receiving(envelope.id, envelope.retracts))


def deliver_by_hand(document: D, envelope: Envelope, *chance: Any) -> D:
    """For one that a player opens and accepts, perhaps again after undoing it by mistake.

    Its move then says whether it is in effect already.
    """
    receipts = tuple(one for one in document.mailbox.receipts if one != envelope.id)
    reopened = replace(document, mailbox=replace(document.mailbox, receipts=receipts))
    return deliver(reopened, envelope, *chance)


def turned_away(document: D, envelope: Envelope) -> D:
    return replace(document, mailbox=document.mailbox.receiving(envelope.id))


def _retracted(document: D, retraction: Envelope, roller: Roller, now: int, nonce: str) -> D:
    number = entry_caused_by(document, retraction.retracts)
    with suppress(InvalidInput, Refusal):
        if number and _only_answered_since(document, number):
            return playing.play(document, {"do": "undo", "back_to": number}, roller, now, nonce)
        if retraction.body:
            return playing.play(document, retraction.body, roller, now, nonce, retraction)
    return document


def entry_caused_by(document: Document, envelope_id: str) -> int | None:
    """Its number, while undo still reaches it."""
    return next((step.entry for step in document.undo if step.cause == envelope_id), None)


def _only_answered_since(document: Document, number: int) -> bool:
    later = (entry_numbered(document.journal, s.entry) for s in document.undo if s.entry > number)
    moves = (entry and playing.move_of(document, entry.do) for entry in later)
    return all(move and move.is_answer for move in moves)
