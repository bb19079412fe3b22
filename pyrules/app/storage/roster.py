"""The documents of one kind on this device: opening, playing, deleting and replacing them."""

import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Generic

from pyrules import api
from pyrules.app.storage.kinds import Kind
from pyrules.app.storage.records import STAMPS, Record, Summary, stored_summary
from pyrules.app.storage.store import Store
from pyrules.base.errors import InvalidInput, Refusal
from pyrules.base.fields import MAX_NAME
from pyrules.base.files import Json
from pyrules.engine import playing
from pyrules.engine.dice import Roller
from pyrules.engine.document import D, fresh_id
from pyrules.engine.journal import Journal
from pyrules.engine.stored import NewerVersion

# The document after one move at most, given the dice, the time and a nonce for new ids.
Advance = Callable[[Any, Roller, int, str], Any]


@dataclass(frozen=True)
class Unreadable:
    id: str
    reason: str
    is_newer: bool


@dataclass(frozen=True)
class Listing:
    """Every record of a roster, most recently played first."""

    kept: list[Summary]
    deleted: list[Summary]
    unreadable: list[Unreadable]


@dataclass(frozen=True)
class _OwnMove:
    stamp: str
    number: int
    advance: Advance
    faces: tuple[int, ...]
    is_undo: bool


class Roster(Generic[D]):
    def __init__(self, store: Store, kind: Kind[D]) -> None:
        self.store, self.kind = store, kind
        self._records: dict[str, Record[D] | Unreadable] = {}
        self._summaries: dict[str, Summary | Unreadable] = {}
        self._own_moves: dict[str, deque[_OwnMove]] = {}
        # The copies in memory that another tab has since written over.
        self._overtaken: dict[str, Record[D]] = {}

    def forget(self, document_id: str) -> None:
        """Someone else has written its record."""
        self._summaries.pop(document_id, None)
        ours = self._records.pop(document_id, None)
        if isinstance(ours, Record) and self._own_moves.get(document_id):
            self._overtaken.setdefault(document_id, ours)

    def catch_up(self) -> None:
        """Plays again any move of this tab's that another has written over."""
        for document_id in list(self._overtaken):
            theirs = self._record(document_id)
            if isinstance(theirs, Record):
                theirs.complete(self.store)
                self._merge(self._overtaken[document_id], theirs)
            del self._overtaken[document_id]

    def ids(self) -> list[str]:
        return list(self.store.with_prefix(self.kind.prefix))

    def listing(self) -> Listing:
        every = [*map(self._summary, self.ids())]
        read = [one for one in every if isinstance(one, Summary)]
        read.sort(key=lambda one: (-one.saved_at, one.id))
        return Listing(
            [one for one in read if not one.deleted_at],
            [one for one in read if one.deleted_at],
            [one for one in every if isinstance(one, Unreadable)],
        )

    def listed(self, deleted: bool = False) -> list[Summary]:
        listing = self.listing()
        return listing.deleted if deleted else listing.kept

    def read_ahead(self) -> None:
        """Does the quick part of `listed` beforehand. It opens no record, and so writes none."""
        for document_id in self.ids():
            if not self.kind.is_older(self.raw(document_id)):
                self._note_stored_summary(document_id)

    def of_party(self, party_id: str, deleted: bool = False) -> list[Summary]:
        return [one for one in self.listed(deleted) if one.party == party_id]

    def unreadable(self) -> list[Unreadable]:
        return self.listing().unreadable

    def has(self, document_id: str) -> bool:
        return self.kind.prefix + document_id in self.store.records

    def is_saved(self, document_id: str) -> bool:
        return self.kind.prefix + document_id not in self.store.unsaved

    def peek(self, document_id: str) -> Record[D] | None:
        """The record if it can be read, though its bulk may still be in the database."""
        record = self._record(document_id)
        return record if isinstance(record, Record) else None

    def open(self, document_id: str) -> Record[D]:
        record = self._record(document_id)
        if record is None:
            raise InvalidInput(f"That {self.kind.noun} is not on this device. {self.kind.advice}")
        if isinstance(record, Unreadable):
            raise InvalidInput(record.reason)
        record.complete(self.store)
        return record

    def open_all(self, ids: list[str]) -> list[Record[D]]:
        """Those that can be read, with a single trip to the database."""
        records = [record for record in map(self.peek, ids) if record]
        self.store.fetch(key for record in records if not record.is_loaded for key in record.parts)
        return [self.open(record.document.id) for record in records]

    def add(self, document: D, deleted: bool = False) -> D:
        """Never replaces anything: where the id is taken, the newcomer gets another."""
        if self.has(document.id):
            document = replace(document, id=fresh_id())
        record = Record.of(self.kind, document)
        record.storage = replace(record.storage, deleted_at=int(time.time()) if deleted else 0)
        self.save(record)
        return document

    def add_copy(self, document: D, note: str, deleted: bool = False, copy_id: str = "") -> D:
        name = f"{document.state.name[: MAX_NAME - len(note) - 3]} ({note})"
        state = replace(document.state, name=name)
        return self.add(replace(document, id=copy_id or fresh_id(), state=state), deleted)

    def put(self, document: D) -> None:
        """Puts the document in place of the stored one, deleted or not as that was."""
        old, record = self.open(document.id).storage, Record.of(self.kind, document)
        record.storage = replace(record.storage, stamps=old.stamps, deleted_at=old.deleted_at)
        self._own_moves.pop(document.id, None)
        self.save(record)

    def mend(self, document_id: str, entries: Journal, portrait: str) -> None:
        record = self.open(document_id)
        record.mend(entries, portrait)
        self.save(record)

    def clear_migration_notes(self, document_id: str) -> None:
        record = self.open(document_id)
        record.document = replace(record.document, migration_notes=())
        self.save(record)

    def play(self, document_id: str, action: Json, portrait: str = "") -> D:
        def played(document: D, roller: Roller, now: int, nonce: str) -> D:
            after = playing.play(document, action, roller, now, nonce)
            return replace(after, portrait=portrait) if portrait else after

        return self._play(self.open(document_id), played, (), fresh_id()[:10])

    def advance(self, document_id: str, advance: Advance) -> D:
        """For what arrives. It needs none of the record's bulk, so it never waits for that."""
        record = self.peek(document_id) or self.open(document_id)
        return self._play(record, advance, (), fresh_id()[:10])

    def delete(self, document_id: str) -> None:
        self._mark_deleted(document_id, int(time.time()))

    def bring_back(self, document_id: str) -> None:
        self._mark_deleted(document_id, 0)

    def erase(self, document_id: str) -> None:
        self._own_moves.pop(document_id, None)
        self.forget(document_id)
        self.store.write(self.kind.prefix + document_id, None)
        self.store.erase_from_database(self.kind.database_prefix(document_id))

    def raw(self, document_id: str) -> str:
        return self.store.records.get(self.kind.prefix + document_id, "")

    def save(self, record: Record[D]) -> None:
        document_id = record.document.id
        record.storage = replace(record.storage, saved_at=int(time.time()))
        self._records[document_id] = record
        self._summaries.pop(document_id, None)
        spare = self.kind.last_good_key(document_id)
        self.store.write(self.kind.prefix + document_id, record.text(self.store), spare)

    def _summary(self, document_id: str) -> Summary | Unreadable | None:
        self._note_stored_summary(document_id)
        if document_id not in self._summaries and (record := self._record(document_id)):
            found = record.summary() if isinstance(record, Record) else record
            self._summaries[document_id] = found
        return self._summaries.get(document_id)

    def _note_stored_summary(self, document_id: str) -> None:
        if document_id not in self._summaries and document_id not in self._records:
            summary = stored_summary(self.kind, self.raw(document_id))
            if summary and summary.id == document_id:
                self._summaries[document_id] = summary

    def _record(self, document_id: str) -> Record[D] | Unreadable | None:
        if document_id not in self._records and self.has(document_id):
            self._summaries.pop(document_id, None)
            try:
                record = Record.read(self.kind, self.raw(document_id))
                if record.document.id != document_id:
                    raise InvalidInput("This save is damaged. It is filed under another's id.")
                self._records[document_id] = record
            except InvalidInput as error:
                is_newer = isinstance(error, NewerVersion)
                self._records[document_id] = Unreadable(document_id, str(error), is_newer)
        return self._records.get(document_id)

    def _play(
        self, record: Record[D], advance: Advance, replayed: tuple[int, ...], stamp: str
    ) -> D:
        faces: list[int] = []

        def roller(sides: int) -> int:
            at = len(faces)
            faces.append(replayed[at] if at < len(replayed) else api.random_die(sides))
            return faces[-1]

        document: D = advance(record.document, roller, int(time.time()), stamp)
        if document.next_number > record.document.next_number:
            entry = document.journal[-1]
            move = _OwnMove(stamp, entry.number, advance, tuple(faces), bool(entry.undoes))
            self._own_moves.setdefault(document.id, deque(maxlen=STAMPS)).append(move)
            record.advance(document, stamp)
        record.document = document
        self.save(record)
        return document

    def _merge(self, ours: Record[D], theirs: Record[D]) -> None:
        document_id = ours.document.id
        moves = self._own_moves.pop(document_id, ())
        same_line = ours.storage.lineage == theirs.storage.lineage
        oldest_stamped = theirs.document.next_number - STAMPS if same_line else 0
        lost = [
            move
            for move in moves
            if move.stamp not in theirs.storage.stamps and move.number >= oldest_stamped
        ]
        if same_line:
            self._own_moves[document_id] = deque((m for m in moves if m not in lost), STAMPS)
        if not lost:
            return
        # An undo played again would take back the other tab's move, and a full list may be short.
        if same_line and len(lost) < STAMPS and not any(move.is_undo for move in lost):
            with suppress(InvalidInput, Refusal):
                for move in lost:
                    self._play(theirs, move.advance, move.faces, move.stamp)
                return
        self.add_copy(ours.document, "from another tab")

    def _mark_deleted(self, document_id: str, at: int) -> None:
        record = self.open(document_id)
        record.storage = replace(record.storage, deleted_at=at)
        self.save(record)
