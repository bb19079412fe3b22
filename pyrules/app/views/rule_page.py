"""One house rule as it is read: in a panel, from a link, or in a built site's reference."""

from collections.abc import Callable
from dataclasses import dataclass

from markupsafe import Markup

from pyrules.base.wording import figure
from pyrules.engine.hero import CAMPAIGNS
from pyrules.house_rules import Effect
from pyrules.table.house import effects, odds, ranges
from pyrules.table.house.reading import as_text
from pyrules.table.messages import Rule

_INTERLUDES = {"start": "each adventure's start", "winter": "each Winter"}


def occasion(campaign: str) -> str:
    """When counters reset and steps are taken."""
    return _INTERLUDES.get(CAMPAIGNS[campaign].interlude, "each new adventure")


@dataclass(frozen=True)
class ShownRow:
    totals: str
    chance: float
    text: str
    changes: str


class RulePage:
    def __init__(self, shared: Rule, rule_url: Callable[[str], str]) -> None:
        self.rule, self._rule_url = shared.rule, rule_url
        self.occasion = occasion(shared.campaign)
        self._subjects = {title: key for key, title in shared.counters.items()}

    def html(self) -> Markup:
        if not self.rule.text:
            return Markup()
        # The library is loaded only for a rule that has text.
        from pyrules.app.views.markdown import as_html

        return as_html(self.rule.text, self._rule_url)

    def rows(self) -> list[ShownRow]:
        table = self.rule.table
        pairs = zip(table.rows, odds.row_odds(table), strict=True) if table else ()
        return [
            ShownRow(ranges.written(row), chance, row.text, self._changes(row.effects))
            for row, chance in pairs
        ]

    def _changes(self, listed: tuple[Effect, ...]) -> str:
        return ", ".join(effects.written(one, self._subjects) for one in listed)

    def faults(self) -> list[str]:
        return odds.faults(self.rule.table) if self.rule.table else []

    def notes(self) -> dict[str, str]:
        counter = self.rule.counter
        return (
            {
                f"{figure(one.at)} or {'more' if counter.rises_to(one) else 'less'}": one.note
                for one in counter.notes
            }
            if counter
            else {}
        )

    def as_typed(self) -> str:
        """A table's rows or a counter's notes, for the form that edits them."""
        if self.rule.table:
            return as_text(self.rule.table, self._subjects)
        notes = self.rule.counter.notes if self.rule.counter else ()
        return "\n".join(f"{one.at}: {one.note}" for one in notes)
