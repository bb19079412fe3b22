"""The GM's campaigns on this device."""

from contextlib import suppress

from pyrules.app.storage.store import Store
from pyrules.base.errors import InvalidInput
from pyrules.base.files import read_json, write_json
from pyrules.table.party import Party, read_party, write_party

PARTY_PREFIX = "pyrules.party."


def parties(store: Store) -> list[Party]:
    found = []
    for text in store.with_prefix(PARTY_PREFIX).values():
        with suppress(InvalidInput):
            found.append(read_party(read_json(text)))
    return sorted(found, key=lambda party: party.name.casefold())


def party(store: Store, party_id: str) -> Party:
    text = store.records.get(PARTY_PREFIX + party_id)
    if text is None:
        raise InvalidInput("That campaign is not on this device. Ask its GM for the invitation.")
    return read_party(read_json(text))


def keep_party(store: Store, party: Party) -> None:
    store.write(PARTY_PREFIX + party.id, write_json(write_party(party)))
