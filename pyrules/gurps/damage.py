"""Dice expressions, and thrust and swing from ST."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from pyrules.base.errors import InvalidInput

_DICE = re.compile(r"(?:([0-9]{0,9})d([0-9]{0,9}))?([+-]?[0-9]{1,9})?(?:x([0-9]{1,9}))?")


@dataclass(frozen=True)
class DiceExpression:
    """(`count` dice of `sides` + `add`) × `multiplier`."""

    count: int = 1
    sides: int = 6
    add: int = 0
    multiplier: int = 1

    def __str__(self) -> str:
        if self.count > 0:
            text = f"{self.count}d{'' if self.sides == 6 else self.sides}"
            text += f"{self.add:+}" if self.add else ""
        else:
            text = str(self.add)
        return text + (f"x{self.multiplier}" if self.multiplier != 1 else "")

    def plus(self, add: int, dice: int = 0) -> "DiceExpression":
        return DiceExpression(self.count + dice, self.sides, self.add + add, self.multiplier)

    def with_adds_as_dice(self) -> "DiceExpression":
        """The optional rule that turns each +7 into 2d and a +4 into 1d (B269)."""
        if self.add <= 0 or not self.count:
            return self
        pairs, add = divmod(self.add, self.sides + 1)
        singles, add = divmod(add, self.sides // 2 + 1)
        return replace(self, count=self.count + 2 * pairs + singles, add=add)


def parse(text: str) -> DiceExpression:
    """Read "2d+1", "d100", "3d6x2" or a bare number."""
    spelt = "".join(text.lower().split()).replace("−", "-").replace("×", "x").replace("*", "x")
    found = _DICE.fullmatch(spelt)
    if not found or (found[1] is None and found[3] is None) or int(found[2] or 6) < 1:
        raise InvalidInput(f"“{text[:40]}” is not dice. Write them like 2d+1, d100 or 3d6x2.")
    count = 0 if found[1] is None else int(found[1] or 1)
    return DiceExpression(count, int(found[2] or 6), int(found[3] or 0), max(1, int(found[4] or 1)))


def _ladder(rung: int) -> DiceExpression:
    """The climb 1d−1, 1d, 1d+1, 1d+2, 2d−1 and so on, from rung 0."""
    dice, add = divmod(rung, 4)
    return DiceExpression(dice + 1, add=add - 1)


def _basic_thrust(st: int) -> DiceExpression:
    if st < 19:
        return DiceExpression(add=max(st - 1, 0) // 2 - 6)
    slowed = (st > 50) + (1 + (st - 80) // 5 if st > 79 else 0)
    return _ladder((st - 11 - slowed) // 2)


def _basic_swing(st: int) -> DiceExpression:
    if st < 10:
        return DiceExpression(add=max(st - 1, 0) // 2 - 5)
    if st < 28:
        return _ladder(st - 9)
    return _ladder((st + 9 - max(st - 40, 0) // 5 + (st > 59)) // 2)


def _own_strength_swing(st: int) -> DiceExpression:
    return DiceExpression(add=st - 10) if st < 10 else _ladder(st - 9)


def _grognard_thrust(st: int) -> DiceExpression:
    return DiceExpression(add=-((14 - st) // 2)) if st < 11 else _ladder((st - 11) // 2)


def _phoenix_flame(st: int) -> DiceExpression:
    if st < 7:
        return DiceExpression(add=(max(st, 1) + 1) // 2 - 7)
    return (
        DiceExpression(1, 3, (st + 1) // 2 - 5)
        if st < 10
        else DiceExpression((st - 8) // 2, 3, st % 2)
    )


def _by_tens(adds: tuple[int, ...], over: int, under: int) -> Callable[[int], DiceExpression]:
    """A die for each 10 of ST × over/under; a negative add comes with one more die."""

    def damage(st: int) -> DiceExpression:
        st = -(-st * over // under)
        if st < 10:
            return DiceExpression(add=st // 2 - 5)
        add = adds[st % 10]
        return DiceExpression(st // 10 + (add < 0), add=add)

    return damage


_TBONE = (0, 0, 1, 1, -2, 2, 2, -1, 3, 3)
_TBONE_CLEAN = (0, 0, 1, 1, 1, 2, 2, -1, -1, -1)
_OWN_STRENGTH = (lambda st: _own_strength_swing(st - 2), _own_strength_swing)

# Each is (thrust, swing).
PROGRESSIONS: dict[str, tuple[Callable[[int], DiceExpression], Callable[[int], DiceExpression]]] = {
    "basic_set": (_basic_thrust, _basic_swing),
    "knowing_your_own_strength": _OWN_STRENGTH,
    "knowing_your_own_strength_no_lift": _OWN_STRENGTH,
    "no_school_grognard_damage": (_grognard_thrust, lambda st: _grognard_thrust(st + 3)),
    "thrust_equals_swing_minus_2": (lambda st: _basic_swing(st).plus(-2), _basic_swing),
    "swing_equals_thrust_plus_2": (_basic_thrust, lambda st: _basic_thrust(st).plus(2)),
    "phoenix_flame_d3": (_phoenix_flame, _phoenix_flame),
    "tbone_1": (_by_tens(_TBONE, 1, 1), _by_tens(_TBONE, 3, 2)),
    "tbone_1_clean": (_by_tens(_TBONE_CLEAN, 1, 1), _by_tens(_TBONE_CLEAN, 3, 2)),
    "tbone_2": (_by_tens(_TBONE, 2, 3), _by_tens(_TBONE, 1, 1)),
    "tbone_2_clean": (_by_tens(_TBONE_CLEAN, 2, 3), _by_tens(_TBONE_CLEAN, 1, 1)),
}


def thrust(st: int, progression: str = "basic_set") -> DiceExpression:
    return PROGRESSIONS.get(progression, PROGRESSIONS["basic_set"])[0](max(st, 0))


def swing(st: int, progression: str = "basic_set") -> DiceExpression:
    return PROGRESSIONS.get(progression, PROGRESSIONS["basic_set"])[1](max(st, 0))
