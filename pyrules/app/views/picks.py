"""The rows that a hero could take, from the built-in picks and the device's libraries."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from pyrules import api
from pyrules.app.storage.libraries import MOST_RESULTS
from pyrules.app.storage.picks import Pick
from pyrules.app.views.hero import HeroView
from pyrules.app.views.paging import IN_PANEL, Paged
from pyrules.app.views.points import PointMove
from pyrules.base.errors import InvalidInput, Unaffordable
from pyrules.base.fields import folded
from pyrules.base.files import Json
from pyrules.conan.advancement import StoryWanted
from pyrules.engine.playing import Offer
from pyrules.engine.rules import CORRECTIONS
from pyrules.gurps.editing.blanks import readable
from pyrules.gurps.rules import TRAITS
from pyrules.gurps.templates.choices import name_of
from pyrules.play.points import prerequisite_warnings
from pyrules.play.state import GurpsHero

# A pick that need not be tried as a move is cheap to list.
UNTRIED_A_PAGE = 120


@dataclass(frozen=True)
class PickList:
    """Picks with what taking each would do, and what it lacks if it can't be paid for."""

    rows: list[tuple[Pick[Any], Offer, Unaffordable | None]]
    shortfall: Unaffordable | None
    page: Paged[Any]
    common: None = None

    @classmethod
    def of(cls, page: Paged[tuple[Pick[Any], Offer]]) -> "PickList":
        rows = [(pick, offer, PointMove(offer).shortfall) for pick, offer in page.rows]
        return cls(rows, next((short for _, _, short in rows if short), None), page)


class PicksView:
    def __init__(self, view: HeroView) -> None:
        self._view = view
        self._state: GurpsHero = view.hero.state

    def found(self, kind: str, query: str, action: Json) -> PickList:
        found = self._view.ctx.libraries.search(kind, query)
        is_tried = not self._is_correction(action) and kind != "items"
        page = self._view.paged(found, MOST_RESULTS if is_tried else UNTRIED_A_PAGE, IN_PANEL)
        return PickList.of(page.map(lambda pick: (pick, self.taking(pick, action))))

    def _is_correction(self, action: Json) -> bool:
        return self._view.campaign.moves[action["do"]].correction

    def taking(self, pick: Pick[Any], action: Json) -> Offer:
        if self._is_correction(action):
            # Only a second copy is refused, and the list marks those: no need to try it.
            return Offer(action, CORRECTIONS, details=prerequisite_warnings(self._state, pick.row))
        # The player fills the blanks before taking it; until then any words will do.
        words = [{"blank": one.key, "words": one.label} for one in pick.blanks] or None
        try:
            offer = api.offer(self._view.hero, pick.fields | action | {"blanks": words})
        except InvalidInput as error:
            return Offer(action, TRAITS, refusal=str(error))
        if not isinstance(offer.cause, StoryWanted):
            return offer
        # The form asks for the story, so only what lies beyond that stands in the way.
        short = offer.cause.then if isinstance(offer.cause.then, Unaffordable) else None
        return replace(offer, cause=short or offer.cause, refusal=str(short or ""))

    def has(self, pick: Pick[Any]) -> bool:
        return folded(pick.name) in self._names[type(pick.row), getattr(pick.row, "spell", False)]

    @cached_property
    def _names(self) -> dict[tuple[type, bool], set[str]]:
        names = defaultdict[tuple[type, bool], set[str]](set)
        for row in self._state.character.rows:
            names[type(row), getattr(row, "spell", False)].add(folded(readable(name_of(row))))
        return names

    def picked(self, key: str) -> Pick[Any] | None:
        return self._view.ctx.libraries.pick(key) if key else None
