"""The punch and kick that a hero has unless a sheet lists its own."""

from dataclasses import replace
from decimal import Decimal

from pyrules.gurps.character.effects import Bonus, Default, Limit, Match, Weapon
from pyrules.gurps.character.model import Character
from pyrules.gurps.character.rows import Trait
from pyrules.gurps.numbers import ONE

UNARMED_ID = "tpyrules-unarmed-"
# The levels over DX at which each skill adds another point of damage a die.
_STRIKING = {"Boxing": (1, 2), "Brawling": (2,), "Karate": (0, 1)}


def _blow(key: str, usage: str, penalty: int, skills: tuple[str, ...]) -> Weapon:
    is_punch = not penalty
    return Weapon(
        key,
        usage,
        defaults=(
            Default("dx", penalty),
            *(Default("skill", penalty, Match("is", s)) for s in skills),
        ),
        muscle="thr",
        damage="-1" if is_punch else "",
        damage_type="cr",
        reach="C" if is_punch else "C,1",
        parry="0" if is_punch else "",
    )


_BLOWS = (
    _blow("wpyrules-punch---", "Punch", 0, ("Boxing", "Brawling", "Karate")),
    _blow("wpyrules-kick----", "Kick", -2, ("Brawling", "Karate")),
)


_KICKING = Default("skill", 0, Match("is", "Kicking"))


def striking_bonuses(skill: str) -> tuple[Bonus, ...]:
    """What an unarmed skill adds to the damage of its blows."""
    return tuple(
        Bonus(
            "weapon",
            ONE,
            "damage",
            "weapons_with_required_skill",
            per_die=True,
            name=Match("is", skill),
            relative_level=Limit("at_least", Decimal(level)),
        )
        for level in _STRIKING.get(skill, ())
    )


def unarmed(character: Character) -> tuple[Trait, ...]:
    """The punch and kick of a hand-made hero, as a trait that costs nothing and isn't listed."""
    if not character.unarmed:
        return ()
    # A skill from a pick or a library brings its own damage bonus.
    bare = {skill.name.title() for skill in character.skills if not skill.bonuses}
    bonuses = tuple(bonus for name in _STRIKING if name in bare for bonus in striking_bonuses(name))
    punch, kick = _BLOWS
    if any(skill.technique and _KICKING.name.passes(skill.name) for skill in character.skills):
        kick = replace(kick, defaults=(*kick.defaults, _KICKING))
    return (Trait(UNARMED_ID, "Unarmed", bonuses=bonuses, weapons=(punch, kick)),)
