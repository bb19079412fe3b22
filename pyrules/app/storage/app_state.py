"""The few facts that the device keeps besides its documents."""

from dataclasses import dataclass, replace
from typing import Any

from pyrules.app.storage.store import Store
from pyrules.base.errors import InvalidInput
from pyrules.base.files import read_json, write_json
from pyrules.base.records import structure, unstructure
from pyrules.table import links
from pyrules.table.messages import Invitation

MEMO_KEY = "pyrules.memo"
MEMO_COPY = "memo"
INVITATION_KEY = "pyrules.invitation"


@dataclass(frozen=True)
class LibraryNote:
    id: str
    name: str
    kind: str
    rows: int


@dataclass(frozen=True)
class AppState:
    """It can gain no field: the first release starts afresh on meeting one that it doesn't know."""

    backed_up_at: int = 0
    # Only as the first release left it. Today's has a key of its own.
    invitation: Invitation | None = None
    # Saved pages whose heroes were taken in already, so that an erased one stays erased.
    unpacked_pages: tuple[int, ...] = ()
    libraries: tuple[LibraryNote, ...] = ()


def read_state(store: Store) -> AppState:
    return _parsed(store.records.get(MEMO_KEY))


def update_state(store: Store, **changes: Any) -> None:
    state = replace(read_state(store), **changes)
    copy = MEMO_COPY if "libraries" in changes else ""
    store.write(MEMO_KEY, write_json(unstructure(state)), copy)


def stranded_libraries(store: Store) -> tuple[LibraryNote, ...]:
    """Those still in the database, whose list went with localStorage."""
    if MEMO_COPY not in store.database_keys:
        return ()
    listed = {note.name for note in read_state(store).libraries}
    (text,) = store.fetch([MEMO_COPY])
    unlisted = (note for note in _parsed(text).libraries if note.name not in listed)
    return tuple(note for note in unlisted if library_key(note.id) in store.database_keys)


def library_key(library_id: str) -> str:
    return f"library/{library_id}"


def waiting_invitation(store: Store) -> Invitation | None:
    """One that was accepted before there was a hero."""
    if INVITATION_KEY not in store.records:
        return read_state(store).invitation
    try:
        message = links.unpack(store.records[INVITATION_KEY])
    except InvalidInput:
        return None
    return message if isinstance(message, Invitation) else None


def keep_invitation(store: Store, invitation: Invitation | None) -> None:
    held = waiting_invitation(store)
    if invitation and held and held.party == invitation.party:
        invitation = max(invitation, held, key=lambda one: one.house.revision)
    store.write(INVITATION_KEY, links.pack(invitation) if invitation else None)
    if read_state(store).invitation:
        update_state(store, invitation=None)


def _parsed(text: str | None) -> AppState:
    try:
        return structure(read_json(text or "{}"), AppState)
    except InvalidInput:
        return AppState()
