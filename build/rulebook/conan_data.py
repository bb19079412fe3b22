"""The tables and figures of conan.md."""

from pyrules import gurps
from pyrules.base.wording import counted, figure, percent
from pyrules.conan import tables
from pyrules.gurps.character import trait_names
from pyrules.play.wealth import WEALTH_MULTIPLIERS

from .gurps_data import reaction_totals
from .markdown_table import table

SIGNATURE_COVER = percent(float(tables.SIGNATURE_COVER))
SOCIAL_TRAITS = ", ".join(trait_names.SOCIAL_TRAITS)


def upgrades() -> str:
    totals = reaction_totals()
    return table(
        ("Total", "Reaction", "The item"),
        (
            (totals[reaction], reaction.title(), _shifts(shifts))
            for reaction, shifts in tables.UPGRADE_SHIFTS.items()
        ),
    )


def _shifts(shifts: int) -> str:
    way = "up" if shifts > 0 else "down"
    return f"{counted(abs(shifts), 'shift')} {way}" if shifts else "stays as it is"


def atrophy() -> str:
    before = (2, 3, 4, 6, 8, 12)
    after = [_points_a_level_down(points) for points in before]
    return table(
        ("Points in the skill", *before),
        (("Kept", *after), ("Reclaimed", *(a - b for a, b in zip(before, after, strict=True)))),
    )


def _points_a_level_down(points: int) -> int:
    character, skill = gurps.add_row(gurps.Character(), gurps.Skill(name="Any", points=points))
    step = gurps.step(character, skill, -1)
    assert step
    return points + step.points


def wealth_multipliers() -> str:
    return ", ".join(
        f"×{figure(times)} at {figure(points)} points"
        for points, times in WEALTH_MULTIPLIERS.items()
        if points
    )
