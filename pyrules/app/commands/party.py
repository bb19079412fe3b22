"""The commands of a GM's campaign, and those that answer a link."""

from pyrules.app import sharing
from pyrules.app.routes import Route
from pyrules.app.storage import app_state
from pyrules.app.storage import parties as stored_parties
from pyrules.app.visit import Notice, Result, Visit, hero_route
from pyrules.base.errors import InvalidInput
from pyrules.base.files import Json
from pyrules.table import links, party
from pyrules.table.messages import Grant, Invitation, Report
from pyrules.table.party import Party


def _kept(visit: Visit, changed: Party, text: str = "") -> Result:
    stored_parties.keep_party(visit.store, changed)
    return Result(Route(("party", changed.id)), Notice(text) if text else None)


def _shown(visit: Visit) -> Party:
    return stored_parties.party(visit.store, visit.route.part(1))


def found_party(visit: Visit, campaign: str, name: str = "") -> Result:
    return _kept(visit, party.found(campaign, name))


def revise_party(visit: Visit, settings: Json, name: str = "") -> Result:
    text = "Saved. Send the invitation again, and the players' heroes take the new settings."
    return _kept(visit, party.revised(_shown(visit), name, settings), text)


def dismiss_member(visit: Visit, hero: str) -> Result:
    return _kept(visit, party.dismissed(_shown(visit), hero), "Removed from the party.")


def erase_party(visit: Visit) -> Result:
    gone = _shown(visit)
    visit.store.write(stored_parties.PARTY_PREFIX + gone.id, None)
    undo = {"app": "bring_back_party", "document": party.write_party(gone)}
    return Result(Route(), Notice(f"Deleted {gone.name}.", undo=undo))


def bring_back_party(visit: Visit, document: Json) -> Result:
    return _kept(visit, party.read_party(document))


def grant(visit: Visit, verb: str, fields: Json, to: str = "", text: str = "") -> Result:
    changed = party.granted(_shown(visit), verb, fields, (to,) if to else (), visit.now, text)
    route = _kept(visit, changed).route
    return Result(route.opened("grant", id=changed.grants[-1].grant.id))


def open_link(_: Visit, link: str = "") -> Result:
    return Result(sharing.pasted(link))


def admit(visit: Visit, party_id: str = "") -> Result:
    """With no party, founds one for this hero."""
    report = links.unpack(visit.route.part(1))
    if not isinstance(report, Report):
        raise InvalidInput("This link holds no hero.")
    held = stored_parties.party(visit.store, party_id) if party_id else None
    held = held or party.found(report.campaign, "My table")
    return _kept(visit, party.admitted(held, report), f"{report.name} is on the party screen.")


def accept(visit: Visit, hero: str = "") -> Result:
    """With no hero, an invitation waits for the next one to be made or imported."""
    message = links.unpack(visit.route.part(1))
    if isinstance(message, Invitation) and not hero:
        app_state.update_state(visit.store, invitation=message)
        return Result(
            Route(), Notice(f"The next hero that you make or import joins {message.name}.")
        )
    if isinstance(message, Report) or visit.hero(hero).campaign != message.campaign:
        raise InvalidInput("This link is not for that hero.")
    if isinstance(message, Grant) and not message.is_for(hero):
        raise InvalidInput("The GM sent this grant to another hero.")
    played = visit.roster.play(hero, message.action())
    entry = played.journal[-1]
    return Result(hero_route(played), Notice(entry.text, entry.rule, entry.details, entry=entry))
