"""A GURPS foe from one line of numbers."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Annotated

from pyrules.base.errors import InvalidField, InvalidInput
from pyrules.base.fields import Between, Name, number, shown
from pyrules.engine.rolling import can_throw
from pyrules.gurps.combat.damage_types import damage_type
from pyrules.gurps.combat.fighter import Arm
from pyrules.gurps.combat.stat_block import StatBlock
from pyrules.gurps.damage import parse
from pyrules.table.foes.kind import MOST_HP, FoeKind, Speed, kind_from

Score = Annotated[int, Between(1, 1000)]
Armour = Annotated[int, Between(0, 10_000)]
HitPoints = Annotated[int, Between(1, MOST_HP)]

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

    def kind(self) -> FoeKind:
        st = self.st or self.hp
        arms = (_arm(self.attack, self.damage),)
        defences = (self.defence, self.parry, self.block)
        block = StatBlock(self.name, self.hp, st, self.dx, self.ht, self.dr, *defences, arms)
        speed = Decimal(self.dx + self.ht) / 4 if self.speed is None else self.speed
        levels = {"ST": st, "DX": self.dx, "IQ": self.iq, "HT": self.ht}
        levels |= {"Will": self.iq, "Per": self.iq}
        return replace(kind_from(block), speed=speed, levels=levels)


def _arm(level: int, damage: str) -> Arm:
    """From damage as a weapon table writes it: "1d+2 cut", "2d(2) pi"."""
    found = _DAMAGE.fullmatch(damage)
    try:
        dice = parse(found[1] if found else "")
        divisor = number(found[2] or 1) if found else Decimal(1)
        kind = damage_type(found[3]) if found and found[3] else ""
        if can_throw(dice) and 0 < divisor <= 1000:
            return Arm("attack", "Attack", level, dice, kind, divisor)
    except InvalidInput:
        pass
    raise bad_damage("damage", "1d+2 cut", damage)


def bad_damage(field: str, example: str, given: str) -> InvalidField:
    problem = f"must be dice, as in {example}, not {shown(given)}"
    return InvalidField(f"Damage {problem}.", (field,), problem)
