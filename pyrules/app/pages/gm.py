"""The GM's pages. Loaded only on a device that shows one."""

from pyrules.app.pages.page import Page, not_found
from pyrules.app.storage.kinds import PARTIES
from pyrules.app.views.party import PartyView, admissions
from pyrules.app.visit import Visit
from pyrules.engine.hero import CAMPAIGNS
from pyrules.table.messages import Report

# By the last part of their address: label and icon.
_TABS = {"party": ("Party", "banner"), "log": ("Log", "journal")}


def party_page(visit: Visit) -> Page:
    record = visit.documents.of(PARTIES).open(visit.route.part(1))
    if record.storage.deleted_at:
        return Page("deleted", record.document.state.name, {"record": record})
    table, tab = PartyView(visit, record.document), visit.route.part(2) or "party"
    if tab not in _TABS:
        return not_found(visit)
    party = table.party
    context = {"document": record.document, "party": party, "table": table}
    context |= {"tab": tab, "tabs": _TABS, "party_id": record.document.id}
    folders = ("party", "app")
    return Page(tab, party.name, context, folders, party.campaign, cached=True, frame="party")


def report_page(visit: Visit, report: Report) -> Page:
    context = {"message": report, "admissions": admissions(visit, report)}
    return Page("report", CAMPAIGNS[report.campaign].title, context, ("link",), report.campaign)
