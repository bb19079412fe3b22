"""Atrophy: dropping one level, to reclaim its points."""

from dataclasses import dataclass, replace

from pyrules import gurps
from pyrules.base.errors import RowRefusal
from pyrules.base.fields import Target
from pyrules.conan import signature
from pyrules.conan.adventurer import Adventurer, require_in_force, require_start
from pyrules.conan.rules import ATROPHY, ATROPHY_FLOOR
from pyrules.engine.dice import Dice
from pyrules.engine.moves import Outcome, move
from pyrules.engine.results import Step
from pyrules.gurps.numbers import pts
from pyrules.play.points import aspect_of, change, has_flat_cost
from pyrules.play.rows.finding import Named, find_ability


@dataclass(frozen=True)
class Atrophy:
    target: Target
    aspect: gurps.Aspect | None = None


@move("Atrophy")
def atrophy(hero: Adventurer, action: Atrophy, _: Dice) -> Outcome[Adventurer]:
    found = find_ability(hero, action.target)
    start = require_start(hero, "Atrophy")
    require_in_force(hero.settings.atrophy, ATROPHY, "atrophy")
    found, source = _with_source(hero, found)
    if {found.id, *(row.id for row in _traits_on(hero, found.id))} & {*start.atrophied}:
        raise RowRefusal(ATROPHY, found.name, "has atrophied once this start already.")
    _require_above_floor(hero, found)
    step = gurps.step(hero.character, source, -1, aspect_of(found, action.aspect))
    if step is None or step.points >= 0:
        raise RowRefusal(ATROPHY_FLOOR, found.name, "has no bought level left to give up.")
    after = replace(
        hero,
        character=step.character,
        reclaimed=hero.reclaimed - step.points,
        start=replace(start, atrophied=(*start.atrophied, found.id)),
    )
    if isinstance(found.row, gurps.Trait):
        signature.require_no_wider_gap(hero, after)
    if source is not found.row:
        old, new = (one.figures.attributes[found.id].value.value for one in (hero, after))
        step = replace(step, before=old, after=new)
    drop = Step(change(step, action.aspect), f"+{pts(-step.points)}")
    return Outcome(after, ATROPHY, f"Atrophy: {found.name} {drop}.", str(drop), step=drop)


def _with_source(hero: Adventurer, found: Named) -> tuple[Named, gurps.Attribute | gurps.Row]:
    """What drops, and the row that its level was bought in. Increased Strength is ST."""
    row = found.row
    if isinstance(row, gurps.Trait) and row.per_level > 0 and (key := _attribute_of(hero, row)):
        found = find_ability(hero, key)
        if row.levels >= 1:
            return found, row
    if isinstance(found.row, gurps.Attribute) and found.row.bought <= 0:
        bought = (
            one for one in _traits_on(hero, found.id) if one.per_level > 0 and one.levels >= 1
        )
        return found, next(bought, found.row)
    return found, found.row


def _attribute_of(hero: Adventurer, trait: gurps.Trait) -> str:
    """The attribute that a trait's levels buy up or down, if that is all that it does."""
    if trait.points or len(trait.bonuses) != 1 or not hero.figures.traits[trait.id].enabled:
        return ""
    (bonus,) = trait.bonuses
    is_whole = bonus.kind == "attribute" and bonus.per_level and not bonus.scope
    return bonus.target if is_whole and bonus.target in gurps.STANDARD_NAMES else ""


def _traits_on(hero: Adventurer, key: str) -> list[gurps.Trait]:
    traits = hero.character.traits if key in gurps.STANDARD_NAMES else ()
    return [row for row in traits if _attribute_of(hero, row) == key]


def _require_above_floor(hero: Adventurer, found: Named) -> None:
    row, name, below_base = found.row, found.name, hero.settings.atrophy_below_base
    if isinstance(row, gurps.Attribute):
        as_traits = sum(one.levels * one.bonuses[0].amount for one in _traits_on(hero, row.id))
        if row.bought + as_traits <= 0 and not below_base:
            raise RowRefusal(ATROPHY_FLOOR, name, "has no levels bought above its base.")
        if hero.figures.attributes[row.id].value.value <= 1:
            raise RowRefusal(ATROPHY_FLOOR, name, "can't atrophy away.")
    elif isinstance(row, gurps.Skill) and row.points <= 1:
        raise RowRefusal(ATROPHY_FLOOR, name, "stays at the level that 1 point buys.")
    elif isinstance(row, gurps.Trait):
        if row.per_level < 0 or hero.figures.traits[row.id].points.value < 0:
            raise RowRefusal(
                ATROPHY, name, "is a disadvantage: it can be bought off, not atrophied."
            )
        if has_flat_cost(hero, row):
            raise RowRefusal(ATROPHY, name, "has a flat cost, so no level to drop.")
        # Magery 0 is a trait with a cost of its own, while Acute Hearing 0 is none at all.
        lowest = 0 if row.points > 0 else 1
        if row.levels - 1 < lowest:
            raise RowRefusal(ATROPHY_FLOOR, name, f"keeps level {lowest}.")
    elif isinstance(row, gurps.Language):
        if row.native and not below_base:
            raise RowRefusal(ATROPHY_FLOOR, name, "is a mother tongue, which cost nothing.")
        if row.spoken + row.written <= 1:
            raise RowRefusal(ATROPHY_FLOOR, name, "keeps its last level.")
