"""Strength at work: Basic Lift, encumbrance, and the Move and Dodge that are left."""

import math
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from pyrules.gurps.figures.attributes import Attributes
from pyrules.gurps.figures.basis import Basis
from pyrules.gurps.figures.items import ItemFigure, item_figures
from pyrules.gurps.numbers import Explained, Number, Part, explain, fixed, rounded, tidy, total
from pyrules.gurps.rules import ATTRIBUTES, ENCUMBRANCE, INJURY

# Each level's name, and the most that it carries, in Basic Lifts.
LEVELS = (("None", 1), ("Light", 2), ("Medium", 3), ("Heavy", 6), ("Extra-Heavy", 10))


@dataclass(frozen=True)
class Encumbrance:
    level: int
    name: str
    limit: Number  # pounds
    move: Explained
    dodge: Explained


def basic_lift(st: int, progression: str = "basic_set") -> Number:
    if st < 1:
        return 0
    if progression == "knowing_your_own_strength":
        # Ten more ST lifts ten times as much.
        tens = max(0, st // 10 - 1)
        lift = 2 * 10 ** ((st - 10 * tens) / 10)
        pounds = Decimal(f"{lift:.1f}") if st <= 6 else Decimal(round(lift) * 10 ** min(tens, 14))
    else:
        pounds = Decimal(st * st) / 5
    return tidy(fixed(rounded(pounds) if pounds >= 10 else pounds))


class Load:
    def __init__(self, basis: Basis, values: Attributes) -> None:
        self._basis, self._values = basis, values
        self._weighing = False

    @cached_property
    def items(self) -> dict[str, ItemFigure]:
        return item_figures(self._basis)

    @cached_property
    def strengths(self) -> dict[str, Explained]:
        return {use: self.strength(use) for use in ("striking", "lifting", "throwing")}

    def strength(self, use: str) -> Explained:
        """ST for "lifting", "striking" or "throwing"."""
        values = self._values
        key = f"{use}_st" if f"{use}_st" in values.rows else "st"
        bonuses = self._basis.bonuses.on_attribute("st", ATTRIBUTES, f"{use}_only")
        st = explain(values.name(key), max(values.current(key) or 0, 0), ATTRIBUTES, bonuses)
        return st.to(math.floor(st.value), "rounding", ATTRIBUTES)

    def _halvings(self, what: str) -> list[str]:
        states = (pool.state for pool in self._values.pools.values())
        return [state.name for state in states if state and what in state.halves][:2]

    def halved(self, value: Explained, what: str) -> Explained:
        """ "move", "dodge" or "st", as wounds and fatigue leave it."""
        if states := self._halvings(what):
            halved = math.ceil(Decimal(value.value) / (2 * len(states)))
            return value.to(halved, " and ".join(states), INJURY)
        return value

    @cached_property
    def basic_lift(self) -> Explained:
        st = int(self.strength("lifting").value)
        progression = self._basis.character.progression
        lift = explain(f"Lift of ST {st}", basic_lift(st, progression), ATTRIBUTES)
        if states := self._halvings("st"):
            lift = lift.to(basic_lift((st + 1) // 2, progression), states[0], INJURY)
        return self._basis.adjusted(lift, "", "basic_lift")

    @cached_property
    def _carried(self) -> list[str]:
        rows = self._basis.character.items
        return [row.id for row in rows if row.carried and row.parent not in self.items]

    @cached_property
    def carried(self) -> Explained:
        items = [self.items[key] for key in self._carried]
        return total(
            Part(item.name, tidy(item.total_weight), ENCUMBRANCE)
            for item in items
            if item.total_weight
        )

    @cached_property
    def _levels(self) -> tuple[int, ...]:
        lift = self.basic_lift.value
        hampering = sum(self.items[key].skill_weight for key in self._carried)
        return tuple(
            next((n for n, (_, lifts) in enumerate(LEVELS) if pounds <= lift * lifts), 4)
            for pounds in (self.carried.value, hampering)
        )

    def level(self, for_skills: bool = False) -> int:
        # A sheet's formula for ST or HP may itself ask for the encumbrance.
        if self._weighing:
            return 0
        self._weighing = True
        try:
            return self._levels[for_skills]
        finally:
            self._weighing = False

    @cached_property
    def encumbrances(self) -> tuple[Encumbrance, ...]:
        return tuple(self._encumbrance(level) for level in range(len(LEVELS)))

    def _encumbrance(self, level: int) -> Encumbrance:
        name, lifts = LEVELS[level]
        limit = tidy(self.basic_lift.value * lifts)
        return Encumbrance(level, name, limit, self._move(level), self._dodge(level))

    def _move(self, level: int) -> Explained:
        values = self._values
        key = "move" if "move" in values.rows else "basic_move"
        move = explain("Move", max(values.current(key) or 0, 0), ATTRIBUTES)
        for part in () if key == "move" else self._basis.bonuses.on_attribute("move", ATTRIBUTES):
            move = move.plus(*part)
        move = self._basis.adjusted(self.halved(move, "move"), "", "move")
        slowed = max(math.floor(Decimal(move.value) * (5 - level) / 5), int(move.value > 0))
        return move.to(slowed, f"{LEVELS[level][0]} encumbrance", ENCUMBRANCE)

    def _dodge(self, level: int) -> Explained:
        values = self._values
        if "dodge" in values.rows:
            dodge = explain("Dodge", values.current("dodge") or 0, ATTRIBUTES)
        else:
            speed = max(values.current("basic_speed") or 0, 0)
            # GCS halves Dodge before it drops Speed's fraction.
            speed = speed if self._halvings("dodge") else math.floor(speed)
            bonuses = self._basis.bonuses.on_attribute("dodge", ATTRIBUTES)
            dodge = explain("Speed", speed, ATTRIBUTES, (Part("Dodge", 3, ATTRIBUTES), *bonuses))
        dodge = self.halved(dodge, "dodge")
        dodge = dodge.to(math.floor(dodge.value), "rounding", ATTRIBUTES)
        dodge = self._basis.adjusted(dodge, "", "dodge")
        dodge = dodge.plus(f"{LEVELS[level][0]} encumbrance", -level, ENCUMBRANCE)
        return dodge.to(max(dodge.value, 1), "never under 1", ENCUMBRANCE)
