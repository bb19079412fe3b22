"""Adding to the device's libraries. None takes the place of another that has its name."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count

from pyrules.app.storage.app_state import LibraryNote, library_key, read_state, update_state
from pyrules.app.storage.store import Store
from pyrules.engine.document import fresh_id


@dataclass(frozen=True)
class Kept:
    note: LibraryNote
    is_new: bool


def keep_libraries(store: Store, libraries: Sequence[tuple[LibraryNote, str]]) -> list[Kept]:
    """Each with its text. One that is here already, under any name, is not added again."""
    held, kept = list(read_state(store).libraries), []
    sizes, names = {(n.kind, n.rows) for n, _ in libraries}, {n.name for n, _ in libraries}
    alike = [note for note in held if (note.kind, note.rows) in sizes or note.name in names]
    texts = dict(zip(alike, store.fetch(library_key(note.id) for note in alike), strict=True))
    # One whose rows the browser has lost gives up its name.
    held = [note for note in held if texts.get(note, "") is not None or note.name not in names]
    for note, text in libraries:
        if same := next((one for one, other in texts.items() if other == text), None):
            kept.append(Kept(same, is_new=False))
            continue
        new = replace(note, id=fresh_id(), name=_unused(note.name, {one.name for one in held}))
        store.put_in_database(library_key(new.id), text)
        held, texts[new] = [*held, new], text
        kept.append(Kept(new, is_new=True))
    if any(one.is_new for one in kept):
        update_state(store, libraries=tuple(held))
    return kept


def _unused(name: str, taken: set[str]) -> str:
    names = (name if n == 1 else f"{name} ({n})" for n in count(1))
    return next(one for one in names if one not in taken)
