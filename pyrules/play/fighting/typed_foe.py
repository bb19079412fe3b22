"""A GURPS foe from one line of numbers."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Annotated

from pyrules.base.errors import InvalidField, InvalidInput
from pyrules.base.fields import Between, Name, number, shown
from pyrules.engine.rolling import can_throw, throwable
from pyrules.gurps.combat.damage_types import written_type
from pyrules.gurps.combat.fighter import AttackMode, Guard
from pyrules.gurps.combat.stat_block import MOST_HP, Speed, StatBlock
from pyrules.gurps.combat.strike import LEAST_DIVISOR, MOST_DIVISOR
from pyrules.gurps.damage import parse

Score = Annotated[int, Between(1, 1000)]
Armour = Annotated[int, Between(0, 10_000)]
HitPoints = Annotated[int, Between(1, MOST_HP)]

WEAPON = "weapon"
_FRAGMENTS = re.compile(r"\[([\d\sd+−-]+)[a-z\s]*\]", re.IGNORECASE)
_DAMAGE = re.compile(r"([\d\sd+−x×*-]+)(?:\(([^()]+)\))?\s*([a-z].*)?", re.IGNORECASE)


@dataclass(frozen=True)
class TypedFoe:
    name: Name
    attack: Score
    damage: Name
    # Counts as its Dodge.
    defence: Score = 8
    dr: Armour = 0
    hp: HitPoints = 10
    parry: Score | None = None
    block: Score | None = None
    st: HitPoints | None = None
    dx: Score = 10
    iq: Score = 10
    ht: Score = 10
    speed: Speed | None = None

    def stat_block(self) -> StatBlock:
        guards = [Guard("dodge", self.defence)]
        guards += [Guard("parry", self.parry, owner=WEAPON, hands=1)] if self.parry else []
        guards += [Guard("block", self.block, owner="shield", hands=1)] if self.block else []
        return StatBlock(
            *(self.name, self.hp, self.st or self.hp, self.dx, self.iq, self.ht),
            speed=self.speed,
            dr=self.dr,
            attacks=(replace(read_damage(self.damage), level=self.attack, owner=WEAPON, hands=1),),
            guards=tuple(guards),
        )


def read_damage(written: str) -> AttackMode:
    """As a weapon table writes it: "1d+2 cut", "2d(2) pi", "3d cr ex [2d]". It has no skill yet."""
    bracketed = _FRAGMENTS.search(written)
    found = _DAMAGE.fullmatch(_FRAGMENTS.sub(" ", written).strip())
    with suppress(InvalidInput):
        dice, divisor = parse(found[1] if found else ""), number((found and found[2]) or 1)
        kind = written_type(found[3]) if found and found[3] else ""
        fragments = throwable(bracketed[1]) if bracketed else None
        if can_throw(dice) and LEAST_DIVISOR <= divisor <= MOST_DIVISOR:
            mode = AttackMode("attack", "Attack", 0, dice, kind, divisor, fragments=fragments)
            return replace(mode, delivery="thrust" if kind == "imp" else "swing")
    raise bad_damage("damage", "1d+2 cut", written)


def bad_damage(field: str, example: str, given: str) -> InvalidField:
    problem = f"must be dice, as in {example}, not {shown(given)}"
    return InvalidField(f"Damage {problem}.", (field,), problem)
