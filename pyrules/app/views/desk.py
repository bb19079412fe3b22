"""What a wide screen shows beside the order: the party, and one combatant in full."""

from functools import cached_property
from urllib.parse import urlencode

from pyrules.app.context import Context
from pyrules.app.views.encounter import EncounterView
from pyrules.table.encounter import order
from pyrules.table.encounter.state import Group, Member

# In the address: whom the GM has picked, until the next turn.
SELECTED = "on"


class DeskView:
    def __init__(self, ctx: Context, battle: EncounterView) -> None:
        self._picked = ctx.route.query.get(SELECTED, "")
        self._is_wide = ctx.device.is_wide
        self._battle, self._encounter = battle, battle.encounter

    def pick(self, key: str) -> str:
        """The address that selects them. A narrow screen has none."""
        return f"#{self._battle.address}?{urlencode({SELECTED: key})}" if self._is_wide else ""

    @cached_property
    def seats(self) -> dict[str, Member]:
        """Before the fight, with those who will be in it."""
        coming = () if self._encounter.round else self._battle.newcomers()
        return {one.id: one for one in (*coming, *self._encounter.members)}

    def groups(self) -> list[Group]:
        """Those who have appeared, in their order."""
        ordered = [side.group for side in order.stretches(self._encounter) if side.group]
        return ordered or self._encounter.seen

    @cached_property
    def selected(self) -> str:
        """The id of a foe or a hero, or nothing where there is nobody."""
        known = (*self._encounter.places, *self.seats)
        wanted = (self._picked, self._encounter.turn, *known[:1])
        return next((key for key in wanted if key in known), "")
