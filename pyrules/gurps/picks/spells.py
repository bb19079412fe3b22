"""A hedge wizard's spells. Each one's prerequisites are among them."""

from dataclasses import replace
from decimal import Decimal

from pyrules.gurps.character import Skill
from pyrules.gurps.character.effects import Casting, Limit, Match, Need
from pyrules.gurps.numbers import ONE
from pyrules.gurps.picks.arms import simple_weapon


def _magery(level: int) -> Need:
    return Need("trait", name=Match("is", "Magery"), amount=Limit("at_least", Decimal(level)))


def _spell(name: str, college: str, page: int, casting: Casting, *needs: Need | str) -> Skill:
    """A name among the `needs` is a spell's."""
    parts = tuple(
        Need("spell", name=Match("is", one), amount=Limit("at_least", ONE), subject="name")
        if isinstance(one, str)
        else one
        for one in needs
    )
    return Skill(
        name=name,
        attribute="iq",
        difficulty="H",
        spell=True,
        colleges=(college,),
        power_source="Arcane",
        casting=casting,
        needs=Need(parts=parts) if len(parts) > 1 else next(iter(parts), None),
        page=f"M{page}",
    )


_CLEVER = Need("attribute", amount=Limit("at_least", Decimal(12)), subject="iq")
_EMPATHY = Need("trait", name=Match("is", "Empathy"))
_BALL = simple_weapon("Innate Attack (Projectile)", "1d burn", range="25/50", accuracy=1)
_FIRE, _HEALING, _MIND = "Fire", "Healing", "Mind Control"
_WARDS = "Protection & Warning"

# fmt: off
SPELLS = (
    _spell("Apportation", "Movement", 142,
           Casting("Varies", "", "1 sec", "1 min", "Regular", "Will"), _magery(1)),
    _spell("Create Fire", _FIRE, 72, Casting("2", "Half", "1 sec", "1 min", "Area"), "Ignite Fire"),
    _spell("Daze", _MIND, 134, Casting("3", "2", "2 sec", "1 min", "Regular", "HT"), "Foolishness"),
    _spell("Detect Magic", "Knowledge", 101,
           Casting("2", "-", "5 sec", "Instant", "Regular"), _magery(1)),
    replace(
        _spell("Fireball", _FIRE, 74, Casting("1-Magery", "-", "1-3 sec", "Instant", "Missile"),
               _magery(1), "Create Fire", "Shape Fire"),
        weapons=(replace(_BALL, notes="1d for each point of energy"),),
    ),
    _spell("Foolishness", _MIND, 134,
           Casting("1-5", "Half", "1 sec", "1 min", "Regular", "Will"), _CLEVER),
    _spell("Ignite Fire", _FIRE, 72, Casting("1-4", "Same", "1 sec", "1 sec", "Regular")),
    _spell("Lend Energy", _HEALING, 89, Casting("1/pt", "-", "1 sec", "Permanent", "Regular"),
           Need("any", (_magery(1), _EMPATHY))),
    _spell("Lend Vitality", _HEALING, 89,
           Casting("1/pt", "-", "1 sec", "1 hr", "Regular"), "Lend Energy"),
    _spell("Light", "Light & Darkness", 110, Casting("1", "1", "1 sec", "1 min", "Regular")),
    _spell("Minor Healing", _HEALING, 91,
           Casting("1-3", "-", "1 sec", "Permanent", "Regular"), "Lend Vitality"),
    _spell("Shape Fire", _FIRE, 72, Casting("2", "Half", "1 sec", "1 min", "Area"), "Ignite Fire"),
    _spell("Shield", _WARDS, 167,
           Casting("2 per DB", "Half", "1 sec", "1 min", "Regular"), _magery(2)),
    _spell("Sleep", _MIND, 135,
           Casting("4", "-", "3 sec", "Until awakened", "Regular", "HT"), "Daze"),
)
# fmt: on
