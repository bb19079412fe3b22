"""One level up or down, with nothing to pay it from: the budget only counts."""

from dataclasses import dataclass, replace
from typing import Annotated

from pyrules import gurps
from pyrules.base.errors import InvalidInput, RowRefusal
from pyrules.base.fields import Between, Target
from pyrules.base.wording import dollars
from pyrules.engine.dice import Dice
from pyrules.engine.moves import Outcome, move
from pyrules.engine.results import Step
from pyrules.gurps.figures.skills import WILDCARD_COST, levels_bought, points_for
from pyrules.gurps.numbers import pts, signed_pts
from pyrules.gurps.rules import TEMPLATES
from pyrules.play.building.located import Located, locate, with_changed
from pyrules.play.points import aspect_of, change
from pyrules.play.rows.finding import Named
from pyrules.play.state import GurpsHero


@dataclass(frozen=True)
class Adjust:
    target: Target
    by: Annotated[int, Between(-1, 1)] = 1
    aspect: gurps.Aspect | None = None


@dataclass(frozen=True)
class Notch:
    """A row as one step would leave it, the step in words, and the change in points spent."""

    row: gurps.Attribute | gurps.Row
    change: str
    points: int = 0


@move("Adjust", role="routine", correction=True)
def adjust(hero: GurpsHero, action: Adjust, _: Dice) -> Outcome[GurpsHero]:
    if not action.by:
        raise InvalidInput("A step is by 1 or by -1.")
    found = locate(hero, action.target)
    aspect_of(Named(found.row.id, found.name, found.row), action.aspect)
    step = notch(found, action.by, action.aspect)
    if step is None:
        raise RowRefusal(
            TEMPLATES, found.name, f"goes no {'higher' if action.by > 0 else 'lower'}."
        )
    price = signed_pts(step.points)
    if isinstance(step.row, gurps.Item):
        price = f"{dollars(gurps.price_of(step.row, found.sheet.quality_prices))} each"
    told = Step(step.change, price)
    text = f"{found.name} {told}."
    return Outcome(with_changed(hero, step.row), TEMPLATES, text, str(told), step=told)


def notch(found: Located, direction: int, aspect: gurps.Aspect | None = None) -> Notch | None:
    """None where there is no such step. A row is removed, never stepped down to nothing."""
    row = found.row
    if isinstance(row, gurps.Item):
        count = row.quantity + direction
        return (
            Notch(replace(row, quantity=count), f"{row.quantity} → {count}") if count > 0 else None
        )
    if isinstance(row, gurps.Skill):
        book = gurps.figures(found.sheet).skill_book
        if row.container or row.disabled:
            return None
        if found.is_offered or book.level(row) is None:
            return _by_the_table(row, direction)
    step = gurps.step(found.sheet, row, direction, aspect or "spoken")
    if step is None or (step.after == 0 and _is_nothing_at_zero(row)):
        return None
    return Notch(step.row, change(step, aspect), step.points)


def _is_nothing_at_zero(row: gurps.Attribute | gurps.Row) -> bool:
    """Magery 0 is something, and so is a language that one can't write."""
    if isinstance(row, gurps.Attribute):
        return row.id in ("st", "dx", "iq", "ht", "hp")
    return isinstance(row, gurps.Trait) and not row.points


def _by_the_table(skill: gurps.Skill, direction: int) -> Notch | None:
    """For a skill that has no level yet: 1, 2, 4, 8 points, or a technique's 1 a level."""
    unit = WILDCARD_COST if skill.difficulty == "W" else 1
    if skill.technique or skill.ritual_skill is not None:
        points = skill.points + direction
    elif direction > 0:
        held = skill.points // unit
        points = unit * (points_for(levels_bought(held) + 1) if held else 1)
    else:
        under = (skill.points - 1) // unit
        points = unit * points_for(levels_bought(under)) if under > 0 else 0
    if points < 1:
        return None
    words = f"{skill.points} → {pts(points)}"
    return Notch(replace(skill, points=points), words, points - skill.points)
