"""Which template a route shows, and with what."""

from collections.abc import Callable

from pyrules.app.examples import EXAMPLES
from pyrules.app.pages.hero import hero_page
from pyrules.app.pages.new_hero import new_hero_page
from pyrules.app.pages.page import Page, not_found, problem
from pyrules.app.storage import parties as stored_parties
from pyrules.app.views import calculators, imports, view_of
from pyrules.app.views.party import LinkView, PartyView
from pyrules.app.visit import Visit
from pyrules.base.errors import InvalidInput
from pyrules.base.files import Json
from pyrules.engine.hero import CAMPAIGNS


def page_for(visit: Visit) -> Page:
    try:
        return _PAGES.get(visit.route.part(0), not_found)(visit)
    except InvalidInput as error:
        return problem(str(error))


def _home(visit: Visit) -> Page:
    records = visit.roster.records()
    unreadable = visit.roster.unreadable()
    context = {
        "heroes": [view_of(visit, record.hero) for record in records],
        "deleted": visit.roster.records(deleted=True),
        "unreadable": [(record, visit.roster.last_good(record.id)) for record in unreadable],
        "parties": stored_parties.parties(visit.store),
        "examples": EXAMPLES,
    }
    return Page("home", "pyrules", context, cached=True)


def _import(visit: Visit) -> Page:
    if not visit.pending_imports:
        return problem("No import is waiting. Choose the file again.")
    pending = visit.pending_imports[0]
    held = visit.hero(pending.held)
    context = {
        "pending": pending,
        "held": held,
        "relation": "sheet" if pending.is_gcs else imports.relation(pending.hero, held),
        "changes": imports.changes(visit, pending),
    }
    return Page("import", "Import", context, theme=held.campaign)


def _party(visit: Visit) -> Page:
    party = stored_parties.party(visit.store, visit.route.part(1))
    context = {"party": party, "table": PartyView(visit, party)}
    folders = (party.campaign, "party", "app")
    return Page("party", party.name, context, folders, party.campaign, cached=True)


def _link(visit: Visit) -> Page:
    link = LinkView(visit)
    context = {"link": link, "message": link.message}
    title = CAMPAIGNS[link.message.campaign].title
    return Page(link.kind, title, context, ("link",), link.message.campaign)


def _calculator(visit: Visit) -> Page:
    name = visit.route.part(1)
    if name not in calculators.CALCULATORS:
        return not_found(visit)
    title, campaign, work_out = calculators.CALCULATORS[name]
    context: Json = {"given": visit.route.query, "answer": None, "error": "", **calculators.OPTIONS}
    try:
        context["answer"] = work_out(visit.route.query)
    except InvalidInput as error:
        context["error"] = str(error)
    return Page(name, title, context, ("calc",), campaign)


_PAGES: dict[str, Callable[[Visit], Page]] = {
    "": _home,
    "hero": hero_page,
    "new": new_hero_page,
    "import": _import,
    "party": _party,
    "link": _link,
    "calc": _calculator,
}
