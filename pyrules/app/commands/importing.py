"""Files that a player opens. None replaces a hero without asking."""

import base64
import re
from contextlib import suppress
from dataclasses import replace
from typing import Literal

from pyrules import api, gcs
from pyrules.app.routes import Route
from pyrules.app.storage import app_state, backup
from pyrules.app.storage import parties as stored_parties
from pyrules.app.storage.backup import read_backup
from pyrules.app.views.imports import Relation, relation
from pyrules.app.visit import Notice, PendingImport, Result, Visit, hero_route
from pyrules.base.errors import InvalidInput, Refusal
from pyrules.base.fields import MAX_NAME, folded
from pyrules.base.files import MAX_FILE_BYTES, Json, read_json
from pyrules.base.wording import counted
from pyrules.engine.hero import Hero
from pyrules.gcs.heroes import sheet_id, update_from
from pyrules.table import links, messages
from pyrules.table import party as parties

IMPORT_PAGE = Route(("import",))
_WEB_PAGE = re.compile(rb"\W*<!doctype html", re.IGNORECASE)


def open_file(visit: Visit, name: str, size: int, encoded: str) -> Result:
    try:
        if size > MAX_FILE_BYTES:
            raise InvalidInput(f"This file is over the limit of {MAX_FILE_BYTES >> 20} MB.")
        content = base64.b64decode(encoded)
        read = backup.in_saved_page if _WEB_PAGE.match(content) else read_json
        return _open_document(visit, name, read(content))
    except InvalidInput as error:
        raise InvalidInput(f"{name[:MAX_NAME]}: {error}") from None


def _open_document(visit: Visit, name: str, document: Json) -> Result:
    kind = document.get("format")
    if kind in (backup.FORMAT, backup.RESCUE_FORMAT):
        return restore(visit, backup.read_backup(document))
    if kind == links.FORMAT:
        return Result(Route(("link", links.pack(links.from_document(document)))))
    if kind == parties.FORMAT:
        return restore(visit, backup.Contents(parties=[parties.read_party(document)]))
    if kind is None and gcs.is_library(document):
        note = visit.libraries.add(name[:MAX_NAME], document)
        rows = counted(note.rows, note.kind.removesuffix("s"))
        text = f"Added {rows} from {note.name}. Search for them in the pick lists."
        return Result(visit.route, Notice(text))
    hero = api.hero_from(document)
    if visit.route.part(0) == "party":
        last_played = hero.journal[-1].at if hero.journal else visit.now
        if kind is None:
            # So that a later sheet of the same hero takes this one's place on the screen.
            hero = replace(hero, id=sheet_id(hero) or hero.id)
        return Result(Route(("link", links.pack(messages.report(hero, last_played)))))
    if kind is None and (known := _known_sheet(visit, hero)):
        visit.pending_imports.append(PendingImport(hero, known.id, is_gcs=True))
        return Result(IMPORT_PAGE)
    if not visit.roster.is_readable(hero.id):
        report = api.sheet(hero).get("import_report", []) if kind is None else []
        hero = welcome(visit, hero)
        ready = joined(hero) or Notice(f"{hero.state.name} is ready to play.")
        return Result(hero_route(hero), replace(ready, details=tuple(report[:1])))
    if _take_in(visit, hero) != "same":
        return Result(IMPORT_PAGE)
    return Result(hero_route(hero), Notice(f"{hero.state.name} is here already, as in the file."))


def _known_sheet(visit: Visit, hero: Hero) -> Hero | None:
    """By GCS's id, or else by name, since GCS gives an old sheet a new id."""
    held = visit.heroes(hero.campaign)
    same_id = [other for other in held if sheet_id(hero) and sheet_id(other) == sheet_id(hero)]
    same_name = [other for other in held if folded(other.state.name) == folded(hero.state.name)]
    return next(iter([*(h for h in same_id if h in same_name), *same_id, *same_name]), None)


def _take_in(visit: Visit, hero: Hero, ask_if_older: bool = True) -> Relation | None:
    """How the hero stands to the copy here, if there is one."""
    if not visit.roster.is_readable(hero.id):
        welcome(visit, hero)
        return None
    record = visit.roster.open(hero.id)
    standing = relation(hero, record.hero)
    if record.storage.deleted_at:
        visit.roster.bring_back(hero.id)
    if standing != "same" and (ask_if_older or standing != "older"):
        visit.pending_imports[:] = [a for a in visit.pending_imports if a.held != hero.id]
        visit.pending_imports.append(PendingImport(hero, hero.id))
    return standing


def welcome(visit: Visit, hero: Hero) -> Hero:
    """Adds a hero, who joins the campaign that was accepted before they were made."""
    invitation = app_state.read_state(visit.store).invitation
    if invitation and invitation.campaign == hero.campaign and hero.state.seat is None:
        with suppress(Refusal):
            hero = api.apply(hero, invitation.action())
            app_state.update_state(visit.store, invitation=None)
    return visit.roster.add(hero)


def joined(hero: Hero) -> Notice | None:
    seat = hero.state.seat
    return Notice(f"{hero.state.name} is ready to play in {seat.name}.") if seat else None


def restore(visit: Visit, contents: backup.Contents, ask_if_older: bool = True) -> Result:
    # The shelf is read before anything is written, as a request that needs it is run again.
    for hero in contents.heroes:
        if visit.roster.is_readable(hero.id):
            visit.hero(hero.id)
    standings = [_take_in(visit, hero, ask_if_older) for hero in contents.heroes]
    held = {party.id: party for party in stored_parties.parties(visit.store)}
    for party in contents.parties:
        stored_parties.keep_party(visit.store, parties.merged(held.get(party.id, party), party))
    added = standings.count(None)
    counts = [f"{added} {'hero' if added == 1 else 'heroes'}"] if added else []
    counts += [counted(len(contents.parties), "campaign")] if contents.parties else []
    kept = standings.count("same") + (0 if ask_if_older else standings.count("older"))
    text = f"Restored {' and '.join(counts)}" if counts else "Nothing new to restore"
    text += f"; {kept} here already." if kept else "."
    notice = Notice(text, details=tuple(contents.problems))
    return Result(IMPORT_PAGE if visit.pending_imports else Route(), notice)


def unpack_page(visit: Visit, backup: str) -> Result:
    """Takes in a saved page's heroes, the first time that the page is opened."""
    contents = read_backup(read_json(backup))
    seen = app_state.read_state(visit.store).unpacked_pages
    if contents.at in seen:
        return Result(visit.route)
    result = restore(visit, contents, ask_if_older=False)
    app_state.update_state(visit.store, unpacked_pages=(*seen, contents.at))
    return result


def settle(visit: Visit, held: str, choice: Literal["take", "copy", "keep"]) -> Result:
    pending = next((one for one in visit.pending_imports if one.held == held), None)
    if pending is None:
        raise InvalidInput("That import is no longer open. Choose the file again.")
    hero, text = visit.hero(held), "Kept the hero as they were."
    if choice == "copy":
        hero, text = visit.roster.add_copy(pending.hero, "imported"), "Added as a copy."
    elif choice == "take" and pending.is_gcs:
        visit.roster.play(held, update_from(pending.hero), pending.hero.portrait)
        text = "Updated from the sheet. The journal is kept."
    elif choice == "take":
        if relation(pending.hero, hero) == "older":
            raise InvalidInput("That file is older than the hero here. Add it as a copy instead.")
        visit.roster.supersede(
            replace(pending.hero, portrait=pending.hero.portrait or hero.portrait)
        )
        text = "Replaced. The earlier copy is among the deleted heroes."
    visit.pending_imports.remove(pending)
    return Result(IMPORT_PAGE if visit.pending_imports else hero_route(hero), Notice(text))
