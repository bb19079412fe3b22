"""The heroes on this device: playing them, deleting them, and sharing them with other tabs."""

import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, replace

from pyrules import api
from pyrules.app.storage.records import STAMPS, Record, last_good_key, shelf_prefix
from pyrules.app.storage.store import Store
from pyrules.base.errors import InvalidInput, Refusal
from pyrules.base.fields import MAX_NAME
from pyrules.base.files import Json
from pyrules.engine.hero import Hero, fresh_id
from pyrules.engine.stored import NewerVersion

PREFIX = "pyrules.hero."


@dataclass(frozen=True)
class Unreadable:
    id: str
    reason: str
    is_newer: bool


@dataclass(frozen=True)
class _OwnMove:
    stamp: str
    number: int
    action: Json
    faces: tuple[int, ...]


class Roster:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._records: dict[str, Record | Unreadable] = {}
        self._own_moves: dict[str, deque[_OwnMove]] = {}
        # The copies in memory that another tab has since written over.
        self._overtaken: dict[str, Record] = {}

    def sync(self, keys: list[str]) -> None:
        """Takes in what other tabs wrote, and plays again any move of this tab's that it lacks."""
        for hero_id in (key.removeprefix(PREFIX) for key in keys if key.startswith(PREFIX)):
            self._store.forget(last_good_key(hero_id))
            ours = self._records.pop(hero_id, None)
            if isinstance(ours, Record) and self._own_moves.get(hero_id):
                self._overtaken.setdefault(hero_id, ours)
        for hero_id in list(self._overtaken):
            theirs = self._record(hero_id)
            if isinstance(theirs, Record):
                theirs.complete(self._store)
                self._merge(self._overtaken[hero_id], theirs)
            del self._overtaken[hero_id]

    def records(self, deleted: bool = False) -> list[Record]:
        """Most recently played first. Their older journal entries may still be on the shelf."""
        readable = [r for r in self._every() if isinstance(r, Record)]
        chosen = [r for r in readable if bool(r.storage.deleted_at) == deleted]
        return sorted(chosen, key=lambda record: (-record.storage.saved_at, record.hero.id))

    def unreadable(self) -> list[Unreadable]:
        return [record for record in self._every() if isinstance(record, Unreadable)]

    def has(self, hero_id: str) -> bool:
        return PREFIX + hero_id in self._store.records

    def is_readable(self, hero_id: str) -> bool:
        return isinstance(self._record(hero_id), Record)

    def open(self, hero_id: str) -> Record:
        record = self._record(hero_id)
        if record is None:
            raise InvalidInput("That hero is not on this device. Import their file to play here.")
        if isinstance(record, Unreadable):
            raise InvalidInput(record.reason)
        record.complete(self._store)
        return record

    def add(self, hero: Hero) -> Hero:
        """Never replaces anyone: where the id is taken, the newcomer gets another."""
        if self.has(hero.id):
            hero = replace(hero, id=fresh_id())
        self._save(Record.of(hero))
        return hero

    def add_copy(self, hero: Hero, note: str) -> Hero:
        name = f"{hero.state.name[: MAX_NAME - len(note) - 3]} ({note})"
        return self.add(replace(hero, id=fresh_id(), state=replace(hero.state, name=name)))

    def supersede(self, hero: Hero) -> None:
        """Puts `hero` in place of the stored one, who goes among the deleted."""
        self.delete(self.add_copy(self.open(hero.id).hero, "replaced").id)
        self._own_moves.pop(hero.id, None)
        self._save(Record.of(hero))

    def play(self, hero_id: str, action: Json, portrait: str = "") -> Hero:
        return self._play(self.open(hero_id), action, (), portrait)

    def delete(self, hero_id: str) -> None:
        self._mark_deleted(hero_id, int(time.time()))

    def bring_back(self, hero_id: str) -> None:
        self._mark_deleted(hero_id, 0)

    def erase(self, hero_id: str) -> None:
        self._records.pop(hero_id, None)
        self._own_moves.pop(hero_id, None)
        self._store.write(PREFIX + hero_id, None)
        self._store.unshelve(shelf_prefix(hero_id))

    def raw(self, hero_id: str) -> str:
        return self._store.records.get(PREFIX + hero_id, "")

    def last_good(self, hero_id: str) -> Hero | None:
        (text,) = self._store.fetch([last_good_key(hero_id)])
        with suppress(InvalidInput):
            record = Record.read(text or "")
            record.complete(self._store)
            return record.hero
        return None

    def _every(self) -> list[Record | Unreadable | None]:
        return [self._record(hero_id) for hero_id in self._store.with_prefix(PREFIX)]

    def _record(self, hero_id: str) -> Record | Unreadable | None:
        if hero_id not in self._records and self.has(hero_id):
            try:
                record = Record.read(self.raw(hero_id))
                if record.hero.id != hero_id:
                    raise InvalidInput("This save is damaged. It is filed under another's id.")
                self._records[hero_id] = record
            except InvalidInput as error:
                is_newer = isinstance(error, NewerVersion)
                self._records[hero_id] = Unreadable(hero_id, str(error), is_newer)
        return self._records.get(hero_id)

    def _play(self, record: Record, action: Json, replayed: tuple[int, ...], portrait: str) -> Hero:
        faces: list[int] = []

        def roller(sides: int) -> int:
            at = len(faces)
            faces.append(replayed[at] if at < len(replayed) else api.random_die(sides))
            return faces[-1]

        hero = api.apply(record.hero, action, roller=roller)
        if portrait:
            hero = replace(hero, portrait=portrait)
        move = _OwnMove(fresh_id()[:6], hero.journal[-1].number, action, tuple(faces))
        self._own_moves.setdefault(hero.id, deque(maxlen=STAMPS)).append(move)
        record.advance(hero, move.stamp)
        self._save(record)
        return hero

    def _merge(self, ours: Record, theirs: Record) -> None:
        moves = self._own_moves.pop(ours.hero.id)
        if ours.storage.lineage != theirs.storage.lineage:
            return
        oldest_stamped = theirs.hero.next_number - STAMPS
        lost = [
            move
            for move in moves
            if move.stamp not in theirs.storage.stamps and move.number >= oldest_stamped
        ]
        self._own_moves[ours.hero.id] = deque((m for m in moves if m not in lost), STAMPS)
        # An undo played again would take back the other tab's move, and a full list may be short.
        can_replay = len(lost) < STAMPS and all(move.action["do"] != "undo" for move in lost)
        if can_replay:
            with suppress(InvalidInput, Refusal):
                for move in lost:
                    self._play(theirs, move.action, move.faces, "")
                return
        self.add_copy(ours.hero, "from another tab")

    def _mark_deleted(self, hero_id: str, at: int) -> None:
        record = self.open(hero_id)
        record.storage = replace(record.storage, deleted_at=at)
        self._save(record)

    def _save(self, record: Record) -> None:
        hero_id = record.hero.id
        record.storage = replace(record.storage, saved_at=int(time.time()))
        self._records[hero_id] = record
        self._store.write(PREFIX + hero_id, record.text(self._store), last_good_key(hero_id))
