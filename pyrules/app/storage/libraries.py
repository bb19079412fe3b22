"""A group's GCS libraries, kept on the shelf and searched beside the built-in pick lists."""

from dataclasses import dataclass

from pyrules import gurps
from pyrules.app.storage.app_state import LibraryNote, read_state, update_state
from pyrules.app.storage.store import Store
from pyrules.base.errors import InvalidInput
from pyrules.base.files import Json, read_json, write_json
from pyrules.base.records import structure, unstructure
from pyrules.engine.hero import fresh_id
from pyrules.gcs.library import matching, read_library
from pyrules.play import picks

MOST_RESULTS = 30
BUILT_IN = {"items": picks.GEAR, "skills": picks.SKILLS, "traits": picks.TRAITS}
_STANDARD = "standard"


@dataclass(frozen=True)
class Pick:
    key: str
    fields: Json
    source: str = ""


class Libraries:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._rows: dict[str, list[Json]] = {}

    def add(self, name: str, document: Json) -> LibraryNote:
        """Takes the place of a library of the same name."""
        library = read_library(document)
        # A kit's parts are listed one by one, and a language has a form of its own.
        single = (row for row in library.rows if row.id not in library.contents)
        rows = [unstructure(row) for row in single if not isinstance(row, gurps.Language)]
        for old in read_state(self._store).libraries:
            if old.name == name:
                self.remove(old.id)
        note = LibraryNote(fresh_id(), name, library.kind, len(rows))
        self._store.shelve(_shelf_key(note.id), write_json({"rows": rows}))
        update_state(self._store, libraries=(*read_state(self._store).libraries, note))
        return note

    def remove(self, library_id: str) -> None:
        kept = tuple(note for note in read_state(self._store).libraries if note.id != library_id)
        update_state(self._store, libraries=kept)
        self._store.unshelve(_shelf_key(library_id))
        self._rows.pop(library_id, None)

    def search(self, kind: str, query: str) -> list[Pick]:
        """With nothing typed, the built-in list alone."""
        sources = {_STANDARD: ""}
        if query.strip():
            sources |= {n.id: n.name for n in read_state(self._store).libraries if n.kind == kind}
        listed = [
            (f"{row.get('name', '')} {row.get('specialization', '')}", f"{kind}.{key}.{at}", source)
            for key, source in sources.items()
            for at, row in enumerate(self._list(key, kind))
        ]
        hits = (listed[n] for n in matching([name for name, _, _ in listed], query)[:MOST_RESULTS])
        return [Pick(key, self.fields(key), source) for _, key, source in hits]

    def fields(self, key: str) -> Json:
        """The fields of the move that takes this pick."""
        try:
            kind, source, at = key.split(".")
            row = self._list(source, kind)[int(at)]
        except (ValueError, IndexError):
            raise InvalidInput("That entry is no longer in your libraries.") from None
        return row if source == _STANDARD else _fields_of(kind, row)

    def _list(self, source: str, kind: str) -> list[Json]:
        if source == _STANDARD:
            return BUILT_IN.get(kind, [])
        if source not in self._rows:
            (text,) = self._store.fetch([_shelf_key(source)])
            self._rows[source] = read_json(text or "{}").get("rows", [])
        return self._rows[source]


def _shelf_key(library_id: str) -> str:
    return f"library/{library_id}"


def _fields_of(kind: str, row: Json) -> Json:
    if kind == "items":
        item = structure(row, gurps.Item)
        own = {name: getattr(item, name) for name in ("name", "price", "kind", "weight")}
        return own | {"quantity": max(1, item.quantity), "like": row}
    if kind == "traits":
        trait = structure(row, gurps.Trait)
        return {"what": "trait", "name": trait.name, "like": row}
    skill = structure(row, gurps.Skill)
    return {
        "what": "spell" if skill.spell else "skill",
        "name": gurps.full_name(skill),
        "like": row,
    }
