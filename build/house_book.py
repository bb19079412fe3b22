"""A campaign's house rules, laid out for the reference that mkdocs builds."""

import json

from jinja2 import FileSystemLoader
from markupsafe import escape

from pyrules.app.pages.rendering import environment
from pyrules.app.views.rule_page import RulePage
from pyrules.house_rules import BOOK
from pyrules.table.messages import Invitation, Rule

from .sources import SITE


def house_book(campaign: Invitation) -> bytes:
    """As JSON. The GM's text is HTML by now, so neither Jinja nor mkdocs ever reads it."""

    def rule_url(rule: str) -> str:
        book, _, anchor = rule.partition(".")
        if book == BOOK and not campaign.house.get(rule):
            return f"../{BOOK}/"
        return f"../{book}/#{anchor}"

    templates = environment(FileSystemLoader(SITE / "templates"))
    body = templates.from_string('{% import "house/rule.html" as house %}{{ house.body(page) }}')
    rules = [
        {
            "id": rule.id,
            "title": escape(rule.title),
            "html": body.render(page=RulePage(Rule.of(campaign, rule), rule_url)),
        }
        for rule in campaign.house.rules
    ]
    return json.dumps({"name": escape(campaign.name), "rules": rules}).encode()
