"""How two copies of one document stand to each other, though either may have lost entries."""

from typing import Literal

from pyrules.engine.document import Document
from pyrules.engine.journal import Entry, Journal

Relation = Literal["same", "older", "newer", "diverged"]


def missing_entries(document: Document) -> int:
    """Entries are numbered from 1, so a gap shows wherever the journal goes."""
    return max(0, document.next_number - 1 - len(document.journal))


def relation(incoming: Document, held: Document) -> Relation:
    own = {entry.number: entry for entry in held.journal}
    if any(own.get(entry.number, entry) != entry for entry in incoming.journal):
        return "diverged"
    if incoming.next_number == held.next_number:
        return "same" if incoming.state == held.state else "diverged"
    earlier, later = sorted((incoming, held), key=lambda document: document.next_number)
    # Where the later one has lost the entry that would tell them apart, the clock still may.
    for last, first in zip(earlier.journal[-1:], later.journal[:1], strict=False):
        if first.number > last.number and first.at < last.at:
            return "diverged"
    return "older" if earlier is incoming else "newer"


def entries_for(gapped: Document, other: Document) -> Journal:
    """The entries that the one lacks and the other has, from before they went different ways."""
    if not missing_entries(gapped):
        return ()
    own = {entry.number: entry for entry in gapped.journal}
    end = gapped.next_number
    if relation(other, gapped) == "diverged":
        end = max((one.number for one in other.journal if own.get(one.number) == one), default=0)
    return tuple(one for one in other.journal if one.number < end and one.number not in own)


def in_order(*entries: Entry) -> Journal:
    by_number = {entry.number: entry for entry in entries}
    return tuple(by_number[number] for number in sorted(by_number))
