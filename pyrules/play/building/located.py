"""A row that a builder's move names: one on the sheet, or one still in a template's choice."""

from dataclasses import dataclass, replace

from pyrules import gurps
from pyrules.base.lookup import find, matches
from pyrules.base.wording import dollars
from pyrules.gurps.editing.blanks import readable
from pyrules.gurps.numbers import pts
from pyrules.gurps.templates.choices import is_offered, name_of, trial_sheet, with_row_anywhere
from pyrules.play.rows.finding import find_ability
from pyrules.play.state import GurpsHero, H


@dataclass(frozen=True)
class Located:
    row: gurps.Attribute | gurps.Row
    name: str
    # The sheet on which it is priced.
    sheet: gurps.Character
    is_offered: bool = False

    @property
    def kind(self) -> str:
        return type(self.row).__name__.lower()

    @property
    def price(self) -> str:
        """Of a trait or an item."""
        known = gurps.figures(self.sheet)
        if isinstance(self.row, gurps.Item):
            return dollars(known.items[self.row.id].price.value)
        return pts(known.trait_costs.costs[self.row.id].value)


def locate(hero: GurpsHero, target: str) -> Located:
    """An offered row is named by its id."""
    character, offered = hero.character, is_offered(hero.character, target)
    sheet = trial_sheet(character) if offered else character
    row = gurps.find_row(sheet, target)
    if row is None:
        others: list[gurps.Row] = [*character.items, *(t for t in character.traits if t.container)]
        row = find(others, target, "row") if matches(others, target) else None
    row = row or find_ability(hero, target).row
    if isinstance(row, gurps.Attribute):
        return Located(row, hero.figures.attributes[row.id].name, sheet)
    return Located(row, readable(name_of(row)), sheet, offered)


def with_changed(hero: H, row: gurps.Attribute | gurps.Row) -> H:
    if isinstance(row, gurps.Attribute):
        return replace(hero, character=gurps.replace_row(hero.character, row))
    return replace(hero, character=with_row_anywhere(hero.character, row))
