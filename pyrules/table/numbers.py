"""The numbers that a report carries, for the GM to roll and to put a fight in order by."""

from dataclasses import dataclass, field
from decimal import Decimal

from pyrules.engine.state import State
from pyrules.gurps import STANDARD_NAMES, Skill, picks
from pyrules.pendragon import body, checks, stats
from pyrules.pendragon.knight import Knight
from pyrules.play.rolling.rollables import unlisted_rolls
from pyrules.play.state import GurpsHero


@dataclass(frozen=True)
class Numbers:
    """What is None or absent is not known: the report is old, or was cut to fit a QR code."""

    # Attributes, senses and defences.
    basics: dict[str, int] = field(default_factory=dict)
    # Every skill that the hero has. A knight's traits and passions are among them.
    skills: dict[str, int] | None = None
    hp: int | None = None
    max_hp: int | None = None
    speed: Decimal | None = None
    # The glory that a knight's open checks will bring.
    checked_glory: int | None = None
    # The level of encumbrance, which some defaults feel.
    load: int = 0
    # For each skill that is not a built-in one: what others would default to, and at how much.
    defaults: dict[str, dict[str, int]] = field(default_factory=dict)

    @property
    def levels(self) -> dict[str, int]:
        return (self.skills or {}) | self.basics


def numbers_of(state: State) -> Numbers:
    if isinstance(state, GurpsHero):
        return _of_gurps_hero(state)
    return _of_knight(state) if isinstance(state, Knight) else Numbers()


def named_defaults(skill: Skill) -> dict[str, int]:
    """Those that name one attribute or one skill."""
    return {
        STANDARD_NAMES.get(default.on) or default.name.text: default.modifier
        for default in skill.defaults
        if default.on in STANDARD_NAMES or (default.on, default.name.compare) == ("skill", "is")
    }


def _of_gurps_hero(hero: GurpsHero) -> Numbers:
    known = hero.figures
    basics = {
        attribute.name: int(attribute.value.value)
        for key, attribute in known.attributes.items()
        if not attribute.hidden and key not in (*known.pools, "basic_speed", "basic_move")
    }
    learned = (*known.skills.values(), *known.spells.values())
    skills = {skill.name: int(skill.level.value) for skill in learned if skill.level}
    unusual = (one for one in known.skills.values() if not picks.skill_named(one.name))
    hp, speed = known.pools.get("hp"), known.attributes.get("basic_speed")
    unlisted = {what.name: int(what.level.value) for what in unlisted_rolls(hero)}
    return Numbers(
        basics | {"Dodge": int(known.dodge.value)} | unlisted,
        skills,
        hp=int(hp.current) if hp else None,
        max_hp=int(hp.maximum) if hp else None,
        speed=Decimal(speed.value.value) if speed else None,
        load=known.encumbrance.level,
        defaults={one.name: found for one in unusual if (found := named_defaults(one.row))},
    )


def _of_knight(knight: Knight) -> Numbers:
    every = [(stat, stats.level(knight, stat)) for stat in stats.stats(knight)]
    basics = {stat.name: level for stat, level in every if stat.kind == "attribute"}
    hp = next(pool for pool in body.pools(knight) if pool.row.id == "hp")
    return Numbers(
        basics | {row.name: int(row.level.value) for row in body.defences(knight)},
        {stat.name: level for stat, level in every if stat.kind != "attribute"},
        hp=int(hp.current),
        max_hp=int(hp.maximum),
        checked_glory=checks.action_glory(knight),
    )
