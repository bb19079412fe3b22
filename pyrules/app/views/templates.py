"""The templates that a hero can be built from."""

from dataclasses import dataclass

from pyrules.app.context import Context
from pyrules.app.storage.libraries import MOST_RESULTS, TEMPLATES, template_key
from pyrules.base.lookup import matching


@dataclass(frozen=True)
class TemplateCard:
    key: str
    name: str
    summary: str


def template_cards(ctx: Context, query: str = "") -> list[TemplateCard]:
    """The group's own first, newest first. None of them is read until it is taken."""
    notes = reversed(ctx.libraries.notes(TEMPLATES))
    own = [TemplateCard(template_key(note), note.name, "From your libraries") for note in notes]
    picks = ctx.libraries.search(TEMPLATES, "")
    built_in = [TemplateCard(pick.key, pick.name, pick.summary) for pick in picks]
    return [*_found(own, query)[:MOST_RESULTS], *_found(built_in, query)]


def _found(cards: list[TemplateCard], query: str) -> list[TemplateCard]:
    return [cards[at] for at in matching([card.name for card in cards], query)]
