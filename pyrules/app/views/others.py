"""Whom a combatant can aim at, or help."""

from collections.abc import Callable
from dataclasses import dataclass

from pyrules.base.files import Json
from pyrules.base.records import unstructure
from pyrules.gurps.combat.status import Someone


@dataclass(frozen=True)
class Others:
    foes: Callable[[], list[Someone]] = list
    friends: Callable[[], list[Someone]] = list
    # The one that a single tap attacks.
    target: Someone | None = None
    # The address of the encounter's screen, if it is on this device.
    screen: str = ""
    # The GM runs it at the live table, and ends it.
    is_run_elsewhere: bool = False

    @staticmethod
    def at(someone: Someone | None) -> Json:
        """As the field of an action."""
        return {"at": unstructure(someone)} if someone else {}

    @property
    def can_reach_target(self) -> bool:
        return bool(self.target and self.target.document)
