"""Winter opens with the tally and the new levels; ending it starts the next year."""

from dataclasses import dataclass, replace

from pyrules.base.errors import Refusal
from pyrules.base.fields import Label
from pyrules.engine.dice import Dice
from pyrules.engine.moves import NoFields, Outcome, move
from pyrules.gurps.combat.fight import Fight
from pyrules.pendragon import checks, glory, stats
from pyrules.pendragon.knight import Knight, Winter
from pyrules.pendragon.rules import ATTRIBUTES, NEW_KNIGHT, WINTER

MOST_BANKED = 1


@dataclass(frozen=True)
class BeginWinter:
    # From a GM: the last Winter that they know the knight to have finished.
    after: Label = ""


def _healed(knight: Knight) -> Knight:
    """Winter heals every wound and clears every condition, and he stands."""
    return replace(knight, hp_lost=0, fp_lost=0, fight=Fight())


@move("Begin Winter", deliverable=True)
def begin_winter(knight: Knight, action: BeginWinter, _: Dice) -> Outcome[Knight]:
    knight.require_no_interlude_since(action.after, WINTER)
    if knight.winter:
        raise Refusal(WINTER, "It is Winter already.")
    if knight.making:
        raise Refusal(NEW_KNIGHT, "Finish making the knight before his first Winter.")
    lines = checks.open_checks(knight)
    after = checks.tallied(knight)
    fumbled = {line.name: stats.find_stat(knight, line.name) for line in lines if line.mark == "*"}
    for stat in fumbled.values():
        after = stats.dropped(after, stat)
    tally = tuple(
        replace(line, dropped_to=stats.level(after, fumbled[line.name]))
        if line.name in fumbled
        else line
        for line in lines
    )
    levels = tuple(range(knight.awarded_level + 1, glory.level_of(after.glory.total) + 1))
    after = replace(
        _healed(after),
        winter=Winter(tally, levels),
        awarded_level=knight.awarded_level + len(levels),
        pools=glory.pooled([knight.pools, *map(glory.grant, levels)]),
    )
    effect = f"+{after.glory.total - knight.glory.total:,} glory from checks"
    if levels:
        effect += f", Glory Level {levels[-1]}"
    details = (
        *map(checks.described, tally),
        *(f"Level {level} grants {glory.listed(glory.grant(level))}" for level in levels),
    )
    return Outcome(after, WINTER, f"Winter of {knight.year}: {effect}.", effect, details)


@move("End Winter")
def end_winter(knight: Knight, _: NoFields, __: Dice) -> Outcome[Knight]:
    if knight.winter is None:
        raise Refusal(WINTER, "It isn't Winter.")
    if (extra := knight.pools.attribute - MOST_BANKED) > 0:
        raise Refusal(ATTRIBUTES, f"Only one attribute point may be banked: spend {extra} more.")
    after = replace(_healed(knight), winter=None, year=knight.year + 1)
    text = f"Winter ends with {knight.glory.total:,} glory, and {after.year} begins."
    carried = f"Carried over: {glory.listed(knight.pools)}"
    return Outcome(after, WINTER, text, f"On to {after.year}", (carried,))
