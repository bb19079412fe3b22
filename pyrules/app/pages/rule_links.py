"""Where a rule's id leads: to the reference or, for a GM's own rule, to a panel."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from pyrules.app.context import Device
from pyrules.app.routes import Route
from pyrules.engine.rules import HOUSE_RULES
from pyrules.house_rules import BOOK
from pyrules.table.messages import Invitation, Rule

if TYPE_CHECKING:
    from pyrules.app.views.rule_page import RulePage


def rule_url(device: Device, rule: str = "") -> str:
    """A rule, a campaign's page, or with neither the reference's first page."""
    rule = HOUSE_RULES if rule.startswith(f"{BOOK}.") else rule
    if device.saved_page:
        return f"#rule-{rule}" if rule else "#rules"
    book, _, anchor = rule.partition(".")
    return f"rules/{book}{'/' if book else ''}{'#' if anchor else ''}{anchor}"


def rule_url_within(
    device: Device, route: Route, invitation: Invitation | None, rule: str = ""
) -> str:
    """On a page that has the campaign's own rules at hand."""
    if invitation and rule.startswith(f"{BOOK}.") and (own := invitation.house.get(rule)):
        return f"#{route.opened('rule', id=own.id)}"
    return rule_url(device, rule)


def rule_page(shared: Rule, url_of: Callable[[str], str]) -> "RulePage":
    # Only one who reads a house rule pays for what lays it out.
    from pyrules.app.views.rule_page import RulePage

    return RulePage(shared, url_of)
