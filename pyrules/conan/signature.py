"""Signature Gear: what the trait's points cover, against what the flagged items are worth."""

import math
from dataclasses import dataclass, replace
from decimal import Decimal

from pyrules.base.errors import Refusal
from pyrules.base.fields import Target
from pyrules.base.wording import counted, dollars
from pyrules.conan.adventurer import Adventurer
from pyrules.conan.rules import SIGNATURE_GEAR
from pyrules.conan.tables import SIGNATURE_COVER
from pyrules.engine.dice import Dice
from pyrules.engine.moves import Outcome, move
from pyrules.play.rows import names
from pyrules.play.rows.finding import find_item
from pyrules.play.state import with_row


@dataclass(frozen=True)
class SetSignature:
    item: Target
    signature: bool = True


@dataclass(frozen=True)
class Cover:
    covered: Decimal
    worth: Decimal

    @property
    def gap(self) -> Decimal:
        return max(Decimal(0), self.worth - self.covered)


def cover(hero: Adventurer) -> Cover:
    known = hero.figures
    traits = [row for row in hero.character.traits if names.head(row.name) == names.SIGNATURE_GEAR]
    points = sum(known.traits[row.id].points.value for row in traits if not row.container)
    flagged = [item for item in hero.character.items if item.signature]
    worth = sum(known.items[item.id].price.value * item.quantity for item in flagged)
    return Cover(max(points, 0) * _a_point(hero), Decimal(worth))


def _a_point(hero: Adventurer) -> Decimal:
    return hero.settings.starting_wealth * SIGNATURE_COVER


def shortfall(hero: Adventurer) -> str:
    """What is wrong with the cover and what would help; nothing if it holds."""
    if not any(item.signature for item in hero.character.items) or not (now := cover(hero)).gap:
        return ""
    facts = (
        f"Signature items are worth {dollars(now.worth)}; the trait covers {dollars(now.covered)}."
    )
    if not _a_point(hero):
        return f"{facts} Drop the flag."
    more = counted(math.ceil(now.gap / _a_point(hero)), "point")
    return f"{facts} Add {more} of Signature Gear, decline an upgrade or drop the flag."


def require_covered(hero: Adventurer) -> None:
    if reason := shortfall(hero):
        raise Refusal(SIGNATURE_GEAR, reason)


def require_no_wider_gap(before: Adventurer, after: Adventurer) -> None:
    """Before the lock a gap may open, since the lock won't close over it. After, it may not."""
    if after.locked and shortfall(after) and cover(after).gap > cover(before).gap:
        require_covered(after)


@move("Signature Gear")
def set_signature(hero: Adventurer, action: SetSignature, _: Dice) -> Outcome[Adventurer]:
    item = find_item(hero, action.item)
    after = with_row(hero, replace(item, signature=action.signature))
    require_no_wider_gap(hero, after)
    now = cover(after)
    effect = f"Leaves {dollars(now.gap)} uncovered" if now.gap else "The trait covers it all"
    text = f"{item.name} is {'now' if action.signature else 'no longer'} Signature Gear."
    return Outcome(after, SIGNATURE_GEAR, text, effect)
