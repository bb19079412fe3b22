"""The punch and kick that a hero has unless a sheet lists its own."""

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


def unarmed(character: Character) -> tuple[Trait, ...]:
    """The punch and kick of a hand-made hero, as a trait that costs nothing and isn't listed."""
    if not character.unarmed:
        return ()
    # A skill from a library brings its own damage bonus.
    bare = {skill.name.title() for skill in character.skills if not skill.bonuses}
    bonuses = tuple(
        Bonus(
            "weapon",
            ONE,
            "damage",
            "weapons_with_required_skill",
            per_die=True,
            name=Match("is", name),
            relative_level=Limit("at_least", Decimal(level)),
        )
        for name, levels in _STRIKING.items()
        if name in bare
        for level in levels
    )
    return (Trait(UNARMED_ID, "Unarmed", bonuses=bonuses, weapons=_BLOWS),)
