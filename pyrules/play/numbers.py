"""A GURPS hero's numbers, for the GM."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal

from pyrules.engine.numbers import Numbers
from pyrules.gurps import picks
from pyrules.play.levels import Levels, named_defaults
from pyrules.play.rolling.rollables import DODGE, find_rollable, rollables, unlisted_rolls
from pyrules.play.rolling.success import Rollable
from pyrules.play.state import GurpsHero


def numbers_of(hero: GurpsHero) -> Numbers:
    known, pools = hero.in_play, hero.figures.pools
    basics = {
        attribute.name: int(attribute.value.value)
        for key, attribute in known.attributes.items()
        if not attribute.hidden and key not in (*known.pools, "basic_speed", "basic_move")
    }
    learned = (*known.skills.values(), *known.spells.values())
    skills = {skill.name: int(skill.level.value) for skill in learned if skill.level}
    unusual = (one for one in known.skills.values() if not picks.skill_named(one.name))
    hp, speed = pools.get("hp"), known.attributes.get("basic_speed")
    unlisted = {what.name: int(what.level.value) for what in unlisted_rolls(hero)}
    numbers = Numbers(
        basics | {"Dodge": find_rollable(hero, DODGE).needed} | unlisted,
        skills,
        hp=int(hp.current) if hp else None,
        max_hp=int(hp.maximum) if hp else None,
        speed=Decimal(speed.value.value) if speed else None,
        load=known.encumbrance.level,
        defaults={one.name: found for one in unusual if (found := named_defaults(one.row))},
    )

    untrained = dict(_unlike_their_defaults(hero, Levels(numbers)))
    rolls = (what for what in rollables(hero) if what.kind == "task")
    return replace(numbers, untrained=untrained, hindered=hindrances_of(rolls, numbers))


def hindrances_of(rolls: Iterable[Rollable], numbers: Numbers) -> dict[str, int]:
    levels = numbers.levels
    sums = {one.name: sum(part.value for part in one.unasked()) for one in rolls}
    return {name: amount for name, amount in sums.items() if amount and name in levels}


def _unlike_their_defaults(hero: GurpsHero, levels: Levels) -> Iterator[tuple[str, int]]:
    """As where Voice helps Diplomacy. The GM works out the rest, which keeps a report short."""
    for pick in picks.SKILLS:
        if (plain := levels.by_pick(pick)) and not levels.own(pick.name):
            lacked = picks.at_default(hero.character, pick.name)
            if lacked and lacked.level and lacked.level.value != plain.value:
                yield pick.name, int(lacked.level.value)
