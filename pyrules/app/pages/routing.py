"""Which template a route shows, and with what."""

from collections.abc import Callable
from dataclasses import replace

from pyrules.app.examples import EXAMPLES
from pyrules.app.pages.hero import hero_page
from pyrules.app.pages.new_hero import new_hero_page
from pyrules.app.pages.page import Page, not_found, problem
from pyrules.app.storage.histories import relation
from pyrules.app.views import calculators, icon_of, imports
from pyrules.app.views.home import HomeView
from pyrules.app.views.links import LinkView
from pyrules.app.visit import PendingSheet, Visit
from pyrules.base.errors import InvalidInput
from pyrules.base.files import Json
from pyrules.engine.hero import CAMPAIGNS
from pyrules.gcs.heroes import sheet_campaigns
from pyrules.table.messages import Report


def page_for(visit: Visit) -> Page:
    try:
        return _PAGES.get(visit.route.part(0), not_found)(visit)
    except InvalidInput as error:
        return problem(str(error))


def _home(visit: Visit) -> Page:
    return Page("home", "pyrules", {"home": HomeView(visit), "examples": EXAMPLES}, cached=True)


def _import(visit: Visit) -> Page:
    if not visit.pending_imports:
        return problem("No import is waiting. Choose the file again.")
    pending = visit.pending_imports[0]
    if isinstance(pending, PendingSheet):
        sheets = [one for one in visit.pending_imports if isinstance(one, PendingSheet)]
        context: Json = {"sheets": sheets, "choices": sheet_campaigns(), "icon_of": icon_of}
        return Page("which-campaign", "Import", context)
    held = visit.documents.of(pending.kind).open(pending.held).document
    context = {
        "pending": pending,
        "held": held,
        "questions": sum(not isinstance(one, PendingSheet) for one in visit.pending_imports),
        "relation": "sheet" if pending.is_gcs else relation(pending.document, held),
        "changes": imports.changes(visit, pending),
    }
    return Page("import", "Import", context, theme=held.campaign)


def _party(visit: Visit) -> Page:
    from pyrules.app.pages import gm

    return gm.party_page(visit)


def _encounter(visit: Visit) -> Page:
    from pyrules.app.pages import gm

    return gm.encounter_page(visit)


def _link(visit: Visit) -> Page:
    link = LinkView(visit)
    if isinstance(link.message, Report):
        from pyrules.app.pages import gm

        return gm.report_page(visit, link.message)
    context = {"link": link, "message": link.message}
    title = CAMPAIGNS[link.message.campaign].title
    page = Page(link.kind, title, context, ("link", "app"), link.message.campaign)
    return replace(page, rulebook=link.invitation)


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
    "encounter": _encounter,
    "link": _link,
    "calc": _calculator,
}
