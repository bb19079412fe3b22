"""The numbers and the damage of a foe, as any campaign's form takes them."""

import re
from contextlib import suppress
from dataclasses import replace
from typing import Annotated

from pyrules.base.errors import InvalidField, InvalidInput
from pyrules.base.fields import Between, number, shown
from pyrules.engine.rolling import can_throw, throwable
from pyrules.gurps.combat.damage_types import written_type
from pyrules.gurps.combat.fighter import AttackMode
from pyrules.gurps.combat.stat_block import MOST_HP
from pyrules.gurps.combat.strike import LEAST_DIVISOR, MOST_DIVISOR
from pyrules.gurps.damage import parse

Score = Annotated[int, Between(1, 1000)]
Armour = Annotated[int, Between(0, 10_000)]
HitPoints = Annotated[int, Between(1, MOST_HP)]

_FRAGMENTS = re.compile(r"\[([\d\sd+−-]+)[a-z\s]*\]", re.IGNORECASE)
_DAMAGE = re.compile(r"([\d\sd+−x×*-]+)(?:\(([^()]+)\))?\s*([a-z].*)?", re.IGNORECASE)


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
