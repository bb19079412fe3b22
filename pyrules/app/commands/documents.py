"""The commands that delete, bring back and recover any kind of document, and libraries."""

from pyrules.app.routes import Route
from pyrules.app.storage import app_state, last_good
from pyrules.app.storage.kinds import ENCOUNTERS, PARTIES
from pyrules.app.storage.restoring import Restoration, Restored
from pyrules.app.visit import Notice, Result, Visit, route_to
from pyrules.base.errors import InvalidInput


def delete(visit: Visit) -> Result:
    """Whatever is open."""
    roster = visit.documents.named(visit.route.part(0))
    gone = roster.open(visit.route.part(1)).summary()
    roster.delete(gone.id)
    undo = {"app": "bring_back", "kind": roster.kind.name, "id": gone.id}
    parties = visit.documents.of(PARTIES).at_table(gone.table) if roster.kind is ENCOUNTERS else []
    route = Route((PARTIES.name, parties[0].id, ENCOUNTERS.plural)) if parties else Route()
    return Result(route, Notice(f"Deleted {gone.name}.", undo=undo))


def delete_hero(visit: Visit) -> Result:
    """A released action's name, so it stays."""
    return delete(visit)


def bring_back(visit: Visit, kind: str, id: str) -> Result:
    roster = visit.documents.named(kind)
    roster.bring_back(id)
    return Result(route_to(roster.kind, id), Notice(f"{roster.open(id).summary().name} is back."))


def erase(visit: Visit, kind: str, id: str) -> Result:
    """A campaign's last copy takes its encounters with it."""
    roster, encounters = visit.documents.named(kind), visit.documents.of(ENCOUNTERS)
    record = roster.peek(id)
    roster.erase(id)
    table = record.summary().table if record and roster.kind is PARTIES else ""
    if table and not (roster.at_table(table) or roster.at_table(table, deleted=True)):
        for one in encounters.at_table(table) + encounters.at_table(table, deleted=True):
            encounters.erase(one.id)
    return Result(Route(), Notice("Erased for good."))


def open_last_good(visit: Visit, kind: str, id: str) -> Result:
    roster = visit.documents.named(kind)
    spare = last_good.copies(roster, [id]).get(id)
    if spare is None:
        raise InvalidInput(f"This device has no good copy of that {roster.kind.noun}.")
    text = "Opened the last good copy. The unreadable record is kept as it was."
    return Result(route_to(roster.kind, roster.add(spare.document).id), Notice(text))


def recover_all(visit: Visit) -> Result:
    """Brings back all that only the shelf still has."""
    found = [(roster, last_good.stranded(roster)) for roster in visit.documents]
    done = Restoration(visit.documents, [], [], list(app_state.stranded_libraries(visit.store)))
    for roster, records in found:
        for record in records.values():
            roster.save(record)
            deleted = bool(record.storage.deleted_at)
            done.results.append(Restored(roster.kind, record.document, "added", deleted))
    if done.libraries:
        held = app_state.read_state(visit.store).libraries
        app_state.update_state(visit.store, libraries=(*held, *done.libraries))
    return Result(Route(), once_saved=lambda: told(done))


def erase_stranded(visit: Visit) -> Result:
    found = [(roster, last_good.stranded(roster)) for roster in visit.documents]
    for note in app_state.stranded_libraries(visit.store):
        visit.store.unshelve(app_state.library_key(note.id))
    for roster, records in found:
        for document_id in records:
            roster.erase(document_id)
    return Result(Route(), Notice("Erased for good."))


def remove_library(visit: Visit, library: str) -> Result:
    visit.libraries.remove(library)
    return Result(visit.route, Notice("Removed the library."))


def told(done: Restoration) -> Notice:
    return Notice(done.headline(), details=done.warnings(), in_full=True)


COMMANDS = (
    *(delete, delete_hero, bring_back, erase),
    *(open_last_good, recover_all, erase_stranded, remove_library),
)
