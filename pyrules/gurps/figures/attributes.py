"""Attributes: their values from a sheet's formulas, their cost, and the state of HP and FP."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from typing import Protocol

from pyrules.base.errors import InvalidInput
from pyrules.gurps.character import STANDARD_NAMES, Attribute
from pyrules.gurps.character.attributes import STATE_EFFECTS, definition_of
from pyrules.gurps.figures.basis import Basis
from pyrules.gurps.figures.formula import Value, evaluate
from pyrules.gurps.numbers import ZERO, Explained, Number, explain, fixed, tidy
from pyrules.gurps.rules import ATTRIBUTES

MOST_DISCOUNT = 80
# How many attributes may rest one upon another.
MAX_CHAIN = 24
_VARIABLE = re.compile(r"\$(\w+)")
# Each as the arguments of the older call: whether for skills, and whether as a factor on Move.
_ENCUMBRANCE = {
    "entity.encumbrance.level": (0, 0),
    "entity.encumbrance.levelForSkills": (1, 0),
    "entity.encumbrance.moveFactor": (0, 1),
}
_HALVED = {"move": "Move", "dodge": "Dodge", "st": "ST"}


@dataclass(frozen=True)
class AttributeFigure:
    row: Attribute
    name: str
    value: Explained
    points: Explained
    standard: bool
    hidden: bool


@dataclass(frozen=True)
class PoolState:
    """What holds while a pool is at or under `at`."""

    name: str
    at: Number
    effect: str
    halves: tuple[str, ...]


@dataclass(frozen=True)
class Pool:
    row: Attribute
    name: str
    maximum: Number
    states: tuple[PoolState, ...]  # worst first

    @property
    def current(self) -> Number:
        return self.maximum - self.row.damage

    @property
    def state(self) -> PoolState | None:
        return next((state for state in self.states if self.current <= state.at), None)


class RestOfSheet(Protocol):
    """What a formula may ask beyond the attributes, though the answer may rest on them."""

    @property
    def trait_levels(self) -> dict[str, Number | None]: ...

    def settle_skills(self) -> None: ...

    def skill_level(self, name: str, specialization: str, relative: bool) -> Number: ...

    def encumbrance_level(self, for_skills: bool) -> int: ...


class Attributes:
    def __init__(self, basis: Basis, sheet: RestOfSheet) -> None:
        self._basis, self._sheet = basis, sheet
        self.rows = {row.id: row for row in basis.character.attributes}
        self._values: dict[str, Explained] = {}
        self._open: set[str] = set()
        # Why an attribute's formula counted as 0.
        self.problems: dict[str, str] = {}
        # Whether any figure has asked what is left of a pool, as a formula or a skill on FP may.
        self.has_read_a_pool = False

    def name(self, key: str) -> str:
        row = self.rows.get(key)
        return STANDARD_NAMES.get(key) or (row.name if row else "") or key

    def value(self, key: str) -> Explained:
        if key in self._values:
            return self._values[key]
        row = self.rows[key]
        definition = definition_of(row)
        if "skill" in definition.base:
            # Skills first, since one of them may in turn rest on this attribute.
            self._sheet.settle_skills()
            if key in self._values:
                return self._values[key]
        if key in self._open or len(self._open) > MAX_CHAIN:
            raise InvalidInput("The formula rests on itself.")
        self._open.add(key)
        try:
            base = self._formula(definition.base, key)
        finally:
            self._open.discard(key)
        whole = definition.kind != "decimal"
        value = explain(self._base_label(definition.base), base, ATTRIBUTES)
        value = value.plus("bought", row.bought, ATTRIBUTES)
        before = value.value
        for part in self._basis.bonuses.on_attribute(key, ATTRIBUTES):
            value = value.plus(*part)
        if whole:
            floored = math.floor(before + math.floor(value.value - before))
            value = value.to(floored, "rounding", ATTRIBUTES)
        self._values[key] = value = self._basis.adjusted(value, key, "value")
        return value

    def current(self, key: str) -> Number | None:
        """What a roll against it is made at; None if there is no such attribute."""
        row = self.rows.get(key)
        if row is None:
            return int(key) if key.isascii() and key.isdigit() and len(key) < 6 else None
        try:
            return self.value(key).value - self._lost(row)
        except InvalidInput:
            return 0

    def _lost(self, row: Attribute) -> Number:
        if definition_of(row).kind != "pool":
            return 0
        self.has_read_a_pool = True
        return row.damage

    def _base_label(self, formula: str) -> str:
        if "$" not in formula or len(formula) > 40:
            return "Base"
        return _VARIABLE.sub(lambda found: self.name(found[1]), formula).replace("Math.", "")

    def _formula(self, text: str, key: str) -> Decimal:
        def scope(name: str, values: Sequence[Value]) -> Value | None:
            head, dot, rest = name.partition(".")
            return self.scope(f"${key}{dot}{rest}" if head in ("self", "$self") else name, values)

        try:
            return evaluate(text, scope) if text.strip() else ZERO
        except InvalidInput as error:
            self.problems[key] = str(error)
            return ZERO

    @cached_property
    def size(self) -> int:
        bonuses = self._basis.bonuses.on_attribute("sm", ATTRIBUTES)
        return self._basis.character.size + math.floor(sum(part.amount for part in bonuses))

    def cost(self, row: Attribute) -> Explained:
        definition = definition_of(row)
        full = fixed(row.bought * definition.cost)
        cost = explain(f"{tidy(row.bought)} × {tidy(definition.cost)}", full, ATTRIBUTES)
        grants = self._basis.bonuses.candidates("cost_reduction", row.id)
        discount = sum((grant.bonus.amount for grant in grants), ZERO)
        own_strength = self._basis.character.progression.startswith("knowing_your_own")
        if definition.size_discount > 0 and not (row.id == "hp" and own_strength):
            discount += max(self.size, 0) * definition.size_discount
        if discount > 0:
            discount = min(discount, Decimal(MOST_DISCOUNT))
            cost = cost.to(fixed(full * (100 - discount) / 100), f"−{tidy(discount)}%", ATTRIBUTES)
        cost = cost.to(math.ceil(cost.value), "rounding", ATTRIBUTES)
        return self._basis.adjusted(cost, row.id, "points")

    @cached_property
    def pools(self) -> dict[str, Pool]:
        rows = [row for row in self.rows.values() if definition_of(row).kind == "pool"]
        return {row.id: self._pool(row) for row in rows}

    def _pool(self, row: Attribute) -> Pool:
        maximum = self.value(row.id).value
        states = []
        for threshold in definition_of(row).thresholds:
            effect = STATE_EFFECTS.get((row.id, threshold.state), "")
            halved = [name for key, name in _HALVED.items() if key in threshold.halves]
            if halved and threshold.state not in ("Dead", "Unconscious"):
                effect = f"Half {', half '.join(halved)}. {effect}".strip()
            at = tidy(self._formula(threshold.formula, row.id))
            states.append(PoolState(threshold.state, at, effect, threshold.halves))
        return Pool(row, self.name(row.id), maximum, tuple(states))

    def carry_on_from(self, earlier: "Attributes") -> None:
        """The thresholds of the same character, with other amounts left in its pools."""
        pools = earlier.pools
        if not earlier.has_read_a_pool:
            self.pools = {key: replace(pool, row=self.rows[key]) for key, pool in pools.items()}
            self.problems |= earlier.problems

    def scope(self, name: str, values: Sequence[Value]) -> Value | None:
        """What a formula may ask about the character."""
        subject = str(values[0]).strip().lower() if values else ""
        if name.startswith("entity.attribute."):
            name = f"${subject}.{name.removeprefix('entity.attribute.')}"
        if name.startswith("$"):
            return self._variable(*name[1:].partition(".")[::2])
        if name in ("entity.hasTrait", "has_trait"):
            return float(subject in self._sheet.trait_levels)
        if name in ("entity.traitLevel", "trait_level", "advantage_level"):
            level = self._sheet.trait_levels.get(subject)
            return -1.0 if level is None else float(level)
        if name in ("entity.skillLevel", "skill_level"):
            detail = values[1] if len(values) > 1 and isinstance(values[1], str) else ""
            relative = len(values) > 2 and bool(values[2])
            return float(self._sheet.skill_level(subject, detail, relative))
        if name in _ENCUMBRANCE:
            name, values = "enc", _ENCUMBRANCE[name]
        if name in ("entity.currentEncumbrance", "enc"):
            level = self._sheet.encumbrance_level(for_skills=bool(values and values[0]))
            return (5 - level) / 5 if len(values) > 1 and values[1] else float(level)
        return float(self.size) if name == "entity.sizeModifier" else None

    def _variable(self, key: str, aspect: str) -> float | None:
        if key == "sm" and key not in self.rows:
            return float(self.size)
        if key not in self.rows or aspect not in ("", "maximum", "current"):
            return None
        lost = self._lost(self.rows[key]) if aspect == "current" else 0
        return float(self.value(key).value - lost)
