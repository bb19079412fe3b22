"""One file that holds every hero and campaign on the device."""

import re
from contextlib import suppress
from dataclasses import dataclass, field

from pyrules.app.storage import parties as stored_parties
from pyrules.app.storage.roster import PREFIX, Roster
from pyrules.app.storage.store import Store
from pyrules.base.errors import InvalidInput
from pyrules.base.files import Json, read_json, write_json
from pyrules.base.records import structure
from pyrules.engine import stored
from pyrules.engine.hero import Hero
from pyrules.table.party import Party, read_party, write_party

FORMAT = "pyrules-backup"
# What the page writes by itself when the engine can't load: storage as it stands.
RESCUE_FORMAT = "pyrules-storage"
VERSION = 1
# As saved-page.js writes it: the backup's text as a JSON string with no "<" in it.
_IN_SAVED_PAGE = re.compile(rb'<script type="text/plain" id="saved-heroes">("[^<]*")</script>')


@dataclass
class Contents:
    at: int = 0
    heroes: list[Hero] = field(default_factory=list)
    parties: list[Party] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)


def write_backup(store: Store, roster: Roster, now: int) -> str:
    heroes = [roster.open(record.hero.id).hero for record in roster.records()]
    return write_json(
        {
            "format": FORMAT,
            "version": VERSION,
            "at": now,
            "heroes": [stored.write_hero(hero) for hero in heroes],
            "parties": [write_party(party) for party in stored_parties.parties(store)],
            # Kept as they are, for a later release or a patient hand to read.
            "unreadable": [roster.raw(record.id) for record in roster.unreadable()],
        }
    )


def in_saved_page(page: bytes) -> Json:
    """For a phone that can only preview the page, and for a later release."""
    found = _IN_SAVED_PAGE.search(page)
    if found is None:
        raise InvalidInput("This is a web page with no heroes saved in it.")
    return read_json(read_json(b'{"backup":%b}' % found[1])["backup"])


def read_backup(document: Json) -> Contents:
    """One damaged hero doesn't keep the others out."""
    stored.checked_version(document, VERSION)
    if document["format"] == RESCUE_FORMAT:
        return _rescued(document)
    contents = Contents(structure(document.get("at", 0), int))
    for saved in _documents(document, "heroes"):
        try:
            contents.heroes.append(stored.read_hero(saved))
        except InvalidInput as error:
            contents.problems.append(f"One hero could not be read. {error}")
    for saved in _documents(document, "parties"):
        try:
            contents.parties.append(read_party(saved))
        except InvalidInput as error:
            contents.problems.append(f"One campaign could not be read. {error}")
    return contents


def _documents(document: Json, key: str) -> list[Json]:
    found = document.get(key, [])
    if not isinstance(found, list) or not all(isinstance(one, dict) for one in found):
        raise InvalidInput(f"This backup is damaged: its {key} are not a list.")
    return found


def _rescued(document: Json) -> Contents:
    store = Store()
    store.has_shelf = False
    texts = dict[str, str | None]
    store.receive(
        structure(document.get("records"), texts), structure(document.get("shelf", {}), texts)
    )
    roster, contents = Roster(store), Contents(parties=stored_parties.parties(store))
    for hero_id in store.with_prefix(PREFIX):
        with suppress(InvalidInput):
            if not (record := roster.open(hero_id)).storage.deleted_at:
                contents.heroes.append(record.hero)
    for damaged in roster.unreadable():
        if spare := roster.last_good(damaged.id):
            contents.heroes.append(spare)
        else:
            contents.problems.append(f"One hero could not be read. {damaged.reason}")
    return contents
