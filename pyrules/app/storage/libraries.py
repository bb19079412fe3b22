"""A group's GCS libraries, kept on the shelf and searched beside the built-in pick lists."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from pyrules import gurps
from pyrules.app.storage.app_state import LibraryNote, read_state, update_state
from pyrules.app.storage.picks import Pick, Pickable
from pyrules.app.storage.store import Store
from pyrules.base.errors import InvalidInput
from pyrules.base.fields import folded
from pyrules.base.files import Json, read_json, write_json
from pyrules.base.records import structure, unstructure
from pyrules.engine.hero import fresh_id
from pyrules.gcs.library import matching_folded, read_library
from pyrules.gcs.refilling import refilled_row
from pyrules.gurps import picks

T = TypeVar("T")

MOST_RESULTS = 30
VERSION = 2
BUILT_IN: dict[str, tuple[Pickable, ...]] = {
    "items": picks.GEAR,
    "skills": picks.SKILLS + picks.TECHNIQUES,
    "spells": picks.SPELLS,
    "traits": picks.TRAITS,
}
_STANDARD = "standard"
_ROWS: dict[str, type[Pickable]] = {"items": gurps.Item, "traits": gurps.Trait}
_GONE = "That entry is no longer in your libraries."


@dataclass(frozen=True)
class _Shelved:
    """A library's rows as plain data: only those that a search finds are ever built."""

    rows: list[Json]
    names: list[str]  # folded
    version: int

    @classmethod
    def read(cls, text: str) -> "_Shelved":
        data = read_json(text)
        rows = data.get("rows", [])
        names = [folded(f"{row.get('name', '')} {row.get('specialization', '')}") for row in rows]
        return cls(rows, names, data.get("version", 1))


class Libraries:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._read: dict[str, tuple[str, _Shelved]] = {}

    def add(self, name: str, document: Json) -> LibraryNote:
        """Takes the place of a library of the same name."""
        library = read_library(document)
        # A kit's parts are listed one by one, and a language has a form of its own.
        single = (row for row in library.rows if row.id not in library.contents)
        rows = [unstructure(row) for row in single if not isinstance(row, gurps.Language)]
        return self._shelve(name, library.kind, rows)

    def _shelve(self, name: str, kind: str, rows: list[Json]) -> LibraryNote:
        for old in read_state(self._store).libraries:
            if old.name == name:
                self.remove(old.id)
        note = LibraryNote(fresh_id(), name, kind, len(rows))
        self._store.shelve(_shelf_key(note.id), write_json({"version": VERSION, "rows": rows}))
        update_state(self._store, libraries=(*read_state(self._store).libraries, note))
        return note

    def remove(self, library_id: str) -> None:
        kept = tuple(note for note in read_state(self._store).libraries if note.id != library_id)
        update_state(self._store, libraries=kept)
        self._store.unshelve(_shelf_key(library_id))
        self._read.pop(library_id, None)

    def search(self, kind: str, query: str) -> list[Pick]:
        """With nothing typed, the built-in list alone."""
        own = BUILT_IN.get(kind, ())
        keys = [f"{kind}.{_STANDARD}.{at}" for at in range(len(own))]
        if not query.strip():
            return [*map(Pick, keys, own)]
        names = [folded(row.name) for row in own]
        for note, shelved in self._of_kind(kind):
            keys += [f"{kind}.{note.id}.{at}" for at in range(len(shelved.rows))]
            names += shelved.names
        return [self.pick(keys[n]) for n in matching_folded(names, query)[:MOST_RESULTS]]

    def pick(self, key: str) -> Pick:
        kind, source, at = _parts(key)
        if source == _STANDARD:
            return Pick(key, _at(BUILT_IN.get(kind, ()), at))
        note, shelved = self._library(source)
        row: Any = structure(_at(shelved.rows, at), _ROWS.get(kind, gurps.Skill))
        return Pick(key, refilled_row(row) if shelved.version < VERSION else row, note.name)

    def fields(self, key: str) -> Json:
        """The fields of the move that takes this pick."""
        return self.pick(key).fields

    def _of_kind(self, kind: str) -> Iterator[tuple[LibraryNote, _Shelved]]:
        notes = [note for note in read_state(self._store).libraries if note.kind == kind]
        self._store.fetch(_shelf_key(note.id) for note in notes)
        return ((note, self._shelved(note)) for note in notes)

    def _library(self, library_id: str) -> tuple[LibraryNote, _Shelved]:
        for note in read_state(self._store).libraries:
            if note.id == library_id:
                return note, self._shelved(note)
        raise InvalidInput(_GONE)

    def _shelved(self, note: LibraryNote) -> _Shelved:
        text = self._store.fetch([_shelf_key(note.id)])[0] or "{}"
        if note.id not in self._read or self._read[note.id][0] is not text:
            self._read[note.id] = text, _Shelved.read(text)
        return self._read[note.id][1]


def _shelf_key(library_id: str) -> str:
    return f"library/{library_id}"


def _parts(key: str) -> tuple[str, str, int]:
    try:
        kind, source, at = key.split(".")
        return kind, source, int(at)
    except ValueError:
        raise InvalidInput(_GONE) from None


def _at(rows: Sequence[T], at: int) -> T:
    if not 0 <= at < len(rows):
        raise InvalidInput(_GONE)
    return rows[at]
