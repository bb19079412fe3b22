"""The modifiers that a trait or an item has, and those that it could take."""

from dataclasses import replace
from functools import cached_property

from pyrules import gurps
from pyrules.app.context import Context
from pyrules.app.storage.libraries import FOR_GEAR, FOR_TRAITS
from pyrules.app.storage.picks import Pick
from pyrules.base.errors import InvalidInput
from pyrules.base.files import Json
from pyrules.base.records import unstructure
from pyrules.gcs.modifier_lists import own_modifiers
from pyrules.gurps.editing.modifying import modifiers_on
from pyrules.gurps.quality import QUALITIES, WEAPON_KINDS, quality_modifier
from pyrules.play.building.located import locate
from pyrules.play.state import GurpsHero

ModifierPick = Pick[gurps.Modifier]


class ModifiersView:
    def __init__(self, ctx: Context, hero: GurpsHero, key: str) -> None:
        self._ctx, self._found = ctx, locate(hero, key)
        if not isinstance(self._found.row, gurps.Trait | gurps.Item):
            raise InvalidInput("That row takes no modifiers.")
        self.row, self.name = self._found.row, self._found.name
        self.price = self._found.price
        self.for_gear = isinstance(self.row, gurps.Item)
        self.on = modifiers_on(self.row)

    @cached_property
    def _own(self) -> dict[str, ModifierPick]:
        listed = own_modifiers(self.row, self._found.sheet.source)
        return {f"own.{at}": Pick(f"own.{at}", one) for at, one in enumerate(listed)}

    def own(self) -> list[ModifierPick]:
        """Of the row's own list, those that are off."""
        return [pick for pick in self._own.values() if pick.row not in self.on]

    @cached_property
    def _grades(self) -> dict[str, ModifierPick]:
        """A library lists each quality once for every kind of gear. These are for this item's."""
        row, prices = self.row, self._found.sheet.quality_prices
        if not isinstance(row, gurps.Item) or row.kind not in (*WEAPON_KINDS, "armour"):
            return {}
        grades = (quality_modifier(replace(row, quality=one), prices) for one in QUALITIES)
        return {f"grade.{at}": Pick(f"grade.{at}", one) for at, one in enumerate(grades) if one}

    def search(self, query: str) -> list[ModifierPick]:
        found = self._ctx.libraries.search(FOR_GEAR if self.for_gear else FOR_TRAITS, query)
        if not self._grades:
            return found
        wanted = {pick.row.quality for pick in found} - {one.quality for one in self.on}
        grades = [pick for pick in self._grades.values() if pick.row.quality in wanted]
        return grades + [pick for pick in found if not pick.row.quality]

    def pick(self, key: str) -> ModifierPick:
        pick = self._own.get(key) or self._grades.get(key) or self._ctx.libraries.pick(key)
        if not isinstance(pick.row, gurps.Modifier):
            raise InvalidInput("That is no modifier.")
        return pick

    def adding(self, pick: ModifierPick | None = None) -> Json:
        like = {"like": unstructure(pick.row)} if pick else {}
        return {"do": "add_modifier", "target": self.row.id, **like}
