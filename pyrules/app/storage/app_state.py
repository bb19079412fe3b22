"""The few facts that the device keeps besides its documents."""

from dataclasses import dataclass, replace
from typing import Any

from pyrules.app.storage.store import Store
from pyrules.base.errors import InvalidInput
from pyrules.base.files import read_json, write_json
from pyrules.base.records import structure, unstructure
from pyrules.table.messages import Invitation

MEMO_KEY = "pyrules.memo"


@dataclass(frozen=True)
class LibraryNote:
    id: str
    name: str
    kind: str
    rows: int


@dataclass(frozen=True)
class AppState:
    backed_up_at: int = 0
    # Accepted before there was a hero: the next one made or imported joins.
    invitation: Invitation | None = None
    # Saved pages whose heroes were taken in already, so that an erased one stays erased.
    unpacked_pages: tuple[int, ...] = ()
    libraries: tuple[LibraryNote, ...] = ()


def read_state(store: Store) -> AppState:
    try:
        return structure(read_json(store.records.get(MEMO_KEY, "{}")), AppState)
    except InvalidInput:
        return AppState()


def update_state(store: Store, **changes: Any) -> None:
    store.write(MEMO_KEY, write_json(unstructure(replace(read_state(store), **changes))))
