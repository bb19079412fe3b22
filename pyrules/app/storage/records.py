"""One hero as one localStorage record, so that a move is saved by a single, whole write.

A record is the stored form less its bulk. The portrait and each full page of old journal entries
go to the shelf once, so a save costs the same however long the journal grows.
"""

import zlib
from dataclasses import dataclass, field, replace

from pyrules.app.storage.store import Store
from pyrules.base.errors import InvalidInput
from pyrules.base.files import read_json, write_json
from pyrules.base.records import structure, unstructure
from pyrules.engine import stored
from pyrules.engine.hero import Hero, fresh_id
from pyrules.engine.journal import Entry

PAGE = 100
KEPT_IN_RECORD = 40
STAMPS = 50
# With no shelf, a larger portrait is kept only in memory: it would crowd out other heroes.
MAX_PORTRAIT_IN_RECORD = 100_000


@dataclass(frozen=True)
class StorageInfo:
    # Changes when a hero is put in whole, so that other tabs don't merge their moves into it.
    lineage: str = ""
    # A random stamp for each of the latest moves, by which a tab knows its own.
    stamps: tuple[str, ...] = ()
    pages: tuple[str, ...] = ()
    portrait: str = ""
    deleted_at: int = 0
    saved_at: int = 0


@dataclass
class Record:
    hero: Hero
    storage: StorageInfo
    # The JSON of each entry that is not on a page yet.
    tail: list[str]
    is_whole: bool = True
    lacks_parts: bool = False
    _texts: dict[int, tuple[object, str]] = field(default_factory=dict)

    @classmethod
    def of(cls, hero: Hero) -> "Record":
        return cls(hero, StorageInfo(fresh_id()), [_json(entry) for entry in hero.journal])

    @classmethod
    def read(cls, text: str) -> "Record":
        document = read_json(text)
        hero = stored.read_hero(document)
        storage = structure(document.get("storage") or {}, StorageInfo)
        tail = [write_json(entry) for entry in document.get("journal", ())]
        return cls(hero, storage, tail, is_whole=not (storage.pages or storage.portrait))

    def complete(self, store: Store) -> None:
        """Brings in the shelved parts. One that is gone stays listed, in case it comes back."""
        if self.is_whole:
            return
        pages, portrait = self.storage.pages, self.storage.portrait
        parts = store.fetch([*pages, portrait] if portrait else pages)
        entries: list[Entry] = []
        for page in parts[: len(pages)]:
            try:
                entries += structure(read_json(page or "").get("entries"), tuple[Entry, ...])
            except InvalidInput:
                self.lacks_parts = True
        self.lacks_parts |= None in parts
        self.hero = replace(
            self.hero,
            journal=(*entries, *self.hero.journal),
            portrait=(parts[-1] or "") if portrait else self.hero.portrait,
        )
        self.is_whole = True

    def advance(self, hero: Hero, stamp: str) -> None:
        """Takes in the hero as one more move has left them."""
        storage = replace(self.storage, stamps=(*self.storage.stamps, stamp)[-STAMPS:])
        if hero.portrait != self.hero.portrait:
            storage = replace(storage, portrait="")
        self.hero, self.storage = hero, storage
        self.tail.append(_json(hero.journal[-1]))

    def text(self, store: Store) -> str:
        self._shelve_bulk(store)
        hero = self.hero
        head = stored.heading(hero) | {"storage": unstructure(self.storage)}
        if hero.portrait and not self.storage.portrait:
            head["portrait"] = hero.portrait
        # Most moves leave the state as it was, and all leave the older undo steps.
        self._texts = {
            id(part): self._texts.get(id(part)) or (part, _json(part))
            for part in (hero.state, *hero.undo)
        }
        state = self._texts[id(hero.state)][1]
        undo = ",".join(self._texts[id(step)][1] for step in hero.undo)
        journal = ",".join(self.tail)
        return f'{write_json(head)[:-1]},"state":{state},"undo":[{undo}],"journal":[{journal}]}}'

    def _shelve_bulk(self, store: Store) -> None:
        portrait, room = self.hero.portrait, 0 if store.has_shelf else MAX_PORTRAIT_IN_RECORD
        if len(portrait) > room and not self.storage.portrait:
            self.storage = replace(self.storage, portrait=self._shelved(store, portrait))
        while store.has_shelf and len(self.tail) >= PAGE + KEPT_IN_RECORD:
            key = self._shelved(store, f'{{"entries":[{",".join(self.tail[:PAGE])}]}}')
            self.storage = replace(self.storage, pages=(*self.storage.pages, key))
            del self.tail[:PAGE]

    def _shelved(self, store: Store, text: str) -> str:
        # Named by content, so two tabs that seal different pages can't overwrite each other's.
        key = f"{shelf_prefix(self.hero.id)}{len(text):x}-{zlib.crc32(text.encode()):x}"
        store.shelve(key, text)
        return key


def shelf_prefix(hero_id: str) -> str:
    return f"hero/{hero_id}/"


def last_good_key(hero_id: str) -> str:
    # By format version, so that a newer app leaves this one's copy alone.
    return f"{shelf_prefix(hero_id)}last-good-{stored.VERSION}"


def _json(record: object) -> str:
    return write_json(unstructure(record))
