"""The choices that a hero's templates leave open, and what the rows in them are worth."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from pyrules.base.wording import counted, dollars, figure
from pyrules.gurps.character import Character, Item, Row, Rows, Skill
from pyrules.gurps.character.effects import Limit, Measure, Picker
from pyrules.gurps.character.tree import contents
from pyrules.gurps.editing import holding
from pyrules.gurps.editing.gaining import replace_held_once
from pyrules.gurps.figures import figures
from pyrules.gurps.figures.skills import full_name
from pyrules.gurps.numbers import ONE, ZERO
from pyrules.gurps.templates.applying import picker_of

_COMPARED = {"at_least": "At least {}", "at_most": "Up to {}", "is_not": "Anything but {}"}


class Span(NamedTuple):
    """What a row is worth. One that holds a choice of its own has no single worth yet."""

    low: Decimal = ZERO
    high: Decimal = ZERO

    @classmethod
    def sum(cls, spans: Iterable["Span"]) -> "Span":
        listed = list(spans)
        return cls(sum((s.low for s in listed), ZERO), sum((s.high for s in listed), ZERO))

    def can_meet(self, limit: Limit) -> bool:
        nearest = max(self.low, min(self.high, limit.number))
        return any(map(limit.passes, (self.low, nearest, self.high)))

    def __str__(self) -> str:
        return " to ".join(map(figure, dict.fromkeys(self)))


@dataclass(frozen=True)
class Option:
    row: Row
    name: str
    points: Span
    # What it counts for in its choice.
    worth: Span
    contents: tuple[Row, ...]
    # The hero has it already, and choosing it would add nothing.
    is_held: bool = False

    @property
    def id(self) -> str:
        return self.row.id


@dataclass(frozen=True)
class Choice:
    row: Row
    picker: Picker
    options: tuple[Option, ...]

    @property
    def id(self) -> str:
        return self.row.id

    @property
    def name(self) -> str:
        return self.row.name

    @property
    def ticked(self) -> list[Option]:
        return [one for one in self.options if one.id in self.picker.ticked]

    @property
    def takes_one(self) -> bool:
        return self.picker.by == "count" and self.picker.amount == Limit("is", ONE)

    @property
    def terms(self) -> str:
        return terms_of(self.picker)

    def is_met_by(self, options: Sequence[Option]) -> bool:
        return Span.sum(one.worth for one in options).can_meet(self.picker.amount)

    def progress(self, options: Sequence[Option]) -> str:
        """As in "40 points from these: 25 so far"."""
        return f"{self.terms}: {self.so_far(options)}"

    def so_far(self, options: Sequence[Option]) -> str:
        return f"{Span.sum(one.worth for one in options)} so far"


def terms_of(picker: Picker) -> str:
    number, compare = picker.amount.number, picker.amount.compare
    if compare not in (*_COMPARED, "is"):
        return "Any of these"
    amount = {
        "count": f"{figure(number)} of these",
        "points": f"{counted(number, 'point')} from these",
        "value": f"{dollars(number)} of these",
        "weight": f"{figure(number)} lb of these",
    }[picker.by]
    return _COMPARED.get(compare, "{}").format(amount)


def name_of(row: Row) -> str:
    return full_name(row) if isinstance(row, Skill) and not row.container else row.name


def trial_sheet(character: Character) -> Character:
    """A sheet of the offered rows, in their containers, on which they can be priced and changed."""
    offered = character.offered
    containers = (replace(row, disabled=False) for row in character.traits if row.container)
    return replace(
        character,
        traits=(*containers, *offered.traits),
        languages=offered.languages,
        skills=tuple(row for row in offered.skills if not row.spell),
        spells=tuple(row for row in offered.skills if row.spell),
        items=offered.items,
        offered=Rows(),
    )


def is_offered(character: Character, key: str) -> bool:
    return any(row.id == key for row in character.offered.all)


def with_row_anywhere(character: Character, row: Row) -> Character:
    """As `replace_held_once`, for a row that is on the sheet or offered."""
    if not is_offered(character, row.id):
        return replace_held_once(character, row)
    offered = (row if old.id == row.id else old for old in character.offered.all)
    return replace(character, offered=Rows.of(offered))


class Choices:
    """A choice inside another is not open until that one is made."""

    def __init__(self, character: Character) -> None:
        self._character = character
        self._inside = contents(character.offered.all)

    @cached_property
    def trial(self) -> Character:
        return trial_sheet(self._character)

    @cached_property
    def open(self) -> list[Choice]:
        return [
            Choice(row, picker, tuple(self._option(one, picker.by) for one in self._held(row)))
            for row in self._inside[""]
            if (picker := picker_of(row))
        ]

    def _held(self, row: Row) -> list[Row]:
        return self._inside.get(row.id, [])

    def _option(self, row: Row, by: Measure) -> Option:
        points = self.worth(row, "points")
        worth = Span(ONE, ONE) if by == "count" else self.worth(row, by)
        twin = holding.held(self._character).twin(row)
        is_held = twin is not None and holding.joined(twin, row) is None
        return Option(row, name_of(row), points, worth, tuple(self._held(row)), is_held)

    def worth(self, row: Row, by: Measure) -> Span:
        held = self._held(row)
        if picker := picker_of(row):
            return _reach(picker, by, [self.worth(one, by) for one in held])
        if held and (isinstance(row, Skill) or self._holds_a_choice(row)):
            return Span.sum(self.worth(one, by) for one in held)
        amount = Decimal(self._own_worth(row, by))
        return Span(amount, amount)

    def _holds_a_choice(self, row: Row) -> bool:
        return any(picker_of(one) or self._holds_a_choice(one) for one in self._held(row))

    def _own_worth(self, row: Row, by: Measure) -> Decimal | int:
        known = figures(self.trial)
        if isinstance(row, Item):
            item = known.items[row.id]
            return {"value": item.total_price, "weight": item.total_weight}.get(by, 0)
        if by != "points":
            return 0
        if isinstance(row, Skill):
            return 0 if row.container or row.disabled else row.points
        return known.trait_costs.costs[row.id].value


def _reach(picker: Picker, by: Measure, spans: list[Span]) -> Span:
    """The least and the most that a choice among rows of these worths may come to."""
    lows, highs = sorted(s.low for s in spans), sorted((s.high for s in spans), reverse=True)
    counts = range(len(spans) + 1)
    allowed = [n for n in counts if picker.by != "count" or picker.amount.passes(n)] or counts
    low = min(sum(lows[:n], ZERO) for n in allowed)
    high = max(sum(highs[:n], ZERO) for n in allowed)
    number = picker.amount.number
    by_compare = {
        "is": Span(number, number),
        "at_least": Span(number, max(number, high)),
        "at_most": Span(min(number, low), number),
    }
    return (picker.by == by and by_compare.get(picker.amount.compare)) or Span(low, high)
